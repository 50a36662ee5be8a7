package dev.canonid.verification.benchmark;

import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.Identities;
import dev.canonid.jdbc.JdbcIdentities;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Measures how the library bears size. */
final class GrowthReport {
  static final int LARGE = 10 * OrderData.COUNT;

  private static final int IMPORT_SLICE = 5_000;

  private GrowthReport() {}

  /** Compares 10,000,000 aliases with 1,000,000, in two schemas of one PostgreSQL. */
  static void tenfold(Path folder) throws IOException, InterruptedException {
    try (EmbeddedPostgres server = Databases.startPostgres();
        HikariDataSource pool = Databases.pool(Databases.url(server))) {
      String url = pool.getJdbcUrl();
      CliRunner.importOrders(folder, () -> {}, LARGE, url, "large");
      Identities small = JdbcIdentities.create(pool);
      OrderData.load(small, 0, OrderData.COUNT);
      Databases.settle(pool);
      System.out.printf(
          "bytes an alias: %d%n", Databases.postgresBytes(pool, "large") / (3L * LARGE));
      System.out.printf(
          "lines exported: %,d%n",
          CliRunner.run(folder, () -> {}, "export", "--db", url, "--schema", "large"));
      CliRunner.run(folder, () -> {}, "verify", "--db", url, "--schema", "large");

      for (String method : List.of("resolveGrown", "registerGrown", "mergeGrown")) {
        PairedRates.run(method, 1, Map.of("url", url)).print("PostgreSQL", method, 1);
      }
      Identities large = JdbcIdentities.builder(pool).schema("large").build();
      PairedRates imports = new PairedRates();
      for (int from = LARGE; from < LARGE + 15 * IMPORT_SLICE; from += IMPORT_SLICE) {
        imports.add(importRate(small, from), importRate(large, from));
      }
      imports.print("PostgreSQL", "importGrown", 1);
    }
  }

  private static double importRate(Identities identities, int from) {
    long start = System.nanoTime();
    OrderData.load(identities, from, from + IMPORT_SLICE);
    return IMPORT_SLICE * 1e9 / (System.nanoTime() - start);
  }
}
