package dev.canonid.jdbc.internal.dialect.h2;

import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.jdbc.internal.dialect.PoolGuard;
import dev.canonid.jdbc.internal.dialect.SqlWork;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Has the writers of an H2 file take turns, and leaves the file without waste or erased IDs. */
record H2File(HikariDataSource pool, WriteTurn turn) implements PoolGuard {
  private static final Logger LOG = LoggerFactory.getLogger(H2File.class);
  private static final long SMALL_BYTES = 1L << 20;

  @Override
  public <T> T inTurn(Connection connection, SqlWork<T> transaction) throws SQLException {
    return turn.take(connection, transaction);
  }

  /**
   * Closes the pool. Then it rewrites the database, if that has erased IDs or more than half of a
   * large file is waste. While others have it open, the first waits for the last of them to close,
   * and the second is left undone. H2 writes a new file and then renames it, so a crash loses
   * nothing.
   */
  @Override
  public void dismiss(Thread writer) {
    turn.takeFrom(writer);
  }

  @Override
  public void close() {
    if (pool.isClosed()) {
      return;
    }
    // A service that is told to stop often closes its map on an interrupted thread.
    boolean interrupted = Thread.interrupted();
    // On a connection of the pool's, the pool would go on to use a database that is shut down.
    try (Connection connection =
            DriverManager.getConnection(pool.getJdbcUrl(), pool.getUsername(), pool.getPassword());
        Statement statement = connection.createStatement()) {
      pool.close();
      boolean hasErasedIds = H2Erasures.scrub(connection);
      Map<String, Long> info = info(statement);
      if ((hasErasedIds || isSparse(info)) && info.getOrDefault("sessions", 0L) == 1) {
        statement.execute("shutdown compact");
      }
    } catch (SQLException e) {
      LOG.warn(
          "The H2 file keeps its waste and any erased IDs until a map next closes it: {}",
          H2Errors.FAILURES.translate(e, false).getMessage());
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static Map<String, Long> info(Statement statement) throws SQLException {
    Map<String, Long> info = new HashMap<>();
    try (ResultSet rows =
        statement.executeQuery(
            """
        select setting_name, cast(setting_value as bigint) from information_schema.settings
        where setting_name in ('info.FILE_SIZE', 'info.FILL_RATE', 'info.CHUNKS_FILL_RATE')
        union all select 'sessions', count(*) from information_schema.sessions
        """)) {
      while (rows.next()) {
        info.put(rows.getString(1), rows.getLong(2));
      }
    }
    return info;
  }

  private static boolean isSparse(Map<String, Long> info) {
    long percentLive =
        info.getOrDefault("info.FILL_RATE", 100L)
            * info.getOrDefault("info.CHUNKS_FILL_RATE", 100L)
            / 100;
    return info.getOrDefault("info.FILE_SIZE", 0L) > SMALL_BYTES && percentLive < 50;
  }
}
