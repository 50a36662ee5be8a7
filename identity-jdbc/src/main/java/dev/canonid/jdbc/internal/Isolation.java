package dev.canonid.jdbc.internal;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;

/**
 * Runs the library's own work at one JDBC isolation level, and leaves the session's as it was.
 *
 * @param isDefault whether the pool's connections have the level anyway, which costs a round trip
 *     to ask
 */
record Isolation(Dialect dialect, int level, boolean isDefault) {
  static Isolation readCommitted(Dialect dialect, Connection sample) throws SQLException {
    int level = Connection.TRANSACTION_READ_COMMITTED;
    return new Isolation(dialect, level, sample.getTransactionIsolation() == level);
  }

  static Isolation snapshot(Dialect dialect) {
    return new Isolation(dialect, dialect.snapshotIsolation(), false);
  }

  /** Runs work in a new transaction, and commits it if the work returns and {@code keep} is set. */
  <T> T transaction(Connection connection, boolean keep, SqlWork<T> work) throws SQLException {
    if (isDefault) {
      return Transactions.owned(connection, keep, work);
    }
    Optional<String> setLevel = dialect.transactionIsolationSql(level);
    if (setLevel.isEmpty()) {
      return Transactions.atIsolation(connection, level, c -> Transactions.owned(c, keep, work));
    }
    return Transactions.owned(
        connection,
        keep,
        c -> {
          try (Statement statement = c.createStatement()) {
            statement.execute(setLevel.get());
          }
          return work.apply(c);
        });
  }

  /**
   * Runs statements that need not commit together, which usually saves the round trip of a commit.
   */
  <T> T statements(Connection connection, SqlWork<T> work) throws SQLException {
    return isDefault
        ? Transactions.autoCommitted(connection, work)
        : transaction(connection, true, work);
  }
}
