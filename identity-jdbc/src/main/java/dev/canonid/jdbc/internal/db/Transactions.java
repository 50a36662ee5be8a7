package dev.canonid.jdbc.internal.db;

import dev.canonid.jdbc.internal.dialect.SqlCleanup;
import dev.canonid.jdbc.internal.dialect.SqlWork;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.concurrent.atomic.AtomicBoolean;

/** The ways to bracket work on a connection. Each leaves the connection as it found it. */
public final class Transactions {
  /** How a transaction ends if its work returns. */
  interface Finish {
    void apply(Connection connection) throws SQLException;
  }

  private Transactions() {}

  /** Runs work with auto-commit on, so that each statement is a transaction. */
  @SuppressWarnings("try") // The resource is there to be closed.
  public static <T> T autoCommitted(Connection connection, SqlWork<T> work) throws SQLException {
    if (connection.getAutoCommit()) {
      return work.apply(connection);
    }
    connection.setAutoCommit(true);
    try (SqlCleanup restore = () -> connection.setAutoCommit(false)) {
      return work.apply(connection);
    }
  }

  /** Runs work in a new transaction, which is rolled back if the work fails. */
  @SuppressWarnings("try") // The resources are there to be closed.
  static <T> T owned(Connection connection, Finish finish, SqlWork<T> work) throws SQLException {
    boolean autoCommit = connection.getAutoCommit();
    connection.setAutoCommit(false);
    AtomicBoolean finished = new AtomicBoolean();
    // Turning auto-commit back on would commit, so it must not follow a rollback that failed.
    try (SqlCleanup end =
        () -> {
          if (!finished.get()) {
            connection.rollback();
          }
          restoreUnlessLost(connection, autoCommit);
        }) {
      T result = work.apply(connection);
      finish.apply(connection);
      finished.set(true);
      return result;
    }
  }

  /**
   * Some drivers tell the server. If the connection dies of that, the commit stands all the same.
   */
  private static void restoreUnlessLost(Connection connection, boolean autoCommit)
      throws SQLException {
    try {
      connection.setAutoCommit(autoCommit);
    } catch (SQLException e) {
      if (!connection.isClosed()) {
        throw e;
      }
    }
  }

  /** Runs work at an isolation level. No transaction may be open. */
  @SuppressWarnings("try") // The resource is there to be closed.
  public static <T> T atIsolation(Connection connection, int isolation, SqlWork<T> work)
      throws SQLException {
    int before = autoCommitted(connection, Connection::getTransactionIsolation);
    if (before == isolation) {
      return work.apply(connection);
    }
    connection.setTransactionIsolation(isolation);
    try (SqlCleanup restore = () -> connection.setTransactionIsolation(before)) {
      return work.apply(connection);
    }
  }

  /**
   * Runs work inside the open transaction, and undoes it unless it returns and {@code keep} is set.
   */
  @SuppressWarnings("try") // The resource is there to be closed.
  static <T> T nested(Connection connection, boolean keep, SqlWork<T> work) throws SQLException {
    Savepoint savepoint = connection.setSavepoint();
    AtomicBoolean kept = new AtomicBoolean();
    try (SqlCleanup end =
        () -> {
          if (!kept.get()) {
            connection.rollback(savepoint);
          }
          // A savepoint outlives a rollback to it, and a server may hold shared memory for each.
          connection.releaseSavepoint(savepoint);
        }) {
      T result = work.apply(connection);
      kept.set(keep);
      return result;
    }
  }
}
