package dev.canonid.jdbc.internal.dialect.postgresql;

import static java.util.stream.Collectors.joining;

import dev.canonid.CanonicalId;
import dev.canonid.ExternalId;
import dev.canonid.internal.shortcuts.OptimisticAliasWrite;
import dev.canonid.internal.shortcuts.WriterShortcuts.AliasRows;
import dev.canonid.internal.shortcuts.WriterShortcuts.MergeRows;
import dev.canonid.jdbc.internal.dialect.Columns;
import dev.canonid.jdbc.internal.dialect.MapWrites;
import dev.canonid.jdbc.internal.dialect.NativeCodec;
import dev.canonid.jdbc.internal.dialect.PlainSql;
import dev.canonid.jdbc.internal.dialect.Schema;
import dev.canonid.jdbc.internal.dialect.SqlErrors;
import dev.canonid.jdbc.internal.store.AliasTable;
import dev.canonid.jdbc.internal.store.EntityTable;
import dev.canonid.jdbc.internal.store.JournalTable;
import dev.canonid.spi.AliasKey;
import dev.canonid.spi.Batch;
import dev.canonid.spi.EntityRow;
import dev.canonid.spi.JournalRow;
import dev.canonid.spi.RowReader.Slot;
import dev.canonid.spi.TenureRow;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jspecify.annotations.Nullable;

/** Writes on PostgreSQL, where each step of a small write is one round trip. */
final class PostgresWrites implements MapWrites {
  /** Each row is a statement that the server keeps prepared, so larger batches go by the set. */
  private static final int MAX_SINGLE_ROWS = 16;

  /**
   * The most rows of one table that share a round trip with other statements. Beyond this, round
   * trips cost little beside the rows, and the IDs of the locked rows might fill a socket's buffer.
   */
  private static final int MAX_ROWS_IN_A_SET = 500;

  private static final PostgresRowSets SETS = new PostgresRowSets();

  /** An insert of one row, the same of a set of rows, and that of a set too large to guard. */
  private record Insert<R>(Columns<R> columns, String ofOne, String ofSet, String ofLargeSet) {
    /** Leaves out a row whose key is taken. */
    static <R> Insert<R> unlessTaken(String table, Columns<R> columns) {
      return into(table, columns, " on conflict do nothing", "");
    }

    /** Replaces the given columns of a row that is there. */
    static <R> Insert<R> orUpdate(String table, Columns<R> columns, Columns<R> changed) {
      String update = " on conflict (id) do update set " + changed.assignments("", "excluded.");
      return into(table, columns, update, update);
    }

    private static <R> Insert<R> into(
        String table, Columns<R> columns, String ending, String endingIfLarge) {
      String insert = "insert into ${schema}.%s (%s) select ".formatted(table, columns.names());
      String ofSet = insert + "* from " + SETS.givenByPosition(columns);
      return new Insert<>(
          columns,
          insert + PlainSql.placeholders(columns.all().size()) + ending,
          ofSet + ending,
          ofSet + endingIfLarge);
    }

    void add(StatementPipeline pipeline, List<R> rows, boolean bySet, Runnable ifAnyLeftOut) {
      if (!bySet) {
        rows.forEach(row -> pipeline.update(ofOne, columns.values(row), 1, ifAnyLeftOut));
      } else if (!rows.isEmpty()) {
        String sql = rows.size() > MAX_GUARDED_ROWS ? ofLargeSet : ofSet;
        pipeline.update(sql, SETS.arrays(columns, rows), rows.size(), ifAnyLeftOut);
      }
    }
  }

  private static final String LOCK_IF_ALL_ARE_SURVIVORS =
      EntityTable.SELECT
          + """
      where id = ? and (select count(*) from ${schema}.entity where id in (%s) and survivor_id = id) = ?
      for update""";

  private static final String MEMBERS =
      EntityTable.SELECT + "where survivor_id = ? and survivor_id <> id";
  private static final String TENURES = AliasTable.SELECT + "where survivor_id = ?";
  private static final String RIVAL_PRIMARIES =
      """
      select %s from (values (?::uuid, ?::uuid)) given (survivor, duplicate)
      join ${schema}.alias rival on rival.survivor_id = given.duplicate and rival.is_primary = true
      %s where t.id is not null"""
          .formatted(AliasTable.SELECTED, SETS.probePrimary("given.survivor", "rival.system_name"));
  private static final String ANY_APART =
      """
      select true from ${schema}.apart where one_id = any(cast(? as uuid) || array(
        select id from ${schema}.entity where survivor_id = ? and survivor_id <> id)) fetch first row only""";

  private static final Insert<EntityRow> NEW_ENTITY = Insert.unlessTaken("entity", EntityTable.ALL);
  private static final String CHANGED_ENTITY = update("entity", EntityTable.STATE);
  private static final String CHANGED_TENURE = update("alias", AliasTable.STATE);
  private static final Insert<TenureRow> NEW_TENURE = Insert.unlessTaken("alias", AliasTable.ALL);
  private static final Insert<JournalRow> NEW_ENTRY =
      Insert.unlessTaken("journal", JournalTable.WRITTEN);

  /** An upsert always finds its rows by the key, where an update with a join might scan. */
  private static final Insert<EntityRow> CHANGED_ENTITIES =
      Insert.orUpdate("entity", EntityTable.ALL, EntityTable.STATE);

  private static final RowMapper<EntityRow> ENTITY = EntityTable.mapper(NativeCodec.INSTANCE);
  private static final RowMapper<TenureRow> TENURE = AliasTable.mapper(NativeCodec.INSTANCE);

  private final MapWrites portable;
  private final PostgresOptimisticWrites optimistic;

  PostgresWrites(MapWrites portable, Schema schema) {
    this.portable = portable;
    this.optimistic = new PostgresOptimisticWrites(schema);
  }

  @Override
  public boolean createIfAbsent(Transactor transactor, Batch batch) {
    return optimistic.create(transactor, batch);
  }

  @Override
  public boolean createsWithoutLookUp() {
    return true;
  }

  @Override
  public Optional<ExternalId> attach(Transactor transactor, OptimisticAliasWrite write) {
    return optimistic.attach(transactor, write);
  }

  // Each statement counts afresh, so none locks once an earlier one has met a merged-away row.
  @Override
  public Optional<List<EntityRow>> lockSurvivors(Handle handle, List<CanonicalId> ids) {
    String lock = LOCK_IF_ALL_ARE_SURVIVORS.formatted(PlainSql.placeholders(ids.size()));
    List<EntityRow> locked = new ArrayList<>();
    StatementPipeline pipeline = new StatementPipeline();
    for (CanonicalId id : ids) {
      pipeline.query(
          lock,
          Stream.of(List.of(id), ids, List.of(ids.size())).flatMap(List::stream).toList(),
          ENTITY,
          locked);
    }
    pipeline.send(handle);
    return Optional.of(locked);
  }

  @Override
  public Optional<AliasRows> lockForAliases(Handle handle, List<Slot> slots, List<AliasKey> keys) {
    return slots.size() > MAX_ROWS_IN_A_SET
        ? Optional.empty()
        : Optional.of(PostgresAliasRead.lockAndRead(handle, slots, keys));
  }

  @Override
  public Optional<MergeRead> readForMerge(
      Handle handle, CanonicalId survivor, CanonicalId duplicate) {
    List<EntityRow> members = new ArrayList<>();
    List<TenureRow> tenures = new ArrayList<>();
    List<TenureRow> primaries = new ArrayList<>();
    List<Boolean> apart = new ArrayList<>();
    StatementPipeline pipeline = new StatementPipeline();
    pipeline.query(MEMBERS, List.of(duplicate), ENTITY, members);
    pipeline.query(TENURES, List.of(duplicate), TENURE, tenures);
    pipeline.query(RIVAL_PRIMARIES, List.of(survivor, duplicate), TENURE, primaries);
    pipeline.query(ANY_APART, List.of(duplicate, duplicate), (row, context) -> true, apart);
    List<Boolean> followed = new ArrayList<>();
    pipeline.query(
        "select true from ${schema}.extension_entity where id in (?, ?) fetch first row only",
        List.of(survivor, duplicate),
        (row, context) -> true,
        followed);
    pipeline.send(handle);
    return Optional.of(
        new MergeRead(
            new MergeRows(members, tenures, primaries, !apart.isEmpty()), !followed.isEmpty()));
  }

  @Override
  public boolean apply(Handle handle, Batch batch, boolean callers) {
    List<List<?>> tables =
        List.of(
            batch.newEntities(),
            batch.changedEntities(),
            batch.changedTenures(),
            batch.newTenures(),
            batch.journal());
    boolean bySet = tables.stream().mapToInt(List::size).sum() > MAX_SINGLE_ROWS;
    // The order of changed tenures matters to the unique keys, so they cannot go as a set.
    if (bySet
        && (!batch.changedTenures().isEmpty()
            || tables.stream().anyMatch(rows -> rows.size() > MAX_ROWS_IN_A_SET))) {
      return portable.apply(handle, batch, callers);
    }
    AtomicBoolean lost = new AtomicBoolean();
    Runnable taken = () -> lost.set(true);
    Runnable vanished =
        () -> {
          throw SqlErrors.unusable("A row vanished while it was locked. Run verify.");
        };
    StatementPipeline pipeline = new StatementPipeline();
    NEW_ENTITY.add(pipeline, batch.newEntities(), bySet, taken);
    if (bySet) {
      CHANGED_ENTITIES.add(pipeline, batch.changedEntities(), true, vanished);
    } else {
      for (EntityRow row : batch.changedEntities()) {
        pipeline.update(CHANGED_ENTITY, keyLast(EntityTable.STATE.values(row)), 1, vanished);
      }
    }
    for (TenureRow row : batch.changedTenures()) {
      pipeline.update(CHANGED_TENURE, keyLast(AliasTable.STATE.values(row)), 1, vanished);
    }
    NEW_TENURE.add(pipeline, batch.newTenures(), bySet, taken);
    List<Boolean> mayCommit = new ArrayList<>();
    if (!batch.journal().isEmpty()) {
      PostgresLatestCommitChecks.ask(pipeline, batch, mayCommit);
    }
    NEW_ENTRY.add(pipeline, batch.journal(), bySet, taken);
    try {
      pipeline.send(handle);
    } catch (JdbiException e) {
      if (!PostgresCommitProtocol.FAILURES.isDuplicateKey(e)) {
        throw e;
      }
      return false;
    }
    return !lost.get() && !mayCommit.contains(false);
  }

  private static String update(String table, Columns<?> columns) {
    return columns.all().stream()
        .skip(1)
        .map(column -> column.name() + " = ?")
        .collect(joining(", ", "update ${schema}." + table + " set ", " where id = ?"));
  }

  private static List<@Nullable Object> keyLast(List<@Nullable Object> values) {
    Collections.rotate(values, -1);
    return values;
  }
}
