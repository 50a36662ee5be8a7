package dev.canonid.jdbc.internal.work;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import dev.canonid.jdbc.internal.dialect.ColumnCodec;
import dev.canonid.jdbc.internal.dialect.FormatVersion;
import dev.canonid.jdbc.internal.kit.dialect.KitDialect;
import dev.canonid.jdbc.internal.kit.dialect.KitFormat;
import dev.canonid.jdbc.work.WorkState;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jspecify.annotations.Nullable;

/**
 * Leases the due rows of one kind to a worker. A claim never waits for a lock.
 *
 * <p>A row that must wait for an earlier one is held behind it and leaves the index of due rows, so
 * a blocked entity costs later polls nothing. The earlier row is locked meanwhile; whoever finishes
 * it therefore sees the follower, and releases it.
 *
 * <p>A released row is checked for earlier ones again, since transactions commit out of turn. That
 * check passes over every row that the database has not yet vacuumed, which would make a long
 * backlog quadratic. But where two neighbours are held together, the check of the first also covers
 * the second. The first is then the second's {@linkplain WorkRow.Blocker only blocker}, and once it
 * has been sent, the second is not checked.
 */
public final class WorkClaimer {
  /** A leased row, the same row as it was found, and the length of its lease. */
  public record Claim(WorkRow row, WorkRow found, Duration lease) {
    /** Returns the row as if it had not been claimed, with its place in the queue. */
    public WorkRow undone() {
      WorkRow undone = found.saved().doubtingAs(row);
      undone.state = found.state == WorkState.RUNNING ? WorkState.READY : found.state;
      return undone;
    }
  }

  private record Due(WorkRow row, @Nullable UUID earlier) {}

  private record Held(WorkRow row, OrderingHold hold) {
    WorkRow among(Set<UUID> heldTogether) {
      return row.held(hold, hold.isLast() && heldTogether.contains(hold.behind()));
    }
  }

  /** Due rows that this transaction has locked: those that may run, and how many it has held. */
  private record Page(List<WorkRow> free, int held) {}

  /**
   * What one claim has leased.
   *
   * @param more whether it saw other due rows
   */
  public record Round(List<Claim> claims, boolean more) {
    /** Whether to claim again without a survey. Sending an ordered row may release its follower. */
    public boolean promisesMore() {
      return more || claims.stream().anyMatch(claim -> claim.row().isOrdered());
    }
  }

  /** A page ends with the row that takes its payloads past this. */
  private static final int MAX_PAGE_BYTES = 4 << 20;

  private static final int BACKLOG_PAGE = 2_000;
  private final WorkTable table;
  private final KitDialect sql;
  private final WorkProcessor processor;
  private final int limit;
  private final Duration lease;
  private final Duration stillSending;
  private final Predicate<UUID> isRunningHere;

  /**
   * @param lease how long a renewal lasts
   * @param stillSending how long after a takeover the earlier worker's request may be under way
   */
  public WorkClaimer(
      WorkTable table,
      WorkProcessor processor,
      Duration lease,
      Duration stillSending,
      Predicate<UUID> isRunningHere) {
    this.table = table;
    this.sql = KitDialect.of(table.database().dialect());
    this.processor = processor;
    this.limit = processor.batchSize();
    this.lease = lease;
    this.stillSending = stillSending;
    this.isRunningHere = isRunningHere;
  }

  /**
   * Leases a batch of the rows that have been due longest, and counts an attempt for each.
   *
   * @param from passes over rows that fell due before this, and the dead index entries among them
   * @param firstLease how long they are this worker's until it renews them
   */
  public Round claim(Instant from, Duration firstLease) {
    Round round;
    do {
      round = table.write(rows -> round(rows, from, firstLease));
    } while (round.claims().isEmpty() && round.more());
    return round;
  }

  /** Gives a row a whole lease again. Returns false if it is no longer this worker's. */
  public boolean renew(Claim claim) {
    return table.database().unqueued().write(handle -> renew(handle, claim.row(), claim.lease()));
  }

  /** Renews the leases of those rows that are still this worker's, in one transaction. */
  public void renewAll(List<WorkRow> rows) {
    table
        .database()
        .unqueued()
        .write(handle -> rows.stream().filter(row -> renew(handle, row, lease)).count());
  }

  private boolean renew(Handle handle, WorkRow row, Duration length) {
    String extend =
        "update ${schema}.work set due_at = " + sql.later() + " where id = ? and token = ?";
    return handle.execute(extend, length.toMillis(), row.id(), row.token) == 1;
  }

  private Round round(WorkRows rows, Instant from, Duration firstLease) {
    // One row more than it can take tells whether another claim is worth its round trips.
    Set<UUID> leaders = new HashSet<>();
    Page oldest = page(rows, from, KitDialect.Order.ASC, limit + 1, leaders);
    Map<UUID, WorkRow> free = new LinkedHashMap<>();
    oldest.free().forEach(row -> free.put(row.id(), row));
    if (oldest.held() * 10L >= limit * 9L) {
      // A backlog fills the front. Clear more of it, and serve whoever came after it meanwhile.
      page(rows, from, KitDialect.Order.ASC, BACKLOG_PAGE, leaders);
      page(rows, from, KitDialect.Order.DESC, limit, leaders)
          .free()
          .forEach(row -> free.putIfAbsent(row.id(), row));
    }
    // Someone's lock may have kept the timer from renewing a lease, though the attempt is alive.
    boolean renewed =
        free.values()
            .removeIf(
                row ->
                    row.state == WorkState.RUNNING
                        && isRunningHere.test(row.id())
                        && renew(rows.handle(), row, lease));
    // A row whose worker vanished runs alone: if it was the cause, it must not cost others
    // attempts.
    List<WorkRow> taken =
        free.values().stream()
            .filter(row -> row.state == WorkState.RUNNING)
            .findFirst()
            .map(List::of)
            .orElseGet(() -> free.values().stream().limit(limit).toList());
    taken.forEach(row -> leaders.remove(row.id()));
    touch(rows.handle(), leaders);
    return new Round(
        rows
            .saveAll(taken.stream().map(row -> row.claimed(firstLease, stillSending)).toList())
            .stream()
            .map(row -> new Claim(row, requireNonNull(free.get(row.id())), firstLease))
            .toList(),
        renewed || oldest.held() > 0 || free.size() > taken.size());
  }

  /**
   * Locks due rows from one end of the queue, and holds those that must wait.
   *
   * @param leaders gains the rows that have a new follower, and are locked but not yet written
   */
  private Page page(
      WorkRows rows, Instant from, KitDialect.Order order, int size, Set<UUID> leaders) {
    ColumnCodec codec = rows.dialect().codec();
    List<Due> due =
        sql.lockDue(
            rows.handle(),
            new KitDialect.Page(processor.kind(), from, order, size, MAX_PAGE_BYTES),
            WorkRowMapper.columns(sql) + ", " + KitFormat.COLUMN,
            (row, context) ->
                new Due(
                    WorkRowMapper.read(FormatVersion.check(row), codec),
                    codec.uuidOrNull(row, "earlier")));
    Set<UUID> locked =
        due.stream().map(next -> next.row().id()).collect(toCollection(HashSet::new));
    List<WorkRow> free = new ArrayList<>();
    Map<UUID, Held> held = new LinkedHashMap<>();
    for (Due next : due) {
      WorkRow row = next.row();
      OrderingHold hold =
          row.isOrdered() && !row.isErased()
              ? processor.holdOf(rows, row, next.earlier()).orElse(null)
              : null;
      if (hold == null) {
        free.add(row);
      } else {
        held.put(row.id(), new Held(row, hold));
      }
    }
    List<UUID> outsidePage =
        held.values().stream()
            .map(next -> next.hold().behind())
            .filter(id -> !locked.contains(id))
            .distinct()
            .toList();
    locked.addAll(sql.lockUnfinished(rows.handle(), outsidePage));
    held.values().removeIf(next -> !locked.contains(next.hold().behind()));
    held.values().forEach(next -> leaders.add(next.hold().behind()));
    leaders.removeAll(held.keySet());
    rows.saveAll(held.values().stream().map(next -> next.among(held.keySet())).toList());
    return new Page(free, held.size());
  }

  /** With a lock alone, a caller at REPEATABLE READ could discard a row and miss its follower. */
  private static void touch(Handle handle, Set<UUID> locked) {
    if (!locked.isEmpty()) {
      try (PreparedBatch batch =
          handle.prepareBatch("update ${schema}.work set token = token where id = ?")) {
        locked.forEach(batch::add);
        batch.execute();
      }
    }
  }
}
