package dev.canonid.jdbc.work;

import dev.canonid.jdbc.HostTransactions;
import dev.canonid.jdbc.internal.kit.HandlerTransactions;
import dev.canonid.jdbc.internal.work.AttemptContext;
import dev.canonid.jdbc.internal.work.AttemptResult;
import dev.canonid.jdbc.internal.work.FailureLog;
import dev.canonid.jdbc.internal.work.HalfCommitDetector;
import dev.canonid.jdbc.internal.work.InboxProgress;
import dev.canonid.jdbc.internal.work.InputLimits;
import dev.canonid.jdbc.internal.work.ProcessorGroup;
import dev.canonid.jdbc.internal.work.WorkClaimer;
import dev.canonid.jdbc.internal.work.WorkRow;
import dev.canonid.jdbc.internal.work.WorkRows;
import dev.canonid.jdbc.internal.work.WorkTable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One attempt at a leased row, under its handler's retry policy and gate. One thread makes it,
 * while the worker's timer may settle it if the user's code hangs.
 */
final class WorkAttempt implements AttemptContext {
  /** How long a gate that throws counts as shut. */
  private static final Duration BROKEN_GATE = Duration.ofSeconds(1);

  private final WorkClaimer.Claim claim;
  private final WorkClaimer claims;
  private final HandlerTransactions transactions;
  private final WorkTable table;
  private final ProcessorGroup handler;
  private final WorkerThread workerThread;
  private final FailureLog failures;
  private final long began = System.nanoTime();
  private Duration pause = Duration.ZERO;
  private @Nullable RuntimeException gateFailure;
  private boolean reachedOut;
  private long reachedOutAt;
  private volatile boolean probed;
  private volatile boolean inTransaction;
  private volatile boolean lapsed;
  private @Nullable Function<Throwable, AttemptResult> ifCutOff;
  private boolean settledByTimer;

  WorkAttempt(
      WorkClaimer.Claim claim,
      WorkClaimer claims,
      HandlerTransactions transactions,
      ProcessorGroup handler,
      WorkerThread workerThread,
      FailureLog failures) {
    this.claim = claim;
    this.claims = claims;
    this.transactions = transactions;
    this.table = new WorkTable(transactions.database());
    this.handler = handler;
    this.workerThread = workerThread;
    this.failures = failures;
  }

  /** How long the gate asked to be left alone. */
  Duration pause() {
    return pause;
  }

  /** Returns the row as it was before the claim, for an attempt that sent nothing. */
  WorkRow undone() {
    return gateFailure == null
        ? claim.undone()
        : claim.undone().failed("Its gate failed: " + InputLimits.note(gateFailure));
  }

  /** Returns the result of a failure that its feature did not handle. It never looks unsent. */
  AttemptResult failed(Throwable failure) {
    return AttemptResult.of(retry(noting(failure), failure));
  }

  /** Whether a lock keeps the row for now, so that its lease neither needs nor allows renewal. */
  boolean isInTransaction() {
    return inTransaction;
  }

  /** Whether it was cut off, so that its row is for whoever claims it next. */
  boolean hasLapsed() {
    return lapsed;
  }

  /** Saves what there is to save for code that was cut off, and may never return. */
  void lapse(ResultWriter results) {
    Function<Throwable, AttemptResult> fallback;
    synchronized (this) {
      fallback = ifCutOff;
      ifCutOff = null;
      settledByTimer |= fallback != null;
    }
    try {
      if (fallback != null) {
        results.save(List.of(fallback.apply(workerThread.timeout(null))));
      }
    } finally {
      lapsed = true;
    }
  }

  synchronized boolean isSettledByTimer() {
    return settledByTimer;
  }

  @Override
  public WorkRow row() {
    return claim.row();
  }

  @Override
  public WorkState foundIn() {
    return claim.found().state();
  }

  @Override
  public WorkTable table() {
    return table;
  }

  @Override
  public boolean isExhausted() {
    return row().attempts() > handler.retries().maxAttempts();
  }

  @Override
  public boolean mayGoOn() {
    return !workerThread.isStopping()
        && System.nanoTime() - began < BatchRunner.MAX_SLICE.toNanos();
  }

  @Override
  public boolean abortsOn(Set<String> failureTypes) {
    return handler.retries().abortsOn(failureTypes);
  }

  @Override
  public WorkRow retry(WorkRow row, @Nullable Throwable failure) {
    failures.attemptFailed(row.kind(), row.id(), failure);
    int used = probed ? row.attempts() - 1 : row.attempts();
    return used >= handler.retries().maxAttempts()
            || (failure != null && abortsOn(InboxProgress.typesOf(failure)))
        ? row.resting(WorkState.DEAD)
        : row.attempts(used).readyIn(handler.retries().delayAfter(row.attempts()));
  }

  @Override
  public <T> T prepare(Callable<T> code) throws Exception {
    T prepared = runRevocably(code, () -> {}, this::dueAgain);
    renewLease();
    return prepared;
  }

  @Override
  public void renewLease() {
    if (workerThread.isStopping() || !claims.renew(claim)) {
      throw new Paused();
    }
  }

  @Override
  public <T> T remote(Callable<T> call, Predicate<T> isFailure) throws Exception {
    enterGate();
    Throwable failure = null;
    try {
      T result = workerThread.run(call, null);
      if (isFailure.test(result)) {
        failure = new IOException("no definite answer: " + result);
      }
      return result;
    } catch (Exception | Error e) {
      failure = e;
      throw e;
    } finally {
      leaveGate(failure);
    }
  }

  @Override
  public boolean commit(WorkRow next, HostTransactions.Work<?> effect) throws Exception {
    return commit(rows -> rows.save(next), effect, this::dueAgain);
  }

  @Override
  public boolean commit(
      Predicate<WorkRows> write,
      HostTransactions.Work<?> effect,
      Function<Throwable, AttemptResult> ifCutOff)
      throws Exception {
    HalfCommitDetector halfCommit = HalfCommitDetector.ofAttempt(table, row());
    try {
      // After a commit half-way, the transaction runs again and finds the row changed.
      return transact(halfCommit, write, effect, ifCutOff)
          || halfCommit.setAsideIfHappened(row(), ifCutOff);
    } catch (Exception | Error e) {
      if (halfCommit.setAsideIfHappened(row(), ifCutOff)) {
        return true;
      }
      throw e;
    }
  }

  private boolean transact(
      HalfCommitDetector marker,
      Predicate<WorkRows> write,
      HostTransactions.Work<?> effect,
      Function<Throwable, AttemptResult> ifCutOff)
      throws Exception {
    Thread thread = Thread.currentThread();
    inTransaction = true;
    try {
      return transactions.run(
          marker,
          connection -> {
            boolean ours = table.on(connection).read(write::test);
            if (ours) {
              runRevocably(
                  () -> {
                    effect.run(connection);
                    transactions.flush();
                    return true;
                  },
                  () -> transactions.abort(connection, thread),
                  ifCutOff);
            }
            return ours;
          });
    } finally {
      inTransaction = false;
    }
  }

  private <T> T runRevocably(
      Callable<T> code, Runnable revoke, Function<Throwable, AttemptResult> fallback)
      throws Exception {
    lapsed = false;
    fallBackOn(fallback);
    try {
      return workerThread.run(code, revoke);
    } finally {
      fallBackOn(null);
    }
  }

  private synchronized void fallBackOn(@Nullable Function<Throwable, AttemptResult> fallback) {
    ifCutOff = fallback;
  }

  /** The next claim sees if the attempts are used up, and has the feature give up in its way. */
  private AttemptResult dueAgain(Throwable failure) {
    failures.attemptFailed(row().kind(), row().id(), failure);
    return AttemptResult.of(
        noting(failure).readyIn(handler.retries().delayAfter(row().attempts())));
  }

  private WorkRow noting(Throwable failure) {
    return (reachedOut ? row().unanswered() : row()).failed(InputLimits.note(failure));
  }

  /**
   * Asks to send a request, which from then on counts as sent.
   *
   * @throws Paused if the gate is shut
   */
  void enterGate() {
    try {
      pause = handler.gate().enter();
      probed = pause.compareTo(Duration.ZERO) <= 0 && handler.gate().isProbing();
    } catch (RuntimeException e) {
      failures.workerFailed("The gate of " + row().kind() + " failed.", e);
      pause = BROKEN_GATE;
      gateFailure = e;
    }
    if (pause.compareTo(Duration.ZERO) > 0) {
      throw new Paused();
    }
    reachedOut = true;
    reachedOutAt = System.nanoTime();
  }

  /** A gate that throws must not take the place of the answer. */
  void leaveGate(@Nullable Throwable failure) {
    try {
      handler.gate().leave(Duration.ofNanos(System.nanoTime() - reachedOutAt), failure);
    } catch (RuntimeException e) {
      failures.workerFailed("The gate of " + row().kind() + " failed.", e);
    }
  }
}
