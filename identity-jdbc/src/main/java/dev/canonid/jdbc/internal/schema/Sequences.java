package dev.canonid.jdbc.internal.schema;

import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.jdbc.internal.dialect.Schema;
import dev.canonid.jdbc.internal.dialect.postgresql.PostgresDialect;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Carries over where a store's sequences and identity columns stand. The highest number in a table
 * would not do: it would issue again the numbers of rows that have been deleted.
 */
final class Sequences {
  /** A sequence, or with a column, a table's identity. Names are in lower case. */
  private record Counter(String owner, @Nullable String column) {}

  private static final String LIST =
      """
      select lower(sequence_name), null from information_schema.sequences
      where sequence_schema = :schema
      union all
      select lower(table_name), lower(column_name) from information_schema.columns
      where table_schema = :schema and is_identity = 'YES'
      """;

  private Sequences() {}

  /** Sequences ignore snapshots, so read after the rows they are past every number in them. */
  static void copy(Database source, Database target) {
    for (Counter counter : list(target)) {
      long next =
          source.read(
              from ->
                  source.dialect() instanceof PostgresDialect
                      ? nextOnPostgres(from, source.schema(), counter)
                      : nextOnH2(from, source.schema(), counter));
      String restart =
          counter.column() == null
              ? "alter sequence ${schema}." + counter.owner()
              : "alter table ${schema}." + counter.owner() + " alter column " + counter.column();
      // Not write(): H2 may commit here, and the savepoint would be gone. The rows are all in.
      target.read(to -> to.execute(restart + " restart with " + next));
    }
  }

  private static List<Counter> list(Database database) {
    return database.read(
        handle ->
            handle
                .createQuery(LIST)
                .bind("schema", database.schema().name())
                .map((row, context) -> new Counter(row.getString(1), row.getString(2)))
                .list());
  }

  private static long nextOnPostgres(Handle from, Schema schema, Counter counter) {
    String owner = schema.render("${schema}." + counter.owner());
    String sequence =
        counter.column() == null
            ? owner
            : from.select("select pg_get_serial_sequence(?, ?)", owner, counter.column())
                .mapTo(String.class)
                .one();
    return from.select("select last_value + cast(is_called as integer) from " + sequence)
        .mapTo(long.class)
        .one();
  }

  private static long nextOnH2(Handle from, Schema schema, Counter counter) {
    return from.createQuery(
            counter.column() == null
                ? """
                  select base_value from information_schema.sequences
                  where sequence_schema = :schema and lower(sequence_name) = :owner
                  """
                : """
                  select identity_base from information_schema.columns
                  where table_schema = :schema and lower(table_name) = :owner and is_identity = 'YES'
                  """)
        .bind("schema", schema.name())
        .bind("owner", counter.owner())
        .mapTo(long.class)
        .one();
  }
}
