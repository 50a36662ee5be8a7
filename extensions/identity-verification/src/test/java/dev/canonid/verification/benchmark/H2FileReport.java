package dev.canonid.verification.benchmark;

import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.CanonicalId;
import dev.canonid.SystemName;
import dev.canonid.jdbc.JdbcIdentities;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.LongAccumulator;

/** Measures a large H2 file: its size during an import, and its look-ups in a small heap. */
final class H2FileReport {
  private static final int TURN = 5_000;
  private static final int ROUNDS = 15;

  /** One side of a comparison. Only the look-up that it returns is timed. */
  private interface Side {
    Callable<?> prepare(String system, int order) throws SQLException;
  }

  private H2FileReport() {}

  static void run(Path folder) throws IOException, InterruptedException, SQLException {
    File file = folder.resolve("map.mv.db").toFile();
    String url = "jdbc:h2:" + folder.resolve("map");
    LongAccumulator peak = new LongAccumulator(Math::max, 0);
    CliRunner.importOrders(
        folder, () -> peak.accumulate(file.length()), OrderData.COUNT, url, "canonid");
    long closed = file.length();
    // A close rewrites only a file that is mostly waste, and waste would flatter the ratio.
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute("shutdown compact");
    }
    System.out.printf(
        "H2 file: %,d MB at most, which is %.1f times its size after close, and %.1f times its least size of %,d MB%n",
        peak.get() / 1_000_000,
        (double) peak.get() / closed,
        (double) peak.get() / file.length(),
        file.length() / 1_000_000);

    String tableUrl = "jdbc:h2:" + folder.resolve("table");
    try (HikariDataSource pool = Databases.pool(tableUrl)) {
      HandWrittenSql table = new HandWrittenSql(pool);
      table.createTables();
      table.load(0, OrderData.COUNT);
    }
    ChildJvm.run(H2FileReport.class, List.of("-Xmx256m"), url, tableUrl);
  }

  /** Takes the URLs of the map and of the hand-written table. */
  public static void main(String[] arguments) throws Exception {
    // This setting stops the thread that would tidy the table's file during the measurement.
    try (JdbcIdentities map = JdbcIdentities.open(arguments[0]);
        HikariDataSource pool = Databases.pool(arguments[1] + ";WRITE_DELAY=0")) {
      HandWrittenSql table = new HandWrittenSql(pool);
      compare(
          "resolve",
          (system, order) -> () -> table.resolve(system, OrderData.externalId(system, order)),
          (system, order) -> () -> map.resolve(OrderData.alias(system, order)).orElseThrow());
      compare(
          "externalId",
          (system, order) -> {
            UUID id = table.resolve(system, OrderData.externalId(system, order));
            return () -> table.externalId(id, system);
          },
          (system, order) -> {
            CanonicalId id = map.resolve(OrderData.alias(system, order)).orElseThrow();
            return () -> map.externalId(id, SystemName.of(system)).orElseThrow();
          });
    }
  }

  private static void compare(String work, Side baseline, Side ours) throws Exception {
    PairedRates rates = new PairedRates();
    for (int round = -ROUNDS; round < ROUNDS; round++) {
      double baselineRate = rate(baseline);
      double ourRate = rate(ours);
      if (round >= 0) {
        rates.add(baselineRate, ourRate);
      }
    }
    rates.print("H2 in 256 MB", work, 1);
  }

  private static double rate(Side side) throws Exception {
    List<Callable<?>> lookUps = new ArrayList<>();
    while (lookUps.size() < TURN) {
      lookUps.add(side.prepare(OrderData.anySystem(), OrderData.any(OrderData.COUNT)));
    }
    long start = System.nanoTime();
    for (Callable<?> lookUp : lookUps) {
      lookUp.call();
    }
    return TURN * 1e9 / (System.nanoTime() - start);
  }
}
