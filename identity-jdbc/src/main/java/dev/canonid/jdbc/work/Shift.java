package dev.canonid.jdbc.work;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One thread's time in a worker. The user's code runs through it, so that the worker's timer can
 * see how long that takes and cut it off, and so that an interrupt never reaches the next attempt.
 */
final class Shift {
  /** Hears of a claim before its batch runs. */
  interface ClaimListener {
    void claimed(Shift shift, boolean more);
  }

  /** One run of the user's code. */
  private static final class Stint {
    final long start = System.nanoTime();
    final Thread thread = Thread.currentThread();
    final @Nullable Runnable abort;

    /** Held while the transaction is aborted, so that its connection is not lent on meanwhile. */
    final ReentrantLock aborting = new ReentrantLock();

    volatile boolean ended;
    volatile boolean cutOff;

    Stint(@Nullable Runnable abort) {
      this.abort = abort;
    }
  }

  private final BooleanSupplier closed;
  private final ClaimListener listener;
  private volatile @Nullable Batch batch;
  private volatile @Nullable Stint stint;
  private volatile boolean dismissed;
  private volatile long cutOffAfterMillis;
  private boolean interrupted;

  Shift(BooleanSupplier closed, ClaimListener listener) {
    this.closed = closed;
    this.listener = listener;
  }

  /** Whether the thread is to begin no more work. */
  boolean isOver() {
    return dismissed || closed.getAsBoolean();
  }

  void dismiss() {
    dismissed = true;
  }

  boolean isDismissed() {
    return dismissed;
  }

  void begin(Batch claimed, boolean more) {
    batch = claimed;
    listener.claimed(this, more);
  }

  void end() {
    batch = null;
  }

  Optional<Batch> batch() {
    return Optional.ofNullable(batch);
  }

  /**
   * Runs the user's code.
   *
   * @param abort revokes, from another thread, what the code may do. Null for a request, whose
   *     answer counts however late it comes.
   * @throws TimeoutException if the code was cut off, and then failed or was revoked
   */
  <T> T run(Callable<T> code, @Nullable Runnable abort) throws Exception {
    takeInterrupt();
    Stint current = new Stint(abort);
    stint = current;
    T result;
    try {
      result = code.call();
    } catch (Exception e) {
      interrupted |= e instanceof InterruptedException;
      throw current.cutOff ? timeout(e) : e;
    } finally {
      finish(current);
    }
    if (current.cutOff && abort != null) {
      throw timeout(null);
    }
    return result;
  }

  /** Clears the thread's interrupt, and tells whether this shift has seen one. */
  boolean takeInterrupt() {
    interrupted |= Thread.interrupted();
    return interrupted;
  }

  /** Whether the user's code is running, and has been for this long. */
  boolean hasRunFor(Duration time) {
    Stint current = stint;
    return current != null && System.nanoTime() - current.start >= time.toNanos();
  }

  boolean isCutOff() {
    Stint current = stint;
    return current != null && current.cutOff;
  }

  /** Interrupts the user's code if it has run this long, and aborts its transaction. */
  void cutOffAfter(Duration time) {
    Stint current = stint;
    if (current == null || System.nanoTime() - current.start < time.toNanos()) {
      return;
    }
    synchronized (current) {
      if (current.ended || current.cutOff) {
        return;
      }
      cutOffAfterMillis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - current.start);
      current.cutOff = true;
      current.thread.interrupt();
    }
    Runnable abort = current.abort;
    if (abort != null) {
      // A driver may block here, which must not stop the timer.
      Thread aborter = new Thread(() -> abortUnlessEnded(current, abort), "canonid-abort");
      aborter.setDaemon(true);
      aborter.start();
    }
  }

  private static void abortUnlessEnded(Stint current, Runnable abort) {
    current.aborting.lock();
    try {
      if (!current.ended) {
        abort.run();
      }
    } finally {
      current.aborting.unlock();
    }
  }

  private void finish(Stint current) {
    current.aborting.lock();
    try {
      synchronized (current) {
        current.ended = true;
      }
    } finally {
      current.aborting.unlock();
    }
    stint = null;
    takeInterrupt();
  }

  /** Describes the last cutting off. */
  TimeoutException timeout(@Nullable Exception cause) {
    TimeoutException failure =
        new TimeoutException(
            "The worker cut it off after %s ms, at its time limit or as it closed."
                .formatted(cutOffAfterMillis));
    failure.initCause(cause);
    return failure;
  }
}
