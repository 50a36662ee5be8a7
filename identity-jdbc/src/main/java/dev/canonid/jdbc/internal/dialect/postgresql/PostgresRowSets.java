package dev.canonid.jdbc.internal.dialect.postgresql;

import dev.canonid.jdbc.internal.dialect.ArrayRowSets;
import dev.canonid.jdbc.internal.dialect.Columns;
import dev.canonid.jdbc.internal.dialect.SqlErrors;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.argument.Argument;
import org.jdbi.v3.core.statement.Update;

/** Sets of rows on PostgreSQL, where a duplicate key would abort the transaction. */
record PostgresRowSets() implements ArrayRowSets {
  private static final String UNLESS_TAKEN = " on conflict do nothing";

  @Override
  public SqlErrors failures() {
    return PostgresCommitProtocol.FAILURES;
  }

  @Override
  public String elementType(Columns.SqlType type) {
    return switch (type) {
      case UUID -> "uuid";
      case TEXT -> "varchar";
      case BOOLEAN -> "bool";
      case BIGINT -> "int8";
      case INTEGER -> "int4";
      case INSTANT -> "timestamptz";
    };
  }

  // A planner that sees how short an array is plans anew each time, which outlasts a few probes.
  @Override
  public String toUnnest(String array) {
    return "(select " + array + ")";
  }

  // "offset 0" keeps the planner from flattening the subquery into a hash join.
  @Override
  public String probe(String table, String as, String condition) {
    return " left join lateral (select * from ${schema}."
        + table
        + " "
        + as
        + " where "
        + condition
        + " offset 0) "
        + as
        + " on true ";
  }

  // Only alias_one_primary has this collation, so no plan can read the whole system by the other
  // index.
  @Override
  public String asInPrimaryIndex(String system) {
    return system + " collate \"POSIX\"";
  }

  /** Does {@link #given} for a {@link StatementPipeline}, whose parameters have no names. */
  String givenByPosition(Columns<?> columns) {
    return given(columns).replaceAll(":\\w+", "?");
  }

  /** Returns the values of {@link #givenByPosition}. */
  <T> List<Argument> arrays(Columns<T> columns, List<? extends T> rows) {
    return columns.all().stream().map(column -> array(column, rows)).toList();
  }

  @Override
  public int insertIfAbsent(Handle handle, String insert, Consumer<Update> bind) {
    Update update = handle.createUpdate(insert + UNLESS_TAKEN);
    bind.accept(update);
    return update.execute();
  }
}
