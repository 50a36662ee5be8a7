package dev.canonid.jdbc.work;

import dev.canonid.StoreException;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.jdbc.internal.db.HandlerTransactions;
import dev.canonid.jdbc.internal.work.Kinds;
import dev.canonid.jdbc.internal.work.Stragglers;
import dev.canonid.jdbc.internal.work.Wakeups;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/**
 * Decides which lanes to run. One statement finds those that have work, and each then runs until it
 * is empty, so idle handlers cost nothing for each item. Thread-safe.
 */
final class Agenda {
  /** While lanes are busy, surveys take at most one part in this many of the time. */
  private static final int SURVEY_SHARE = 10;

  private final List<Lane> lanes;
  private final Kinds kinds;
  private final Wakeups wakeups;
  private final Stragglers stragglers;
  private final Duration pollInterval;
  private volatile long nextSurvey = System.nanoTime();

  Agenda(
      JdbcIdentities identities,
      HandlerTransactions transactions,
      List<WorkHandler> handlers,
      Duration lease,
      Duration pollInterval) {
    Database database = transactions.database();
    this.lanes =
        handlers.stream()
            .flatMap(
                handler ->
                    handler.processors.stream()
                        .map(
                            processor ->
                                new Lane(transactions, handler, processor, processor.lease(lease))))
            .toList();
    this.kinds = new Kinds(database, lanes.stream().map(Lane::kind).toList());
    this.wakeups = new Wakeups(database);
    this.stragglers =
        new Stragglers(
            identities,
            database,
            handlers.stream().flatMap(handler -> handler.processors.stream()).toList());
    this.pollInterval = pollInterval;
  }

  List<Lane> lanes() {
    return lanes;
  }

  /** Runs one batch of each lane in turn. A lane also sees the work that those before it made. */
  int runEach(Shift shift) {
    return afterSavingKept(
        lanes,
        ready -> {
          wakeups.look(Duration.ZERO);
          survey();
          int total = 0;
          for (Lane lane : ready) {
            int attempts = lane.runBatch(shift);
            total += attempts;
            if (attempts > 0) {
              survey();
            }
          }
          return total;
        });
  }

  /**
   * Runs one batch of each of these lanes that is busy. It returns zero only if a fresh survey has
   * found nothing to do.
   *
   * @param wakeupGap the least time between two looks at parked work
   */
  int runBusy(Shift shift, List<Lane> offered, Duration wakeupGap) {
    return afterSavingKept(
        offered,
        ready -> {
          int attempts = System.nanoTime() - nextSurvey < 0 ? runBatches(shift, ready) : 0;
          if (attempts > 0) {
            return attempts;
          }
          wakeups.look(wakeupGap);
          survey();
          return runBatches(shift, ready);
        });
  }

  boolean hasUnsaved() {
    return lanes.stream().anyMatch(lane -> lane.results().hasUnsaved());
  }

  void saveKept() {
    afterSavingKept(lanes, ready -> 0);
  }

  /**
   * A lane with unsaved results claims nothing, or it would take its own rows for those of a crash.
   * The others go on, since the cause may be a lock on one row.
   */
  private static int afterSavingKept(List<Lane> lanes, ToIntFunction<List<Lane>> step) {
    List<Lane> ready = new ArrayList<>();
    StoreException failure = null;
    for (Lane lane : lanes) {
      try {
        if (lane.results().saveKept()) {
          ready.add(lane);
        }
      } catch (StoreException e) {
        failure = e;
      }
    }
    int attempts = step.applyAsInt(ready);
    if (failure != null) {
      throw failure;
    }
    return attempts;
  }

  private static int runBatches(Shift shift, List<Lane> lanes) {
    return lanes.stream().mapToInt(lane -> lane.runBatch(shift)).sum();
  }

  private void survey() {
    long start = System.nanoTime();
    lanes.forEach(Lane::findWork);
    Map<String, Instant> found = kinds.due();
    Map<String, Instant> due = kinds.sawSuppressions() && stragglers.look() ? kinds.due() : found;
    lanes.forEach(lane -> lane.dueFrom(due.get(lane.kind())));
    long end = System.nanoTime();
    nextSurvey = end + Math.max(pollInterval.toNanos(), (end - start) * SURVEY_SHARE);
  }
}
