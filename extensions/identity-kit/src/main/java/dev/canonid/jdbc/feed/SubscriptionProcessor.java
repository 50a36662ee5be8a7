package dev.canonid.jdbc.feed;

import dev.canonid.Change;
import dev.canonid.Identities;
import dev.canonid.jdbc.internal.OpenMap;
import dev.canonid.jdbc.internal.work.AttemptContext;
import dev.canonid.jdbc.internal.work.AttemptResult;
import dev.canonid.jdbc.internal.work.HalfCommitDetector;
import dev.canonid.jdbc.internal.work.NewWork;
import dev.canonid.jdbc.internal.work.SubscriptionTable;
import dev.canonid.jdbc.internal.work.WorkProcessor;
import dev.canonid.jdbc.internal.work.WorkRow;
import dev.canonid.jdbc.internal.work.WorkRows;
import dev.canonid.jdbc.internal.work.WorkTable;
import dev.canonid.jdbc.work.WorkState;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Runs one subscription as one row of work, which is due while the subscription is behind and done
 * while it is not. The row brings the backoff, the cause and the time limit. It is the stored
 * position that makes each change commit once: a transaction moves it only from the change before.
 */
final class SubscriptionProcessor implements WorkProcessor {
  private static final int PAGE = 100;

  /** A takeover is harmless, and a running handler keeps the row locked, so this can be short. */
  private static final Duration MAX_LEASE = Duration.ofSeconds(10);

  private final Identities map;
  private final String name;
  private final ChangeHandler handler;
  private final NewWork work;
  private final WorkTable table;
  private final SubscriptionTable positions;

  /** It is stored only once, or removing it would replay the whole feed. */
  private volatile boolean stored;

  /** Takes a view of the map that joins nobody's transaction. */
  SubscriptionProcessor(OpenMap map, String name, ChangeHandler handler) {
    this.map = map.engine();
    this.name = name;
    this.handler = handler;
    this.work = workOf(name);
    this.table = new WorkTable(map.database());
    this.positions = new SubscriptionTable(table.database());
  }

  static NewWork workOf(String name) {
    return NewWork.of("subscription:" + name, name, null, new byte[0]);
  }

  @Override
  public String kind() {
    return work.kind();
  }

  @Override
  public int batchSize() {
    return 1;
  }

  @Override
  public Duration lease(Duration workers) {
    return workers.compareTo(MAX_LEASE) < 0 ? workers : MAX_LEASE;
  }

  @Override
  public Optional<String> hasWorkToFind() {
    return Optional.of(stored ? positions.behindCondition(name) : "1 = 1");
  }

  @Override
  public boolean findWork() {
    if (!stored) {
      if (positions.find(name).isEmpty()) {
        positions.addIfAbsent(name, 0);
      }
      stored = true;
    }
    if (!positions.isBehind(name)) {
      return false;
    }
    Optional<WorkRow> row = table.read(rows -> rows.find(work.id()));
    if (row.isEmpty()) {
      return table.insert(work);
    }
    return row.get().isFinished()
        && table.write(rows -> rows.holdIfFree(row.get()) && rows.save(row.get().restarted()));
  }

  @Override
  public Optional<AttemptResult> process(AttemptContext attempt) {
    // The count of attempts and the cause belong to one change, and must not pass to the next.
    boolean isRetry = attempt.row().attempts() > 1 || attempt.row().error() != null;
    int limit = isRetry ? 1 : PAGE;
    List<Change> page;
    do {
      Optional<Long> start = positions.find(name);
      page = start.map(after -> map.steward().changes(after, limit)).orElse(List.of());
      long position = start.orElse(0L);
      for (Change change : page) {
        try {
          if (!apply(attempt, position, change) || !attempt.mayGoOn()) {
            return done(attempt);
          }
        } catch (Exception | Error e) {
          return Optional.of(new SubscriptionFailure(change, e).resultOf(attempt));
        }
        position = change.position();
      }
    } while (page.size() == PAGE);
    return done(attempt);
  }

  /** Returns false if another worker or a rewind has come between. */
  private boolean apply(AttemptContext attempt, long previous, Change change) throws Exception {
    return attempt.commit(
        rows ->
            rows.hold(attempt.row()) && positionsIn(rows).move(name, previous, change.position()),
        connection -> {
          handler.handle(change, connection);
          return true;
        },
        failure -> unapplied(attempt, previous, change, failure));
  }

  /** A handler that has committed half-way has moved the position, which a retry needs back. */
  private AttemptResult unapplied(
      AttemptContext attempt, long previous, Change change, Throwable failure) {
    AttemptResult failed = new SubscriptionFailure(change, failure).resultOf(attempt);
    return failure instanceof HalfCommitDetector.Failure
        ? failed.ifSaved(
            failed
                .ifSaved()
                .andThen(rows -> positionsIn(rows).move(name, change.position(), previous)))
        : failed;
  }

  private SubscriptionTable positionsIn(WorkRows rows) {
    return positions.on(rows.handle().getConnection());
  }

  /** If changes remain, {@link #findWork} makes the row due again. */
  private static Optional<AttemptResult> done(AttemptContext attempt) {
    return Optional.of(AttemptResult.of(attempt.row().forgotten(WorkState.DONE)));
  }
}
