package dev.canonid.jdbc.work.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.canonid.jdbc.internal.Dialect;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/**
 * Leases due rows to a worker.
 *
 * <p>A row that must wait for an earlier one is held behind it and leaves the index of due rows, so
 * a blocked entity costs later polls nothing. The earlier row is locked meanwhile; whoever finishes
 * it therefore sees the follower, and releases it. A claim never waits for a lock.
 */
public final class Claims {
  /** A leased row, and the same row as it was found. */
  public record Claim(Row row, Row found) {
    /** Returns the row as if it had not been claimed, with its place in the queue. */
    public Row undone() {
      Row undone = found.saved().doubting(row.inDoubt);
      undone.state = found.state == State.RUNNING ? State.READY : found.state;
      return undone;
    }
  }

  private record Due(Row row, @Nullable UUID earlier) {}

  private record Round(List<Claim> claims, boolean heldSome) {}

  private static final int H2_CANDIDATE_BATCHES = 16;

  private final WorkTable table;
  private final WorkSql sql;
  private final String select;
  private final String due;

  public Claims(WorkTable table) {
    this.table = table;
    this.sql = WorkSql.of(table.database().dialect());
    this.select =
        "select "
            + sql.row()
            + """
        , case when w.turn is not null then (
            select e.id from ${schema}.work e
            where e.entity_id = w.entity_id and e.kind = w.kind and e.turn < w.turn and e.turn > 0
            order by e.entity_id, e.kind, e.turn desc limit 1) end as earlier
        from ${schema}.work w
        """;
    this.due =
        " where w.kind = :kind and w.due_at between "
            + WorkSql.EVER
            + " and "
            + sql.now()
            + " order by w.kind, w.due_at limit :rows";
  }

  /**
   * Records that some worker handles the kind, so that work of other kinds can show why it waits.
   */
  public void announce(String kind) {
    Dialect dialect = table.database().dialect();
    table
        .database()
        .write(
            handle ->
                dialect.insertIfAbsent(
                    handle,
                    "insert into ${schema}.work_kind (kind) values (:kind)",
                    insert -> insert.bind("kind", kind)));
  }

  /**
   * Leases up to {@code limit} rows, those that have been due longest, and counts an attempt for
   * each.
   */
  public List<Claim> claim(String kind, int limit, Duration lease) {
    Round round;
    do {
      round = table.database().write(handle -> claim(handle, lockDue(handle, kind, limit), lease));
    } while (round.claims().isEmpty() && round.heldSome());
    return round.claims();
  }

  private Round claim(Handle handle, List<Due> rows, Duration lease) {
    List<Row> held = new ArrayList<>();
    List<Row> free = new ArrayList<>();
    for (Due next : rows) {
      if (next.earlier() == null) {
        free.add(next.row());
      } else if (lockIfUnfinished(handle, next.earlier())) {
        held.add(next.row().heldBehind(next.earlier()));
      }
    }
    // A row whose worker vanished runs alone: if it was the cause, it must not use up others'
    // attempts.
    List<Row> taken =
        free.stream()
            .filter(row -> row.state == State.RUNNING)
            .findFirst()
            .map(List::of)
            .orElse(free);
    Map<UUID, Row> found = taken.stream().collect(toMap(Row::id, row -> row));
    table.saveAll(handle, held);
    List<Row> leased =
        table.saveAll(handle, taken.stream().map(row -> row.claimed(lease)).toList());
    return new Round(
        leased.stream().map(row -> new Claim(row, requireNonNull(found.get(row.id())))).toList(),
        !held.isEmpty());
  }

  private List<Due> lockDue(Handle handle, String kind, int limit) {
    if (sql.skipsBeforeLimit()) {
      return read(
          handle
              .createQuery(select + due + " for update of w skip locked")
              .bind("kind", kind)
              .bind("rows", limit));
    }
    List<UUID> candidates =
        handle
            .createQuery("select w.id from ${schema}.work w" + due)
            .bind("kind", kind)
            .bind("rows", limit * H2_CANDIDATE_BATCHES)
            .mapTo(UUID.class)
            .list();
    List<Due> locked = new ArrayList<>();
    for (int i = 0; i < candidates.size() && locked.size() < limit; i++) {
      Query one =
          handle.createQuery(
              select
                  + " where w.id = :id and w.due_at <= "
                  + sql.now()
                  + " for update skip locked");
      locked.addAll(read(one.bind("id", candidates.get(i))));
    }
    return locked;
  }

  private static List<Due> read(Query query) {
    return query
        .map((row, context) -> new Due(new Row(row), row.getObject("earlier", UUID.class)))
        .list();
  }

  private static boolean lockIfUnfinished(Handle handle, UUID id) {
    return handle
        .createQuery(
            "select turn is not null from ${schema}.work where id = :id for update skip locked")
        .bind("id", id)
        .mapTo(boolean.class)
        .findOne()
        .orElse(false);
  }
}
