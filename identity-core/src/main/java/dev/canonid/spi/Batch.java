package dev.canonid.spi;

import java.util.List;
import java.util.UUID;

/**
 * Rows to write, in the order of these components and of each list. In that order no step breaks a
 * unique key, and rival batches wait for each other without a deadlock.
 *
 * @param newTenures one that has ended already, as in a load of history, takes no key
 * @param rulesRevision the rules under which the batch was planned. It is not checked for a batch
 *     without entries, which is one step of a write whose entries follow.
 */
public record Batch(
    List<EntityRow> newEntities,
    List<EntityRow> changedEntities,
    List<TenureRow> changedTenures,
    List<TenureRow> newTenures,
    List<JournalRow> journal,
    UUID rulesRevision,
    SuppressionCheck suppressionCheck) {

  /** Returns a batch that only writes tenures, as one step of a write whose entries follow. */
  public static Batch ofTenures(List<TenureRow> changed, List<TenureRow> added) {
    return new Batch(
        List.of(),
        List.of(),
        changed,
        added,
        List.of(),
        StoredRules.INITIAL.revision(),
        SuppressionCheck.NONE);
  }

  /** Whether it has no other rows, as in the last step of a load's transaction. */
  public boolean hasOnlyEntries() {
    return newEntities.isEmpty()
        && changedEntities.isEmpty()
        && changedTenures.isEmpty()
        && newTenures.isEmpty();
  }
}
