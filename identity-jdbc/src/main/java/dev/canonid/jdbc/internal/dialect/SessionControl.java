package dev.canonid.jdbc.internal.dialect;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.jdbi.v3.core.Handle;

/** Runs connections and transactions in the way that one database needs. */
public interface SessionControl {
  /** Refuses a server or settings that would give wrong answers, and warns of unsafe choices. */
  void checkSettings(Connection connection) throws SQLException;

  /** Adds to the settings of the library's own pool, which have a URL and credentials. */
  void configure(HikariConfig pool, Driver driver);

  /** Begins to look after that pool, once it has started. */
  PoolSupervisor guard(HikariDataSource pool, Driver driver, Duration lockTimeout)
      throws SQLException;

  /** Learns from one of a map's connections how its writes are to be committed. */
  CommitProtocol commits(
      Connection sample, Schema schema, PoolSupervisor guard, Duration lockTimeout)
      throws SQLException;

  /** The JDBC isolation level at which all reads of a transaction see one snapshot. */
  default int snapshotIsolation() {
    return Connection.TRANSACTION_REPEATABLE_READ;
  }

  /** Whether a statement that commits by itself needs READ COMMITTED as a transaction does. */
  default boolean statementsMindIsolation() {
    return true;
  }

  /**
   * Runs a whole transaction, with the session at the level if that is where it is set. By default
   * it is not, because a pooler may share the session among its clients.
   */
  default <T> T atIsolation(Connection connection, int level, SqlWork<T> transaction)
      throws SQLException {
    return transaction.apply(connection);
  }

  /** Gives a transaction that has sent nothing yet the level, if that is where it is set. */
  default void beginAt(Connection connection, int level) throws SQLException {
    PlainSql.execute(
        connection,
        "set transaction isolation level "
            + (level == snapshotIsolation() ? "repeatable read" : "read committed"));
  }

  /** Whether this transaction sees each table as it was when it first read that table. */
  default boolean snapshotsTablesApart(Handle handle) {
    return false;
  }

  /**
   * Fails if this transaction has locked something newer than its snapshot. A database that refuses
   * such a lock itself does not ask.
   *
   * @param plainReadAgrees reads again, without a lock, what has just been locked
   */
  default void checkSnapshot(BooleanSupplier plainReadAgrees) {}

  /**
   * Waits for the table's writers and keeps new ones out. Every database can do so for {@code
   * alias}, and some for any table.
   */
  void excludeWriters(Handle handle, String table);

  /**
   * Has the open transaction's statements time out on a lock as soon as the database allows. It
   * lasts until the result is closed, or the transaction ends after that.
   */
  default SqlCleanup shortenLockWaits(Connection connection) throws SQLException {
    return () -> {};
  }

  /** Whether the server, and not the caller, has made this connection's transaction read-only. */
  boolean isFenced(Connection connection);

  /** Fails if an error has doomed the open transaction, so that a commit would roll it back. */
  default void checkCanCommit(Connection connection) throws SQLException {}

  /** Ends a transaction from another thread than its own, so that its locks are free. */
  void abort(Connection connection) throws SQLException;
}
