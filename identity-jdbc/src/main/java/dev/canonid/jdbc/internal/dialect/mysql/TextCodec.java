package dev.canonid.jdbc.internal.dialect.mysql;

import dev.canonid.CanonicalId;
import dev.canonid.jdbc.internal.dialect.ColumnCodec;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * IDs as {@code char(36)}, which sorts as their bits do and reads well in a report. Times as {@code
 * datetime(6)} in UTC, since {@code timestamp} ends in 2038 and follows the session's zone.
 */
public enum TextCodec implements ColumnCodec {
  INSTANCE;

  private static final int UUID_LENGTH = 36;

  // As text, a time is safe from the zones that a driver may be told to apply.
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  private static final Instant FIRST = Instant.parse("0001-01-01T00:00:00Z");
  private static final Instant LAST = Instant.parse("9999-12-31T23:59:59.999999Z");

  private record Formatted(Instant time, String text) {}

  /** The rows of a batch share one time, and formatting it for each would slow a load down. */
  private static volatile @Nullable Formatted lastFormatted;

  @Override
  public @Nullable Object encode(@Nullable Object value) {
    if (value instanceof CanonicalId || value instanceof UUID) {
      return value.toString();
    }
    return value instanceof Instant instant ? text(instant) : value;
  }

  @Override
  public @Nullable UUID uuidOrNull(ResultSet row, int column) throws SQLException {
    String text = row.getString(column);
    return text == null ? null : UUID.fromString(text);
  }

  // Some drivers take a LocalDateTime through the JVM's zone, which lacks an hour each spring.
  @Override
  public @Nullable Instant instantOrNull(ResultSet row, int column) throws SQLException {
    GregorianCalendar utc = GregorianCalendar.from(Instant.EPOCH.atZone(ZoneOffset.UTC));
    Timestamp time = row.getTimestamp(column, utc);
    return time == null ? null : time.toInstant();
  }

  @Override
  public @Nullable Object portable(ResultSet row, int column) throws SQLException {
    ResultSetMetaData columns = row.getMetaData();
    Object value =
        switch (columns.getColumnType(column)) {
          case Types.CHAR ->
              columns.getPrecision(column) == UUID_LENGTH
                  ? uuidOrNull(row, column)
                  : row.getString(column);
          case Types.TIMESTAMP -> instantOrNull(row, column);
          case Types.DATE -> row.getObject(column, LocalDate.class);
          case Types.BIT, Types.BOOLEAN, Types.TINYINT -> row.getBoolean(column);
          case Types.BLOB, Types.VARBINARY, Types.LONGVARBINARY -> row.getBytes(column);
          default -> row.getObject(column);
        };
    return row.wasNull() ? null : value;
  }

  @Override
  public String uuidAsText(String column) {
    return column;
  }

  @Override
  public void bind(PreparedStatement statement, int position, @Nullable Object value)
      throws SQLException {
    if (value instanceof String text) {
      PacketSizeCheck.requireRoom(statement, text);
    }
    ColumnCodec.super.bind(statement, position, value);
  }

  // A server that is not in strict mode would store another time.
  private static String text(Instant time) {
    if (time.isBefore(FIRST) || time.isAfter(LAST)) {
      throw new IllegalArgumentException(
          "this database keeps times of the years 1 to 9999, and not " + time);
    }
    Formatted last = lastFormatted;
    if (last == null || !last.time().equals(time)) {
      last = new Formatted(time, TIME.format(time));
      lastFormatted = last;
    }
    return last.text();
  }
}
