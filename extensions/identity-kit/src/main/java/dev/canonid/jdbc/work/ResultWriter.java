package dev.canonid.jdbc.work;

import static java.util.stream.Collectors.toSet;

import dev.canonid.StoreException;
import dev.canonid.jdbc.internal.work.AttemptResult;
import dev.canonid.jdbc.internal.work.FailureLog;
import dev.canonid.jdbc.internal.work.WorkErasure;
import dev.canonid.jdbc.internal.work.WorkRow;
import dev.canonid.jdbc.internal.work.WorkTable;
import java.time.Duration;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.locks.ReentrantLock;

/** Saves one runner's results, and keeps those that the database has not taken. Thread-safe. */
final class ResultWriter {
  /** How long to offer results again that fail for a reason which is not known to pass. */
  private static final Duration PATIENCE = Duration.ofMinutes(10);

  private record Unsaved(List<AttemptResult> results, long since) {}

  private final WorkTable table;
  private final FailureLog failures;
  private final Set<Unsaved> unsaved =
      Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>()));
  private final ReentrantLock retrying = new ReentrantLock();

  ResultWriter(WorkTable table, FailureLog failures) {
    this.failures = failures;
    // The writers that fill the pool may be waiting for these rows, and a lease runs meanwhile.
    this.table = new WorkTable(table.database().unqueued());
  }

  /** Saves the results in one transaction. If that throws, they are kept. */
  void save(List<AttemptResult> results) {
    if (results.isEmpty()) {
      return;
    }
    try {
      write(results);
    } catch (RuntimeException | Error e) {
      unsaved.add(new Unsaved(results, System.nanoTime()));
      throw e;
    }
  }

  boolean hasUnsaved() {
    return !unsaved.isEmpty();
  }

  /**
   * Saves what was kept.
   *
   * @return false if another thread is doing so
   * @throws StoreException if the database is still failing
   */
  boolean saveKept() {
    if (unsaved.isEmpty()) {
      return true;
    }
    if (!retrying.tryLock()) {
      return false;
    }
    try {
      List.copyOf(unsaved).forEach(this::saveAgain);
      return true;
    } finally {
      retrying.unlock();
    }
  }

  private void saveAgain(Unsaved kept) {
    try {
      write(kept.results());
    } catch (RuntimeException e) {
      if (e instanceof StoreException store && store.isRetryable()) {
        throw e;
      }
      if (System.nanoTime() - kept.since() < PATIENCE.toNanos()) {
        Worker.LOG.debug("Results could not be saved, and are kept", e);
        return;
      }
      Worker.LOG.error(
          "Results could not be saved. Their work counts as interrupted by a crash.", e);
    }
    unsaved.remove(kept);
  }

  private void write(List<AttemptResult> results) {
    List<WorkRow> saved =
        table.write(
            rows -> {
              List<WorkRow> ours = rows.saveAll(results.stream().map(AttemptResult::row).toList());
              Set<UUID> ids = ours.stream().map(WorkRow::id).collect(toSet());
              for (AttemptResult result : results) {
                if (ids.contains(result.row().id())) {
                  result.ifSaved().accept(rows);
                } else {
                  result.ifOvertaken().accept(rows);
                  WorkErasure.attemptEnded(rows, result.row());
                }
              }
              return ours;
            });
    if (saved.size() < results.size()) {
      Worker.LOG.info(
          "{} of {} changed hands while this worker ran them",
          results.size() - saved.size(),
          results.get(0).row().kind());
    }
    saved.stream().filter(row -> row.state() == WorkState.DEAD).forEach(failures::needsPerson);
  }
}
