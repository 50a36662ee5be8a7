package dev.canonid.cli.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.canonid.cli.output.Failure;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.dhatim.fastexcel.reader.ReadableWorkbook;

/** A user's file that can be read more than once. A pipe is first saved to a temporary file. */
public final class TextFile implements Closeable {
  private static final int SIGNATURE_LENGTH = 8;

  private final String name;
  private final Path path;
  private final Charset encoding;
  private final boolean temporary;

  private TextFile(String name, Path path, Charset encoding, boolean temporary) {
    this.name = name;
    this.path = path;
    this.encoding = encoding;
    this.temporary = temporary;
  }

  /** Opens the file, or standard input for {@code -}. */
  public static TextFile open(Path path, Charset encoding) throws IOException {
    if (path.toString().equals("-")) {
      return save("standard input", System.in, encoding);
    }
    if (Files.isDirectory(path)) {
      throw Failure.badInput(path + " is a folder, not a file.");
    }
    if (Files.isRegularFile(path)) {
      return new TextFile(path.toString(), path, encoding, false);
    }
    try (InputStream pipe = Files.newInputStream(path)) {
      return save(path.toString(), pipe, encoding);
    }
  }

  private static TextFile save(String name, InputStream pipe, Charset encoding) throws IOException {
    Path copy = Files.createTempFile("canonid-", ".txt");
    // It holds users' IDs, so it must also go after a refusal or Ctrl-C.
    copy.toFile().deleteOnExit();
    PushbackInputStream bytes = new PushbackInputStream(pipe, SIGNATURE_LENGTH);
    byte[] first = bytes.readNBytes(SIGNATURE_LENGTH);
    bytes.unread(first);
    byte[] signature = Arrays.copyOf(first, SIGNATURE_LENGTH);
    if (ReadableWorkbook.isOOXMLZipHeader(signature) || ReadableWorkbook.isOLE2Header(signature)) {
      saveWorkbook(name, bytes, copy);
    } else {
      try (Writer writer = Files.newBufferedWriter(copy)) {
        new CheckedReader(name, bytes, encoding).transferTo(writer);
      }
    }
    return new TextFile(name, copy, UTF_8, true);
  }

  private static void saveWorkbook(String name, InputStream bytes, Path copy) throws IOException {
    try (OutputStream out = Files.newOutputStream(copy)) {
      byte[] buffer = new byte[8_192];
      long size = 0;
      for (int count = bytes.read(buffer); count >= 0; count = bytes.read(buffer)) {
        size += count;
        if (size > Archive.MAX_BYTES) {
          throw Archive.tooLarge(name, "goes", Archive.MAX_BYTES);
        }
        out.write(buffer, 0, count);
      }
    }
  }

  boolean isZip() throws IOException {
    return ReadableWorkbook.isOOXMLZipHeader(signature());
  }

  /** Whether this is an .xls file, or an encrypted .xlsx, which has the same container. */
  boolean isOldWorkbook() throws IOException {
    return ReadableWorkbook.isOLE2Header(signature());
  }

  private byte[] signature() throws IOException {
    try (InputStream bytes = Files.newInputStream(path)) {
      return Arrays.copyOf(bytes.readNBytes(SIGNATURE_LENGTH), SIGNATURE_LENGTH);
    }
  }

  Path path() {
    return path;
  }

  /** Starts a reading from the top, whose bytes pass through {@code meter}. */
  public Reader read(UnaryOperator<InputStream> meter) throws IOException {
    return new CheckedReader(name, meter.apply(Files.newInputStream(path)), encoding);
  }

  boolean endsWithLineEnd() throws IOException {
    try (InputStream bytes = Files.newInputStream(path)) {
      // Whichever the byte order, a line end in UTF-16 or UTF-32 has only zeros beside it.
      bytes.skipNBytes(Math.max(0, size() - 4));
      String tail = new String(bytes.readAllBytes(), ISO_8859_1).replace("\0", "");
      return tail.endsWith("\n") || tail.endsWith("\r");
    }
  }

  public long size() throws IOException {
    return Files.size(path);
  }

  public boolean isAt(Path other) throws IOException {
    return Files.exists(other) && Files.isSameFile(path, other);
  }

  Failure unreadable(long line, String cause) {
    return Failure.unreadable(name, line, cause);
  }

  @Override
  public void close() throws IOException {
    if (temporary) {
      Files.delete(path);
    }
  }

  @Override
  public String toString() {
    return name;
  }
}
