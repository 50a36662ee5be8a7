package dev.canonid.jdbc.internal.cache;

import dev.canonid.StoreException;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.LongPredicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the number of unstamped journal entries small, since each sync of the whole map reads them
 * all. That only saves time: the map stays right on a database that takes no writes. Not
 * thread-safe.
 */
final class FeedStamper {
  private static final Logger LOG = LoggerFactory.getLogger(FeedStamper.class);

  /** Fewer entries cost less to read again and again than a write costs. */
  private static final int WORTH_A_WRITE = 100;

  /** A generous guess at the time that reading one entry takes. */
  private static final Duration TIME_TO_READ_ONE = Duration.ofNanos(4_000);

  private static final Duration PAUSE_AFTER_FAILURE = Duration.ofMinutes(1);

  private final CacheSource source;
  private long failedAt = System.nanoTime() - PAUSE_AFTER_FAILURE.toNanos();
  private boolean failing;

  FeedStamper(CacheSource source) {
    this.source = source;
  }

  /**
   * Stamps the whole backlog, before the map is filled. Look-ups go to the database meanwhile,
   * which is better than a map that is seconds behind until it has worked the backlog off.
   */
  void stampAll(BooleanSupplier cancelled) {
    if (source.read(reader -> reader.unstamped(Long.MIN_VALUE, WORTH_A_WRITE)).size()
        == WORTH_A_WRITE) {
      stamp(FeedMark.atEnd(source).position(), position -> !cancelled.getAsBoolean());
    }
  }

  /**
   * Stamps a tenth of a large backlog, which takes about as long as to read it all. To stamp it at
   * once would keep a filled map from other nodes' changes for much longer.
   */
  void stampSomeOf(JournalCursor seen) {
    long backlog = seen.unstampedCount();
    if (backlog >= WORTH_A_WRITE) {
      long from = seen.lastStamped().position();
      stamp(from, position -> position < from + 5 * FeedMark.PAGE + backlog / 10);
    }
  }

  private void stamp(long from, LongPredicate goesOnAfter) {
    if (System.nanoTime() - failedAt < PAUSE_AFTER_FAILURE.toNanos()) {
      return;
    }
    try {
      long after = from;
      while (goesOnAfter.test(after) && source.feed(after, FeedMark.PAGE).size() == FeedMark.PAGE) {
        after += FeedMark.PAGE;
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
  Duration restAfterReading(long backlog) {
    return failing ? TIME_TO_READ_ONE.multipliedBy(10 * backlog) : Duration.ZERO;
  }
}
