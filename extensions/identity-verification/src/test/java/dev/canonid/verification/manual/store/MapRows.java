package dev.canonid.verification.manual.store;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.canonid.CanonicalId;
import dev.canonid.Rules;
import dev.canonid.Stats;
import dev.canonid.spi.AliasKey;
import dev.canonid.spi.Apart;
import dev.canonid.spi.Batch;
import dev.canonid.spi.EntityRow;
import dev.canonid.spi.JournalRow;
import dev.canonid.spi.RowReader.Slot;
import dev.canonid.spi.RowWriter;
import dev.canonid.spi.StoredRules;
import dev.canonid.spi.TenureRow;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One state of a {@link MapStore}. It is changed by one writer, and only until it is committed. */
final class MapRows implements RowWriter {
  private final NavigableMap<UUID, EntityRow> entities = new TreeMap<>();
  private final NavigableMap<UUID, TenureRow> tenures = new TreeMap<>();
  private final List<JournalRow> journal = new ArrayList<>();
  private final Set<Apart> apart = new HashSet<>();
  private StoredRules rules = StoredRules.INITIAL;

  MapRows copy() {
    MapRows copy = new MapRows();
    copy.entities.putAll(entities);
    copy.tenures.putAll(tenures);
    copy.journal.addAll(journal);
    copy.apart.addAll(apart);
    copy.rules = rules;
    return copy;
  }

  List<JournalRow> feed(long after, int limit) {
    return journal.stream().skip(after).limit(limit).toList();
  }

  @Override
  public boolean apply(Batch batch) {
    List<CanonicalId> ids = batch.newEntities().stream().map(EntityRow::id).toList();
    List<AliasKey> keys =
        batch.newTenures().stream().filter(TenureRow::isLive).map(TenureRow::key).toList();
    boolean taken = !entities(ids).isEmpty() || !liveTenuresWithKeys(keys).isEmpty();
    boolean rulesChanged =
        !batch.newTenures().isEmpty() && !batch.rulesRevision().equals(rules.revision());
    if (taken || rulesChanged) {
      return false;
    }
    batch.newEntities().forEach(row -> entities.put(row.id().value(), row));
    batch.changedEntities().forEach(row -> entities.put(row.id().value(), row));
    batch.changedTenures().forEach(row -> tenures.put(row.id(), row));
    batch.newTenures().forEach(row -> tenures.put(row.id(), row));
    batch.journal().forEach(row -> journal.add(entry(journal.size() + 1, row, row.reason())));
    return true;
  }

  @Override
  public List<EntityRow> entities(Collection<CanonicalId> ids) {
    return ids.stream().map(id -> entities.get(id.value())).filter(Objects::nonNull).toList();
  }

  @Override
  public List<EntityRow> members(Collection<CanonicalId> survivors) {
    return where(entities.values(), EntityRow::survivor, survivors).stream()
        .filter(row -> !row.isSurvivor())
        .toList();
  }

  @Override
  public List<EntityRow> entitiesAfter(@Nullable CanonicalId last, int limit) {
    return page(entities, last == null ? null : last.value(), limit);
  }

  @Override
  public List<TenureRow> tenures(Collection<UUID> ids) {
    return ids.stream().map(tenures::get).filter(Objects::nonNull).toList();
  }

  @Override
  public List<TenureRow> tenuresWithKeys(Collection<AliasKey> keys) {
    return where(tenures.values(), TenureRow::key, keys);
  }

  @Override
  public List<TenureRow> tenuresOf(Collection<CanonicalId> survivors) {
    return where(tenures.values(), TenureRow::survivor, survivors);
  }

  @Override
  public List<TenureRow> primaries(Collection<Slot> slots) {
    return where(tenures.values(), row -> new Slot(row.survivor(), row.system()), slots).stream()
        .filter(TenureRow::isPrimary)
        .toList();
  }

  @Override
  public List<TenureRow> tenuresAfter(@Nullable UUID last, int limit) {
    return page(tenures, last, limit);
  }

  @Override
  public List<JournalRow> journalOf(Collection<CanonicalId> ids) {
    Set<CanonicalId> wanted = new HashSet<>(ids);
    return journal.stream().filter(row -> !Collections.disjoint(wanted, row.named())).toList();
  }

  // No entity row is ever removed from this store.
  @Override
  public List<CanonicalId> lostIdsAfter(CanonicalId last, int limit) {
    return List.of();
  }

  @Override
  public List<Apart> apart(Collection<CanonicalId> ids) {
    return where(apart, Apart::one, ids);
  }

  @Override
  public boolean isInUse(Rules.Scope scope) {
    return tenures.values().stream().map(MapRows::scope).anyMatch(scope::equals);
  }

  @Override
  public StoredRules rules() {
    return rules;
  }

  @Override
  public Stats stats() {
    List<EntityRow> kept = entities.values().stream().filter(row -> !row.erased()).toList();
    List<EntityRow> merged = kept.stream().filter(row -> !row.isSurvivor()).toList();
    List<TenureRow> live = tenures.values().stream().filter(TenureRow::isLive).toList();
    return new Stats(
        kept.size() - merged.size(),
        merged.size(),
        entities.size() - kept.size(),
        tenures.size() - live.size(),
        live.stream().collect(groupingBy(MapRows::scope, counting())),
        merged.stream().collect(groupingBy(EntityRow::type, counting())));
  }

  // Writers take turns, so neither this nor the next three methods has anyone to keep out.
  @Override
  public List<EntityRow> lock(Collection<CanonicalId> ids) {
    return entities(ids);
  }

  @Override
  public StoredRules lockRules() {
    return rules;
  }

  @Override
  public void excludeWriters() {}

  @Override
  public boolean maySeeStaleTenures() {
    return false;
  }

  @Override
  public void addApart(Collection<Apart> pairs) {
    apart.addAll(pairs);
  }

  @Override
  public void removeApart(Collection<Apart> pairs) {
    pairs.forEach(apart::remove);
  }

  @Override
  public void erase(List<CanonicalId> ids, List<TenureRow> erased, List<JournalRow> entries) {
    erased.forEach(row -> tenures.remove(row.id()));
    for (JournalRow row : entries) {
      journal.set(Math.toIntExact(row.sequence() - 1), entry(row.sequence(), row, null));
    }
  }

  @Override
  public void replaceRules(StoredRules next) {
    rules = next;
  }

  // Entries commit in the order of their numbers, so the number is the feed position too.
  private static JournalRow entry(long number, JournalRow row, @Nullable String reason) {
    return new JournalRow(
        number,
        number,
        row.kind(),
        row.entity(),
        row.other(),
        row.effects(),
        row.redirects(),
        row.actor(),
        reason,
        row.at());
  }

  private static Rules.Scope scope(TenureRow row) {
    return new Rules.Scope(row.alias().entityType(), row.system());
  }

  private static <R, V> List<R> where(Collection<R> rows, Function<R, V> column, Collection<V> in) {
    Set<V> wanted = new HashSet<>(in);
    return rows.stream().filter(row -> wanted.contains(column.apply(row))).toList();
  }

  private static <R> List<R> page(NavigableMap<UUID, R> rows, @Nullable UUID last, int limit) {
    return (last == null ? rows : rows.tailMap(last, false))
        .values().stream().limit(limit).toList();
  }
}
