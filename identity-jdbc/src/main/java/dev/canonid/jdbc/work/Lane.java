package dev.canonid.jdbc.work;

import dev.canonid.jdbc.work.internal.Claims;
import dev.canonid.jdbc.work.internal.Job;
import dev.canonid.jdbc.work.internal.Limits;
import dev.canonid.jdbc.work.internal.Processor;
import dev.canonid.jdbc.work.internal.Row;
import dev.canonid.jdbc.work.internal.State;
import dev.canonid.jdbc.work.internal.WorkTable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs one kind of work a batch at a time: one transaction to claim it, and one to finish it.
 * Thread-safe.
 */
final class Lane {
  private static final Logger LOG = LoggerFactory.getLogger(Worker.class);

  /**
   * After this long the rest of a batch goes back, so that slow work does not keep it from idle
   * threads.
   */
  private static final Duration MAX_SLICE = Duration.ofSeconds(1);

  /** Hears of a claim before its batch runs. */
  interface ClaimListener {
    void claimed(boolean full);
  }

  private final WorkTable table;
  private final Claims claims;
  private final WorkHandler handler;
  private final Processor processor;
  private final Duration lease;
  private volatile boolean announced;
  private volatile long pausedUntil = System.nanoTime();

  Lane(WorkTable table, WorkHandler handler, Processor processor, Duration lease) {
    this.table = table;
    this.claims = new Claims(table);
    this.handler = handler;
    this.processor = processor;
    this.lease = lease;
  }

  /** Runs one batch, and returns how many attempts it made. */
  int runBatch(ClaimListener listener, BooleanSupplier stopping) {
    if (!announced) {
      claims.announce(processor.kind());
      announced = true;
    }
    if (isPaused() || stopping.getAsBoolean()) {
      return 0;
    }
    List<Claims.Claim> batch = claims.claim(processor.kind(), processor.batchSize(), lease);
    if (batch.isEmpty()) {
      return 0;
    }
    listener.claimed(batch.size() == processor.batchSize());
    long sliceEnd = System.nanoTime() + Math.min(MAX_SLICE.toNanos(), lease.toNanos() / 2);
    List<Row> results = new ArrayList<>();
    int attempts = 0;
    for (Claims.Claim claim : batch) {
      if (isPaused()
          || stopping.getAsBoolean()
          || (attempts > 0 && System.nanoTime() - sliceEnd > 0)) {
        results.add(claim.undone());
      } else if (attempt(claim, results)) {
        attempts++;
      }
    }
    finish(results);
    return attempts;
  }

  /** Returns false if the gate was shut. */
  private boolean attempt(Claims.Claim claim, List<Row> results) {
    Attempt attempt = new Attempt(claim, table, handler);
    try {
      (attempt.isExhausted() ? processor.giveUp(attempt) : processor.process(attempt))
          .ifPresent(results::add);
    } catch (Job.Paused e) {
      pausedUntil = System.nanoTime() + attempt.pause().toNanos();
      results.add(claim.undone());
      return false;
    } catch (Exception e) {
      LOG.debug(
          "Attempt {} at {} {} failed",
          claim.row().attempts(),
          processor.kind(),
          claim.row().id(),
          e);
      results.add(attempt.retry(claim.row().failed(Limits.note(e))));
    }
    return true;
  }

  private void finish(List<Row> results) {
    if (results.isEmpty()) {
      return;
    }
    List<Row> saved = table.database().write(handle -> table.saveAll(handle, results));
    if (saved.size() < results.size()) {
      LOG.info(
          "{} of {} changed hands while this worker ran them",
          results.size() - saved.size(),
          processor.kind());
    }
    saved.stream()
        .filter(row -> row.state() == State.DEAD)
        .forEach(
            row ->
                LOG.warn(
                    "{} {} was set aside; `canonid work list` shows why", row.kind(), row.id()));
  }

  private boolean isPaused() {
    return pausedUntil - System.nanoTime() > 0;
  }
}
