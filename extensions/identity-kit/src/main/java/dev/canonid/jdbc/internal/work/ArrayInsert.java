package dev.canonid.jdbc.internal.work;

import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.jdbc.internal.dialect.RowSets;
import dev.canonid.jdbc.internal.kit.dialect.KitFormat;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Inserts work on PostgreSQL, where one statement takes any number of rows and tells which went in.
 */
record ArrayInsert(Database database, Connection connection, RowSets.Preparer preparer)
    implements WorkInsert {
  // The planner cannot see how long an array in a subquery is, so it keeps one plan for all sizes.
  // "offset 0" keeps it from reading all suppressed entities into a hash table.
  private static final String INSERT =
      """
      insert into ${schema}.work
        (id, kind, work_key, entity_id, payload, reference, expires_at, turn, created_at, due_at, finished_at, state)
      select id, kind, work_key, entity_id, payload, reference, %1$s + millis * interval '1 millisecond',
        case when ordered then nextval('${schema}.work_turn') end, %1$s,
        case when payload is not null then %1$s end, case when payload is null then %1$s end,
        case when %2$s then case when payload is null then 'DONE' else 'READY' end end
      from unnest((select ?::uuid[]), (select ?::varchar[]), (select ?::varchar[]), (select ?::uuid[]), (select ?::bytea[]),
          (select ?::uuid[]), (select ?::int8[]), (select ?::bool[]), (select ?::bool[]))
        as given(id, kind, work_key, entity_id, payload, reference, millis, ordered, guarded)
      where not (guarded and exists (select 1 from ${schema}.suppressed_entity s where s.entity_id = given.entity_id offset 0))
      on conflict do nothing returning id"""
          .formatted("statement_timestamp()", KitFormat.IS_KNOWN);

  private record Column(
      String type,
      IntFunction<@Nullable Object[]> newArray,
      Function<NewWork, @Nullable Object> value) {}

  private static final List<Column> COLUMNS =
      List.of(
          new Column("uuid", UUID[]::new, NewWork::id),
          new Column("varchar", String[]::new, NewWork::kind),
          new Column("varchar", String[]::new, NewWork::storedKey),
          new Column(
              "uuid", UUID[]::new, row -> row.entity() == null ? null : row.entity().value()),
          new Column("bytea", byte[][]::new, NewWork::payload),
          new Column("uuid", UUID[]::new, NewWork::reference),
          new Column("int8", Long[]::new, NewWork::timeLimitMillis),
          new Column("bool", Boolean[]::new, NewWork::ordered),
          new Column("bool", Boolean[]::new, NewWork::unlessSuppressed));

  @Override
  public List<UUID> run(List<NewWork> rows) throws SQLException {
    try (PreparedStatement insert = preparer.prepare(database.schema().render(INSERT))) {
      int position = 0;
      for (Column column : COLUMNS) {
        Object[] values = rows.stream().map(column.value()).toArray(column.newArray());
        insert.setArray(++position, connection.createArrayOf(column.type(), values));
      }
      List<UUID> inserted = new ArrayList<>();
      try (ResultSet row = insert.executeQuery()) {
        while (row.next()) {
          inserted.add(row.getObject(1, UUID.class));
        }
      }
      return inserted;
    }
  }
}
