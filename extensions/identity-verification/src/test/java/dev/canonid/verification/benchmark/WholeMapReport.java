package dev.canonid.verification.benchmark;

import static dev.canonid.jdbc.MapTables.execute;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.spotify.sparkey.Sparkey;
import com.spotify.sparkey.SparkeyReader;
import com.spotify.sparkey.SparkeyWriter;
import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.EntityType;
import dev.canonid.ExternalId;
import dev.canonid.SystemName;
import dev.canonid.jdbc.CacheOptions;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.internal.OpenMap;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/**
 * Compares the whole map in memory with a {@code ConcurrentHashMap} and with Sparkey, and its fill
 * with an export. A look-up that gives a wrong answer or reaches the database fails the run.
 */
final class WholeMapReport {
  private static final int QUESTIONS = 1_000_000;
  private static final int TURN = 200_000;
  private static final int WARM_UP_ROUNDS = 5;
  private static final int ROUNDS = 21;
  private static final int FILLS = 7;
  private static final CacheOptions WHOLE_MAP = CacheOptions.wholeMap(Duration.ofMinutes(10));

  private static final EntityType TYPE = EntityType.of(OrderData.TYPE);
  private static final List<SystemName> SYSTEMS =
      OrderData.SYSTEMS.stream().map(SystemName::of).toList();

  /** How the look-ups of a turn follow each other. */
  private enum Pattern {
    /** Each key is first made from its characters, as one from a message is. */
    NEW_KEYS,
    /** Keys are at hand, and each look-up begins when the one before has its answer. */
    ONE_AT_A_TIME,
    /** Keys are at hand, and the processor is free to overlap look-ups. */
    TIGHT_LOOP
  }

  private interface Resolver {
    CanonicalId resolve(Alias alias) throws IOException;
  }

  private final Alias[] questions = new Alias[QUESTIONS];
  private final int[] orders = new int[QUESTIONS];
  private int next;

  private WholeMapReport() {
    for (int i = 0; i < QUESTIONS; i++) {
      orders[i] = OrderData.any(OrderData.COUNT);
      questions[i] = alias(OrderData.any(SYSTEMS.size()), orders[i]);
    }
  }

  /** Fills a database, and measures it from a JVM whose heap holds the largest hash map. */
  static void onPostgres(Path folder) throws Exception {
    try (EmbeddedPostgres server = Databases.startPostgres();
        HikariDataSource pool = Databases.pool(Databases.url(server))) {
      JdbcIdentities.create(pool);
      copyQuickly(pool);
      ChildJvm.run(
          WholeMapReport.class,
          List.of("-Xms5g", "-Xmx5g", "-XX:+AlwaysPreTouch"),
          pool.getJdbcUrl(),
          folder.toString());
    }
  }

  /** Only reads are timed, so the rows go in with no log, and the indexes are built afterwards. */
  private static void copyQuickly(HikariDataSource pool) throws SQLException, IOException {
    execute(
        pool,
        """
        alter table canonid.entity set unlogged;
        alter table canonid.alias set unlogged;
        update pg_index set indisready = false
        where indrelid in ('canonid.entity'::regclass, 'canonid.alias'::regclass)""");
    OrderRows.copyInto(pool);
    execute(
        pool,
        "set local maintenance_work_mem = '1GB'; reindex table canonid.entity; reindex table canonid.alias");
    Databases.settle(pool);
  }

  /** Takes the URL of the filled database, and a folder for Sparkey's files. */
  public static void main(String[] arguments) throws Exception {
    try (HikariDataSource pool = Databases.pool(arguments[0])) {
      JdbcIdentities otherNode = JdbcIdentities.create(pool);
      System.out.printf("the first export of this JVM: %.1f s%n", secondsToExport(otherNode));
      long before = usedHeap();
      long start = System.nanoTime();
      try (JdbcIdentities map = filled(pool)) {
        System.out.printf("the first fill of this JVM: %.1f s%n", secondsSince(start));
        printBytes("whole map, both directions", usedHeap() - before);
        new WholeMapReport().compareLookUps(map, new File(arguments[1], "orders"));
        printDelay("another node's merge", map, otherNode, 0);
      }
      compareFill("fill", pool, otherNode, OrderData.ALIASES > 1_000_000 ? 1 : FILLS);
      if (OrderData.ALIASES > 1_000_000) {
        // The rest would take minutes at this size.
        return;
      }
      OrderRows.addUnstampedJournal(pool);
      compareFill("fill, with a feed that nobody has read", pool, otherNode, FILLS);
      try (JdbcIdentities map = filled(pool)) {
        printDelay("another node's merge, after that fill", map, otherNode, 100);
      }
    }
  }

  @SuppressWarnings("try") // The map is there to be closed.
  private static void compareFill(
      String what, HikariDataSource pool, JdbcIdentities plain, int rounds) {
    PairedRates rates = new PairedRates();
    for (int round = 0; round < rounds; round++) {
      double export = secondsToExport(plain);
      long start = System.nanoTime();
      try (JdbcIdentities map = filled(pool)) {
        rates.add(OrderData.ALIASES / export, OrderData.ALIASES / secondsSince(start));
      }
    }
    rates.print("vs export", what, 1);
  }

  private static JdbcIdentities filled(HikariDataSource pool) {
    JdbcIdentities map = JdbcIdentities.builder(pool).cache(WHOLE_MAP).build();
    map.syncCache();
    return map;
  }

  private static double secondsToExport(JdbcIdentities plain) {
    LongAdder exported = new LongAdder();
    long start = System.nanoTime();
    plain.steward().export(identity -> exported.increment());
    if (exported.sum() != (long) SYSTEMS.size() * OrderData.COUNT) {
      throw new IllegalStateException("exported " + exported.sum() + " aliases");
    }
    return secondsSince(start);
  }

  private void compareLookUps(JdbcIdentities map, File sparkeyFile) throws IOException {
    long before = usedHeap();
    Map<Alias, CanonicalId> hashMap = new ConcurrentHashMap<>();
    try (SparkeyWriter writer = Sparkey.createNew(sparkeyFile)) {
      for (int order = 0; order < OrderData.COUNT; order++) {
        UUID id = OrderRows.idOf(order);
        CanonicalId shared = new CanonicalId(id);
        ByteBuffer value =
            ByteBuffer.allocate(16)
                .putLong(id.getMostSignificantBits())
                .putLong(id.getLeastSignificantBits());
        for (int system = 0; system < SYSTEMS.size(); system++) {
          Alias alias = alias(system, order);
          hashMap.put(alias, shared);
          writer.put(sparkeyKey(alias), value.array());
        }
      }
      writer.writeHash();
    }
    printBytes("ConcurrentHashMap, one direction", usedHeap() - before);
    try (SparkeyReader sparkey = Sparkey.open(sparkeyFile)) {
      printBytes("Sparkey's mapped files, one direction", sparkey.getTotalBytes());
      Resolver inSparkey =
          alias -> {
            ByteBuffer value = ByteBuffer.wrap(sparkey.getAsByteArray(sparkeyKey(alias)));
            return new CanonicalId(new UUID(value.getLong(), value.getLong()));
          };
      Resolver ours = alias -> map.resolve(alias).orElseThrow();
      // Any cache that bounds the age of its answers, even after a pause, has to read the clock.
      long expiry = System.nanoTime() + Duration.ofDays(1).toNanos();
      Resolver expiring = alias -> System.nanoTime() - expiry < 0 ? hashMap.get(alias) : null;
      for (Pattern pattern : Pattern.values()) {
        PairedRates besideExpiring = new PairedRates();
        PairedRates besideHashMap = new PairedRates();
        PairedRates besideSparkey = new PairedRates();
        for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
          double hashMapRate = rate(hashMap::get, pattern);
          double ourRate = rate(ours, pattern);
          double sparkeyRate = rate(inSparkey, pattern);
          double expiringRate = rate(expiring, pattern);
          if (round >= 0) {
            besideExpiring.add(expiringRate, ourRate);
            besideHashMap.add(hashMapRate, ourRate);
            besideSparkey.add(sparkeyRate, ourRate);
          }
        }
        besideHashMap.print("vs hash map", pattern.name(), 1);
        besideExpiring.print("vs it + a clock", pattern.name(), 1);
        besideSparkey.print("vs Sparkey", pattern.name(), 1);
      }
    }
    if (OpenMap.of(map).usage().cacheMisses.sum() > 0) {
      throw new IllegalStateException("a look-up reached the database");
    }
  }

  /** Returns look-ups for each second of this thread's CPU time. */
  private double rate(Resolver resolver, Pattern pattern) throws IOException {
    long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    int errors = 0;
    for (int i = next; i < next + TURN; i++) {
      // There are no errors, but the processor cannot know that before it has the last answer.
      Alias alias = questions[pattern == Pattern.ONE_AT_A_TIME ? i + errors : i];
      if (pattern == Pattern.NEW_KEYS) {
        String text = String.valueOf(alias.externalId().value().toCharArray());
        alias = new Alias(TYPE, alias.systemName(), ExternalId.of(text));
      }
      errors |= OrderRows.orderOf(resolver.resolve(alias).value()) ^ orders[i];
    }
    if (errors != 0) {
      throw new IllegalStateException("a look-up gave a wrong answer");
    }
    next = (next + TURN) % QUESTIONS;
    return TURN * 1e9 / (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start);
  }

  /** Prints how long ten merges took to show, from the return of each. */
  private static void printDelay(String what, JdbcIdentities map, JdbcIdentities other, int from)
      throws InterruptedException {
    double longest = 0;
    for (int order = from; order < from + 20; order += 2) {
      CanonicalId survivor = new CanonicalId(OrderRows.idOf(order));
      other.merge(survivor, new CanonicalId(OrderRows.idOf(order + 1)));
      long start = System.nanoTime();
      while (!map.resolve(alias(0, order + 1)).equals(Optional.of(survivor))) {
        Thread.sleep(2);
      }
      longest = Math.max(longest, secondsSince(start));
    }
    System.out.printf("%s: seen after at most %.2f s%n", what, longest);
  }

  /** Keys share their type and their system, as an application's constants would. */
  private static Alias alias(int system, int order) {
    String id = OrderData.externalId(OrderData.SYSTEMS.get(system), order);
    return new Alias(TYPE, SYSTEMS.get(system), ExternalId.of(id));
  }

  private static byte[] sparkeyKey(Alias alias) {
    return (alias.entityType().value()
            + '\0'
            + alias.systemName().value()
            + '\0'
            + alias.externalId().value())
        .getBytes(UTF_8);
  }

  private static void printBytes(String what, long bytes) {
    System.out.printf(
        "%s: %.0f bytes an alias%n", what, (double) bytes / SYSTEMS.size() / OrderData.COUNT);
  }

  private static long usedHeap() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }

  private static double secondsSince(long start) {
    return (System.nanoTime() - start) / 1e9;
  }
}
