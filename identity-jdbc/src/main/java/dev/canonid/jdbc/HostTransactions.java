package dev.canonid.jdbc;

import java.sql.Connection;
import java.util.Optional;

/**
 * A framework's transactions, such as Spring's, for {@link
 * JdbcIdentities.Builder#hostTransactions(HostTransactions)}. Implementations must be thread-safe.
 *
 * <p>The map joins the current transaction. Every handler that is given a connection runs in a new
 * one of the host's, at its first delivery and at each retry. So whatever it writes through the
 * framework commits with the kit's record of it, or not at all.
 */
public interface HostTransactions {
  /** What the kit does in a transaction. It neither commits nor closes the connection. */
  @FunctionalInterface
  interface Work<T> {
    T run(Connection connection) throws Exception;
  }

  /**
   * Returns the connection of this thread's transaction, if that is on the map's {@code DataSource}
   * and will still commit. It is asked often.
   */
  Optional<Connection> current();

  /**
   * Runs work in a new transaction on the map's {@code DataSource}, and suspends any current one.
   * It commits if the work returns. Otherwise it rolls back, and throws what the work threw.
   */
  <T> T runInNew(Work<T> work) throws Exception;
}
