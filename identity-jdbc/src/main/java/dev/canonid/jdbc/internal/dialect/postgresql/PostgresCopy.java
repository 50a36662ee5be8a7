package dev.canonid.jdbc.internal.dialect.postgresql;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.canonid.CanonicalId;
import dev.canonid.jdbc.internal.dialect.BulkInsert;
import dev.canonid.jdbc.internal.dialect.Columns;
import dev.canonid.jdbc.internal.dialect.PlainSql;
import dev.canonid.jdbc.internal.dialect.Schema;
import dev.canonid.jdbc.internal.dialect.SqlCleanup;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/**
 * Inserts rows by a binary {@code COPY}, which costs the server two thirds of what an insert from
 * arrays does. The rows leave in small parts, so the server stores one while the next is encoded.
 */
record PostgresCopy(Schema schema) implements BulkInsert {
  /**
   * The driver has no time limit for a COPY, so the server keeps one until the transaction ends. A
   * shorter one of the session's stays. The server refuses a COPY under row-level security.
   */
  private static final String PREPARE =
      """
      select cast(not row_security_active('${schema}.%1$s') as text),
        case when cast(current_setting('statement_timeout') as interval)
            not between interval '1 ms' and interval '%2$s s'
          then set_config('statement_timeout', '%2$ss', true) end""";

  private static final int PART_BYTES = 32 << 10;
  private static final long EPOCH_SECOND = Instant.parse("2000-01-01T00:00:00Z").getEpochSecond();

  @Override
  @SuppressWarnings("try") // The resource is there to be closed.
  public <R> boolean tryInsert(
      Connection connection, int seconds, String table, Columns<R> columns, List<R> rows)
      throws SQLException {
    if (!reachesDriver(connection) || !prepare(connection, seconds, table)) {
      return false;
    }
    String sql = "copy ${schema}.%s (%s) from stdin (format binary)";
    CopyIn copy =
        connection
            .unwrap(PGConnection.class)
            .getCopyAPI()
            .copyIn(schema.render(sql.formatted(table, columns.names())));
    // The connection takes no other command, not even a rollback, while a COPY is open.
    try (SqlCleanup end = () -> cancelIfOpen(copy)) {
      new Encoder(copy).send(columns, rows);
      copy.endCopy();
    }
    return true;
  }

  /** A wrapper may hide the driver, and so may a class loader or a module layer. */
  private static boolean reachesDriver(Connection connection) {
    try {
      return connection.isWrapperFor(PGConnection.class);
    } catch (SQLException | UnsupportedOperationException | LinkageError hidden) {
      return false;
    }
  }

  private boolean prepare(Connection connection, int seconds, String table) throws SQLException {
    return "true"
        .equals(PlainSql.value(connection, schema.render(PREPARE.formatted(table, seconds))));
  }

  private static void cancelIfOpen(CopyIn copy) throws SQLException {
    if (copy.isActive()) {
      copy.cancelCopy();
    }
  }

  /** Writes the binary format: each row's number of values, and each value after its length. */
  private static final class Encoder {
    private final CopyIn copy;
    private final ByteBuffer part = ByteBuffer.allocate(PART_BYTES);

    Encoder(CopyIn copy) {
      this.copy = copy;
    }

    <R> void send(Columns<R> columns, List<R> rows) throws SQLException {
      // The signature, no flags, and no extension of the header.
      part.put("PGCOPY\n".getBytes(US_ASCII)).put(new byte[] {-1, '\r', '\n', 0}).putLong(0);
      for (R row : rows) {
        room(Short.BYTES).putShort((short) columns.all().size());
        for (Columns.Column<R> column : columns.all()) {
          put(column.type(), column.getter().get(row));
        }
      }
      room(Short.BYTES).putShort((short) -1);
      flush();
    }

    private void put(Columns.SqlType type, @Nullable Object value) throws SQLException {
      if (value == null) {
        room(Integer.BYTES).putInt(-1);
        return;
      }
      switch (type) {
        case UUID -> put(value instanceof CanonicalId id ? id.value() : (UUID) value);
        case TEXT -> put(((String) value).getBytes(UTF_8));
        case BOOLEAN -> value(1).put((byte) ((Boolean) value ? 1 : 0));
        case BIGINT -> value(Long.BYTES).putLong((Long) value);
        case INTEGER -> value(Integer.BYTES).putInt((Integer) value);
        case INSTANT -> value(Long.BYTES).putLong(micros((Instant) value));
      }
    }

    private void put(UUID id) throws SQLException {
      value(2 * Long.BYTES)
          .putLong(id.getMostSignificantBits())
          .putLong(id.getLeastSignificantBits());
    }

    private void put(byte[] text) throws SQLException {
      room(Integer.BYTES).putInt(text.length);
      if (text.length <= PART_BYTES) {
        room(text.length).put(text);
      } else {
        flush();
        copy.writeToCopy(text, 0, text.length);
      }
    }

    private static long micros(Instant time) {
      return TimeUnit.SECONDS.toMicros(time.getEpochSecond() - EPOCH_SECOND)
          + TimeUnit.NANOSECONDS.toMicros(time.getNano());
    }

    private ByteBuffer value(int bytes) throws SQLException {
      return room(Integer.BYTES + bytes).putInt(bytes);
    }

    private ByteBuffer room(int bytes) throws SQLException {
      if (part.remaining() < bytes) {
        flush();
      }
      return part;
    }

    private void flush() throws SQLException {
      copy.writeToCopy(part.array(), 0, part.position());
      part.clear();
    }
  }
}
