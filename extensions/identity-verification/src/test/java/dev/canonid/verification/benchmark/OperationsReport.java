package dev.canonid.verification.benchmark;

import static dev.canonid.jdbc.MapTables.execute;
import static java.util.Comparator.comparingDouble;

import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.JdbcProxy;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import javax.sql.DataSource;

/**
 * Times each of the {@link Operations} once in a small store and once in a large one, slowest
 * first. It shows what grows with the store, and what sends a statement for each row.
 */
final class OperationsReport {
  private static final int SMALL = 10_000;

  private record Cost(double millis, long statements) {}

  private final Map<String, Cost> costs = new LinkedHashMap<>();
  private final LongAdder statements = new LongAdder();

  static void onPostgres() throws IOException, SQLException {
    try (EmbeddedPostgres server = Databases.startPostgres()) {
      String url = Databases.url(server);
      measure(url, SMALL); // This one loads the classes.
      Map<String, Cost> small = measure(url, SMALL);
      Map<String, Cost> large = measure(url, OrderData.ALIASES);
      System.out.printf(
          "%-44s %,10d %,10d %7s %10s%n",
          "ms, by aliases", SMALL, OrderData.ALIASES, "ratio", "statements");
      large.entrySet().stream()
          .sorted(comparingDouble(row -> -row.getValue().millis()))
          .forEach(row -> print(row.getKey(), small.get(row.getKey()), row.getValue()));
    }
  }

  /** A command has a pool of its own, so its statements are not counted. */
  private static void print(String name, Cost small, Cost large) {
    System.out.printf(
        "%-44s %,10.1f %,10.1f %7.1f %10s%n",
        name,
        small.millis(),
        large.millis(),
        large.millis() / small.millis(),
        large.statements() == 0 ? "" : large.statements());
  }

  private static Map<String, Cost> measure(String url, int aliases)
      throws IOException, SQLException {
    try (HikariDataSource pool = Databases.pool(url)) {
      execute(pool, "drop schema if exists canonid cascade");
      OperationsReport report = new OperationsReport();
      JdbcIdentities map =
          JdbcIdentities.builder(report.counting(pool)).suppressionKey(new byte[32]).build();
      OrderRows.copyInto(pool, aliases / OrderData.SYSTEMS.size());
      execute(
          pool,
          """
          insert into canonid.journal (entity_id, changed_at, kind, effects, actor, feed_position)
          select survivor_id, now(), 'CREATED', 'I ' || string_agg('P' || id, ' '), 'benchmark',
                 row_number() over (order by survivor_id)
          from canonid.alias group by survivor_id order by survivor_id;
          update canonid.feed_head set feed_position = (select max(feed_position) from canonid.journal)""");
      new Operations(report, map.because("a benchmark"), pool, url, aliases).runAll();
      return report.costs;
    }
  }

  private DataSource counting(DataSource pool) {
    return JdbcProxy.of(
        pool,
        call -> {
          if (call.isExecution()) {
            statements.increment();
          }
          return call.proceed();
        });
  }

  /** Times an operation, and returns its result. */
  <T> T get(String name, Supplier<T> operation) {
    statements.reset();
    long start = System.nanoTime();
    T result = operation.get();
    costs.put(name, new Cost((System.nanoTime() - start) / 1e6, statements.sum()));
    return result;
  }

  void run(String name, Runnable operation) {
    get(
        name,
        () -> {
          operation.run();
          return name;
        });
  }
}
