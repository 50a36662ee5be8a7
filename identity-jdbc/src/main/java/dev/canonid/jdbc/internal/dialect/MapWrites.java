package dev.canonid.jdbc.internal.dialect;

import dev.canonid.CanonicalId;
import dev.canonid.ExternalId;
import dev.canonid.internal.shortcuts.OptimisticAliasWrite;
import dev.canonid.internal.shortcuts.StoreShortcuts;
import dev.canonid.internal.shortcuts.WriterShortcuts;
import dev.canonid.spi.AliasKey;
import dev.canonid.spi.Batch;
import dev.canonid.spi.EntityRow;
import dev.canonid.spi.IdentityStore;
import dev.canonid.spi.Lookups.Holder;
import dev.canonid.spi.RowReader.Slot;
import dev.canonid.spi.RowWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.transaction.TransactionIsolationLevel;

/** Stores the batches that the engine has planned, in as few round trips as the database allows. */
public interface MapWrites {
  /** Beyond this, a lost race is left to fail, since guarding an insert can double its cost. */
  int MAX_GUARDED_ROWS = 100;

  /** The transactions in which a dialect may write: the caller's if there is one, else its own. */
  interface Transactor {
    /** Runs work atomically. It may run more than once. */
    <T> T write(Function<Handle, T> work);

    /** Does so for one statement, which may then commit by itself. */
    <T> T writeOneStatement(OneStatement<T> work);
  }

  /** Work that writes with one statement, from the preparer. */
  interface OneStatement<T> {
    T run(Connection connection, RowSets.Preparer preparer) throws SQLException;
  }

  /**
   * Stores a batch in the open transaction.
   *
   * @param callers whether the transaction may be the caller's, and so may read from a snapshot
   * @return false if a key was taken or is suppressed, or the rules have changed. The batch must
   *     then be rolled back.
   */
  boolean apply(Handle handle, Batch batch, boolean callers);

  /** Does {@link IdentityStore#createIfAbsent}. */
  boolean createIfAbsent(Transactor transactor, Batch batch);

  /**
   * Answers the engine's {@link StoreShortcuts#createsWithoutLookUp}, outside a caller's
   * connection.
   */
  default boolean createsWithoutLookUp() {
    return false;
  }

  /** Does {@link StoreShortcuts#winner} in a caller's transaction. */
  default Optional<Holder> winner(Transactor transactor, AliasKey key) {
    return Optional.empty();
  }

  /** Does {@link StoreShortcuts#attach}. */
  default Optional<ExternalId> attach(Transactor transactor, OptimisticAliasWrite write) {
    return Optional.empty();
  }

  /** Does {@link RowWriter#lock}. Empty leaves that to standard SQL. */
  default Optional<List<EntityRow>> lock(Handle handle, Collection<CanonicalId> ids) {
    return Optional.empty();
  }

  /** Comes before {@link RowWriter#lockRules}, where writers share the lock that it takes. */
  default void awaitRules(Handle handle) {}

  /**
   * Fails if a caller's transaction, which has excluded the writers, may miss what one has done. By
   * default it refuses any snapshot, since no query can tell that one hides a new row.
   */
  default void checkSeesAllWrites(Handle handle) {
    if (handle.getTransactionIsolationLevel() != TransactionIsolationLevel.READ_COMMITTED) {
      throw SqlErrors.unusable(
          "A change of matching, or unsuppressAll, must see every alias, and this transaction's snapshot may hide some. Make the change at READ COMMITTED, or outside your transaction.");
    }
  }

  /** Does {@link WriterShortcuts#lockSurvivors}. */
  default Optional<List<EntityRow>> lockSurvivors(Handle handle, List<CanonicalId> ids) {
    return Optional.empty();
  }

  /** Does {@link WriterShortcuts#lockForAliases}. */
  default Optional<WriterShortcuts.AliasRows> lockForAliases(
      Handle handle, List<Slot> slots, List<AliasKey> keys) {
    return Optional.empty();
  }

  /**
   * What a merge has read ahead.
   *
   * @param followed whether the extension must hear of a change to either side
   */
  record MergeRead(WriterShortcuts.MergeRows rows, boolean followed) {}

  /** Does {@link WriterShortcuts#readForMerge}. */
  default Optional<MergeRead> readForMerge(
      Handle handle, CanonicalId survivor, CanonicalId duplicate) {
    return Optional.empty();
  }
}
