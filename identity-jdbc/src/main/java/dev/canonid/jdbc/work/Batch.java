package dev.canonid.jdbc.work;

import dev.canonid.jdbc.internal.work.Claims;
import dev.canonid.jdbc.internal.work.Result;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one claim. One thread runs them in turn, while the worker's timer may take away those
 * that a slow attempt holds up.
 */
final class Batch {
  private final Lane lane;
  private final Deque<Claims.Claim> waiting;
  private final List<Result> results = new ArrayList<>();
  private final long sliceEnd;
  private @Nullable Attempt running;
  private long leasedAt;

  /** Both times are of {@link System#nanoTime}. */
  Batch(Lane lane, List<Claims.Claim> claims, long leasedAt, long sliceEnd) {
    this.lane = lane;
    this.waiting = new ArrayDeque<>(claims);
    this.leasedAt = leasedAt;
    this.sliceEnd = sliceEnd;
  }

  Lane lane() {
    return lane;
  }

  boolean isSliceOver() {
    return System.nanoTime() - sliceEnd > 0;
  }

  /** Takes the next row, if any is left. */
  synchronized Claims.@Nullable Claim next() {
    return waiting.poll();
  }

  synchronized void begin(Attempt attempt) {
    running = attempt;
  }

  synchronized Optional<Attempt> running() {
    return Optional.ofNullable(running);
  }

  synchronized void add(Result result) {
    results.add(result);
  }

  /** Takes the results so far, and gives back the rows that have not begun. */
  synchronized List<Result> cutShort() {
    List<Result> taken = new ArrayList<>(results);
    waiting.forEach(claim -> taken.add(Result.of(claim.undone())));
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
