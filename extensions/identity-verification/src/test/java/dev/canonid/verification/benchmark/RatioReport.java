package dev.canonid.verification.benchmark;

import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.Identities;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.Relay;
import dev.canonid.jdbc.servers.Server;
import dev.canonid.jdbc.servers.Server.Flavor;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Measures the library and its baselines on {@link OrderData#ALIASES} aliases, and prints the
 * ratios.
 */
final class RatioReport {
  /** What runs everywhere. */
  private static final List<String> EVERYDAY =
      List.of(
          "resolve",
          "resolveAll",
          "registerNew",
          "aliasKnown",
          "aliasAdopting",
          "merge",
          "message",
          "messageBatch",
          "call");

  private static final List<String> OTHERS =
      List.of("externalId", "registerKnown", "resolveCached", "outbox");

  private static final Duration NETWORK = Duration.ofMillis(1);
  private static final int IMPORT_SLICE = 20_000;

  private RatioReport() {}

  static void onPostgres(Pattern only) throws IOException, SQLException {
    try (EmbeddedPostgres server = Databases.startPostgres()) {
      String url = Databases.url(server);
      try (HikariDataSource pool = Databases.pool(url)) {
        importBoth("PostgreSQL", url, pool);
        Databases.touchFreeBuffers(pool);
        Databases.settle(pool);
        System.out.printf(
            "PostgreSQL bytes an alias: %d; hand-written: %d%n",
            Databases.postgresBytes(pool, "canonid") / (3L * OrderData.COUNT),
            Databases.postgresBytes(pool, "public") / (3L * OrderData.COUNT));
      }
      compare("PostgreSQL", url, only, EVERYDAY, 1, 8);
      compare("PostgreSQL", url, only, OTHERS, 1, 8);
      compare("PostgreSQL", url, only, List.of("bareNew", "bareKnown", "bareMessage"), 1, 8);
      compare("PostgreSQL", url, only, List.of("gapFreeNumber"), 1, 8);
      compare("PostgreSQL", url, only, List.of("resolveOwnPool"), 1, 8, 64);
      try (Relay network = new Relay(url, NETWORK)) {
        compare("PostgreSQL+1ms", network.url(), only, EVERYDAY, 1);
        compare("PostgreSQL+1ms", network.url(), only, List.of("resolveOwnPool"), 8, 64);
      }
    }
  }

  static void onInnoDb(Flavor flavor, String name, Pattern only) throws IOException, SQLException {
    try (Server server = Databases.start(flavor)) {
      String url = Databases.url(flavor, server);
      try (HikariDataSource pool = Databases.pool(url)) {
        importBoth(name, url, pool);
        System.out.printf(
            "%s bytes an alias: %d; hand-written: %d%n",
            name,
            Databases.innoDbBytes(pool, "canonid") / (3L * OrderData.COUNT),
            Databases.innoDbBytes(pool, "shop") / (3L * OrderData.COUNT));
      }
      compare(name, url, only, List.of("externalId", "registerKnown"), 1, 8);
      compare(name, url, only, EVERYDAY, 1);
      // Among threads, the baseline's merges deadlock.
      compare(name, url, only, EVERYDAY.stream().filter(it -> !it.equals("merge")).toList(), 8);
      try (Relay network = new Relay(url, NETWORK)) {
        compare(name + "+1ms", network.url(), only, EVERYDAY, 1);
      }
    }
  }

  static void onH2(Path folder, Pattern only) throws SQLException {
    String url = "jdbc:h2:" + folder.resolve("ratios");
    try (HikariDataSource pool = Databases.pool(Databases.baselineUrl(url))) {
      importBoth("H2", url, pool);
    }
    compare("H2", url, only, EVERYDAY, 1);
    compare("H2", url, only, OTHERS, 1);
    // Last, because the file remembers the setting. The set-up of this one fills the cache.
    compare("H2+cache", url + ";CACHE_SIZE=1000000", only, List.of("externalId"), 1);
  }

  private static void importBoth(String database, String url, HikariDataSource pool)
      throws SQLException {
    try (JdbcIdentities identities = Databases.map(url, pool).build()) {
      importInTurns(identities, pool).print(database, "import", 1);
    }
  }

  /** The two take turns, a slice at a time, so that both meet the same disk and the same load. */
  private static PairedRates importInTurns(Identities identities, HikariDataSource pool)
      throws SQLException {
    HandWrittenSql handWritten = new HandWrittenSql(pool);
    handWritten.createTables();
    PairedRates rates = new PairedRates();
    for (int from = 0; from < OrderData.COUNT; from += IMPORT_SLICE) {
      int to = Math.min(from + IMPORT_SLICE, OrderData.COUNT);
      long start = System.nanoTime();
      handWritten.load(from, to);
      long middle = System.nanoTime();
      OrderData.load(identities, from, to);
      rates.add(
          (to - from) * 1e9 / (middle - start), (to - from) * 1e9 / (System.nanoTime() - middle));
    }
    return rates;
  }

  /** Runs those whose name, or {@code database/name/threads}, matches. */
  private static void compare(
      String database, String url, Pattern only, List<String> methods, int... threadCounts) {
    for (String method : methods) {
      for (int threads : threadCounts) {
        if (only.matcher(method).matches()
            || only.matcher(database + "/" + method + "/" + threads).matches()) {
          PairedRates.run(method, threads, Map.of("url", url))
              .oursTimes(method.equals("resolveAll") ? LookupBenchmark.BATCH : 1)
              .print(database, method, threads);
        }
      }
    }
  }
}
