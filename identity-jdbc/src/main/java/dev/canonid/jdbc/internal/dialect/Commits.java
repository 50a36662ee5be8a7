package dev.canonid.jdbc.internal.dialect;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import org.jdbi.v3.core.Jdbi;

/**
 * Bounds one map's writes in time, and sees to it that an acknowledged commit is safe. Thread-safe.
 */
public interface Commits {
  /** For a database that ends lock waits by itself, and whose commit is the last word. */
  Commits PLAIN = new Commits() {};

  /** Bounds the waits of the statements that this Jdbi will make. */
  default void limitWaits(Jdbi writers) {}

  /**
   * Prepares a write whose waits are bounded. If it commits by itself, it fails like {@link
   * #commit}.
   */
  default PreparedStatement prepare(Connection connection, String sql) throws SQLException {
    return connection.prepareStatement(sql);
  }

  /**
   * Does {@link #prepare} for a write whose failure must leave the open transaction usable. The
   * default suits a database that then undoes only the statement.
   */
  default PreparedStatement prepareUndoable(Connection connection, String sql) throws SQLException {
    return prepare(connection, sql);
  }

  /**
   * Runs one statement from {@link #prepare}, and commits it by the cheaper way that is safe.
   *
   * @param pooled whether the session is the pool's, whose settings are known
   */
  default <T> T commitStatement(
      Connection connection, boolean pooled, SqlWork<T> alone, SqlWork<T> inTransaction)
      throws SQLException {
    return alone.apply(connection);
  }

  /** Readies a new transaction for {@link #commit}. */
  default void begin(Connection connection, boolean pooled) throws SQLException {}

  /** Commits, and fails with {@link Failures#unconfirmed} if that is not known to be safe. */
  default void commit(Connection connection) throws SQLException {
    connection.commit();
  }

  /** Runs work that commits, once every earlier commit is confirmed. No transaction may be open. */
  default <T> T afterEarlierWrites(Connection connection, SqlWork<T> work) throws SQLException {
    return work.apply(connection);
  }

  /** Whether a commit was left unconfirmed, and none has been confirmed since. */
  default boolean isInDoubt() {
    return false;
  }
}
