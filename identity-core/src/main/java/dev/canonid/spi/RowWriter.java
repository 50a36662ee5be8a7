package dev.canonid.spi;

import dev.canonid.CanonicalId;
import java.util.Collection;
import java.util.List;

/** One transaction. Its reads see its own writes, and what others have committed by then. */
public interface RowWriter extends RowReader {
  /**
   * Locks entity rows until the transaction ends, in the unsigned order of their IDs.
   *
   * @return the rows as they are once locked
   */
  List<EntityRow> lock(Collection<CanonicalId> ids);

  /**
   * Writes a batch.
   *
   * @return false if a new entity's ID or a new tenure's live key is taken, or there are new
   *     tenures and the rules have another revision. The engine then abandons the transaction.
   */
  boolean apply(Batch batch);

  /** Adds pairs that are not there yet. */
  void addApart(Collection<Apart> pairs);

  void removeApart(Collection<Apart> pairs);

  /**
   * Deletes tenures, blanks the reasons of entries in the order given, and blanks whatever else the
   * store has filed under the IDs or the tenures' aliases.
   */
  void erase(List<CanonicalId> ids, List<TenureRow> tenures, List<JournalRow> entries);

  /** Locks the rules against other changes until the transaction ends, and returns them. */
  StoredRules lockRules();

  /** Waits for those who are writing tenures and keeps new ones out, if the store can. */
  void excludeWriters();

  void replaceRules(StoredRules rules);
}
