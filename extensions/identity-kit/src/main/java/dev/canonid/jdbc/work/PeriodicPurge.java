package dev.canonid.jdbc.work;

import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.internal.kit.KitAccess;
import dev.canonid.jdbc.internal.sync.SyncCleanup;
import dev.canonid.jdbc.internal.work.WorkPurge;
import dev.canonid.jdbc.internal.work.WorkTable;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Does {@link WorkQueue#purge} for a started worker, one transaction at a time, so that due work
 * and the worker's closing come between two of them. Thread-safe.
 */
final class PeriodicPurge {
  private static final long INTERVAL_NANOS = Duration.ofMinutes(1).toNanos();

  private final WorkTable table;
  private final Clock clock;
  private final Duration age;
  private final AtomicLong dueAt = new AtomicLong(System.nanoTime());

  PeriodicPurge(JdbcIdentities identities, Duration age) {
    this.table = new WorkTable(KitAccess.database(identities).detached());
    this.clock = KitAccess.parts(identities).clock();
    this.age = age;
  }

  /**
   * Returns true to one thread when a step is due. After a failure, the next waits its interval.
   */
  boolean takeTurn() {
    long due = dueAt.get();
    long now = System.nanoTime();
    return now - due >= 0 && dueAt.compareAndSet(due, now + INTERVAL_NANOS);
  }

  /** Deletes one batch, and returns whether another step is due at once. */
  boolean step() {
    if (WorkPurge.oneBatch(age, table) > 0) {
      dueAt.set(System.nanoTime());
      return true;
    }
    SyncCleanup.purge(table.database(), clock.instant());
    return false;
  }
}
