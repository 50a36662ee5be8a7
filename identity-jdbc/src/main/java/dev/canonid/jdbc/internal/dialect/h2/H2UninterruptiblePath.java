package dev.canonid.jdbc.internal.dialect.h2;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import org.h2.store.fs.FileBaseDefault;
import org.h2.store.fs.FilePath;
import org.h2.store.fs.FilePathWrapper;
import org.jspecify.annotations.Nullable;

/**
 * An H2 file system on {@link RandomAccessFile}, whose reads and writes ignore interrupts. H2's own
 * {@code async:} does too, but hands each page to another thread and back, which takes longer than
 * the read itself. This class is public because H2 makes its instances by reflection.
 */
public final class H2UninterruptiblePath extends FilePathWrapper {
  static final String SCHEME = "uninterruptible";

  /** Returns the name under which H2 opens a plain file through this file system. */
  static String nameFor(String plainFile) {
    FilePath.register(new H2UninterruptiblePath());
    return SCHEME + ":" + plainFile;
  }

  @Override
  public String getScheme() {
    return SCHEME;
  }

  @Override
  public FileChannel open(String mode) throws IOException {
    return new Channel(new RandomAccessFile(getBase().toString(), mode));
  }

  /** H2 passes only buffers that are on the heap. The monitor guards the file's one position. */
  private static final class Channel extends FileBaseDefault {
    private final RandomAccessFile file;

    Channel(RandomAccessFile file) {
      this.file = file;
    }

    @Override
    public synchronized int read(ByteBuffer target, long position) throws IOException {
      file.seek(position);
      int count =
          file.read(target.array(), target.arrayOffset() + target.position(), target.remaining());
      target.position(target.position() + Math.max(count, 0));
      return count;
    }

    @Override
    public synchronized int write(ByteBuffer source, long position) throws IOException {
      int count = source.remaining();
      file.seek(position);
      file.write(source.array(), source.arrayOffset() + source.position(), count);
      source.position(source.limit());
      return count;
    }

    @Override
    public synchronized long size() throws IOException {
      return file.length();
    }

    @Override
    protected synchronized void implTruncate(long size) throws IOException {
      file.setLength(Math.min(size, file.length()));
    }

    @Override
    public void force(boolean metaData) throws IOException {
      file.getFD().sync();
    }

    // This call never blocks, so an interrupt does not close the channel under it.
    @Override
    public @Nullable FileLock tryLock(long position, long size, boolean shared) throws IOException {
      return file.getChannel().tryLock(position, size, shared);
    }

    @Override
    protected synchronized void implCloseChannel() throws IOException {
      file.close();
    }
  }
}
