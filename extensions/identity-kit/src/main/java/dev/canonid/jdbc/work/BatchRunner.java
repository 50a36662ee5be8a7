package dev.canonid.jdbc.work;

import dev.canonid.jdbc.internal.kit.HandlerTransactions;
import dev.canonid.jdbc.internal.work.AttemptContext;
import dev.canonid.jdbc.internal.work.AttemptResult;
import dev.canonid.jdbc.internal.work.FailureLog;
import dev.canonid.jdbc.internal.work.ProcessorGroup;
import dev.canonid.jdbc.internal.work.RequestProcessor;
import dev.canonid.jdbc.internal.work.WorkClaimer;
import dev.canonid.jdbc.internal.work.WorkProcessor;
import dev.canonid.jdbc.internal.work.WorkRow;
import dev.canonid.jdbc.internal.work.WorkTable;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Runs one kind of work a batch at a time: one transaction to claim it, and one to finish it.
 * Thread-safe.
 */
final class BatchRunner {
  /** After this the rest of a batch goes back, so that slow work does not keep it from others. */
  static final Duration MAX_SLICE = Duration.ofSeconds(1);

  private final HandlerTransactions transactions;
  private final WorkClaimer claims;
  private final ResultWriter results;
  private final ProcessorGroup handler;
  private final WorkProcessor processor;
  private final Duration lease;
  private final Duration unrenewedLease;
  private final FailureLog failures;
  private final Set<ClaimedBatch> batches = ConcurrentHashMap.newKeySet();

  /** Where the next claim starts. Null while nothing is known to be due, and none is made. */
  private volatile @Nullable Instant dueFrom;

  private volatile long pausedUntil = System.nanoTime();

  BatchRunner(
      HandlerTransactions transactions,
      ProcessorGroup handler,
      WorkProcessor processor,
      Leases leases,
      FailureLog failures) {
    this.lease = processor.lease(leases.renewed());
    this.unrenewedLease = processor.lease(leases.unrenewed());
    this.failures = failures;
    WorkTable table = new WorkTable(transactions.database());
    this.transactions = transactions;
    this.claims = new WorkClaimer(table, processor, lease, leases.stillSending(), this::isRunning);
    this.results = new ResultWriter(table, failures);
    this.handler = handler;
    this.processor = processor;
  }

  String kind() {
    return processor.kind();
  }

  ResultWriter results() {
    return results;
  }

  boolean findWork() {
    return processor.findWork();
  }

  void dueFrom(@Nullable Instant earliest) {
    dueFrom = earliest;
  }

  /** Runs one batch, and returns how many attempts it made. */
  int runBatch(WorkerThread workerThread) {
    Instant from = dueFrom;
    if (from == null || isPaused() || workerThread.isStopping()) {
      return 0;
    }
    long start = System.nanoTime();
    WorkClaimer.Round round = claims.claim(from, workerThread.isWatched() ? lease : unrenewedLease);
    List<WorkClaimer.Claim> claimed = round.claims();
    dueFrom = round.promisesMore() ? claimed.get(0).found().dueAt() : null;
    if (claimed.isEmpty()) {
      return 0;
    }
    long slice = Math.min(MAX_SLICE.toNanos(), lease.toNanos() / 2);
    ClaimedBatch batch = new ClaimedBatch(this, claimed, start, System.nanoTime() + slice);
    batches.add(batch);
    workerThread.begin(batch, round.more());
    try {
      return run(batch, workerThread);
    } finally {
      workerThread.end();
      try {
        results.save(batch.cutShort());
      } finally {
        batches.remove(batch);
      }
    }
  }

  /** Frees what a slow attempt holds up, and keeps the rows of running attempts leased. */
  void lookAfter(ClaimedBatch batch, WorkerThread workerThread) {
    if (batch.isSliceOver() || workerThread.isStopping()) {
      results.save(batch.cutShort());
    }
    List<WorkAttempt> running = batch.running();
    if (workerThread.isCutOff()) {
      running.forEach(attempt -> attempt.lapse(results));
    } else if (!running.isEmpty()
        && running.stream().noneMatch(WorkAttempt::isInTransaction)
        && batch.isLeaseOlderThan(lease.dividedBy(3))) {
      long now = System.nanoTime();
      claims.renewAll(running.stream().map(WorkAttempt::row).toList());
      batch.renewed(now);
    }
  }

  private boolean isRunning(UUID row) {
    return batches.stream()
        .flatMap(batch -> batch.running().stream())
        .anyMatch(attempt -> attempt.row().id().equals(row) && !attempt.hasLapsed());
  }

  private int run(ClaimedBatch batch, WorkerThread workerThread) {
    RequestGroup<?> requests =
        processor instanceof RequestProcessor<?> sender
            ? new RequestGroup<>(sender, batch, workerThread)
            : null;
    int attempts = 0;
    while (!isPaused() && !workerThread.isStopping() && (attempts == 0 || !batch.isSliceOver())) {
      WorkClaimer.Claim claim = batch.next();
      if (claim == null) {
        break;
      }
      WorkAttempt attempt =
          new WorkAttempt(claim, claims, transactions, handler, workerThread, failures);
      batch.begin(attempt, requests != null && requests.isFilling());
      make(attempt, requests).filter(result -> !attempt.isSettledByTimer()).ifPresent(batch::add);
      attempts += attempt.pause().compareTo(Duration.ZERO) > 0 ? 0 : 1;
      if (requests != null && !requests.isFilling()) {
        requests.send();
      }
    }
    if (requests != null) {
      requests.send();
    }
    return attempts;
  }

  private Optional<AttemptResult> make(WorkAttempt attempt, @Nullable RequestGroup<?> requests) {
    WorkRow row = attempt.row();
    if (row.isErased()) {
      return Optional.of(AttemptResult.of(processor.endErased(row.withoutThisAttempt())));
    }
    try {
      if (attempt.isExhausted()) {
        return processor.giveUp(attempt);
      }
      return requests != null ? requests.add(attempt) : processor.process(attempt);
    } catch (AttemptContext.Paused e) {
      pausedUntil = System.nanoTime() + attempt.pause().toNanos();
      return Optional.of(AttemptResult.of(attempt.undone()));
    } catch (Exception | Error e) {
      return Optional.of(attempt.failed(e));
    }
  }

  private boolean isPaused() {
    return pausedUntil - System.nanoTime() > 0;
  }
}
