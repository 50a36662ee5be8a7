package dev.canonid.jdbc.internal.dialect;

import dev.canonid.spi.Batch;
import dev.canonid.spi.IdentityStore;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;

/** Stores the batches that the engine has planned, in as few round trips as the database allows. */
public interface MapWrites {
  /** The transactions in which a dialect may write: the caller's if there is one, else its own. */
  interface Transactor {
    /** Runs work atomically. It may run more than once. */
    <T> T write(Function<Handle, T> work);

    /** Does so for one statement from {@link #prepareWrite}, which may then commit by itself. */
    <T> T writeOneStatement(SqlWork<T> work);

    /** Prepares rendered SQL that may wait for a lock, and bounds that wait. */
    PreparedStatement prepareWrite(Connection connection, String sql) throws SQLException;
  }

  /**
   * Stores a batch in the open transaction.
   *
   * @return false if a key was taken or the rules have changed. The caller must then roll back.
   */
  boolean apply(Handle handle, Batch batch);

  /** Does {@link IdentityStore#createIfAbsent}. */
  boolean createIfAbsent(Transactor transactor, Batch batch);

  /**
   * Answers the engine's {@link IdentityStore#createsWithoutLookUp}, outside a caller's connection.
   */
  boolean createsWithoutLookUp();
}
