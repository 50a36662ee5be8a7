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
 * The state of one worker thread. The user's code runs through it, so that the worker's timer can
 * see how long that takes and cut it off, and so that an interrupt never reaches the next attempt.
 */
final class WorkerThread {
  /** The pool of a started worker, as one of its threads sees it. */
  interface Pool {
    /** Hears of a claim before its batch runs. */
    void claimed(WorkerThread workerThread, boolean more);

    /** Hears that a thread is about to do something slow, or something that may wait for a lock. */
    void mayBlock();
  }

  /** One run of the user's code. */
  private static final class CodeRun {
    final long start = System.nanoTime();
    final Thread thread = Thread.currentThread();
    final @Nullable Runnable abort;

    /** Held while the transaction is aborted, so that its connection is not lent on meanwhile. */
    final ReentrantLock aborting = new ReentrantLock();

    volatile boolean ended;
    volatile boolean cutOff;

    CodeRun(@Nullable Runnable abort) {
      this.abort = abort;
    }
  }

  private final BooleanSupplier closed;
  private final @Nullable Pool pool;
  private volatile @Nullable ClaimedBatch batch;
  private volatile @Nullable CodeRun codeRun;
  private volatile boolean replaced;
  private volatile long cutOffAfterMillis;
  private boolean interrupted;

  /** Takes no pool for a thread of the caller's. */
  WorkerThread(BooleanSupplier closed, @Nullable Pool pool) {
    this.closed = closed;
    this.pool = pool;
  }

  /** Whether a timer renews its leases and keeps its time limit. */
  boolean isWatched() {
    return pool != null;
  }

  /** Has another thread look for work meanwhile, if the worker has room for one. */
  void mayBlock() {
    if (pool != null) {
      pool.mayBlock();
    }
  }

  /** Whether the thread is to begin no more work. */
  boolean isStopping() {
    return replaced || closed.getAsBoolean();
  }

  void markReplaced() {
    replaced = true;
  }

  boolean isReplaced() {
    return replaced;
  }

  void begin(ClaimedBatch claimed, boolean more) {
    batch = claimed;
    if (pool != null) {
      pool.claimed(this, more);
    }
  }

  void end() {
    batch = null;
  }

  Optional<ClaimedBatch> batch() {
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
    CodeRun current = new CodeRun(abort);
    codeRun = current;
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

  /** Clears the thread's interrupt, and tells whether this thread has seen one. */
  boolean takeInterrupt() {
    interrupted |= Thread.interrupted();
    return interrupted;
  }

  /** Whether the user's code is running, and has been for this long. */
  boolean hasRunFor(Duration time) {
    CodeRun current = codeRun;
    return current != null && System.nanoTime() - current.start >= time.toNanos();
  }

  boolean isCutOff() {
    CodeRun current = codeRun;
    return current != null && current.cutOff;
  }

  /** Interrupts the user's code if it has run this long, and aborts its transaction. */
  void cutOffAfter(Duration time) {
    CodeRun current = codeRun;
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

  private static void abortUnlessEnded(CodeRun current, Runnable abort) {
    current.aborting.lock();
    try {
      if (!current.ended) {
        abort.run();
      }
    } finally {
      current.aborting.unlock();
    }
  }

  private void finish(CodeRun current) {
    current.aborting.lock();
    try {
      synchronized (current) {
        current.ended = true;
      }
    } finally {
      current.aborting.unlock();
    }
    codeRun = null;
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
