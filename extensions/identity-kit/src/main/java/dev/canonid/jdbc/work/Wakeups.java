package dev.canonid.jdbc.work;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides when writes in this process call for a poll before the next regular one. Thread-safe.
 *
 * <p>JDBC does not tell of a commit, so a write in an open transaction is followed by polls at
 * growing intervals. They end when its connection is closed, as a pool's is after each transaction,
 * with one last poll. That serves the library's, a framework's and a caller's transactions alike.
 */
final class Wakeups {
  /** What a poll is to look for. */
  enum Reason {
    NONE,
    NEW_WORK,
    /** Also for parked work whose mapping has come. */
    NEW_MAPPING;

    Reason or(Reason other) {
      return compareTo(other) >= 0 ? this : other;
    }
  }

  private static final long MIN_GAP = Duration.ofMillis(1).toNanos();

  /** For how many poll intervals a write is polled for while its connection is open. */
  private static final int POLLED_INTERVALS = 4;

  /** For how much longer the closing of that connection is watched, which costs no statement. */
  private static final long WATCHED = Duration.ofMinutes(1).toNanos();

  private static final int MAX_OPEN = 1_000;

  /** Once polls take one part in this many of the time, they are a tenth of an interval apart. */
  private static final int POLL_SHARE = 10;

  private record Write(Connection connection, Reason reason, long at) {}

  private final long interval;
  private final IdentityHashMap<Connection, Write> open = new IdentityHashMap<>();
  private volatile Runnable alarm = () -> {};
  private Reason committed = Reason.NONE;
  private long lastWrite = System.nanoTime();
  private long lastCheck = lastWrite;
  private long notBefore;

  Wakeups(Duration pollInterval) {
    interval = Math.min(pollInterval.toNanos(), Duration.ofHours(1).toNanos());
    notBefore = lastWrite - interval;
  }

  /** Sets what to run when {@link #nanosUntilCheck} has become shorter. */
  void onChange(Runnable alarm) {
    this.alarm = alarm;
  }

  /** Notes a write, with the connection that has yet to commit it, if there is one. */
  void written(Reason reason, @Nullable Connection transaction) {
    boolean isSooner;
    synchronized (this) {
      long now = System.nanoTime();
      long before = nanosUntilCheck(now);
      if (transaction == null || open.size() >= MAX_OPEN) {
        committed = committed.or(reason);
      } else {
        lastCheck = open.isEmpty() ? now : lastCheck;
        lastWrite = now;
        open.merge(
            transaction,
            new Write(transaction, reason, now),
            (old, latest) -> new Write(transaction, old.reason().or(reason), now));
      }
      isSooner = nanosUntilCheck(now) < before;
    }
    if (isSooner) {
      alarm.run();
    }
  }

  /** Notes how long a poll took. A quiet interval leaves room for a burst of them. */
  synchronized void polled(long nanos) {
    long now = System.nanoTime();
    long debt = Math.max(notBefore - now, -interval) + nanos * POLL_SHARE;
    notBefore = now + Math.min(debt, Math.max(interval / 10, nanos));
  }

  /** How long until {@link #take} is worth calling, or {@link Long#MAX_VALUE}. */
  synchronized long nanosUntilCheck() {
    return nanosUntilCheck(System.nanoTime());
  }

  /** Returns why the caller is to poll now. One caller gets each reason. */
  Reason take() {
    List<Write> writes;
    synchronized (this) {
      if (nanosUntilCheck() > 0) {
        return Reason.NONE;
      }
      lastCheck = System.nanoTime();
      writes = List.copyOf(open.values());
    }
    // Outside the lock, since a driver may make this wait for the connection's own thread.
    List<Write> ended = writes.stream().filter(this::hasEnded).toList();
    synchronized (this) {
      ended.forEach(write -> open.remove(write.connection(), write));
      Reason reason = committed;
      committed = Reason.NONE;
      for (Write write : ended) {
        reason = reason.or(write.reason());
      }
      for (Write write : writes) {
        reason =
            lastCheck - write.at() < POLLED_INTERVALS * interval
                ? reason.or(write.reason())
                : reason;
      }
      return reason;
    }
  }

  private long nanosUntilCheck(long now) {
    if (committed != Reason.NONE) {
      return Math.max(0, notBefore - now);
    }
    if (open.isEmpty()) {
      return Long.MAX_VALUE;
    }
    long gap = Math.max(MIN_GAP, Math.min((lastCheck - lastWrite) / 4, interval / 10));
    return Math.max(0, Math.max(notBefore - now, lastCheck + gap - now));
  }

  private boolean hasEnded(Write write) {
    try {
      return System.nanoTime() - write.at() > POLLED_INTERVALS * interval + WATCHED
          || write.connection().isClosed();
    } catch (SQLException | RuntimeException unusable) {
      return true;
    }
  }
}
