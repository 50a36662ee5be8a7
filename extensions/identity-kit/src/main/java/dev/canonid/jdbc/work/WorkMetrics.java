package dev.canonid.jdbc.work;

import dev.canonid.StoreException;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.internal.OpenMap;
import dev.canonid.jdbc.internal.kit.KitAccess;
import dev.canonid.jdbc.internal.work.SubscriptionTable;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Shows {@link WorkQueue#counts} and each subscription's lag as Micrometer gauges, tagged with
 * {@code schema}. They describe the database, so every node reports the same values. A scrape costs
 * two queries, and while the database is down or lacks the kit's tables the gauges are NaN.
 *
 * <p>Each total {@code canonid.work.NAME} also has a gauge {@code canonid.work.kind.NAME} for each
 * kind of work. A kind's gauges appear once a reading has found unfinished work of it, and stay.
 */
@SuppressWarnings("exports") // The library is optional, so a module that uses this requires it.
public final class WorkMetrics implements MeterBinder {
  /** Long enough for all gauges of one scrape to share a reading. */
  private static final Duration REUSE = Duration.ofSeconds(1);

  private record Measure(
      String name, String description, ToDoubleFunction<WorkCounts> value, @Nullable String unit) {
    Measure(String name, String description, ToDoubleFunction<WorkCounts> value) {
      this(name, description, value, null);
    }
  }

  private static final List<Measure> MEASURES =
      List.of(
          new Measure("backlog", "Work that needs only a worker", WorkCounts::backlog),
          new Measure("running", "Work that a worker has leased", WorkCounts::running),
          new Measure("abandoned", "Running work whose lease has run out", WorkCounts::abandoned),
          new Measure("parked", "Work that waits for a mapping", WorkCounts::parked),
          new Measure("waiting", "Calls that wait for a callback", WorkCounts::waiting),
          new Measure("dead", "Work that was given up", WorkCounts::dead),
          new Measure("unknown", "Calls whose outcome a person must settle", WorkCounts::unknown),
          new Measure("late", "Calls that succeeded after they were given up", WorkCounts::late),
          new Measure(
              "oldest",
              "How long the oldest due item has waited",
              counts -> counts.oldestDue().toMillis() / 1e3,
              "seconds"));

  private final Reading<WorkCounts> work;
  private final Supplier<List<SubscriptionTable.Lag>> lags;
  private final Clock clock;
  private final String schema;

  private WorkMetrics(JdbcIdentities identities) {
    this.work = new Reading<>(() -> WorkQueue.of(identities).counts());
    this.lags = () -> new SubscriptionTable(KitAccess.database(identities)).lags();
    this.clock = OpenMap.of(identities).clock();
    this.schema = OpenMap.of(identities).database().schema().name().toLowerCase(Locale.ROOT);
  }

  /** Returns a binder for the work in the map's schema. */
  public static WorkMetrics of(JdbcIdentities identities) {
    return new WorkMetrics(identities);
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    Set<String> kinds = ConcurrentHashMap.newKeySet();
    Consumer<WorkCounts> addNewKinds =
        counts ->
            counts.byKind().keySet().stream()
                .filter(kinds::add)
                .forEach(kind -> registerKind(registry, kind));
    register(
        registry,
        "canonid.work.",
        Tags.empty(),
        counts -> {
          addNewKinds.accept(counts);
          return counts;
        });
    attempt(work.query).ifPresent(addNewKinds);
    SubscriptionGauges subscriptions =
        new SubscriptionGauges(registry, schema, new Reading<>(lags)::get, clock);
    attempt(lags).ifPresent(subscriptions::show);
  }

  private void registerKind(MeterRegistry registry, String kind) {
    register(
        registry,
        "canonid.work.kind.",
        Tags.of("kind", kind),
        counts -> counts.byKind().getOrDefault(kind, WorkCounts.NONE));
  }

  private void register(
      MeterRegistry registry, String prefix, Tags tags, UnaryOperator<WorkCounts> part) {
    for (Measure measure : MEASURES) {
      Gauge.builder(
              prefix + measure.name(),
              () -> work.get().map(part).map(measure.value()::applyAsDouble).orElse(Double.NaN))
          .description(measure.description())
          .baseUnit(measure.unit())
          .tags(tags.and("schema", schema))
          .register(registry);
    }
  }

  private static <T> Optional<T> attempt(Supplier<T> query) {
    try {
      return Optional.of(query.get());
    } catch (StoreException e) {
      return Optional.empty();
    }
  }

  /** The answer to a query, or nothing while the database is down. */
  private static final class Reading<T> {
    private final Supplier<T> query;
    private Optional<T> answer = Optional.empty();
    private long readAt = System.nanoTime() - REUSE.toNanos();

    Reading(Supplier<T> query) {
      this.query = query;
    }

    synchronized Optional<T> get() {
      if (System.nanoTime() - readAt >= REUSE.toNanos()) {
        answer = attempt(query);
        readAt = System.nanoTime();
      }
      return answer;
    }
  }
}
