package dev.canonid.spi;

import dev.canonid.CanonicalId;
import dev.canonid.Rules;
import dev.canonid.Stats;
import dev.canonid.SystemName;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads rows by the set. Arguments hold no duplicates and may be empty. Results are in any order,
 * unless a method states one, and leave out what does not exist.
 */
public interface RowReader {
  /** The place of an entity's primary alias in one system. */
  record Slot(CanonicalId survivor, SystemName system) {}

  List<EntityRow> entities(Collection<CanonicalId> ids);

  /** The rows that have one of these as survivor, apart from the survivors' own. */
  List<EntityRow> members(Collection<CanonicalId> survivors);

  /** A page of all entity rows, in an order of the store's choice that does not change. */
  List<EntityRow> entitiesAfter(@Nullable CanonicalId last, int limit);

  List<TenureRow> tenures(Collection<UUID> ids);

  /** Live and retired. */
  List<TenureRow> tenuresWithKeys(Collection<AliasKey> keys);

  /** Live and retired. */
  List<TenureRow> tenuresOf(Collection<CanonicalId> survivors);

  /** The live ones among {@link #tenuresWithKeys}. Override it to leave the others unread. */
  default List<TenureRow> liveTenuresWithKeys(Collection<AliasKey> keys) {
    return tenuresWithKeys(keys).stream().filter(TenureRow::isLive).toList();
  }

  /** The live ones among {@link #tenuresOf}. Override it to leave the others unread. */
  default List<TenureRow> liveTenuresOf(Collection<CanonicalId> survivors) {
    return tenuresOf(survivors).stream().filter(TenureRow::isLive).toList();
  }

  /** Passes on the key's tenures, live and retired. Override it to hold only a few at a time. */
  default void scanTenuresWithKey(AliasKey key, Consumer<TenureRow> sink) {
    tenuresWithKeys(List.of(key)).forEach(sink);
  }

  /**
   * Passes on the tenures of any type and system that have one of these keys, live and retired.
   * This reads all tenures; override it to use an index.
   */
  default void scanTenuresInAnySystem(Collection<String> keys, Consumer<TenureRow> sink) {
    List<TenureRow> page = tenuresAfter(null, 1_000);
    while (!page.isEmpty()) {
      page.stream().filter(tenure -> keys.contains(tenure.matchKey())).forEach(sink);
      page = tenuresAfter(page.get(page.size() - 1).id(), 1_000);
    }
  }

  List<TenureRow> primaries(Collection<Slot> slots);

  /** A page of all tenures, in an order of the store's choice that does not change. */
  List<TenureRow> tenuresAfter(@Nullable UUID last, int limit);

  /** Each entry that names one of the IDs, once, by sequence. */
  List<JournalRow> journalOf(Collection<CanonicalId> ids);

  /**
   * Passes on the entries of {@link #journalOf}, in any order. Override it to hold only a few at a
   * time: the entries of a chain of merges grow with the square of its length.
   */
  default void scanJournalOf(Collection<CanonicalId> ids, Consumer<JournalRow> sink) {
    journalOf(ids).forEach(sink);
  }

  /**
   * The last entries of {@link #journalOf} below a sequence, newest first. Override it to leave the
   * others unread.
   */
  default List<JournalRow> journalBefore(Collection<CanonicalId> ids, long sequence, int limit) {
    return journalOf(ids).stream()
        .filter(entry -> entry.sequence() < sequence)
        .sorted(Comparator.comparingLong(JournalRow::sequence).reversed())
        .limit(limit)
        .toList();
  }

  /**
   * The last entries of all, newest first. Only {@link dev.canonid.Steward#latestChanges} needs it.
   */
  default List<JournalRow> latestJournal(int limit) {
    throw new UnsupportedOperationException(
        "latestChanges needs latestJournal, which " + getClass().getName() + " lacks");
  }

  /** A page of the IDs that an entry names but no entity row has, in their unsigned order. */
  List<CanonicalId> lostIdsAfter(CanonicalId last, int limit);

  /** The pairs whose first ID is one of these. */
  List<Apart> apart(Collection<CanonicalId> ids);

  /** Whether the system has any tenure, live or retired. */
  boolean isInUse(Rules.Scope scope);

  StoredRules rules();

  Stats stats();
}
