package dev.canonid.examples.orders;

import com.zaxxer.hikari.HikariDataSource;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;

/** One system's H2 file. */
final class OwnDatabase implements AutoCloseable {
  private final HikariDataSource pool = new HikariDataSource();

  /** Opens the file, which no other process may have open. */
  OwnDatabase(Path file) {
    // Without the first two settings, a kill can lose commits that H2 has acknowledged.
    pool.setJdbcUrl(
        "jdbc:h2:" + file.toAbsolutePath() + ";WRITE_DELAY=0;REUSE_SPACE=false;LOCK_TIMEOUT=10000");
  }

  DataSource dataSource() {
    return pool;
  }

  /** Runs one statement in the connection's transaction, and returns how many rows it changed. */
  static int update(Connection connection, String sql, Object... values) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, values);
      return statement.executeUpdate();
    }
  }

  /** Runs one statement as a transaction of its own. */
  int update(String sql, Object... values) throws SQLException {
    try (Connection connection = pool.getConnection()) {
      return update(connection, sql, values);
    }
  }

  /** Returns the first column of a query. */
  List<Long> numbers(String sql, Object... values) throws SQLException {
    try (Connection connection = pool.getConnection();
        PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, values);
      List<Long> numbers = new ArrayList<>();
      try (ResultSet rows = statement.executeQuery()) {
        while (rows.next()) {
          numbers.add(rows.getLong(1));
        }
      }
      return numbers;
    }
  }

  long number(String sql, Object... values) throws SQLException {
    return numbers(sql, values).get(0);
  }

  private static void bind(PreparedStatement statement, Object... values) throws SQLException {
    for (int i = 0; i < values.length; i++) {
      statement.setObject(i + 1, values[i]);
    }
  }

  @Override
  public void close() {
    pool.close();
  }
}
