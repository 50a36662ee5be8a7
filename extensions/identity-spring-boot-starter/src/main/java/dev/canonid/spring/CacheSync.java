package dev.canonid.spring;

import dev.canonid.jdbc.JdbcIdentities;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/**
 * Syncs the cache while the context runs. It has a thread of its own, so that it needs no {@code
 * EnableScheduling} and waits behind none of the application's tasks. Thread-safe.
 */
final class CacheSync implements SmartLifecycle {
  private static final Logger LOG = LoggerFactory.getLogger(CacheSync.class);

  private final JdbcIdentities map;
  private final Duration interval;
  private volatile @Nullable ThreadPoolTaskScheduler scheduler;
  private volatile boolean failing;

  CacheSync(JdbcIdentities map, Duration interval) {
    this.map = map;
    this.interval = interval;
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // The task ends with its scheduler.
  public synchronized void start() {
    if (scheduler != null || interval.isZero()) {
      return;
    }
    ThreadPoolTaskScheduler started = new ThreadPoolTaskScheduler();
    started.setThreadNamePrefix("canonid-cache-sync-");
    started.setDaemon(true);
    // An interrupt during a write would close an H2 file for the whole application.
    started.setWaitForTasksToCompleteOnShutdown(true);
    started.setAwaitTerminationSeconds(1);
    started.initialize();
    started.scheduleWithFixedDelay(this::sync, interval);
    scheduler = started;
  }

  @Override
  public synchronized void stop() {
    ThreadPoolTaskScheduler stopping = scheduler;
    scheduler = null;
    if (stopping != null) {
      stopping.shutdown();
    }
  }

  @Override
  public boolean isRunning() {
    return scheduler != null;
  }

  private void sync() {
    try {
      map.syncCache();
      if (failing) {
        LOG.info("The cache is synced again");
      }
      failing = false;
    } catch (RuntimeException e) {
      if (!failing) {
        LOG.warn("The cache cannot be synced. Until it can, only its staleness limits answers", e);
      }
      failing = true;
    }
  }
}
