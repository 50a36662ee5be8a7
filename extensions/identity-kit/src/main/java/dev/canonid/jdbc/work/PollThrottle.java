package dev.canonid.jdbc.work;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Decides which of a worker's threads look for work. A claim that leaves rows behind wakes another
 * thread. A trickle is left to the thread that claimed last, which gets larger batches than several
 * would. Idle threads poll once an interval between them, and after writes in this process.
 * Thread-safe.
 */
final class PollThrottle {
  private final Duration pollInterval;
  private final WorkScheduler scheduler;

  /** A permit has one waiting thread look at the other fields again. */
  private final Semaphore alarms = new Semaphore(0);

  private final AtomicBoolean rowsLeft = new AtomicBoolean();
  private final AtomicLong lastPoll = new AtomicLong(System.nanoTime());
  private final Set<WorkerThread> sawMore = ConcurrentHashMap.newKeySet();
  private volatile @Nullable WorkerThread lastToClaim;

  PollThrottle(Duration pollInterval, WorkScheduler scheduler) {
    this.pollInterval = pollInterval;
    this.scheduler = scheduler;
    scheduler.wakeups().onChange(this::wakeOne);
  }

  Duration pollInterval() {
    return pollInterval;
  }

  void claimed(WorkerThread workerThread, boolean more) {
    lastToClaim = workerThread;
    if (more) {
      sawMore.add(workerThread);
      rowsLeft.set(true);
    }
    // This thread may have been the one that knew when the next poll is due.
    wakeOne();
  }

  /** Whether a thread whose step found work should take another at once. */
  boolean goesOn(WorkerThread workerThread) {
    return sawMore.remove(workerThread) || workerThread.equals(lastToClaim);
  }

  /**
   * Returns true if the thread is to look for work, or to stop. Otherwise it waits, at most for the
   * limit, until that may have changed, and returns false.
   */
  boolean awaitTurn(WorkerThread workerThread, Duration limit) {
    sawMore.remove(workerThread);
    if (workerThread.isStopping() || rowsLeft.getAndSet(false) || scheduler.wakesUp()) {
      return true;
    }
    long last = lastPoll.get();
    long now = System.nanoTime();
    long untilPoll = pollInterval.toNanos() - (now - last);
    if (untilPoll <= 0) {
      return lastPoll.compareAndSet(last, now);
    }
    long wait =
        Math.min(Math.min(untilPoll, limit.toNanos()), scheduler.wakeups().nanosUntilCheck());
    try {
      boolean unused = alarms.tryAcquire(wait, TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      // Only close() ends a worker's thread.
      Worker.LOG.debug("An idle worker thread was interrupted", e);
    }
    return false;
  }

  void wakeAll(int threads) {
    alarms.release(threads);
  }

  private void wakeOne() {
    if (alarms.availablePermits() == 0) {
      alarms.release();
    }
  }
}
