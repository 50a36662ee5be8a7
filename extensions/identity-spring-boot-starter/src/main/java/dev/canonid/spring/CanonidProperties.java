package dev.canonid.spring;

import dev.canonid.jdbc.CacheOptions;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings under {@code canonid}. An IDE shows these descriptions, so they are plain text.
 *
 * @param schema Schema that holds the map's tables.
 * @param checkOnly Whether to send no DDL, and refuse to start if the tables are missing or old.
 * @param openBeforeMigrations Whether to open the map before the application's own migrations, so
 *     that they can use its views.
 * @param actor Whom the journal names for this application's writes.
 * @param lockTimeout How long a write waits for a lock.
 * @param suppressionKey Secret of at least 32 characters under which erased IDs are suppressed.
 * @param rules Rules by their keys, such as order.billing.matching=ignore-case.
 */
@ConfigurationProperties("canonid")
record CanonidProperties(
    @DefaultValue("canonid") String schema,
    @DefaultValue("false") boolean checkOnly,
    @DefaultValue("false") boolean openBeforeMigrations,
    @Nullable String actor,
    @DefaultValue("15s") Duration lockTimeout,
    @Nullable String suppressionKey,
    @DefaultValue Map<String, String> rules,
    @DefaultValue Cache cache,
    @DefaultValue Worker worker,
    @DefaultValue Console console) {

  /** Leaves out the suppression key. */
  @Override
  public String toString() {
    return "CanonidProperties[schema=" + schema + "]";
  }

  /**
   * The look-up cache.
   *
   * @param enabled Whether to cache look-ups. By default only if whole-map is true.
   * @param wholeMap Whether to hold the whole map in memory. Any other cache needs Caffeine on the
   *     class path.
   * @param heapShare How much of the heap the whole map may take, at most 0.4.
   * @param maxEntries How many answers to keep, unless the whole map is held.
   * @param maxStaleness For how long an answer is given.
   * @param outageGrace For how much longer answers are given while the database is unreachable.
   * @param syncInterval How often to drop the answers that other nodes have overtaken. Zero for
   *     never. The whole map does not use it.
   */
  record Cache(
      @Nullable Boolean enabled,
      @DefaultValue("false") boolean wholeMap,
      @DefaultValue("0.25") double heapShare,
      @DefaultValue("100000") long maxEntries,
      @DefaultValue("30s") Duration maxStaleness,
      @DefaultValue("0s") Duration outageGrace,
      @DefaultValue("1s") Duration syncInterval) {
    Cache {
      requireNotNegative("canonid.cache.sync-interval", syncInterval);
    }

    boolean isOn() {
      return enabled == null ? wholeMap : enabled;
    }

    CacheOptions options() {
      CacheOptions options =
          wholeMap
              ? CacheOptions.wholeMap(maxStaleness).withHeapShare(heapShare)
              : CacheOptions.of(maxEntries, maxStaleness);
      return outageGrace.isZero() ? options : options.withOutageGrace(outageGrace);
    }
  }

  /**
   * The worker.
   *
   * @param enabled Whether to run the WorkHandler beans in a worker.
   * @param threads How many threads the worker may run work on. Each uses one connection at a time.
   * @param lease How long work waits after a crash. Unset, it is 30 seconds, and a call that is
   *     taken over gets extra time to land. If set, it should outlast your slowest request.
   * @param timeLimit How long one send, look-up or handler may run. At least the lease.
   * @param pollInterval How often an idle worker looks for work.
   * @param shutdownTimeout How long a stop waits for running attempts before it interrupts them.
   * @param purgeOlderThan The age at which the worker deletes finished work. It must exceed the
   *     longest redelivery. Unset, nothing is deleted.
   */
  record Worker(
      @DefaultValue("true") boolean enabled,
      @DefaultValue("4") int threads,
      @Nullable Duration lease,
      @DefaultValue("10m") Duration timeLimit,
      @DefaultValue("250ms") Duration pollInterval,
      @DefaultValue("20s") Duration shutdownTimeout,
      @Nullable Duration purgeOlderThan) {
    Worker {
      requireNotNegative("canonid.worker.shutdown-timeout", shutdownTimeout);
    }
  }

  /**
   * The steward's web pages.
   *
   * @param enabled Whether to mount the console. Needs a ConsoleAccess bean.
   * @param path Where to mount it, below the context path.
   */
  record Console(@DefaultValue("false") boolean enabled, @DefaultValue("/canonid") String path) {
    Console {
      if (!path.matches("(/[\\w-]+)+")) {
        throw new IllegalArgumentException(
            "canonid.console.path must be like /admin/ids, with no slash at its end, was " + path);
      }
    }
  }

  private static void requireNotNegative(String property, Duration time) {
    if (time.isNegative()) {
      throw new IllegalArgumentException(property + " must not be negative, was " + time);
    }
  }
}
