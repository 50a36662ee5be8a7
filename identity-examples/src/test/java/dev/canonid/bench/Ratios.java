package dev.canonid.bench;

import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.jdbc.JdbcIdentities;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javax.sql.DataSource;

/** Measures the library and its baselines on 1,000,000 aliases, and prints the ratios. */
final class Ratios {
  private static final List<String> BENCHMARKS =
      List.of(
          "resolve",
          "externalId",
          "registerKnown",
          "resolveAll",
          "resolveCached",
          "registerNew",
          "outbox",
          "gapFreeNumber");

  private static final int IMPORT_SLICE = 20_000;

  private Ratios() {}

  static void onPostgres(Pattern only) throws IOException, SQLException {
    try (EmbeddedPostgres server = Databases.startPostgres()) {
      String url = Databases.url(server);
      try (HikariDataSource pool = Databases.pool(url)) {
        importBoth("PostgreSQL", pool);
        Databases.settle(pool);
        System.out.printf(
            "PostgreSQL bytes an alias: %d; hand-written: %d%n",
            Databases.postgresBytes(pool, "canonid") / (3L * Orders.COUNT),
            Databases.postgresBytes(pool, "public") / (3L * Orders.COUNT));
      }
      compare("PostgreSQL", url, only);
    }
  }

  static void onH2(Path folder, Pattern only) throws SQLException {
    String url = Databases.h2Url(folder.resolve("ratios"));
    try (HikariDataSource pool = Databases.pool(url)) {
      importBoth("H2", pool);
    }
    JdbcIdentities.open(url).close();
    compare("H2", url, only);
  }

  /** The two take turns, a slice at a time, so that both meet the same disk and the same load. */
  private static void importBoth(String database, DataSource pool) throws SQLException {
    JdbcIdentities identities = JdbcIdentities.create(pool);
    HandWritten handWritten = new HandWritten(pool);
    handWritten.createTables();
    Duel duel = new Duel();
    for (int from = 0; from < Orders.COUNT; from += IMPORT_SLICE) {
      int to = Math.min(from + IMPORT_SLICE, Orders.COUNT);
      long start = System.nanoTime();
      handWritten.load(from, to);
      long middle = System.nanoTime();
      Orders.load(identities, from, to);
      duel.add(
          (to - from) * 1e9 / (middle - start), (to - from) * 1e9 / (System.nanoTime() - middle));
    }
    duel.print(database, "import", 1);
  }

  private static void compare(String database, String url, Pattern only) {
    for (String method : BENCHMARKS.stream().filter(only.asMatchPredicate()).toList()) {
      for (int threads : new int[] {1, 8}) {
        Duel.run(method, threads, Map.of("url", url))
            .oursTimes(method.equals("resolveAll") ? LookupBenchmark.BATCH : 1)
            .print(database, method, threads);
      }
    }
  }
}
