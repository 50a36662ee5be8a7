package dev.canonid.examples.payment;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import javax.sql.DataSource;
import org.axonframework.common.jdbc.ConnectionProvider;
import org.axonframework.common.jdbc.ConnectionWrapperFactory;
import org.axonframework.common.jdbc.JdbcException;
import org.axonframework.common.transaction.NoTransactionManager;
import org.axonframework.common.transaction.Transaction;
import org.axonframework.common.transaction.TransactionManager;
import org.jspecify.annotations.Nullable;

/**
 * One JDBC transaction a thread, shared by Axon's stores, the event handlers and the map. Axon
 * ships such a manager only for Spring.
 */
final class AxonTransactions implements TransactionManager, ConnectionProvider {
  private final DataSource pool;

  @SuppressWarnings("ThreadLocalUsage") // Two shops in one process must not share a transaction.
  private final ThreadLocal<@Nullable Connection> open = new ThreadLocal<>();

  AxonTransactions(DataSource pool) {
    this.pool = pool;
  }

  /** Returns the connection of this thread's transaction. */
  Optional<Connection> current() {
    return Optional.ofNullable(open.get());
  }

  /** Returns a connection that may be closed without ending this thread's transaction. */
  @Override
  public Connection getConnection() throws SQLException {
    Connection connection = open.get();
    return connection == null
        ? pool.getConnection()
        : ConnectionWrapperFactory.wrap(
            connection, new ConnectionWrapperFactory.NoOpCloseHandler());
  }

  @Override
  public Transaction startTransaction() {
    if (current().isPresent()) {
      // The outer transaction decides, and the exception that asks for a rollback reaches it too.
      return NoTransactionManager.INSTANCE.startTransaction();
    }
    try {
      Connection connection = pool.getConnection();
      connection.setAutoCommit(false);
      open.set(connection);
    } catch (SQLException e) {
      throw new JdbcException("Could not begin a transaction", e);
    }
    return new Transaction() {
      @Override
      public void commit() {
        end(true);
      }

      @Override
      public void rollback() {
        end(false);
      }
    };
  }

  private void end(boolean commit) {
    Connection connection = open.get();
    if (connection == null) {
      return; // Axon also rolls back after a commit that failed.
    }
    open.remove();
    try (connection) {
      if (commit) {
        connection.commit();
      } else {
        connection.rollback();
      }
    } catch (SQLException e) {
      throw new JdbcException("Could not end a transaction", e);
    }
  }
}
