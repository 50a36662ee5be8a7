package dev.canonid.jdbc.work;

import dev.canonid.StoreException;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.jdbc.internal.db.WriteSignals;
import dev.canonid.jdbc.internal.kit.HandlerTransactions;
import dev.canonid.jdbc.internal.work.DueWorkPoller;
import dev.canonid.jdbc.internal.work.FailureLog;
import dev.canonid.jdbc.internal.work.ParkedWorkWaker;
import dev.canonid.jdbc.internal.work.ProcessorGroup;
import dev.canonid.jdbc.internal.work.SuppressedWorkSweeper;
import dev.canonid.jdbc.internal.work.WorkProcessor;
import dev.canonid.jdbc.internal.work.WorkRows;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Decides which {@link BatchRunner}s to run. One statement finds those that have work, and each
 * then runs until it is empty, so idle handlers cost nothing for each item. Thread-safe.
 */
final class WorkScheduler {
  /** While runners are busy, surveys take at most one part in this many of the time. */
  private static final int SURVEY_SHARE = 10;

  private final List<BatchRunner> runners;
  private final DueWorkPoller kinds;
  private final ParkedWorkWaker waker;
  private final SuppressedWorkSweeper sweeper;
  private final Duration pollInterval;
  private final Database database;
  private final WriteSignals.Listener listener = this::written;
  private final Wakeups wakeups;
  private final AtomicReference<Wakeups.Reason> wokenFor =
      new AtomicReference<>(Wakeups.Reason.NONE);
  private volatile boolean hasParked;
  private volatile long nextSurvey = System.nanoTime();

  WorkScheduler(
      JdbcIdentities identities,
      HandlerTransactions transactions,
      List<ProcessorGroup> handlers,
      Leases leases,
      Duration pollInterval) {
    this.database = transactions.database();
    this.runners =
        handlers.stream()
            .flatMap(
                handler ->
                    handler.processors().stream()
                        .map(
                            processor ->
                                new BatchRunner(
                                    transactions,
                                    handler,
                                    processor,
                                    leases,
                                    FailureLog.of(identities))))
            .toList();
    List<WorkProcessor> processors =
        handlers.stream().flatMap(handler -> handler.processors().stream()).toList();
    this.kinds = new DueWorkPoller(database, processors);
    this.waker = new ParkedWorkWaker(database);
    this.sweeper = new SuppressedWorkSweeper(identities, database, processors);
    this.wakeups = new Wakeups(pollInterval);
    this.pollInterval = pollInterval;
  }

  List<BatchRunner> runners() {
    return runners;
  }

  Wakeups wakeups() {
    return wakeups;
  }

  void listenForWrites() {
    WriteSignals.add(database, listener);
  }

  void stopListening() {
    WriteSignals.remove(database, listener);
  }

  /** Returns whether a write in this process calls for a survey, which the next step then makes. */
  boolean wakesUp() {
    Wakeups.Reason reason = wakeups.take();
    wokenFor.accumulateAndGet(reason, Wakeups.Reason::or);
    return reason != Wakeups.Reason.NONE;
  }

  /**
   * Runs one batch of each runner in turn. A runner also sees the work that those before it made.
   */
  int runEach(WorkerThread workerThread) {
    return afterSavingKept(
        runners,
        ready -> {
          survey(workerThread, () -> waker.look(Duration.ZERO, workerThread::mayBlock));
          int total = 0;
          for (BatchRunner runner : ready) {
            int attempts = runner.runBatch(workerThread);
            total += attempts;
            if (attempts > 0) {
              survey(workerThread, () -> false);
            }
          }
          return total;
        });
  }

  /**
   * Runs one batch of each of these runners that is busy. It returns zero only if a fresh survey
   * has found nothing to do.
   *
   * @param wakeupGap the least time between two looks at parked work
   */
  int runBusy(WorkerThread workerThread, List<BatchRunner> offered, Duration wakeupGap) {
    if (hasUnsaved()) {
      workerThread.mayBlock();
    }
    return afterSavingKept(
        offered,
        ready -> {
          wakesUp();
          Wakeups.Reason woken = wokenFor.getAndSet(Wakeups.Reason.NONE);
          boolean isSurveyFresh =
              woken == Wakeups.Reason.NONE && System.nanoTime() - nextSurvey < 0;
          int attempts = isSurveyFresh ? runBatches(workerThread, ready) : 0;
          if (attempts > 0) {
            return attempts;
          }
          survey(
              workerThread,
              () ->
                  woken == Wakeups.Reason.NEW_MAPPING
                      ? waker.lookForNewMappings(workerThread::mayBlock)
                      : waker.look(wakeupGap, workerThread::mayBlock));
          return runBatches(workerThread, ready);
        });
  }

  boolean hasUnsaved() {
    return runners.stream().anyMatch(runner -> runner.results().hasUnsaved());
  }

  void saveKept() {
    afterSavingKept(runners, ready -> 0);
  }

  /**
   * A runner with unsaved results claims nothing, or it would take its own rows for those of a
   * crash. The others go on, since the cause may be a lock on one row.
   */
  private static int afterSavingKept(
      List<BatchRunner> runners, ToIntFunction<List<BatchRunner>> step) {
    List<BatchRunner> ready = new ArrayList<>();
    StoreException failure = null;
    for (BatchRunner runner : runners) {
      try {
        if (runner.results().saveKept()) {
          ready.add(runner);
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

  private static int runBatches(WorkerThread workerThread, List<BatchRunner> runners) {
    return runners.stream().mapToInt(runner -> runner.runBatch(workerThread)).sum();
  }

  private void written(String topic, @Nullable Connection transaction) {
    if (topic.equals(WorkRows.PARKED_TOPIC)) {
      // Its mapping may have been written since it was missed, or be written before the next poll.
      hasParked = true;
      wakeups.written(Wakeups.Reason.NEW_MAPPING, transaction);
    } else if (topic.equals(WriteSignals.MAP) && (hasParked || kinds.followsMap())) {
      wakeups.written(Wakeups.Reason.NEW_MAPPING, transaction);
    } else if (kinds.handles(topic)) {
      wakeups.written(Wakeups.Reason.NEW_WORK, transaction);
    }
  }

  /**
   * Finds what is due. On an idle queue that is one statement, which also tells whether parked
   * work, subscriptions or suppressions need a look of their own.
   *
   * @param wakeParked returns whether it has made work due
   */
  private void survey(WorkerThread workerThread, BooleanSupplier wakeParked) {
    long start = System.nanoTime();
    DueWorkPoller.Poll poll = kinds.poll();
    hasParked = poll.hasParked();
    boolean changed = poll.hasParked() && wakeParked.getAsBoolean();
    if (poll.hasWorkToFind()) {
      workerThread.mayBlock();
      for (BatchRunner runner : runners) {
        changed |= runner.findWork();
      }
    }
    changed |= poll.hasSuppressions() && sweeper.look();
    Map<String, Instant> due = (changed ? kinds.poll() : poll).due();
    runners.forEach(runner -> runner.dueFrom(due.get(runner.kind())));
    long end = System.nanoTime();
    wakeups.polled(end - start);
    nextSurvey = end + Math.max(pollInterval.toNanos(), (end - start) * SURVEY_SHARE);
  }
}
