package dev.canonid.jdbc.internal.cache;

import dev.canonid.StoreException;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the number of unstamped journal entries small, since each sync of the whole map reads or
 * counts them all. That only saves time: the map stays right on a database that takes no writes.
 * Not thread-safe.
 */
final class FeedStamper {
  private static final Logger LOG = LoggerFactory.getLogger(FeedStamper.class);

  /** Fewer entries cost less to read again and again than a write costs. */
  private static final int WORTH_A_WRITE = 100;

  /** A generous guess at the time that counting one entry takes. */
  private static final Duration TIME_TO_COUNT_ONE = Duration.ofNanos(200);

  /** This many take a fraction of a second to stamp. */
  private static final int LEAST_PART = 5 * FeedMark.PAGE;

  /** By this ratio, a sync spends no more time on counting a backlog than on shrinking it. */
  private static final int COUNTED_WHILE_ONE_IS_STAMPED = 200;

  private static final Duration PAUSE_AFTER_FAILURE = Duration.ofMinutes(1);

  private final CacheSource source;
  private long failedAt = System.nanoTime() - PAUSE_AFTER_FAILURE.toNanos();
  private boolean failing;

  FeedStamper(CacheSource source) {
    this.source = source;
  }

  /**
   * Stamps a part of the backlog. To stamp it all at once, or to wait for a lock, would keep other
   * nodes' changes from the map for too long.
   */
  void stampSomeOf(JournalCursor seen) {
    long backlog = seen.unstampedCount();
    if (backlog < WORTH_A_WRITE || System.nanoTime() - failedAt < PAUSE_AFTER_FAILURE.toNanos()) {
      return;
    }
    try {
      long left = Math.max(LEAST_PART, backlog / COUNTED_WHILE_ONE_IS_STAMPED);
      while (left > 0 && source.stampIfFree(FeedMark.PAGE) == FeedMark.PAGE) {
        left -= FeedMark.PAGE;
      }
      failing = false;
    } catch (StoreException e) {
      if (!failing) {
        LOG.info(
            "The whole map cannot stamp the feed, and follows it more slowly: {}", e.toString());
      }
      failing = true;
      failedAt = System.nanoTime();
    }
  }

  /** Returns a pause that keeps a backlog which will not shrink from busying the database. */
  Duration restAfterCounting(long backlog) {
    return failing ? TIME_TO_COUNT_ONE.multipliedBy(10 * backlog) : Duration.ZERO;
  }
}
