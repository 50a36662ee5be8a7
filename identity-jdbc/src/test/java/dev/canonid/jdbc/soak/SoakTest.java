package dev.canonid.jdbc.soak;

import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.soak.CuttingProxy.Moment;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/**
 * Injects faults in turn under processes that write and run workers, then looks for every write
 * that they acknowledged. By default each kind of fault comes once; {@code -Dsoak.faults} asks for
 * more.
 */
@Timeout(value = 12, unit = TimeUnit.HOURS)
final class SoakTest {
  private interface Injection {
    void run() throws Exception;
  }

  private record Fault(String name, Injection injection) {}

  private final Random random = new Random(7);
  private final Ledger ledger = new Ledger();
  private final Map<String, Integer> injected = new LinkedHashMap<>();
  private final long start = System.nanoTime();

  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  Path folder;

  @Test
  void postgresql() throws Exception {
    try (CrashablePostgres server = new CrashablePostgres(folder);
        CuttingProxy proxy = new CuttingProxy(server.port())) {
      String url = CrashablePostgres.url(server.port());
      Messages.createTables(url);
      try (Cluster nodes = new Cluster(CrashablePostgres.url(proxy.port()), 2, ledger)) {
        soak(
            nodes,
            new Fault("kill", () -> nodes.killAndRestart(random.nextInt(2))),
            new Fault("immediate stop", server::crashAndRecover),
            new Fault("cut before commit", () -> cut(nodes, proxy, Moment.BEFORE_COMMIT)),
            new Fault("cut after commit", () -> cut(nodes, proxy, Moment.AFTER_COMMIT)));
      }
      check("PostgreSQL", url);
    }
  }

  @Test
  void h2() throws Exception {
    String url = "jdbc:h2:" + folder.resolve("store");
    Messages.createTables(url);
    // The database is in the process, so a kill is also its immediate stop and its cut connection.
    try (Cluster node = new Cluster(url, 1, ledger)) {
      soak(node, new Fault("kill", () -> node.killAndRestart(0)));
    }
    check("H2", url);
  }

  private void soak(Cluster nodes, Fault... kinds) throws Exception {
    int faults = Integer.getInteger("soak.faults", kinds.length);
    for (int n = 0; n < faults; n++) {
      nodes.awaitWrites(20 + random.nextInt(60));
      Fault fault = kinds[n % kinds.length];
      fault.injection().run();
      injected.merge(fault.name(), 1, Integer::sum);
      if ((n + 1) % 10 == 0) {
        System.out.printf("%s of %s faults%n", n + 1, faults);
      }
    }
    nodes.awaitWrites(20);
    nodes.finish();
  }

  private static void cut(Cluster nodes, CuttingProxy proxy, Moment moment) throws Exception {
    proxy.cutNext(moment);
    nodes.await("a commit to cut", proxy::hasCut);
  }

  private void check(String database, String url) throws SQLException {
    try (JdbcIdentities store = JdbcIdentities.open(url)) {
      String figures = ledger.check(store, Messages.effects(url));
      System.out.printf(
          "Soak on %s: %s; %s; none lost, verify clean; %s s%n",
          database, injected, figures, Duration.ofNanos(System.nanoTime() - start).toSeconds());
    }
  }
}
