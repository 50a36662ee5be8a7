package dev.canonid.jdbc.work;

import static java.util.Objects.requireNonNull;

import dev.canonid.CanonicalId;
import dev.canonid.internal.engine.Author;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.internal.dialect.RowChunker;
import dev.canonid.jdbc.internal.kit.KitAccess;
import dev.canonid.jdbc.internal.kit.dialect.KitDialect.Sorted;
import dev.canonid.jdbc.internal.sync.SyncCleanup;
import dev.canonid.jdbc.internal.work.InputLimits;
import dev.canonid.jdbc.internal.work.OperatorActionLog;
import dev.canonid.jdbc.internal.work.PageCursor;
import dev.canonid.jdbc.internal.work.WorkPurge;
import dev.canonid.jdbc.internal.work.WorkRow;
import dev.canonid.jdbc.internal.work.WorkTable;
import java.sql.Connection;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The operator's view of all durable work. Thread-safe, and safe to use while workers run. */
public final class WorkQueue {

  private static final Set<WorkState> RETRYABLE =
      Set.of(WorkState.READY, WorkState.PARKED, WorkState.UNKNOWN, WorkState.DEAD);

  /** Each row is held with its payload, which may have a megabyte. */
  private static final int CHANGED_TOGETHER = 50;

  private final WorkTable table;
  private final Author author;
  private final Clock clock;
  private final @Nullable String kind;
  private final WorkQueries queries;

  private WorkQueue(WorkTable table, Author author, Clock clock, @Nullable String kind) {
    this.kind = kind;
    this.author = author;
    this.clock = clock;
    this.table = table;
    this.queries = new WorkQueries(table, kind);
  }

  /**
   * Returns the work in the map's schema. It joins the same transactions as that view of the map,
   * and records retries and discards with that view's actor and reason.
   */
  public static WorkQueue of(JdbcIdentities identities) {
    return new WorkQueue(
        new WorkTable(KitAccess.database(identities)),
        KitAccess.author(identities),
        KitAccess.parts(identities).clock(),
        null);
  }

  /** Returns a view inside the connection's transaction; see {@link JdbcIdentities#on}. */
  public WorkQueue on(Connection connection) {
    return new WorkQueue(table.on(connection), author, clock, kind);
  }

  /**
   * Returns a view in which {@link #count}, {@link #list}, {@link #listAfter} and {@link #listById}
   * take only work of one {@link WorkItem#kind}. They read past the other work in those states.
   */
  public WorkQueue ofKind(String kind) {
    return new WorkQueue(table, author, clock, requireNonNull(kind, "kind"));
  }

  /** Counts unfinished work, in one statement that reads no finished row. */
  public WorkCounts counts() {
    return queries.counts();
  }

  /**
   * Counts work in any of the states, and stops at the limit. For unfinished work that bounds the
   * cost, whereas {@link #counts} reads all of it.
   *
   * @param limit 1 to 10,000
   */
  public int count(Set<WorkState> states, int limit) {
    return queries.count(states, limit);
  }

  /**
   * Lists work in any of the states, oldest first.
   *
   * @param limit 1 to 10,000
   */
  public List<WorkItem> list(Set<WorkState> states, int limit) {
    return queries.page(states, "", Sorted.OLDEST_FIRST, Map.of("rows", InputLimits.listed(limit)));
  }

  /**
   * Lists work in any of the states, oldest first, from after an item, which need not exist any
   * more.
   *
   * @param cursor that item's {@link WorkItem#cursor}
   */
  public List<WorkItem> listAfter(Set<WorkState> states, String cursor, int limit) {
    Map<String, Object> values = PageCursor.parse(cursor).values(InputLimits.listed(limit));
    return queries.page(
        states, " and " + PageCursor.isPassedBy("created_at", "id"), Sorted.OLDEST_FIRST, values);
  }

  /**
   * Lists work in any of the states in the order of its IDs, which means nothing, but spares the
   * sorting that {@link #list} needs for queued or finished work.
   *
   * @param after the last ID of the page before, or null for the first page
   * @param limit 1 to 10,000
   */
  public List<WorkItem> listById(Set<WorkState> states, @Nullable UUID after, int limit) {
    int rows = InputLimits.listed(limit);
    return after == null
        ? queries.page(states, "", Sorted.BY_ID, Map.of("rows", rows))
        : queries.page(states, " and id > :id", Sorted.BY_ID, Map.of("rows", rows, "id", after));
  }

  /**
   * Lists the work of an entity and of all that are merged with it, oldest first. It reads no other
   * entity's work.
   *
   * @param limit 1 to 10,000
   */
  public List<WorkItem> about(CanonicalId entity, Set<WorkState> states, int limit) {
    return queries.about(entity, states, limit);
  }

  /** Lists who has retried, discarded or completed the item, oldest first, until it is purged. */
  public List<OperatorAction> history(UUID id) {
    requireNonNull(id, "id");
    return table.read(rows -> new OperatorActionLog(rows).on(List.of(id)));
  }

  /**
   * Returns the item, unless it was purged. If it is parked for several mappings, its cause has a
   * line for each that is still missing.
   */
  public Optional<WorkItem> find(UUID id) {
    return queries.find(id);
  }

  /**
   * Makes dead, unknown, parked or backed-off work due now, with all its attempts and a new time
   * limit. To retry an unknown call is to say that it did not take effect: it is sent again, unless
   * its look-up finds it.
   *
   * @return false if there is no such item, it is in another state, or its entity was erased
   */
  public boolean retry(UUID id) {
    return !retryIf(List.of(id), row -> true).isEmpty();
  }

  /**
   * Retries the item as a person saw it. Use this form behind a button: of two people who both saw
   * one unknown attempt, the second cannot then vouch for the attempt that the first has caused.
   *
   * @return false if {@link #retry(UUID)} would be, or the item's state or attempts have changed
   */
  public boolean retry(WorkItem seen) {
    return !retryAll(List.of(seen)).isEmpty();
  }

  /**
   * Does {@link #retry(WorkItem)} for each item, fifty to a transaction. After a failure of the
   * database, some may have been retried.
   *
   * @return the IDs of those that were retried
   */
  public Set<UUID> retryAll(List<WorkItem> seen) {
    return retryIf(seen.stream().map(WorkItem::id).toList(), isAsSeen(seen));
  }

  private Set<UUID> retryIf(List<UUID> ids, Predicate<WorkRow> asSeen) {
    return change(
        OperatorAction.Kind.RETRY,
        ids,
        asSeen.and(row -> RETRYABLE.contains(row.state()) && !row.isErased()),
        WorkRow::restarted);
  }

  /**
   * Gives work up for good. A message loses its payload and no longer holds back later ones; a
   * repeat of it is still a duplicate. No outcome handler is told. A late call becomes done.
   *
   * @return false if there is no such item, or it is running or finished
   */
  public boolean discard(UUID id) {
    return !discardIf(List.of(id), row -> true).isEmpty();
  }

  /**
   * Discards the item as a person saw it.
   *
   * @return false if {@link #discard(UUID)} would be, or the item's state or attempts have changed
   */
  public boolean discard(WorkItem seen) {
    return !discardAll(List.of(seen)).isEmpty();
  }

  /**
   * Does {@link #discard(WorkItem)} for each item, fifty to a transaction. After a failure of the
   * database, some may have been discarded.
   *
   * @return the IDs of those that were discarded
   */
  public Set<UUID> discardAll(List<WorkItem> seen) {
    return discardIf(seen.stream().map(WorkItem::id).toList(), isAsSeen(seen));
  }

  private Set<UUID> discardIf(List<UUID> ids, Predicate<WorkRow> asSeen) {
    return change(
        OperatorAction.Kind.DISCARD,
        ids,
        asSeen.and(row -> row.state() != WorkState.RUNNING && !row.isFinished()),
        row -> {
          WorkState end = row.state() == WorkState.LATE ? WorkState.DONE : WorkState.DISCARDED;
          // A discarded call's success may still be reported.
          return row.isCall() ? row.resting(end) : row.forgotten(end);
        });
  }

  /**
   * Deletes work that finished longer ago than {@code age}, a thousand rows to a transaction. A
   * message or key that was purged counts as new, so the age must exceed the longest redelivery.
   * The calls of a saga stay while it runs or has an unfinished call. Expired records of two-way
   * sync go too, whatever the age, and are not counted.
   *
   * @return how many rows were deleted
   */
  public long purge(Duration age) {
    long total = WorkPurge.olderThan(InputLimits.notNegative("age", age), table);
    SyncCleanup.purge(table.database(), clock.instant());
    return total;
  }

  private static Predicate<WorkRow> isAsSeen(List<WorkItem> seen) {
    Map<UUID, WorkItem> byId = new HashMap<>();
    seen.forEach(item -> byId.put(item.id(), item));
    return row -> requireNonNull(byId.get(row.id())).describes(row);
  }

  /** Locks the rows in the order that an erasure does. */
  private Set<UUID> change(
      OperatorAction.Kind kind,
      List<UUID> ids,
      Predicate<WorkRow> allowed,
      UnaryOperator<WorkRow> change) {
    Set<UUID> changed = new HashSet<>();
    for (List<UUID> some :
        RowChunker.split(ids.stream().distinct().sorted().toList(), CHANGED_TOGETHER)) {
      changed.addAll(
          table.write(
              rows -> {
                List<WorkRow> locked = some.stream().flatMap(id -> rows.lock(id).stream()).toList();
                Map<UUID, @Nullable CanonicalId> saved = new HashMap<>();
                rows.saveAll(locked.stream().filter(allowed).map(change).toList())
                    .forEach(row -> saved.put(row.id(), row.entity()));
                new OperatorActionLog(rows).recordAll(kind, saved, author);
                return saved.keySet();
              }));
    }
    return Set.copyOf(changed);
  }
}
