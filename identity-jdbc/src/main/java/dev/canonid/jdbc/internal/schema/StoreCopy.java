package dev.canonid.jdbc.internal.schema;

import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.jdbc.internal.dialect.ColumnCodec;
import dev.canonid.jdbc.internal.dialect.PlainSql;
import dev.canonid.jdbc.internal.dialect.RowChunker;
import dev.canonid.jdbc.internal.dialect.SchemaAdministration;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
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

  /**
   * Reads one snapshot and writes one transaction. The target first gets the parts that only the
   * source has.
   *
   * @param partsOf tells which parts a store has
   * @return the count of rows by table
   */
  public static Map<String, Long> run(
      Database source, Database target, Function<Database, List<SchemaPart>> partsOf) {
    List<SchemaPart> parts = knownParts(source, partsOf);
    // Opening a mistyped source makes an empty store, whose copy would pass for a finished move.
    if (firstTableInUse(source, parts).isEmpty()) {
      throw new IllegalStateException(
          "The source is empty, so there is nothing to copy. Check its URL and schema.");
    }
    // Asked before any lock is taken too, so that a wrong target's users are not held up.
    requireEmpty(target, knownParts(target, partsOf));
    parts.forEach(part -> new Migrations(target, part).prepare(Migrations.Mode.CREATE));
    return target.atomically(
        to ->
            source.snapshot(
                from -> {
                  Database snapshot = source.on(from.getConnection());
                  if (!knownParts(snapshot, partsOf).equals(parts)) {
                    throw new IllegalStateException(
                        "The source got new tables as the copy began. Run it again.");
                  }
                  return new StoreCopy(snapshot, to).copyEverything(parts, knownParts(to, partsOf));
                }));
  }

  /** A later release may have added what this one would leave behind, though it lets it write. */
  private static List<SchemaPart> knownParts(
      Database store, Function<Database, List<SchemaPart>> partsOf) {
    List<SchemaPart> parts = partsOf.apply(store);
    for (SchemaPart part : parts) {
      Migrations migrations = new Migrations(store, part);
      int format = migrations.storedFormat();
      if (format > part.format()) {
        throw migrations.tooNew(format);
      }
      migrations.requireCurrent(format);
    }
    return parts;
  }

  private Map<String, Long> copyEverything(List<SchemaPart> parts, List<SchemaPart> targetParts) {
    target.write(
        to -> {
          tables(targetParts)
              .forEach(table -> target.dialect().sessions().excludeWriters(to, table.name()));
          return true;
        });
    requireEmpty(target, targetParts);
    String extension = Migrations.extensionOf(target).orElse(null);
    Map<String, Long> counts = new LinkedHashMap<>();
    tables(parts)
        .forEach(
            table ->
                counts.put(
                    table.name(),
                    source.readDirectly(
                        from -> target.writeDirectly(to -> copyRows(table, from, to)))));
    // The target may have an extension that the source lacks.
    target.write(
        to ->
            to.createUpdate("update ${schema}.rule_set set extension = :name")
                .bind("name", extension)
                .execute());
    copySequences(parts);
    return Collections.unmodifiableMap(counts);
  }

  private static Stream<StoreTable> tables(List<SchemaPart> parts) {
    return parts.stream().flatMap(part -> part.tables().stream());
  }

  /**
   * Sequences ignore snapshots, so read after the rows they are past every number in them. The
   * highest number in a table would not do: it would issue again those of deleted rows. It serves
   * only where the source has no such sequence.
   */
  private void copySequences(List<SchemaPart> parts) {
    SchemaAdministration from = source.dialect().administration();
    SchemaAdministration to = target.dialect().administration();
    List<SchemaAdministration.Sequence> ofSource =
        source.read(handle -> from.sequences(handle, source.schema()));
    for (SchemaAdministration.Sequence sequence :
        target.read(handle -> to.sequences(handle, target.schema()))) {
      List<String> inRows =
          parts.stream()
              .flatMap(part -> part.sequences().stream())
              .filter(known -> known.name().equals(sequence.owner()))
              .flatMap(known -> known.inAllRows().stream())
              .toList();
      long next =
          ofSource.contains(sequence)
              ? source.read(handle -> from.peek(handle, source.schema(), sequence))
              : SequenceCheck.highest(source, inRows) + 1;
      // Not write(): this may commit, and the savepoint would be gone. The rows are all in.
      target.read(
          handle -> {
            to.restart(handle, sequence, next);
            return true;
          });
    }
  }

  private static void requireEmpty(Database target, List<SchemaPart> parts) {
    firstTableInUse(target, parts)
        .ifPresent(
            table -> {
              throw new IllegalStateException(
                  "The target is not empty: %s.%s has rows. Copy to a new database or schema."
                      .formatted(target.schema().name(), table.name()));
            });
  }

  private static Optional<StoreTable> firstTableInUse(Database database, List<SchemaPart> parts) {
    return database.read(
        handle ->
            tables(parts)
                .filter(table -> !table.isSeeded())
                .filter(
                    table ->
                        handle
                            .select("select exists (select 1 from ${schema}." + table.name() + ")")
                            .mapTo(boolean.class)
                            .one())
                .findFirst());
  }

  private long copyRows(StoreTable table, Connection from, Connection to) throws SQLException {
    String name = "${schema}." + table.name();
    if (table.isSeeded()) {
      PlainSql.execute(to, target.schema().render("delete from " + name));
    }
    try (Statement select = from.createStatement()) {
      source.dialect().administration().stream(select, ROWS_PER_BATCH);
      try (ResultSet rows = select.executeQuery(source.schema().render("select * from " + name));
          PreparedStatement insert = to.prepareStatement(insertInto(table, rows.getMetaData()))) {
        return insertAll(rows, insert);
      }
    }
  }

  private String insertInto(StoreTable table, ResultSetMetaData columns) throws SQLException {
    List<String> names = new ArrayList<>();
    for (int column = 1; column <= columns.getColumnCount(); column++) {
      names.add(columns.getColumnName(column));
    }
    return target
        .schema()
        .render(target.dialect().administration().insertAsItIs(table.name(), names));
  }

  private long insertAll(ResultSet rows, PreparedStatement insert) throws SQLException {
    ColumnCodec from = source.dialect().codec();
    ColumnCodec to = target.dialect().codec();
    ResultSetMetaData columns = rows.getMetaData();
    RowChunker chunker = new RowChunker(ROWS_PER_BATCH);
    long count = 0;
    for (; rows.next(); count++) {
      List<@Nullable Object> row = new ArrayList<>();
      for (int column = 1; column <= columns.getColumnCount(); column++) {
        row.add(from.portable(rows, column));
      }
      if (chunker.cutsBefore(row)) {
        insert.executeBatch();
      }
      for (int i = 0; i < row.size(); i++) {
        to.bind(insert, i + 1, row.get(i));
      }
      insert.addBatch();
    }
    insert.executeBatch();
    return count;
  }
}
