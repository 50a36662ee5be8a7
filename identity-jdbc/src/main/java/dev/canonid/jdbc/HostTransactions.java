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
   *
   * <p>To return is to say that it committed, and the message is then acknowledged. PostgreSQL
   * rolls back in silence if a statement has failed. The work checks for that as it ends; a host
   * that runs callbacks after it must check again.
   */
  <T> T runInNew(Work<T> work) throws Exception;

  /**
   * Returns whether this thread has a transaction that holds writes in memory, as a persistence
   * context does. No savepoint undoes those, so an inbox that has joined such a transaction throws
   * instead of storing a message whose handler failed. By default, false.
   */
  default boolean buffersWrites() {
    return false;
  }

  /**
   * Sends the writes that this thread's transaction holds in memory. A worker calls it inside
   * {@link #runInNew} when a handler returns, so that its time limit covers them. By default,
   * nothing.
   */
  default void flush() {}
}
