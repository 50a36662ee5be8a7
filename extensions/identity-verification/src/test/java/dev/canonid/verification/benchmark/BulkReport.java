package dev.canonid.verification.benchmark;

import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.Change;
import dev.canonid.LoadOptions;
import dev.canonid.Steward;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.MapTables;
import dev.canonid.jdbc.servers.Server;
import dev.canonid.jdbc.servers.Server.Flavor;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/**
 * Measures the work that takes a whole table: a load, the first read of the feed after it, an
 * export and an import. Each round fills new tables, and the first only warms the JVM up.
 */
final class BulkReport {
  private static final int ROUNDS = Integer.getInteger("rounds", 3);
  private static final int FEED_PAGE = 1_000;

  private final HikariDataSource pool;
  private final HandWrittenSql handWritten;
  private final PairedRates firstLoad = new PairedRates();
  private final PairedRates laterLoad = new PairedRates();
  private final PairedRates feed = new PairedRates();
  private final PairedRates firstExport = new PairedRates();
  private final PairedRates laterExport = new PairedRates();

  private interface Work {
    void run() throws Exception;
  }

  private BulkReport(HikariDataSource pool) {
    this.pool = pool;
    this.handWritten = new HandWrittenSql(pool);
  }

  /** Takes postgresql, mysql or mariadb. */
  static void on(String database, Path folder) throws Exception {
    if (database.equals("postgresql")) {
      try (EmbeddedPostgres server = Databases.startPostgres();
          HikariDataSource pool = Databases.pool(Databases.url(server))) {
        run("PostgreSQL", pool);
        compareImport(pool, folder);
        // Otherwise the server takes longer to stop than it is given, and leaves its files behind.
        MapTables.execute(pool, "checkpoint");
      }
      return;
    }
    Flavor flavor = Flavor.valueOf(database.toUpperCase(Locale.ROOT));
    try (Server server = Databases.start(flavor);
        HikariDataSource pool = Databases.pool(Databases.url(flavor, server))) {
      run(database, pool);
    }
  }

  private static void run(String database, HikariDataSource pool) throws Exception {
    new HandWrittenSql(pool).createTables();
    new BulkReport(pool).round("warm_up", OrderData.COUNT / 4);
    BulkReport report = new BulkReport(pool);
    for (int round = 0; round < ROUNDS; round++) {
      report.round("round_" + round, OrderData.COUNT / 2);
    }
    report.firstLoad.print(database, "first load", 1);
    report.laterLoad.print(database, "later load", 1);
    report.feed.print(database, "first feed", 1);
    report.firstExport.print(database, "first export", 1);
    report.laterExport.print(database, "later export", 1);
  }

  /** Loads the orders into an empty map, and then as many again. */
  private void round(String schema, int orders) throws Exception {
    handWritten.clear();
    try (JdbcIdentities map = JdbcIdentities.builder(pool).schema(schema).build()) {
      double batch = rate(orders, () -> handWritten.load(0, orders));
      firstLoad.add(batch, rate(orders, () -> OrderData.load(map, 0, orders)));
      feed.add(batch, countedRate(3L * orders, () -> aliasesInFeed(map.steward())) / 3);
      laterLoad.add(
          rate(orders, () -> handWritten.load(orders, 2 * orders)),
          rate(orders, () -> OrderData.load(map, orders, 2 * orders)));
      // PostgreSQL's first read of a row also marks it as committed, which both sides pay for.
      for (PairedRates export : List.of(firstExport, laterExport)) {
        export.add(
            countedRate(6L * orders, handWritten::export),
            countedRate(6L * orders, () -> aliasesInExport(map.steward())));
      }
    }
  }

  /** Takes a URL, a schema and a number of orders, and loads them with the command's batch size. */
  public static void main(String[] args) {
    try (JdbcIdentities map = JdbcIdentities.builder(args[0]).schema(args[1]).build()) {
      OrderData.load(map, 0, Integer.parseInt(args[2]), LoadOptions.joining().withBatchSize(5_000));
    }
  }

  /** Compares the command with a load in this JVM, and with one in a new JVM of its own size. */
  private static void compareImport(HikariDataSource pool, Path folder) throws Exception {
    int orders = Integer.getInteger("rows", 1_000_000);
    String file =
        CliRunner.table(folder, orders, order -> Stream.of(OrderData.line(order))).toString();
    String[] command = {
      "import", file, "--type", OrderData.TYPE, "--db", pool.getJdbcUrl(), "--schema", "imported"
    };
    String[] load = {pool.getJdbcUrl(), "imported", "" + orders};
    PairedRates besideCold = new PairedRates();
    PairedRates besideWarm = new PairedRates();
    for (int round = 0; round < ROUNDS; round++) {
      double warm = rateAfresh(pool, orders, () -> main(load));
      double imported = rateAfresh(pool, orders, () -> CliRunner.run(folder, () -> {}, command));
      printUnstamped(pool);
      besideWarm.add(warm, imported);
      besideCold.add(
          rateAfresh(pool, orders, () -> ChildJvm.run(BulkReport.class, List.of("-Xmx256m"), load)),
          imported);
    }
    besideCold.print("PostgreSQL", "import / load in a new JVM", 1);
    besideWarm.print("PostgreSQL", "import / warm load", 1);
  }

  /** No side inherits the tables of the one before, or its unwritten pages. */
  private static double rateAfresh(HikariDataSource pool, long rows, Work work) throws Exception {
    MapTables.execute(pool, "drop schema if exists imported cascade");
    MapTables.execute(pool, "checkpoint");
    return rate(rows, work);
  }

  private static void printUnstamped(HikariDataSource pool) throws Exception {
    System.out.printf(
        "entries without a feed position after the import: %d%n",
        Databases.number(
            pool, "select count(*) from imported.journal where feed_position is null"));
  }

  private static long aliasesInFeed(Steward steward) {
    long aliases = 0;
    List<Change> page = steward.changes(0, FEED_PAGE);
    while (!page.isEmpty()) {
      for (Change change : page) {
        aliases += change.aliases().stream().filter(state -> state.alias().isPresent()).count();
      }
      page = steward.changes(page.get(page.size() - 1).position(), FEED_PAGE);
    }
    return aliases;
  }

  private static long aliasesInExport(Steward steward) {
    AtomicLong aliases = new AtomicLong();
    steward.export(mapping -> aliases.incrementAndGet());
    return aliases.get();
  }

  private static double countedRate(long aliases, Callable<Long> read) throws Exception {
    return rate(
        aliases,
        () -> {
          long seen = read.call();
          if (seen != aliases) {
            throw new IllegalStateException("read " + seen + " aliases of " + aliases);
          }
        });
  }

  private static double rate(long rows, Work work) throws Exception {
    long start = System.nanoTime();
    work.run();
    return rows * 1e9 / (System.nanoTime() - start);
  }
}
