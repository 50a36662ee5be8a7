package dev.canonid.jdbc.work;

import dev.canonid.jdbc.internal.work.Claims;
import dev.canonid.jdbc.internal.work.FailureTypes;
import dev.canonid.jdbc.internal.work.Job;
import dev.canonid.jdbc.internal.work.Limits;
import dev.canonid.jdbc.internal.work.Row;
import dev.canonid.jdbc.internal.work.WorkRows;
import dev.canonid.jdbc.internal.work.WorkTable;
import java.io.IOException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One attempt at a leased row, under its handler's retry policy and gate. */
final class Attempt implements Job {
  private final Claims.Claim claim;
  private final WorkTable table;
  private final WorkHandler handler;
  private final Shift shift;
  private Duration pause = Duration.ZERO;
  private boolean reachedOut;
  private boolean probed;

  Attempt(Claims.Claim claim, WorkTable table, WorkHandler handler, Shift shift) {
    this.claim = claim;
    this.table = table;
    this.handler = handler;
    this.shift = shift;
  }

  /** How long the gate asked to be left alone. */
  Duration pause() {
    return pause;
  }

  /** Returns the row after a failure that its feature did not handle. It never looks unsent. */
  Row failed(Throwable failure) {
    return retry(
        row().doubting(row().isInDoubt() || reachedOut).failed(Limits.note(failure)), failure);
  }

  @Override
  public Row row() {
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
    return row().attempts() > handler.retries.maxAttempts();
  }

  @Override
  public boolean abortsOn(Set<String> failureTypes) {
    return handler.retries.abortsOn(failureTypes);
  }

  @Override
  public Row retry(Row row, @Nullable Throwable failure) {
    int used = probed ? row.attempts() - 1 : row.attempts();
    return used >= handler.retries.maxAttempts()
            || (failure != null && abortsOn(FailureTypes.of(failure)))
        ? row.resting(WorkState.DEAD)
        : row.attempts(used).readyIn(handler.retries.delayAfter(row.attempts()));
  }

  @Override
  public <T> T prepare(Callable<T> code) throws Exception {
    return shift.run(code);
  }

  @Override
  public <T> T remote(Callable<T> call, Predicate<T> isFailure) throws Exception {
    pause = handler.gate.enter();
    if (pause.compareTo(Duration.ZERO) > 0) {
      throw new Paused();
    }
    probed = handler.gate.isProbing();
    reachedOut = true;
    long start = System.nanoTime();
    Throwable failure = null;
    try {
      T result = shift.run(call);
      if (isFailure.test(result)) {
        failure = new IOException("no definite answer: " + result);
      }
      return result;
    } catch (Exception | Error e) {
      failure = e;
      throw e;
    } finally {
      leaveGate(Duration.ofNanos(System.nanoTime() - start), failure);
    }
  }

  @Override
  public boolean commit(Predicate<WorkRows> write, WorkTable.Effect<?> effect) throws Exception {
    return table.transact(
        connection -> {
          boolean ours = table.on(connection).read(write::test);
          if (ours) {
            shift.run(() -> effect.apply(connection), () -> table.abort(connection));
          }
          return ours;
        });
  }

  /** A gate that throws must not take the place of the answer. */
  private void leaveGate(Duration elapsed, @Nullable Throwable failure) {
    try {
      handler.gate.leave(elapsed, failure);
    } catch (RuntimeException e) {
      Worker.LOG.warn("The gate of {} failed", row().kind(), e);
    }
  }
}
