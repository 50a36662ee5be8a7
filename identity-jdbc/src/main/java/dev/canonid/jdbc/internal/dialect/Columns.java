package dev.canonid.jdbc.internal.dialect;

import static java.util.stream.Collectors.joining;

import dev.canonid.CanonicalId;
import java.sql.Array;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jdbi.v3.core.statement.SqlStatement;
import org.jspecify.annotations.Nullable;

/**
 * How values of one type become columns. A list of them travels as one array a column, so a
 * statement has the same text and plan for any number of rows. Immutable.
 */
public final class Columns<T> {
  /** The most rows to send in one statement. An H2 array holds 65,536 elements. */
  public static final int MAX_ROWS = 10_000;

  /** A column's SQL type, as casts and as the drivers name it. */
  public enum SqlType {
    UUID("uuid", "uuid", java.util.UUID.class),
    TEXT("varchar", "varchar", String.class),
    BOOLEAN("boolean", "bool", Boolean.class),
    BIGINT("bigint", "int8", Long.class),
    INTEGER("integer", "int4", Integer.class),
    INSTANT("timestamp with time zone", "timestamptz", OffsetDateTime.class);

    private final String cast;
    private final String driverName;
    private final Class<?> javaType;

    SqlType(String cast, String driverName, Class<?> javaType) {
      this.cast = cast;
      this.driverName = driverName;
      this.javaType = javaType;
    }
  }

  /** Reads one column of a row. {@link CanonicalId} and {@link Instant} need no conversion. */
  public interface Getter<T> {
    @Nullable Object get(T row);
  }

  private record Column<T>(String name, SqlType type, Getter<T> getter) {
    @Nullable Object jdbcValue(T row) {
      Object value = getter.get(row);
      if (value instanceof CanonicalId id) {
        return id.value();
      }
      return value instanceof Instant instant ? instant.atOffset(ZoneOffset.UTC) : value;
    }

    Array array(Connection connection, List<T> rows) throws SQLException {
      // A typed array lets the PostgreSQL driver send it in binary.
      Object[] values = (Object[]) java.lang.reflect.Array.newInstance(type.javaType, rows.size());
      Arrays.setAll(values, i -> jdbcValue(rows.get(i)));
      return connection.createArrayOf(type.driverName, values);
    }
  }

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

  /** Cuts rows into lists that each fit in one statement. */
  public static <T> List<List<T>> chunks(Collection<T> rows) {
    List<T> all = List.copyOf(rows);
    List<List<T>> chunks = new ArrayList<>();
    for (int from = 0; from < all.size(); from += MAX_ROWS) {
      chunks.add(all.subList(from, Math.min(from + MAX_ROWS, all.size())));
    }
    return chunks;
  }

  /** Returns {@code a, b, c}. */
  public String names() {
    return names("");
  }

  /** Returns the names, each behind the prefix: {@code t.a, t.b, t.c}. */
  public String names(String prefix) {
    return columns.stream().map(column -> prefix + column.name()).collect(joining(", "));
  }

  /** Returns a table expression named {@code given}, whose rows {@link #bindArrays} supplies. */
  public String unnest() {
    return arrays() + " as given(" + names() + ")";
  }

  /** Like {@link #unnest}, with a last column {@code n} that counts the rows from 1. */
  public String numberedUnnest() {
    return arrays() + " with ordinality as given(" + names() + ", n)";
  }

  private String arrays() {
    return columns.stream()
        .map(c -> "cast(:" + c.name() + " as " + c.type().cast + " array)")
        .collect(joining(", ", "unnest(", ")"));
  }

  /** Binds the rows of {@link #unnest}. */
  public <S extends SqlStatement<S>> S bindArrays(S statement, List<T> rows) {
    for (Column<T> column : columns) {
      statement.bind(
          column.name(),
          (position, jdbc, context) ->
              jdbc.setArray(position, column.array(context.getConnection(), rows)));
    }
    return statement;
  }

  /** Returns {@code b = :b, c = :c} for all columns but the first, which is the key. */
  public String assignments() {
    return columns.stream().skip(1).map(c -> c.name() + " = :" + c.name()).collect(joining(", "));
  }

  /** Binds one row, each column under its own name. */
  public <S extends SqlStatement<S>> S bindRow(S statement, T row) {
    for (Column<T> column : columns) {
      statement.bind(
          column.name(),
          (position, jdbc, context) -> jdbc.setObject(position, column.jdbcValue(row)));
    }
    return statement;
  }
}
