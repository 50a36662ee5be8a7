package dev.canonid.jdbc.internal.dialect.mysql;

import static java.util.Objects.requireNonNull;

import dev.canonid.CanonicalId;
import dev.canonid.jdbc.internal.dialect.Schema;
import dev.canonid.jdbc.internal.dialect.WorkSql;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.statement.Query;

/** Work on servers that have no sequences, and whose {@code now()} follows the session's zone. */
record MySqlWork() implements WorkSql {
  /** The clock in microseconds, times room to tell sessions apart. It fits until the year 2255. */
  static final String TURN =
      "(timestampdiff(microsecond, '1970-01-01', utc_timestamp(6)) * 1024 + connection_id() % 1024)";

  private static final String LAST_TURN =
      "select max(turn) from ${schema}.work where entity_id = ? and kind = ?";

  @Override
  public String now() {
    return "utc_timestamp(6)";
  }

  @Override
  public String later() {
    return "utc_timestamp(6) + interval (? * 1000) microsecond";
  }

  @Override
  public String ever() {
    return "timestamp '1970-01-01 00:00:00'";
  }

  @Override
  public String nextTurn() {
    return TURN;
  }

  // A clock may be set back, or be another server's. Read by the insert itself, the entity's rows
  // would be locked with their gaps.
  @Override
  public String nextTurn(Connection connection, Schema schema, CanonicalId entity, String kind)
      throws SQLException {
    try (PreparedStatement query = connection.prepareStatement(schema.render(LAST_TURN))) {
      TextCodec.bind(query, List.of(entity, kind));
      try (ResultSet last = query.executeQuery()) {
        last.next();
        return "greatest(" + TURN + ", " + (last.getLong(1) + 1) + ")";
      }
    }
  }

  @Override
  public <T> List<T> lockDue(Handle handle, Page page, String selected, RowMapper<T> mapper) {
    record Locked(String id, long bytes) {}
    List<Locked> locked =
        handle
            .createQuery(
                """
                select id, length(payload) from ${schema}.work force index (work_due)
                where kind = :kind and due_at between :from and %s
                order by due_at %s limit :rows for update skip locked
                """
                    .formatted(now(), page.order()))
            .bind("kind", page.kind())
            .bind("from", page.from())
            .bind("rows", page.maxRows())
            .map((row, context) -> new Locked(row.getString(1), row.getLong(2)))
            .list();
    List<String> ids = new ArrayList<>();
    for (long bytes = 0; ids.size() < locked.size() && bytes < page.maxBytes(); ) {
      Locked next = locked.get(ids.size());
      ids.add(next.id());
      bytes += next.bytes();
    }
    if (ids.isEmpty()) {
      return List.of();
    }
    // The server would sort whole rows, and has little room for that.
    Map<String, T> rows = new HashMap<>();
    Query query =
        handle.createQuery(
            "select %s from ${schema}.work w where w.id in (%s)"
                .formatted(selected, Trip.marks(ids.size())));
    IntStream.range(0, ids.size()).forEach(i -> query.bind(i, ids.get(i)));
    query
        .map((row, context) -> Map.entry(row.getString("id"), mapper.map(row, context)))
        .forEach(row -> rows.put(row.getKey(), row.getValue()));
    return ids.stream().map(id -> requireNonNull(rows.get(id))).toList();
  }
}
