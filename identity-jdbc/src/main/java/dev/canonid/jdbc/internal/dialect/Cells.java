package dev.canonid.jdbc.internal.dialect;

import dev.canonid.CanonicalId;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads the column types for which JDBC has no getter. */
public final class Cells {
  private Cells() {}

  public static CanonicalId id(ResultSet row, String column) throws SQLException {
    return new CanonicalId(row.getObject(column, UUID.class));
  }

  public static @Nullable CanonicalId idOrNull(ResultSet row, String column) throws SQLException {
    UUID value = row.getObject(column, UUID.class);
    return value == null ? null : new CanonicalId(value);
  }

  public static Instant instant(ResultSet row, String column) throws SQLException {
    return row.getObject(column, OffsetDateTime.class).toInstant();
  }

  public static @Nullable Instant instantOrNull(ResultSet row, String column) throws SQLException {
    OffsetDateTime value = row.getObject(column, OffsetDateTime.class);
    return value == null ? null : value.toInstant();
  }
}
