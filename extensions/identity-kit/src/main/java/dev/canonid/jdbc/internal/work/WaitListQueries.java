package dev.canonid.jdbc.internal.work;

import dev.canonid.CanonicalId;
import dev.canonid.EntityType;
import dev.canonid.SystemName;
import dev.canonid.jdbc.internal.dialect.ColumnCodec;
import dev.canonid.jdbc.internal.dialect.SetQuery;
import dev.canonid.jdbc.internal.kit.dialect.KitDialect;
import dev.canonid.jdbc.internal.store.AliasTable;
import dev.canonid.jdbc.internal.work.WaitCondition.ForExternalId;
import dev.canonid.jdbc.internal.work.WaitCondition.ForHolder;
import dev.canonid.spi.AliasKey;
import dev.canonid.spi.RowReader.Slot;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/** Finds the rows that wait for several mappings, and tells which of those are still missing. */
public record WaitListQueries(WorkRows rows) {
  /** How many lists the driver holds at a time. */
  private static final int FETCHED = 20;

  /** Returns those of the rows that wait for several mappings. */
  Set<UUID> rowsAmong(Collection<UUID> ids) {
    Set<UUID> found = new HashSet<>();
    from("work")
        .whereIn("id", ids)
        .list(
            "t.id, " + ProgressColumn.HEADER,
            (row, context) ->
                Map.entry(codec().uuid(row, 1), ProgressColumn.listSize(row.getBytes(2))))
        .stream()
        .filter(size -> size.getValue() > 0)
        .forEach(size -> found.add(size.getKey()));
    return found;
  }

  /**
   * Returns the rows, in any state, whose list passes the test. No index holds the lists, so this
   * reads them all. Each such row has an error, by whose index it is found.
   */
  List<UUID> rowsWhere(Predicate<WaitList> test) {
    // MariaDB's streams give a row's columns only in their order.
    Query lists =
        rows.handle()
            .createQuery(
                "select progress, id from ${schema}.work where failed_at >= %s and wait_type is not null and progress is not null"
                    .formatted(KitDialect.of(rows.dialect()).ever()));
    return rows.dialect()
        .administration()
        .streaming(lists, FETCHED)
        .reduceResultSet(
            new ArrayList<>(),
            (found, row, context) -> {
              if (test.test(ProgressColumn.unpack(row.getBytes("progress")).several())) {
                found.add(codec().uuid(row, "id"));
              }
              return found;
            });
  }

  /**
   * Returns the conditions that the map does not meet, in their order.
   *
   * @param since if given, an alias also counts as held if it was retired after this
   */
  public List<WaitCondition> unmet(WaitList list, @Nullable Instant since) {
    Set<AliasKey> held = held(list.holders(), since);
    Set<Slot> filled = filled(list);
    return list.conditions().stream()
        .filter(
            condition ->
                condition instanceof ForExternalId wait
                    ? !filled.contains(new Slot(wait.entity(), wait.system()))
                    : !(condition instanceof ForHolder holder && held.contains(holder.aliasKey())))
        .toList();
  }

  private Set<AliasKey> held(List<ForHolder> wanted, @Nullable Instant since) {
    record Tenure(AliasKey key, boolean live, @Nullable Instant end) {}
    Set<AliasKey> held = new HashSet<>();
    for (Tenure tenure :
        from("alias")
            .whereIn(AliasTable.KEYS, wanted.stream().map(ForHolder::aliasKey).toList())
            .list(
                "t.entity_type, t.system_name, t.match_key, t.live, t.ended_at",
                (row, context) ->
                    new Tenure(
                        new AliasKey(
                            EntityType.of(row.getString("entity_type")),
                            SystemName.of(row.getString("system_name")),
                            row.getString("match_key")),
                        row.getBoolean("live"),
                        codec().instantOrNull(row, "ended_at")))) {
      if (tenure.live() || (since != null && tenure.end() != null && tenure.end().isAfter(since))) {
        held.add(tenure.key());
      }
    }
    return held;
  }

  /** Returns each entity, as the list names it, with the system in which its survivor has an ID. */
  private Set<Slot> filled(WaitList list) {
    Map<CanonicalId, CanonicalId> survivors = new HashMap<>();
    from("entity")
        .whereIn("id", list.entities())
        .list(
            "t.id, t.survivor_id",
            (row, context) -> Map.entry(codec().id(row, "id"), codec().id(row, "survivor_id")))
        .forEach(entity -> survivors.put(entity.getKey(), entity.getValue()));
    Map<Slot, Slot> survivorsSlots = new HashMap<>();
    for (WaitCondition condition : list.conditions()) {
      if (condition instanceof ForExternalId wait && survivors.containsKey(wait.entity())) {
        survivorsSlots.put(
            new Slot(wait.entity(), wait.system()),
            new Slot(survivors.get(wait.entity()), wait.system()));
      }
    }
    Set<Slot> primaries = new HashSet<>();
    AliasTable.primaries(rows.handle(), rows.dialect().sets(), codec(), survivorsSlots.values())
        .forEach(primary -> primaries.add(new Slot(primary.survivor(), primary.system())));
    survivorsSlots.values().retainAll(primaries);
    return survivorsSlots.keySet();
  }

  private SetQuery from(String table) {
    return rows.dialect().sets().from(rows.handle(), table);
  }

  private ColumnCodec codec() {
    return rows.dialect().codec();
  }
}
