package dev.canonid.jdbc.work;

import dev.canonid.jdbc.internal.work.AttemptResult;
import dev.canonid.jdbc.internal.work.WorkClaimer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one claim. One thread runs them in turn, while the worker's timer may take away those
 * that a slow attempt holds up.
 */
final class ClaimedBatch {
  private final BatchRunner runner;
  private final Deque<WorkClaimer.Claim> waiting;
  private final List<AttemptResult> results = new ArrayList<>();
  private final long sliceEnd;
  private final List<WorkAttempt> running = new ArrayList<>();
  private long leasedAt;

  /** Both times are of {@link System#nanoTime}. */
  ClaimedBatch(BatchRunner runner, List<WorkClaimer.Claim> claims, long leasedAt, long sliceEnd) {
    this.runner = runner;
    this.waiting = new ArrayDeque<>(claims);
    this.leasedAt = leasedAt;
    this.sliceEnd = sliceEnd;
  }

  BatchRunner runner() {
    return runner;
  }

  boolean isSliceOver() {
    return System.nanoTime() - sliceEnd > 0;
  }

  /** Takes the next row, if any is left. */
  synchronized WorkClaimer.@Nullable Claim next() {
    return waiting.poll();
  }

  /** Notes an attempt, which runs beside those before it or else after their end. */
  synchronized void begin(WorkAttempt attempt, boolean besideOthers) {
    if (!besideOthers) {
      running.clear();
    }
    running.add(attempt);
  }

  synchronized List<WorkAttempt> running() {
    return List.copyOf(running);
  }

  synchronized void add(AttemptResult result) {
    results.add(result);
  }

  /** Takes the results so far, and gives back the rows that have not begun. */
  synchronized List<AttemptResult> cutShort() {
    List<AttemptResult> taken = new ArrayList<>(results);
    waiting.forEach(claim -> taken.add(AttemptResult.of(claim.undone())));
    results.clear();
    waiting.clear();
    return taken;
  }

  synchronized boolean isLeaseOlderThan(Duration age) {
    return System.nanoTime() - leasedAt > age.toNanos();
  }

  synchronized void renewed(long at) {
    leasedAt = at;
  }
}
