package dev.canonid.jdbc.internal.cache;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Syncs the whole map in the background, until it is stopped or the map is given up. */
final class UpdaterThread {
  private static final Logger LOG = LoggerFactory.getLogger(UpdaterThread.class);

  private static final Duration SHORTEST_PAUSE = Duration.ofMillis(10);
  private static final Duration USUAL_PAUSE = Duration.ofMillis(250);

  /** HikariCP tests a connection only after half a second's rest, so it could keep a dead one. */
  private static final Duration PAUSE_AFTER_FAILURE = Duration.ofMillis(750);

  private static final Duration PAUSE_AFTER_FAILED_FILL = Duration.ofSeconds(5);
  private static final Duration PATIENCE_AT_STOP = Duration.ofSeconds(2);

  private final WholeMapUpdater updater;
  private final long pause;
  private final CountDownLatch stopped = new CountDownLatch(1);
  private final Thread thread = new Thread(this::run, "canonid-whole-map");
  private boolean failing;

  UpdaterThread(WholeMapUpdater updater, Duration staleness) {
    this.updater = updater;
    // Several syncs fit in the staleness, so one that is slow does not expire the map.
    this.pause =
        Math.max(
            SHORTEST_PAUSE.toNanos(), Math.min(USUAL_PAUSE.toNanos(), staleness.toNanos() / 4));
    thread.setDaemon(true);
  }

  void start() {
    thread.start();
  }

  /**
   * Waits a short time for the thread. One that waits for the database ends when that call does. It
   * is not interrupted, since that would close an H2 file for the whole application.
   */
  void stop() {
    updater.end();
    stopped.countDown();
    try {
      thread.join(PATIENCE_AT_STOP.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void run() {
    try {
      long wait = syncOnce();
      while (!updater.hasEnded() && !stopped.await(wait, NANOSECONDS)) {
        wait = syncOnce();
      }
    } catch (InterruptedException e) {
      LOG.warn("The whole map's thread was interrupted, so look-ups go to the database");
    } finally {
      updater.release();
    }
  }

  /** Returns the nanoseconds to wait before the next. */
  private long syncOnce() {
    try {
      Duration rest = updater.sync();
      if (failing && !updater.hasEnded()) {
        LOG.info("The whole map follows the database again");
      }
      failing = false;
      return pause + rest.toNanos();
    } catch (RuntimeException e) {
      if (!failing && !updater.hasEnded()) {
        LOG.warn("The whole map cannot follow the database. Its answers end with the staleness", e);
      }
      failing = true;
      return (updater.current() == null ? PAUSE_AFTER_FAILED_FILL : PAUSE_AFTER_FAILURE).toNanos();
    }
  }
}
