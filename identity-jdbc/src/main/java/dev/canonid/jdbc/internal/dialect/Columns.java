package dev.canonid.jdbc.internal.dialect;

import static java.util.stream.Collectors.joining;

import dev.canonid.CanonicalId;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jdbi.v3.core.statement.SqlStatement;
import org.jspecify.annotations.Nullable;

/** How values of one type become columns. {@link RowSets} sends a list of them. Immutable. */
public final class Columns<T> {
  /** The most rows to send in one statement. Every dialect must take this many. */
  private static final int MAX_ROWS = 10_000;

  /** A set of {@link CanonicalId}s or UUIDs, as the one column {@code wanted}. */
  public static final Columns<Object> IDS = of("wanted", SqlType.UUID, id -> id);

  /** What a column holds. */
  public enum SqlType {
    UUID,
    TEXT,
    BOOLEAN,
    BIGINT,
    INTEGER,
    INSTANT
  }

  /** Reads one column of a row. {@link CanonicalId} and {@link Instant} need no conversion. */
  public interface Getter<T> {
    @Nullable Object get(T row);
  }

  /** One column, and where its value comes from. */
  public record Column<T>(String name, SqlType type, Getter<T> getter) {}

  private final List<Column<T>> columns;

  private Columns(List<Column<T>> columns) {
    this.columns = columns;
  }

  public static <T> Columns<T> of(String name, SqlType type, Getter<T> getter) {
    return new Columns<T>(List.of()).and(name, type, getter);
  }

  public Columns<T> and(String name, SqlType type, Getter<T> getter) {
    return new Columns<>(
        Stream.concat(columns.stream(), Stream.of(new Column<>(name, type, getter))).toList());
  }

  /** Cuts rows into lists that each fit in one statement, by their number and by their size. */
  public <R extends T> List<List<R>> chunks(Collection<R> rows) {
    return RowChunker.chunks(rows, MAX_ROWS, this::values);
  }

  public List<Column<T>> all() {
    return columns;
  }

  /** Returns a new list of the row's values. */
  public List<@Nullable Object> values(T row) {
    List<@Nullable Object> values = new ArrayList<>(columns.size());
    columns.forEach(column -> values.add(column.getter().get(row)));
    return values;
  }

  /** Returns {@code a, b, c}. */
  public String names() {
    return columns.stream().map(Column::name).collect(joining(", "));
  }

  /**
   * Returns the names, each qualified by the table, for a query that reads whole rows. It must not
   * select {@code *}: PostgreSQL fails a prepared statement once a later release has added a column
   * to its result.
   */
  public String names(String table) {
    return columns.stream().map(column -> table + "." + column.name()).collect(joining(", "));
  }

  /** Returns {@code t.a = given.a and t.b = given.b}, for a table that has these columns. */
  public String matching(String table) {
    return columns.stream()
        .map(column -> table + "." + column.name() + " = given." + column.name())
        .collect(joining(" and "));
  }

  /** Returns {@code b = :b, c = :c} for all columns but the first, which is the key. */
  public String assignments() {
    return assignments("", ":");
  }

  /** Returns the assignments of all columns but the key, with a prefix on each side's names. */
  public String assignments(String target, String source) {
    return columns.stream()
        .skip(1)
        .map(column -> target + column.name() + " = " + source + column.name())
        .collect(joining(", "));
  }

  /** Binds one row, each column under its own name. */
  public <S extends SqlStatement<S>> S bindRow(S statement, ColumnCodec codec, T row) {
    for (Column<T> column : columns) {
      statement.bind(
          column.name(),
          (position, jdbc, context) -> codec.bind(jdbc, position, column.getter().get(row)));
    }
    return statement;
  }
}
