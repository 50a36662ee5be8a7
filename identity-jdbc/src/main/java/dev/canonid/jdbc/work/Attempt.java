package dev.canonid.jdbc.work;

import dev.canonid.jdbc.work.internal.Claims;
import dev.canonid.jdbc.work.internal.Job;
import dev.canonid.jdbc.work.internal.Row;
import dev.canonid.jdbc.work.internal.State;
import dev.canonid.jdbc.work.internal.WorkTable;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.function.Predicate;

/** One attempt at a leased row, under its handler's retry policy and gate. */
final class Attempt implements Job {
  private final Claims.Claim claim;
  private final WorkTable table;
  private final WorkHandler handler;
  private Duration pause = Duration.ZERO;

  Attempt(Claims.Claim claim, WorkTable table, WorkHandler handler) {
    this.claim = claim;
    this.table = table;
    this.handler = handler;
  }

  /** How long the gate asked to be left alone. */
  Duration pause() {
    return pause;
  }

  @Override
  public Row row() {
    return claim.row();
  }

  @Override
  public State foundIn() {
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
  public Row retry(Row row) {
    return row.attempts() >= handler.retries.maxAttempts()
        ? row.resting(State.DEAD)
        : row.readyIn(handler.retries.delayAfter(row.attempts()));
  }

  @Override
  public <T> T remote(Callable<T> call, Predicate<T> isFailure) throws Exception {
    pause = handler.gate.enter();
    if (pause.compareTo(Duration.ZERO) > 0) {
      throw new Paused();
    }
    long start = System.nanoTime();
    Throwable failure = null;
    try {
      T result = call.call();
      if (isFailure.test(result)) {
        failure = new IOException("no definite answer: " + result);
      }
      return result;
    } catch (Exception | Error e) {
      failure = e;
      throw e;
    } finally {
      handler.gate.leave(Duration.ofNanos(System.nanoTime() - start), failure);
    }
  }
}
