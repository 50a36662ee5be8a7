package dev.canonid.jdbc;

import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.jdbc.internal.Failures;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives back the space that an H2 file takes up while it is written. */
final class H2File {
  private static final Logger LOG = LoggerFactory.getLogger(H2File.class);
  private static final long SMALL_BYTES = 16L << 20;

  private H2File() {}

  /**
   * Closes the pool. Then it rewrites the database, if more than half of a large file is waste and
   * nobody else has it open. H2 writes a new file and then renames it, so a crash loses nothing.
   */
  static void compactIfSparse(HikariDataSource pool) {
    // On a connection of the pool's, the pool would go on to use a database that is shut down.
    try (Connection connection =
            DriverManager.getConnection(pool.getJdbcUrl(), pool.getUsername(), pool.getPassword());
        Statement statement = connection.createStatement()) {
      pool.close();
      if (isSparseAndOurs(statement)) {
        statement.execute("shutdown compact");
      }
    } catch (SQLException e) {
      LOG.debug("The H2 file was left as it is: {}", Failures.translate(e, false).getMessage());
    }
  }

  private static boolean isSparseAndOurs(Statement statement) throws SQLException {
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
    long percentLive =
        info.getOrDefault("info.FILL_RATE", 100L)
            * info.getOrDefault("info.CHUNKS_FILL_RATE", 100L)
            / 100;
    return info.getOrDefault("info.FILE_SIZE", 0L) > SMALL_BYTES
        && percentLive < 50
        && info.getOrDefault("sessions", 0L) == 1;
  }
}
