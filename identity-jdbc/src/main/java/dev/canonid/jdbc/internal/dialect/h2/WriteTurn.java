package dev.canonid.jdbc.internal.dialect.h2;

import dev.canonid.jdbc.internal.dialect.Permits;
import dev.canonid.jdbc.internal.dialect.SqlWork;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Lets one thread at a time write to an H2 file.
 *
 * <p>At a commit H2 saves its undo logs and tables one after another, while other transactions go
 * on changing them. If the process dies before the next save, part of such a transaction stays in
 * the file with nothing to undo it.
 */
final class WriteTurn {
  /** Shared, because several maps in one process may open one file. */
  private static final Map<String, Permits> BY_FILE = new ConcurrentHashMap<>();

  private final Permits turn;
  private final Duration timeout;

  private WriteTurn(String file, Duration timeout) {
    this.turn =
        BY_FILE.computeIfAbsent(
            file,
            path ->
                new Permits(
                    1,
                    "another thread is writing to this H2 file, which takes one writer at a time."));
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
    // Upkeep saves the file, which it must not do in the midst of this thread's outer write.
    if (turn.isHeld()) {
      return transaction.apply(connection);
    }
    turn.acquire(timeout);
    try {
      return H2Upkeep.around(connection, transaction);
    } finally {
      turn.release(Thread.currentThread());
    }
  }

  void takeFrom(Thread writer) {
    turn.release(writer);
  }
}
