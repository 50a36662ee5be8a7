package dev.canonid.internal.engine;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import dev.canonid.AliasRole;
import dev.canonid.CanonicalId;
import dev.canonid.EntityStatus;
import dev.canonid.SystemName;
import dev.canonid.UnknownEntityException;
import dev.canonid.internal.shortcuts.WriterShortcuts;
import dev.canonid.spi.AliasKey;
import dev.canonid.spi.Apart;
import dev.canonid.spi.Batch;
import dev.canonid.spi.EntityRow;
import dev.canonid.spi.JournalRow;
import dev.canonid.spi.RowReader.Slot;
import dev.canonid.spi.RowWriter;
import dev.canonid.spi.SuppressionCheck;
import dev.canonid.spi.TenureRow;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows as a write sees them: read from the store once, on demand, with the write's own changes
 * laid over them. Only the rows of a locked survivor are sure to stay as they were read.
 */
public final class DraftRows {
  /** The order in which every write inserts keys, so that two writes do not deadlock. */
  public static final Comparator<AliasKey> KEY_ORDER = DraftRows::compare;

  private final RowWriter store;
  private final RowOverlay<CanonicalId, EntityRow> entities =
      new RowOverlay<>(EntityRow::id, EntityRow::survivor);
  private final RowOverlay<UUID, TenureRow> tenures =
      new RowOverlay<>(TenureRow::id, TenureRow::survivor);
  private final Map<AliasKey, UUID> liveByKey = new HashMap<>();
  private final Map<AliasKey, Set<UUID>> endedByKey = new HashMap<>();
  private final Set<CanonicalId> idsRead = new HashSet<>();
  private final Set<AliasKey> keysRead = new HashSet<>();
  private final Set<Slot> slotsRead = new HashSet<>();
  private final Set<CanonicalId> familiesRead = new HashSet<>();
  private final Set<CanonicalId> liveRead = new HashSet<>();
  private final Set<CanonicalId> inNoPair = new HashSet<>();
  private final List<EntityRow> untrackedEntities = new ArrayList<>();
  private final List<TenureRow> untrackedTenures = new ArrayList<>();

  DraftRows(RowWriter store) {
    this.store = store;
  }

  /** Locks the survivors of the IDs. A write locks once, before it reads anything else. */
  public void lock(CanonicalId... ids) {
    lock(new HashSet<>(List.of(ids)));
  }

  public void lock(Set<CanonicalId> ids) {
    SurvivorLocks.acquire(store, ids).forEach(entities::learn);
    idsRead.addAll(ids);
  }

  /** Locks the survivors of the IDs, and whoever holds the keys. */
  public void lock(Set<CanonicalId> ids, Set<AliasKey> keys) {
    Set<CanonicalId> wanted = new HashSet<>(ids);
    List<TenureRow> seen = store.liveTenuresWithKeys(keys);
    seen.forEach(tenure -> wanted.add(tenure.holder()));
    lock(wanted);
    for (TenureRow tenure : wanted.isEmpty() ? seen : store.liveTenuresWithKeys(keys)) {
      EntityRow holder = entities.get(tenure.holder());
      if (holder == null || !holder.survivor().equals(tenure.survivor())) {
        throw new RestartException();
      }
      learn(tenure);
    }
    keysRead.addAll(keys);
  }

  /** Takes what {@link WriterShortcuts#lockForAliases} has locked and read, in place of a lock. */
  public void takeLocked(WriterShortcuts.AliasRows read, List<Slot> slots, List<AliasKey> keys) {
    if (!read.entities().stream().allMatch(row -> read.locked().contains(row.survivor()))) {
      throw new RestartException();
    }
    read.entities().forEach(entities::learn);
    read.tenures().forEach(this::learn);
    keysRead.addAll(keys);
    for (Slot slot : slots) {
      idsRead.add(slot.survivor());
      findEntity(slot.survivor())
          .ifPresent(row -> slotsRead.add(new Slot(row.survivor(), slot.system())));
    }
  }

  /** Locks rows as they are, survivors or not, for the repair of a store that is damaged. */
  public void lockExactly(CanonicalId... ids) {
    store
        .lock(Stream.of(ids).distinct().sorted(SurvivorLocks.ID_ORDER).toList())
        .forEach(entities::learn);
  }

  public Optional<EntityRow> findEntity(CanonicalId id) {
    if (entities.get(id) == null) {
      readEntities(List.of(id));
    }
    return Optional.ofNullable(entities.get(id));
  }

  /** Whether the ID's row was read from the store, and not made by this write. */
  public boolean isStored(CanonicalId id) {
    return entities.stored(id) != null;
  }

  /** Returns the row of an ID that is known to exist. */
  public EntityRow entity(CanonicalId id) {
    return findEntity(id).orElseThrow(() -> new UnknownEntityException(id, EntityStatus.UNKNOWN));
  }

  /** Returns the row of the ID's survivor, and refuses an ID that is unknown or erased. */
  public EntityRow survivorOf(CanonicalId id) {
    EntityRow row = entity(id);
    if (row.erased()) {
      throw new UnknownEntityException(id, EntityStatus.ERASED);
    }
    return entity(row.survivor());
  }

  /** All rows that resolve to the survivor, its own included. */
  public List<EntityRow> members(CanonicalId survivor) {
    readFamily(survivor);
    return List.copyOf(entities.of(survivor));
  }

  /** All tenures of the survivor, retired ones too. */
  public List<TenureRow> tenures(CanonicalId survivor) {
    readFamily(survivor);
    return List.copyOf(tenures.of(survivor));
  }

  /** The cap bounds these, but not the retired ones. */
  public List<TenureRow> liveTenures(CanonicalId survivor) {
    if (!familiesRead.contains(survivor) && liveRead.add(survivor)) {
      store.liveTenuresOf(List.of(survivor)).forEach(this::learn);
    }
    return tenures.of(survivor).stream().filter(TenureRow::isLive).toList();
  }

  public Optional<TenureRow> findTenure(UUID id) {
    store.tenures(List.of(id)).forEach(this::learn);
    return Optional.ofNullable(tenures.get(id));
  }

  public Optional<TenureRow> live(AliasKey key) {
    if (!keysRead.contains(key)) {
      readKeys(List.of(key));
    }
    return Optional.ofNullable(liveByKey.get(key)).map(tenures::get).filter(TenureRow::isLive);
  }

  /** The key's ended tenures that this write has added or changed. */
  public Stream<TenureRow> endedInDraft(AliasKey key) {
    return endedByKey.getOrDefault(key, Set.of()).stream()
        .flatMap(id -> Stream.ofNullable(tenures.get(id)))
        .filter(tenure -> !tenure.isLive());
  }

  public Optional<TenureRow> primary(CanonicalId survivor, SystemName system) {
    if (!familiesRead.contains(survivor) && !liveRead.contains(survivor)) {
      readPrimaries(List.of(new Slot(survivor, system)));
    }
    for (TenureRow tenure : tenures.of(survivor)) {
      if (tenure.isPrimary() && tenure.system().equals(system)) {
        return Optional.of(tenure);
      }
    }
    return Optional.empty();
  }

  /** The pairs in which one of the rows is kept apart, with the other side's row read. */
  public List<Apart> apart(List<EntityRow> members) {
    List<Apart> pairs =
        store.apart(
            members.stream()
                .map(EntityRow::id)
                .filter(id -> entities.stored(id) != null && !inNoPair.contains(id))
                .toList());
    readEntities(pairs.stream().map(Apart::other).toList());
    return pairs;
  }

  /** Reads ahead for the merge of two locked survivors, before anything has been changed. */
  public void readForMerge(CanonicalId survivor, CanonicalId duplicate) {
    WriterShortcuts.of(store)
        .readForMerge(survivor, duplicate)
        .ifPresent(
            read -> {
              familiesRead.add(duplicate);
              read.members().forEach(entities::learn);
              read.tenures().forEach(this::learn);
              read.primaries().forEach(this::learn);
              read.tenures().stream()
                  .filter(TenureRow::isPrimary)
                  .forEach(tenure -> slotsRead.add(new Slot(survivor, tenure.system())));
              if (!read.anyApart()) {
                inNoPair.addAll(EntityRows.ids(entities.of(duplicate)));
              }
            });
  }

  public void readKeys(Collection<AliasKey> keys) {
    unread(keys, keysRead, store::liveTenuresWithKeys).forEach(this::learn);
  }

  /**
   * Takes it, without reading, that nobody holds these keys. Inserting one that is held restarts.
   */
  public void assumeFree(Collection<AliasKey> keys) {
    keysRead.addAll(keys);
  }

  public void readPrimaries(Collection<Slot> slots) {
    List<Slot> open =
        slots.stream().filter(slot -> !familiesRead.contains(slot.survivor())).toList();
    unread(open, slotsRead, store::primaries).forEach(this::learn);
  }

  /** Reads ahead for {@link #liveTenures}. */
  public void readLiveTenures(Collection<CanonicalId> survivors) {
    unread(survivors, liveRead, store::liveTenuresOf).forEach(this::learn);
  }

  /** The tenures that this write adds. */
  public Stream<TenureRow> newTenures() {
    return Stream.concat(tenures.added(), untrackedTenures.stream());
  }

  /** Adds rows that are stored with the others, and that no read of this write finds. */
  void addUntracked(EntityRow entity, List<TenureRow> itsTenures) {
    untrackedEntities.add(entity);
    untrackedTenures.addAll(itsTenures);
  }

  /** Sets or, given null, forgets a row. Returns the one before. */
  @Nullable EntityRow set(CanonicalId id, @Nullable EntityRow row) {
    EntityRow before = entities.set(id, row);
    if (before == null) {
      familiesRead.add(id);
    }
    return before;
  }

  /** Sets or, given null, forgets a row. Returns the one before. */
  @Nullable TenureRow set(UUID id, @Nullable TenureRow row) {
    TenureRow before = tenures.set(id, row);
    if (row != null && !row.isLive()) {
      endedByKey.computeIfAbsent(row.key(), any -> new HashSet<>()).add(id);
    } else if (row != null && before == null) {
      liveByKey.put(row.key(), id);
    }
    return before;
  }

  Batch toBatch(List<JournalRow> journal, UUID rulesRevision, SuppressionCheck check) {
    return new Batch(
        Stream.concat(entities.added(), untrackedEntities.stream())
            .sorted(comparing(EntityRow::id, SurvivorLocks.ID_ORDER))
            .toList(),
        entities.changed().toList(),
        tenures
            .changed()
            .filter(tenure -> tenure.role() != AliasRole.ERASED)
            .sorted(comparingInt(this::turn))
            .toList(),
        newTenures().sorted((one, other) -> compare(one.key(), other.key())).toList(),
        journal,
        rulesRevision,
        check);
  }

  private static int compare(AliasKey one, AliasKey other) {
    int order = one.key().compareTo(other.key());
    if (order == 0) {
      order = one.system().value().compareTo(other.system().value());
    }
    return order != 0 ? order : one.type().value().compareTo(other.type().value());
  }

  /** A primary's place is given up before it is taken: demotions, then moves, then promotions. */
  private int turn(TenureRow changed) {
    if (!changed.isPrimary()) {
      return 0;
    }
    return requireNonNull(tenures.stored(changed.id())).isPrimary() ? 1 : 2;
  }

  private void readEntities(Collection<CanonicalId> ids) {
    unread(ids, idsRead, store::entities).forEach(entities::learn);
  }

  private void readFamily(CanonicalId survivor) {
    if (familiesRead.add(survivor)) {
      store.members(List.of(survivor)).forEach(entities::learn);
      store.tenuresOf(List.of(survivor)).forEach(this::learn);
    }
  }

  private void learn(TenureRow tenure) {
    if (tenures.learn(tenure) && tenure.isLive()) {
      liveByKey.put(tenure.key(), tenure.id());
    }
  }

  /** Returns the rows of the keys that have not been read, and notes that they now are. */
  private static <K, R> List<R> unread(
      Collection<K> wanted, Set<K> read, Function<List<K>, List<R>> query) {
    List<K> missing = new ArrayList<>();
    for (K key : wanted) {
      if (read.add(key)) {
        missing.add(key);
      }
    }
    return missing.isEmpty() ? List.of() : query.apply(missing);
  }
}
