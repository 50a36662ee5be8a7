package dev.canonid.jdbc.internal.db;

import dev.canonid.StoreException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Limits how many threads write at once, so that those that wait for locks cannot drain a pool. */
final class WriterPermits {
  private final int count;
  private final Duration timeout;
  private final Semaphore permits;
  private final ThreadLocal<Boolean> holding = ThreadLocal.withInitial(() -> false);

  WriterPermits(int count, Duration timeout) {
    this.count = count;
    this.timeout = timeout;
    this.permits = new Semaphore(count, true);
  }

  /** Runs a write under a permit. One permit serves all the writes that a thread nests. */
  <T> T admit(Supplier<T> write) {
    if (holding.get()) {
      return write.get();
    }
    acquire();
    holding.set(true);
    try {
      return write.get();
    } finally {
      holding.set(false);
      permits.release();
    }
  }

  private void acquire() {
    // An interrupted thread may still write what it has to, as long as it need not wait.
    if (!permits.hasQueuedThreads() && permits.tryAcquire()) {
      return;
    }
    try {
      if (!permits.tryAcquire(timeout.toNanos(), TimeUnit.NANOSECONDS)) {
        throw new StoreException(
            "Timed out waiting for a lock: %s other writes are slow or waiting, and the pool's remaining connections are kept for look-ups."
                .formatted(count),
            StoreException.Retry.CALL,
            null);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new StoreException("Interrupted while waiting to write.", StoreException.Retry.CALL, e);
    }
  }
}
