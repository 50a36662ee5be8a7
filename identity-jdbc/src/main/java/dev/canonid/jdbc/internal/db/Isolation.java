package dev.canonid.jdbc.internal.db;

import dev.canonid.jdbc.internal.db.Transactions.Ending;
import dev.canonid.jdbc.internal.dialect.Dialect;
import dev.canonid.jdbc.internal.dialect.SqlWork;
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

  /** Runs work in a new transaction. */
  <T> T transaction(Connection connection, Ending ending, SqlWork<T> work) throws SQLException {
    if (!isDefault && dialect.transactionIsolationSql(level).isEmpty()) {
      return Transactions.atIsolation(connection, level, c -> Transactions.owned(c, ending, work));
    }
    return Transactions.owned(
        connection,
        ending,
        c -> {
          begin(c);
          return work.apply(c);
        });
  }

  /** Gives a transaction that has sent nothing yet the level, where SQL does that. */
  void begin(Connection connection) throws SQLException {
    Optional<String> setLevel =
        isDefault ? Optional.empty() : dialect.transactionIsolationSql(level);
    if (setLevel.isPresent()) {
      try (Statement statement = connection.createStatement()) {
        statement.execute(setLevel.get());
      }
    }
  }

  /**
   * Runs statements that need not commit together, which usually saves the round trip of a commit.
   */
  <T> T statements(Connection connection, SqlWork<T> work) throws SQLException {
    return isDefault
        ? Transactions.autoCommitted(connection, work)
        : transaction(connection, Ending.COMMIT, work);
  }
}
