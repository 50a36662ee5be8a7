package dev.canonid.jdbc.internal.dialect.h2;

import dev.canonid.StoreException;
import dev.canonid.jdbc.internal.dialect.SqlWork;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Lets one thread at a time write to an H2 file.
 *
 * <p>At a commit H2 saves its undo logs and tables one after another, while other transactions go
 * on changing them. If the process dies before the next save, part of such a transaction stays in
 * the file with nothing to undo it.
 */
final class WriteTurn {
  /** Shared, because several maps in one process may open one file. */
  private static final Map<String, ReentrantLock> BY_FILE = new ConcurrentHashMap<>();

  private final ReentrantLock lock;
  private final Duration timeout;

  private WriteTurn(String file, Duration timeout) {
    this.lock = BY_FILE.computeIfAbsent(file, path -> new ReentrantLock(true));
    this.timeout = timeout;
  }

  static WriteTurn onFileOf(Connection h2, Duration timeout) throws SQLException {
    try (Statement query = h2.createStatement();
        ResultSet path = query.executeQuery("select database_path()")) {
      path.next();
      return new WriteTurn(path.getString(1), timeout);
    }
  }

  <T> T take(Connection connection, SqlWork<T> transaction) throws SQLException {
    await();
    try {
      // Upkeep saves the file, which it must not do in the midst of this thread's outer write.
      return lock.getHoldCount() == 1
          ? H2Upkeep.around(connection, transaction)
          : transaction.apply(connection);
    } finally {
      lock.unlock();
    }
  }

  private void await() {
    try {
      if (!lock.tryLock(timeout.toNanos(), TimeUnit.NANOSECONDS)) {
        throw new StoreException(
            "Timed out waiting for a lock: another thread is writing to this H2 file, which takes one writer at a time.",
            StoreException.Retry.CALL,
            null);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new StoreException("Interrupted while waiting to write.", StoreException.Retry.CALL, e);
    }
  }
}
