package dev.canonid.jdbc.internal.dialect;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Rendered SQL, and a value for each of its question marks. */
public record BoundSql(String sql, List<? extends @Nullable Object> values) {
  /** Reads the current row of a result. */
  public interface Reader<T> {
    T read(ResultSet row) throws SQLException;
  }

  /** Runs it as a query, and reads the first row if there is one. */
  public <T> Optional<T> first(RowSets.Preparer preparer, ColumnCodec codec, Reader<T> reader)
      throws SQLException {
    try (PreparedStatement statement = preparer.prepare(sql)) {
      codec.bindAll(statement, values);
      try (ResultSet row = statement.executeQuery()) {
        return row.next() ? Optional.of(reader.read(row)) : Optional.empty();
      }
    }
  }

  /** Runs it as a query, and reads every row. */
  public <T> List<T> list(Connection connection, ColumnCodec codec, Reader<T> reader)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      codec.bindAll(statement, values);
      try (ResultSet rows = statement.executeQuery()) {
        List<T> all = new ArrayList<>();
        while (rows.next()) {
          all.add(reader.read(rows));
        }
        return all;
      }
    }
  }

  /** Runs it as an insert, update or delete, and returns the count of rows. */
  public int update(RowSets.Preparer preparer, ColumnCodec codec) throws SQLException {
    try (PreparedStatement statement = preparer.prepare(sql)) {
      codec.bindAll(statement, values);
      return statement.executeUpdate();
    }
  }
}
