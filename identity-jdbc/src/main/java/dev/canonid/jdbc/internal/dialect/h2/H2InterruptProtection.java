package dev.canonid.jdbc.internal.dialect.h2;

import dev.canonid.jdbc.internal.dialect.Interrupts;
import java.nio.channels.ClosedByInterruptException;
import java.sql.SQLException;
import java.util.regex.Pattern;
import org.h2.mvstore.FileStore;
import org.h2.mvstore.MVStoreException;
import org.h2.store.fs.FileUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one thread's interrupt from closing an H2 file for all.
 *
 * <p>Java closes a {@code FileChannel} when a thread that uses it is interrupted. {@link
 * H2UninterruptiblePath} has a channel that stays open. H2's {@code retry:} will not do: it
 * swallows the interrupt, and gives up the file's lock each time.
 *
 * <p>The prefix cannot go into the URL, because H2 would take it for another database, and lock out
 * the application's own connections to the plain URL. So the open database changes channels.
 */
final class H2InterruptProtection {
  private static final Logger LOG = LoggerFactory.getLogger(H2InterruptProtection.class);
  private static final Pattern IMMUNE =
      Pattern.compile(
          "(\\w{2,}:)*("
              + H2UninterruptiblePath.SCHEME
              + "|async|retry|memFS|memLZF|nioMemFS|nioMemLZF):");
  private static final Pattern FILE_SYSTEM = Pattern.compile("\\w{2,}:");

  private H2InterruptProtection() {}

  /** Lasts until H2 closes the file. Logs a warning where it cannot be done. */
  static void shield(H2StorageEngine h2) throws SQLException {
    if (!isImmune(h2.file()) && !h2.alone(() -> changeChannel(h2))) {
      LOG.warn(
          "An interrupt of one thread can close this H2 file for all. Put async: before the path in every URL that opens it.");
    }
  }

  private static boolean isImmune(FileStore<?> file) {
    return IMMUNE.matcher(file.getFileName()).lookingAt();
  }

  private static boolean changeChannel(H2StorageEngine h2) {
    FileStore<?> file = h2.file();
    Runnable reopen =
        () -> {
          if (isPlain(file)) {
            closeChannel(file);
            file.open(H2UninterruptiblePath.nameFor(file.getFileName()), false, null);
          }
        };
    // A failure in here closes the database, which is right for one that has lost its lock.
    Interrupts.deferDuring(() -> h2.store().executeFilestoreOperation(reopen));
    return isImmune(file);
  }

  // An encrypted file is longer than its contents, and cannot be reopened without its key.
  private static boolean isPlain(FileStore<?> file) {
    return !FILE_SYSTEM.matcher(file.getFileName()).lookingAt()
        && file.size() == FileUtils.size(file.getFileName());
  }

  /**
   * An interrupt is the one way to close the channel and not the store. Fails if it was closed
   * before, since another process may then have written to the file.
   */
  private static void closeChannel(FileStore<?> file) {
    Thread.currentThread().interrupt();
    try {
      file.readFully(null, 0, 1);
    } catch (MVStoreException e) {
      if (!(e.getCause() instanceof ClosedByInterruptException)) {
        throw e;
      }
    } finally {
      Thread.interrupted();
    }
  }
}
