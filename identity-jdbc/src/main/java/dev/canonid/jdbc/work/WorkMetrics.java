package dev.canonid.jdbc.work;

import dev.canonid.StoreException;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.internal.DatabaseAccess;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/**
 * Shows {@link WorkQueue#counts} as Micrometer gauges, tagged with {@code schema}. They describe
 * the database, so every node reports the same values. A scrape costs one query, and while the
 * database is down the gauges are NaN.
 */
@SuppressWarnings("exports") // The library is optional, so a module that uses this requires it.
public final class WorkMetrics implements MeterBinder {
  /** Long enough for all gauges of one scrape to share a reading. */
  private static final Duration REUSE = Duration.ofSeconds(1);

  private final WorkQueue queue;
  private final String schema;
  private Optional<WorkCounts> reading = Optional.empty();
  private long readAt = System.nanoTime() - REUSE.toNanos();

  private WorkMetrics(JdbcIdentities identities) {
    this.queue = WorkQueue.of(identities);
    this.schema = DatabaseAccess.of(identities).schema().name().toLowerCase(Locale.ROOT);
  }

  /** Returns a binder for the work in the map's schema. */
  public static WorkMetrics of(JdbcIdentities identities) {
    return new WorkMetrics(identities);
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    gauge("backlog", "Work that needs only a worker", WorkCounts::backlog).register(registry);
    gauge("parked", "Work that waits for a mapping", WorkCounts::parked).register(registry);
    gauge("waiting", "Calls that wait for a callback", WorkCounts::waiting).register(registry);
    gauge("dead", "Work that was given up", WorkCounts::dead).register(registry);
    gauge("unknown", "Calls whose outcome a person must settle", WorkCounts::unknown)
        .register(registry);
    gauge("late", "Calls that succeeded after they were given up", WorkCounts::late)
        .register(registry);
    gauge(
            "oldest",
            "How long the oldest due item has waited",
            counts -> counts.oldestDue().toMillis() / 1e3)
        .baseUnit("seconds")
        .register(registry);
  }

  private Gauge.Builder<WorkMetrics> gauge(
      String name, String description, ToDoubleFunction<WorkCounts> value) {
    return Gauge.builder(
            "canonid.work." + name,
            this,
            metrics -> metrics.read().map(value::applyAsDouble).orElse(Double.NaN))
        .description(description)
        .tag("schema", schema)
        .strongReference(true);
  }

  private synchronized Optional<WorkCounts> read() {
    if (System.nanoTime() - readAt >= REUSE.toNanos()) {
      try {
        reading = Optional.of(queue.counts());
      } catch (StoreException e) {
        reading = Optional.empty();
      }
      readAt = System.nanoTime();
    }
    return reading;
  }
}
