package dev.canonid.jdbc.internal.store;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.toMap;

import dev.canonid.CanonicalId;
import dev.canonid.EntityType;
import dev.canonid.Rules;
import dev.canonid.Stats;
import dev.canonid.SystemName;
import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.jdbc.internal.dialect.ColumnCodec;
import dev.canonid.jdbc.internal.dialect.RowSets;
import dev.canonid.jdbc.internal.dialect.SetQuery;
import dev.canonid.jdbc.internal.store.MapStatements.EntityCount;
import dev.canonid.spi.AliasKey;
import dev.canonid.spi.Apart;
import dev.canonid.spi.EntityRow;
import dev.canonid.spi.JournalRow;
import dev.canonid.spi.RowReader;
import dev.canonid.spi.StoredRules;
import dev.canonid.spi.TenureRow;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/** Reads rows in one transaction, with one index probe for each key that is asked for. */
class JdbcReader implements RowReader {

  final Handle handle;
  final RowSets sets;
  final ColumnCodec codec;

  private final IndexScans scans;

  JdbcReader(Handle handle, Database database) {
    this.handle = handle;
    this.sets = database.dialect().sets();
    this.codec = database.dialect().codec();

    this.scans = new IndexScans(handle, database.dialect());
  }

  @Override
  public List<EntityRow> entities(Collection<CanonicalId> ids) {
    return from("entity").whereIn("id", ids).list(EntityTable.SELECTED, EntityTable.mapper(codec));
  }

  @Override
  public List<EntityRow> members(Collection<CanonicalId> survivors) {
    return from("entity")
        .whereIn("survivor_id", survivors)
        .and("t.survivor_id <> t.id")
        .list(EntityTable.SELECTED, EntityTable.mapper(codec));
  }

  @Override
  public List<EntityRow> entitiesAfter(@Nullable CanonicalId last, int limit) {
    return page(
        EntityTable.SELECT, last == null ? null : last.value(), limit, EntityTable.mapper(codec));
  }

  @Override
  public List<TenureRow> tenures(Collection<UUID> ids) {
    return list(from("alias").whereIn("id", ids));
  }

  @Override
  public List<TenureRow> tenuresWithKeys(Collection<AliasKey> keys) {
    return list(from("alias").whereIn(AliasTable.KEYS, keys));
  }

  @Override
  public List<TenureRow> liveTenuresWithKeys(Collection<AliasKey> keys) {
    return list(from("alias").whereIn(AliasTable.KEYS, keys).and("t.live = true"));
  }

  @Override
  public void scanTenuresWithKey(AliasKey key, Consumer<TenureRow> sink) {
    from("alias")
        .whereIn(AliasTable.KEYS, List.of(key))
        .scan(AliasTable.SELECTED, AliasTable.mapper(codec), sink);
  }

  @Override
  public void scanTenuresInAnySystem(Collection<String> keys, Consumer<TenureRow> sink) {
    scans.scanTenures(List.copyOf(keys), sink);
  }

  @Override
  public List<TenureRow> liveTenuresOf(Collection<CanonicalId> survivors) {
    return list(from("alias").whereIn("survivor_id", survivors).and("t.live = true"));
  }

  @Override
  public List<TenureRow> tenuresOf(Collection<CanonicalId> survivors) {
    return list(from("alias").whereIn("survivor_id", survivors));
  }

  @Override
  public List<TenureRow> primaries(Collection<Slot> slots) {
    return AliasTable.primaries(handle, sets, codec, slots);
  }

  @Override
  public List<TenureRow> tenuresAfter(@Nullable UUID last, int limit) {
    return page(AliasTable.SELECT, last, limit, AliasTable.mapper(codec));
  }

  @Override
  public List<JournalRow> journalOf(Collection<CanonicalId> ids) {
    List<JournalRow> entries = new ArrayList<>();
    Map<UUID, CanonicalId> shared = new HashMap<>();
    scanJournal(ids, () -> shared, entries::add);
    entries.sort(comparingLong(JournalRow::sequence));
    return entries;
  }

  @Override
  public void scanJournalOf(Collection<CanonicalId> ids, Consumer<JournalRow> sink) {
    scanJournal(ids, HashMap::new, sink);
  }

  @Override
  public List<JournalRow> journalBefore(Collection<CanonicalId> ids, long sequence, int limit) {
    NavigableMap<Long, CanonicalId> page = new TreeMap<>(Comparator.reverseOrder());
    for (String column : List.of("entity_id", "other_id")) {
      from("journal")
          .whereIn(column, ids)
          .scan(
              "t.entity_id, t.seq",
              (row, context) -> Map.entry(row.getLong("seq"), codec.id(row, "entity_id")),
              key -> {
                if (key.getKey() < sequence) {
                  page.put(key.getKey(), key.getValue());
                }
                if (page.size() > limit) {
                  page.pollLastEntry();
                }
              });
    }
    return page.entrySet().stream().map(key -> scans.entry(key.getValue(), key.getKey())).toList();
  }

  @Override
  public List<JournalRow> latestJournal(int limit) {
    return scans.latestJournal(limit);
  }

  @Override
  public List<CanonicalId> lostIdsAfter(CanonicalId last, int limit) {
    return statements().lostIdsAfter(last, limit).stream().map(CanonicalId::new).toList();
  }

  @Override
  public List<Apart> apart(Collection<CanonicalId> ids) {
    return from("apart")
        .whereIn("one_id", ids)
        .list(
            "t.one_id, t.other_id",
            (row, context) -> new Apart(codec.id(row, "one_id"), codec.id(row, "other_id")));
  }

  @Override
  public boolean isInUse(Rules.Scope scope) {
    return scans.isInUse(scope.entityType().value(), scope.systemName().value());
  }

  @Override
  public StoredRules rules() {
    return handle
        .createQuery(JdbcLookups.RULES)
        .map((row, context) -> JdbcLookups.readRules(row, codec))
        .one();
  }

  @Override
  public Stats stats() {
    Map<Rules.Scope, Long> live = new HashMap<>();
    long retired = 0;
    for (MapStatements.AliasCount count : statements().countAliases()) {
      retired += count.tenures() - count.live();
      if (count.live() > 0) {
        live.put(
            new Rules.Scope(EntityType.of(count.entityType()), SystemName.of(count.systemName())),
            count.live());
      }
    }
    List<EntityCount> entities = statements().countEntities();
    return new Stats(
        entities.stream().mapToLong(EntityCount::live).sum(),
        entities.stream().mapToLong(EntityCount::merged).sum(),
        entities.stream().mapToLong(EntityCount::erased).sum(),
        retired,
        live,
        entities.stream()
            .filter(count -> count.merged() > 0)
            .collect(
                toMap(count -> EntityType.of(count.entityType()), EntityCount::merged, Long::sum)));
  }

  MapStatements statements() {
    return handle.attach(MapStatements.class);
  }

  /** Long effects stay out of the scan, and are read one entry at a time. */
  private void scanJournal(
      Collection<CanonicalId> ids,
      Supplier<Map<UUID, CanonicalId>> shared,
      Consumer<JournalRow> sink) {
    Set<CanonicalId> wanted = new HashSet<>(ids);
    for (String column : List.of("entity_id", "other_id")) {
      RowMapper<Optional<JournalRow>> unlessSeen =
          (row, context) -> {
            CanonicalId entity = codec.id(row, "entity_id");
            if (column.equals("other_id") && wanted.contains(entity)) {
              return Optional.empty();
            }
            String effects = row.getString("effects");
            return Optional.of(
                JournalTable.read(
                    row,
                    codec,
                    effects != null ? effects : statements().effects(entity, row.getLong("seq")),
                    shared.get()));
          };
      from("journal")
          .whereIn(column, ids)
          .scan(JournalTable.WITH_SHORT_EFFECTS, unlessSeen, entry -> entry.ifPresent(sink));
    }
  }

  private SetQuery from(String table) {
    return sets.from(handle, table);
  }

  private List<TenureRow> list(SetQuery aliases) {
    return aliases.list(AliasTable.SELECTED, AliasTable.mapper(codec));
  }

  private <R> List<R> page(String select, @Nullable UUID last, int limit, RowMapper<R> mapper) {
    Query query =
        handle.createQuery(
            select + (last == null ? "" : "where id > :last") + " order by id limit :rows");
    if (last != null) {
      query.bind("last", last);
    }
    return query.bind("rows", limit).map(mapper).list();
  }
}
