package dev.canonid.jdbc.internal.dialect.mysql;

import dev.canonid.jdbc.internal.dialect.Columns;
import dev.canonid.jdbc.internal.dialect.PlainSql;
import dev.canonid.jdbc.internal.dialect.RowChunker;
import dev.canonid.jdbc.internal.dialect.RowSets;
import dev.canonid.jdbc.internal.dialect.SqlErrors;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.SqlStatement;
import org.jdbi.v3.core.statement.Update;

/**
 * Sends a set of rows as one JSON array, since there are no SQL arrays. An insert is left to fail
 * on a duplicate, because INSERT IGNORE would also ignore that it cuts a value short.
 */
record JsonRowSets(MySqlFlavor flavor) implements RowSets {
  /** An insert through this view leaves the application's {@code LAST_INSERT_ID()} as it is. */
  static final String JOURNAL_INPUT = "journal_input";

  @Override
  public String given(Columns<?> columns) {
    return table(columns, "");
  }

  @Override
  public String numbered(Columns<?> columns) {
    return table(columns, ", n for ordinality");
  }

  @Override
  public String isAmong(String column, Columns<?> values) {
    return column + " in (select * from " + given(values) + ")";
  }

  @Override
  public <T, S extends SqlStatement<S>> S bind(
      S statement, Columns<T> columns, List<? extends T> rows) {
    return statement.bind(parameter(columns), JsonRows.of(columns, rows));
  }

  @Override
  public String probe(String table, String as, String condition) {
    return " left join ${schema}."
        + table
        + " "
        + as
        + IndexHints.of(table, as, condition)
        + " on "
        + condition
        + " ";
  }

  @Override
  public String probe(String table, String as, String condition, String index) {
    return " left join ${schema}.%s %s force index (%s) on %s "
        .formatted(table, as, index, condition);
  }

  @Override
  public String indexHint(String index) {
    return " force index (" + index + ")";
  }

  // After a bare IS NULL, both servers read and sort all such rows. Two ranges are read in order.
  @Override
  public String isNullInOrder(String column) {
    return "(%1$s is null or %1$s < 0)".formatted(column);
  }

  // Connector/J sends a batch row by row. The hints rule out a scan, which locks each row it meets.
  @Override
  public Optional<String> updateAll(String table, Columns<?> columns) {
    return Optional.of(
        "update %s straight_join ${schema}.%s t force index (primary) on t.id = given.id set %s"
            .formatted(given(columns), table, columns.assignments("t.", "given.")));
  }

  @Override
  public String journalInput() {
    return JOURNAL_INPUT;
  }

  @Override
  public SqlErrors failures() {
    return MySqlErrors.FAILURES;
  }

  // A refused insert keeps a shared lock on the row, and two who then want to change it deadlock.
  @Override
  public boolean insertBeforeLocking(
      Handle handle, String insert, String column, Consumer<Update> bind) {
    try (Update upsert =
        handle.createUpdate(insert + " on duplicate key update " + column + " = " + column)) {
      bind.accept(upsert);
      upsert.execute();
      return false;
    }
  }

  // Joined to a JSON array, the table might be scanned, and a scan locks each row that it meets.
  @Override
  public void lockAll(Handle handle, String table, List<UUID> sorted) {
    for (List<UUID> some : RowChunker.split(sorted, EntityLocks.IDS_IN_A_STATEMENT)) {
      Object[] ids = some.toArray();
      String rows =
          "select * from ${schema}.%s force index (primary) where id in (%s) order by id"
              .formatted(table, PlainSql.placeholders(ids.length));
      List<?> locked = handle.select(rows + " for update", ids).mapToMap().list();
      StaleSnapshotCheck.check(locked.equals(handle.select(rows, ids).mapToMap().list()));
    }
  }

  private String table(Columns<?> columns, String more) {
    StringJoiner declared = new StringJoiner(", ");
    for (int i = 0; i < columns.all().size(); i++) {
      Columns.Column<?> column = columns.all().get(i);
      declared.add(column.name() + " " + sqlName(column.type()) + " path '$[" + i + "]'");
    }
    // Under NO_BACKSLASH_ESCAPES, MySQL's driver sends text that has a quote as bytes.
    return "json_table(convert(:%s using utf8mb4), '$[*]' columns (%s%s)) given"
        .formatted(parameter(columns), declared, more);
  }

  private static String parameter(Columns<?> columns) {
    return columns.all().get(0).name();
  }

  private String sqlName(Columns.SqlType type) {
    return switch (type) {
      case UUID -> "char(36) " + flavor.exactText();
      // A shorter type would cut a long value without an error.
      case TEXT -> "longtext " + flavor.exactText();
      case BOOLEAN -> "boolean";
      case BIGINT -> "bigint";
      case INTEGER -> "integer";
      case INSTANT -> "datetime(6)";
    };
  }
}
