package dev.canonid.jdbc;

import dev.canonid.CanonicalId;
import dev.canonid.EntityType;
import dev.canonid.Rules;
import dev.canonid.Stats;
import dev.canonid.SystemName;
import dev.canonid.jdbc.internal.Cells;
import dev.canonid.jdbc.internal.Columns;
import dev.canonid.jdbc.internal.Dialect;
import dev.canonid.jdbc.internal.Statements;
import dev.canonid.spi.AliasKey;
import dev.canonid.spi.Apart;
import dev.canonid.spi.EntityRow;
import dev.canonid.spi.JournalRow;
import dev.canonid.spi.RowReader;
import dev.canonid.spi.StoredRules;
import dev.canonid.spi.TenureRow;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/** Reads rows in one transaction, with one index probe for each key that is asked for. */
sealed class JdbcReader implements RowReader permits JdbcWriter {
  final Handle handle;
  final Dialect dialect;

  JdbcReader(Handle handle, Dialect dialect) {
    this.handle = handle;
    this.dialect = dialect;
  }

  @Override
  public List<EntityRow> entities(Collection<CanonicalId> ids) {
    return probe(EntityTable.IDS, ids, "entity", "t.id = given.wanted", "id", EntityTable::read);
  }

  @Override
  public List<EntityRow> members(Collection<CanonicalId> survivors) {
    return probe(
        EntityTable.IDS,
        survivors,
        "entity",
        "t.survivor_id = given.wanted and t.survivor_id <> t.id",
        "id",
        EntityTable::read);
  }

  @Override
  public List<EntityRow> entitiesAfter(@Nullable CanonicalId last, int limit) {
    return page("entity", last == null ? null : last.value(), limit, EntityTable::read);
  }

  @Override
  public List<TenureRow> tenures(Collection<UUID> ids) {
    return probe(AliasTable.IDS, ids, "alias", "t.id = given.wanted", "id", AliasTable::read);
  }

  @Override
  public List<TenureRow> tenuresWithKeys(Collection<AliasKey> keys) {
    return probe(AliasTable.KEYS, keys, "alias", AliasTable.HAS_GIVEN_KEY, "id", AliasTable::read);
  }

  @Override
  public List<TenureRow> tenuresOf(Collection<CanonicalId> survivors) {
    return probe(
        EntityTable.IDS,
        survivors,
        "alias",
        "t.survivor_id = given.wanted",
        "id",
        AliasTable::read);
  }

  @Override
  public List<TenureRow> primaries(Collection<Slot> slots) {
    return probe(
        AliasTable.SLOTS,
        slots,
        "alias",
        "t.survivor_id = given.wanted and t.system_name = given.wanted_system and t.is_primary = true",
        "id",
        AliasTable::read);
  }

  @Override
  public List<TenureRow> tenuresAfter(@Nullable UUID last, int limit) {
    return page("alias", last, limit, AliasTable::read);
  }

  @Override
  public List<JournalRow> journalOf(Collection<CanonicalId> ids) {
    SortedMap<Long, JournalRow> entries = new TreeMap<>();
    for (String condition : List.of("t.entity_id = given.wanted", "t.other_id = given.wanted")) {
      probe(EntityTable.IDS, ids, "journal", condition, "seq", JournalTable::read)
          .forEach(entry -> entries.put(entry.sequence(), entry));
    }
    return List.copyOf(entries.values());
  }

  @Override
  public List<CanonicalId> lostIdsAfter(CanonicalId last, int limit) {
    return statements().lostIdsAfter(last, limit).stream().map(CanonicalId::new).toList();
  }

  @Override
  public List<Apart> apart(Collection<CanonicalId> ids) {
    return probe(
        EntityTable.IDS,
        ids,
        "apart",
        "t.one_id = given.wanted",
        "other_id",
        (row, context) -> new Apart(Cells.id(row, "one_id"), Cells.id(row, "other_id")));
  }

  @Override
  public boolean isInUse(Rules.Scope scope) {
    return statements().isInUse(scope.entityType().value(), scope.systemName().value());
  }

  @Override
  public StoredRules rules() {
    return handle
        .createQuery(JdbcLookups.RULES)
        .map((row, context) -> JdbcLookups.readRules(row))
        .one();
  }

  @Override
  public Stats stats() {
    Map<Rules.Scope, Long> live = new HashMap<>();
    long retired = 0;
    for (Statements.AliasCount count : statements().countAliases()) {
      retired += count.tenures() - count.live();
      if (count.live() > 0) {
        live.put(
            new Rules.Scope(EntityType.of(count.entityType()), SystemName.of(count.systemName())),
            count.live());
      }
    }
    Statements.EntityCount entities = statements().countEntities();
    return new Stats(entities.live(), entities.merged(), entities.erased(), retired, live);
  }

  final Statements statements() {
    return handle.attach(Statements.class);
  }

  /** Joins the keys to a table {@code t}, whose column {@code required} is never null. */
  private <K, R> List<R> probe(
      Columns<K> columns,
      Collection<K> keys,
      String table,
      String condition,
      String required,
      RowMapper<R> mapper) {
    List<R> rows = new ArrayList<>();
    for (List<K> chunk : Columns.chunks(keys)) {
      String sql =
          "select t.* from "
              + columns.unnest()
              + dialect.probe(table, "t", condition)
              + "where t."
              + required
              + " is not null";
      columns.bindArrays(handle.createQuery(sql), chunk).map(mapper).forEach(rows::add);
    }
    return rows;
  }

  private <R> List<R> page(String table, @Nullable UUID last, int limit, RowMapper<R> mapper) {
    Query query =
        handle.createQuery(
            "select * from ${schema}."
                + table
                + (last == null ? "" : " where id > :last")
                + " order by id limit :rows");
    if (last != null) {
      query.bind("last", last);
    }
    return query.bind("rows", limit).map(mapper).list();
  }
}
