package dev.canonid.jdbc.internal.schema;

import dev.canonid.jdbc.internal.db.Database;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Copies every row of one store into an empty one, in constant memory. */
public final class StoreCopy {
  private static final int ROWS_PER_BATCH = 500;

  private final Database source;
  private final Database target;

  private StoreCopy(Database source, Database target) {
    this.source = source;
    this.target = target;
  }

  /** Reads one snapshot and writes one transaction. Returns the count of rows by table. */
  public static Map<String, Long> run(Database source, Database target) {
    // Opening a mistyped source makes an empty store, whose copy would pass for a finished move.
    if (firstTableInUse(source).isEmpty()) {
      throw new IllegalStateException(
          "The source is empty, so there is nothing to copy. Check its URL and schema.");
    }
    // Asked before any lock is taken too, so that a wrong target's users are not held up.
    requireEmpty(target);
    return target.atomically(
        to ->
            source.snapshot(
                from -> new StoreCopy(source.on(from.getConnection()), to).copyEverything()));
  }

  private Map<String, Long> copyEverything() {
    target.write(
        to -> {
          for (StoreTable table : StoreTable.values()) {
            target.dialect().excludeWriters(to, table.sqlName());
          }
          return true;
        });
    requireEmpty(target);
    Map<String, Long> counts = new LinkedHashMap<>();
    for (StoreTable table : StoreTable.values()) {
      counts.put(
          table.sqlName(),
          source.readDirectly(from -> target.writeDirectly(to -> copyRows(table, from, to))));
    }
    Sequences.copy(source, target);
    return Collections.unmodifiableMap(counts);
  }

  private static void requireEmpty(Database target) {
    firstTableInUse(target)
        .ifPresent(
            table -> {
              throw new IllegalStateException(
                  "The target is not empty: %s.%s has rows. Copy to a new database or schema."
                      .formatted(target.schema().name(), table.sqlName()));
            });
  }

  private static Optional<StoreTable> firstTableInUse(Database database) {
    return database.read(
        handle ->
            Stream.of(StoreTable.values())
                .filter(table -> !table.isSeeded())
                .filter(
                    table ->
                        handle
                            .select(
                                "select exists (select 1 from ${schema}." + table.sqlName() + ")")
                            .mapTo(boolean.class)
                            .one())
                .findFirst());
  }

  private long copyRows(StoreTable table, Connection from, Connection to) throws SQLException {
    String name = "${schema}." + table.sqlName();
    try (Statement clear = to.createStatement()) {
      if (table.isSeeded()) {
        clear.execute(target.schema().render("delete from " + name));
      }
    }
    try (Statement select = from.createStatement()) {
      select.setFetchSize(ROWS_PER_BATCH);
      try (ResultSet rows = select.executeQuery(source.schema().render("select * from " + name));
          PreparedStatement insert = to.prepareStatement(insertInto(name, rows.getMetaData()))) {
        return pour(rows, insert);
      }
    }
  }

  private String insertInto(String table, ResultSetMetaData columns) throws SQLException {
    List<String> names = new ArrayList<>();
    for (int column = 1; column <= columns.getColumnCount(); column++) {
      names.add(columns.getColumnName(column));
    }
    return "insert into %s (%s) overriding system value values (%s)"
        .formatted(
            target.schema().render(table),
            String.join(", ", names),
            String.join(", ", Collections.nCopies(names.size(), "?")));
  }

  private static long pour(ResultSet rows, PreparedStatement insert) throws SQLException {
    ResultSetMetaData columns = rows.getMetaData();
    long count = 0;
    while (rows.next()) {
      for (int column = 1; column <= columns.getColumnCount(); column++) {
        insert.setObject(column, value(rows, column, columns.getColumnType(column)));
      }
      insert.addBatch();
      if (++count % ROWS_PER_BATCH == 0) {
        insert.executeBatch();
      }
    }
    insert.executeBatch();
    return count;
  }

  // The drivers' default types for times and dates would pass through the JVM's time zone.
  private static @Nullable Object value(ResultSet row, int column, int type) throws SQLException {
    return switch (type) {
      case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE ->
          row.getObject(column, OffsetDateTime.class);
      case Types.DATE -> row.getObject(column, LocalDate.class);
      default -> row.getObject(column);
    };
  }
}
