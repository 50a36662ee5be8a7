package dev.canonid.jdbc;

import static dev.canonid.jdbc.Polling.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.Change;
import dev.canonid.EntityIdentity;
import dev.canonid.Identities;
import dev.canonid.LoadOptions;
import dev.canonid.LoadProblem;
import dev.canonid.LoadReport;
import dev.canonid.LoadRow;
import dev.canonid.Rules;
import dev.canonid.StoreException;
import dev.canonid.StoreException.Retry;
import dev.canonid.testing.InMemoryIdentities;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Loads whose batches are large enough for a second connection, a COPY and feed positions. */
@LongRunning
final class LargeLoadTest extends OnEachDatabase {
  private static final int BATCH = 510;
  private static final LoadOptions JOINING = LoadOptions.joining().withBatchSize(BATCH);

  @AfterEach
  void noThreadOutlivesTheLoad() {
    assertThat(Thread.getAllStackTraces().keySet())
        .extracting(Thread::getName)
        .doesNotContain("canonid-load");
  }

  @Test
  void givesWhatOneRowAtATimeGives() {
    Rules rules = Rules.parse("customer.web.pattern = [^!]*\ncustomer.sap.multi-valued = true");
    Identities oneByOne = InMemoryIdentities.create();
    oneByOne.steward().applyRules(rules);
    steward.applyRules(rules);
    List<LoadRow> rows = untidyRows();

    // A repeat of a row changes nothing, and has both planned with all of the loader's checks.
    List<LoadProblem> expected =
        oneByOne
            .steward()
            .load(rows.stream().flatMap(row -> Stream.of(row, row)), JOINING.withBatchSize(2))
            .problems();
    LoadReport report = steward.load(rows.stream(), JOINING);

    assertThat(report.problems()).hasSizeGreaterThan(5);
    assertThat(report.problems()).isEqualTo(expected.stream().distinct().toList());
    assertThat(exportOf(map)).isEqualTo(exportOf(oneByOne));
    assertThat(feedOf(map)).isEqualTo(feedOf(oneByOne));
    assertThat(steward.verify().violations()).isEmpty();
  }

  /** Some batches have only new IDs, and the others repeat an ID of the batch just before. */
  private static List<LoadRow> untidyRows() {
    Random random = new Random(7);
    List<LoadRow> rows = new ArrayList<>();
    for (int n = 0; n < 7 * BATCH; n++) {
      LoadRow row = row(n).withCanonicalId(new UUID(1, n + 1).toString());
      rows.add(
          switch (n == 3 * BATCH + 9 ? -1 : random.nextInt(200)) {
            case -1 -> row.with("erp", "" + n).with("crm", "" + (n - BATCH));
            case 0 -> row.with("web", "NULL");
            case 1 -> row.with("web", "bell\u0007");
            case 2 -> row.with("sap", "new" + n).with("sap", "old" + n);
            case 3 ->
                row.with("web", "\\N \"Zoë\" 😀 \\. " + n).withCreatedAt("1969-07-20T20:17:40Z");
            case 4 -> n / BATCH == 6 ? row.with("web", "!" + n) : row;
            default -> row.with("web", "w" + n);
          });
    }
    return rows;
  }

  @Test
  void storesTimesAndTextAsTheyWereGiven() {
    Instant start = Instant.parse("1969-07-20T20:17:40.000001Z");
    String reason = "line\n\ttab \\N 😀";

    map.because(reason)
        .steward()
        .load(rows(BATCH).map(row -> row.withCreatedAt(start.toString())), JOINING);

    CanonicalId id = map.resolve(a("crm:7")).orElseThrow();
    assertThat(steward.tree(id).orElseThrow().members().get(0).tenures().get(0).start())
        .isEqualTo(start);
    assertThat(steward.history(id).get(0).reason()).contains(reason);
  }

  @Test
  void usesOtherThreadsButCallsTheCallersCodeOnItsOwn() {
    Set<Thread> planning = ConcurrentHashMap.newKeySet();
    Set<Thread> calling = ConcurrentHashMap.newKeySet();
    LoadOptions options =
        JOINING
            .withMultiValued(system -> !calling.add(Thread.currentThread()))
            .withProblemSink(problem -> calling.add(Thread.currentThread()));

    noting(planning, pool)
        .steward()
        .load(withBadRow(3, 2).peek(row -> calling.add(Thread.currentThread())), options);

    assertThat(calling).containsExactly(Thread.currentThread());
    assertThat(planning).hasSize(database == TestDatabase.H2 ? 1 : 3);
  }

  @Test
  void staysOnTheCallersThreadBehindAWrapperThatHidesTheDriver() {
    DataSource wrapped =
        JdbcProxy.of(
            pool,
            call ->
                switch (call.name()) {
                  case "isWrapperFor" -> false;
                  case "unwrap" -> call.arguments()[0] == Connection.class ? call.proceed() : null;
                  default -> call.proceed();
                });
    Set<Thread> planning = ConcurrentHashMap.newKeySet();

    noting(planning, wrapped).steward().load(rows(3 * BATCH), JOINING);

    assertThat(planning).containsExactly(Thread.currentThread());
    assertThat(steward.stats().entities()).isEqualTo(3 * BATCH);
  }

  @Test
  void worksOnOneConnectionThatTheSinkNeedsToo() {
    try (HikariDataSource single = database.newPool(config -> config.setMaximumPoolSize(1))) {
      JdbcIdentities alone = JdbcIdentities.create(single);

      alone
          .steward()
          .load(withBadRow(4, 1), JOINING.withProblemSink(problem -> alone.register(a("web:1"))));

      assertThat(alone.steward().stats().entities()).isEqualTo(4 * BATCH);
    }
  }

  @Test
  void commitsNothingAfterTheSinkHasThrown() {
    LoadOptions stopping =
        JOINING.withProblemSink(
            problem -> {
              throw new IllegalStateException("stop");
            });

    assertThatThrownBy(() -> steward.load(withBadRow(4, 1), stopping)).hasMessage("stop");

    assertThat(steward.stats().entities()).isEqualTo(2 * BATCH - 1);
  }

  @Test
  void commitsAndReportsTheBatchesBeforeAFaultOfTheSource() {
    List<LoadProblem> problems = new ArrayList<>();
    Stream<LoadRow> failing =
        withBadRow(4, 2)
            .peek(
                row -> {
                  if (row.line() == 3 * BATCH + 5) {
                    throw new IllegalStateException("unreadable");
                  }
                });

    assertThatThrownBy(() -> steward.load(failing, JOINING.withProblemSink(problems::add)))
        .hasMessage("unreadable");

    assertThat(steward.stats().entities()).isEqualTo(3 * BATCH - 1);
    assertThat(problems).hasSize(1);
  }

  @Test
  void commitsNothingPastARowWhoseRivalNeverEnds() throws SQLException {
    JdbcIdentities impatient =
        JdbcIdentities.builder(pool).lockTimeout(Duration.ofMillis(100)).build();
    try (Connection rival = begin()) {
      map.on(rival).register(a("crm:" + BATCH));

      failure(Retry.CALL, () -> impatient.steward().load(rows(3 * BATCH), JOINING));
    }

    assertThat(steward.stats().entities()).isEqualTo(BATCH);
  }

  /** MariaDB holds that lock for as long as an insert from a query runs. */
  @Test
  void outlastsAWriterThatHoldsTheJournalsAutoIncrementLock() throws Exception {
    assumeTrue(database == TestDatabase.MARIADB);
    String slowInsert =
        """
        insert into canonid.journal (entity_id, changed_at, kind, effects, actor)
        select uuid(), now(), 'CREATED', '', sleep(seq - 1) from seq_1_to_2""";
    try (Connection rival = begin();
        Statement insert = rival.createStatement()) {
      FutureTask<Integer> writing = new FutureTask<>(() -> insert.executeUpdate(slowInsert));
      new Thread(writing).start();
      eventually(
          () ->
              !MapTables.cells(
                      pool,
                      "select id from information_schema.processlist where state = 'User sleep'")
                  .isEmpty());

      LoadReport report = steward.load(rows(BATCH), JOINING);

      assertThat(report.entitiesCreated()).isEqualTo(BATCH);
      assertThat(writing.get()).isEqualTo(2);
      rival.rollback();
    }
  }

  @Test
  void aBulkInsertWaitsNoLongerThanTheLockTimeoutAndLeavesItsSessionAsItWas() throws SQLException {
    assumeTrue(database == TestDatabase.POSTGRESQL || database == TestDatabase.MARIADB);
    String limit =
        database == TestDatabase.MARIADB ? "select @@max_statement_time" : "show statement_timeout";
    try (HikariDataSource two = database.newPool(config -> config.setMaximumPoolSize(2));
        Connection rival = two.getConnection()) {
      JdbcIdentities impatient =
          JdbcIdentities.builder(two).lockTimeout(Duration.ofMillis(100)).build();
      List<String> before = MapTables.cells(two, limit);
      List<Alias> aliases = IntStream.range(0, BATCH).mapToObj(n -> a("crm:" + n)).toList();
      rival.setAutoCommit(false);
      impatient.on(rival).register(aliases.get(7));

      assertThat(failure(Retry.CALL, () -> impatient.registerAll(aliases)))
          .hasMessageContaining("lock");
      rival.rollback();

      assertThat(impatient.registerAll(aliases)).hasSize(BATCH);
      assertThat(MapTables.cells(two, limit)).isEqualTo(before);
    }
  }

  @Test
  void leavesOutASuppressedId() {
    JdbcIdentities keyed = JdbcIdentities.builder(pool).suppressionKey(new byte[32]).build();
    keyed.steward().eraseAndSuppress(keyed.register(a("crm:" + (BATCH + 1))));

    LoadReport report = keyed.steward().load(rows(3 * BATCH), JOINING);

    assertThat(report.rowsSuppressed()).isEqualTo(1);
    assertThat(steward.stats().entities()).isEqualTo(3 * BATCH - 1);
  }

  @Test
  void isUndoneWithTheCallersTransaction() throws SQLException {
    try (Connection caller = begin()) {
      assertThat(map.on(caller).steward().load(rows(2 * BATCH), JOINING).entitiesCreated())
          .isEqualTo(2 * BATCH);
      CanonicalId other = entity("web:1");

      assertThat(steward.changes(0, 10)).extracting(c -> c.entity().get()).containsExactly(other);
    }

    assertThat(steward.stats().entities()).isEqualTo(1);
  }

  @Test
  void givesItsEntriesTheirPositionsAfterThoseOfEarlierWrites() {
    steward.retire(entity("crm:3", "web:1"), a("crm:3"));

    steward.load(rows(3 * BATCH), JOINING);

    assertThat(withoutPosition()).isZero();
    List<Change> feed = steward.changes(0, 10_000);
    assertThat(feed)
        .extracting(Change::position)
        .isEqualTo(LongStream.rangeClosed(1, 3 + 3 * BATCH).boxed().toList());
    assertThat(feed).extracting(Change::sequence).isSorted();
  }

  @Test
  void waitsNeitherForAReaderOfTheFeedNorForAnErasure() throws SQLException {
    CanonicalId id = map.because("a reason").register(a("web:1"));
    try (Connection open = beginReadCommitted()) {
      map.on(open).steward().changes(0, 1);
      steward.load(rows(BATCH), JOINING);
      assertThat(withoutPosition()).isEqualTo(1 + BATCH);
      open.rollback();

      map.on(open).steward().erase(id);
      steward.load(rows(2 * BATCH).skip(BATCH), JOINING);
      assertThat(withoutPosition()).isEqualTo(1 + 2 * BATCH);
    }

    assertThat(steward.changes(0, 10_000)).extracting(Change::sequence).isSorted();
  }

  @Test
  void loadsUnderRowLevelSecurity() {
    assumeTrue(database == TestDatabase.POSTGRESQL);
    String role = TestDatabase.uniqueName();
    try (HikariDataSource session = database.newPool(config -> config.setMaximumPoolSize(1))) {
      JdbcIdentities guarded = JdbcIdentities.create(session);
      MapTables.execute(
          session,
          """
          create role %1$s;
          grant usage on schema canonid to %1$s;
          grant all on all tables in schema canonid to %1$s;
          grant all on all sequences in schema canonid to %1$s;
          alter table canonid.alias enable row level security;
          create policy everything on canonid.alias using (true);
          set role %1$s"""
              .formatted(role));

      assertThat(guarded.steward().load(rows(BATCH), JOINING).aliasesAdded()).isEqualTo(BATCH);
    }
  }

  @Test
  void exportsAnEntityThatIsLargerThanAPageWhole() {
    int aliases = 25_100;
    Rules rules = Rules.parse("customer.cap = 30000\ncustomer.web.multi-valued = true");
    Identities inMemory = InMemoryIdentities.create();
    List<LoadRow> rows = new ArrayList<>();
    for (int n = 0; n < aliases + 4; n++) {
      int entity = n < 2 || n > aliases + 1 ? n + 1 : 9;
      rows.add(
          LoadRow.of(n, "customer")
              .withCanonicalId(new UUID(1, entity).toString())
              .with(n == aliases ? "zoo" : "web", "" + (30_000 - n)));
    }
    for (Identities each : List.of(inMemory, map)) {
      each.steward().applyRules(rules);
      each.steward().load(rows.stream(), LoadOptions.keyedByCanonicalId());
    }

    assertThat(exportOf(map)).hasSize(aliases + 4).isEqualTo(exportOf(inMemory));
  }

  /** The IDs spread over the whole range, and so have either sign. */
  @Test
  void exportsMoreEntitiesThanAPageInOneOrderAndFromOneState() throws SQLException {
    Rules rules =
        Rules.parse("customer.web.multi-valued = true\ncustomer.web.matching = ignore-case");
    Identities inMemory = InMemoryIdentities.create();
    Random random = new Random(11);
    List<LoadRow> rows = new ArrayList<>();
    for (int n = 0; n < 5_200; n++) {
      LoadRow row =
          LoadRow.of(n, "customer")
              .withCanonicalId(new UUID(random.nextLong(), random.nextLong()).toString());
      rows.add(row.with("web", (n % 3 == 0 ? "É,\"{" : "w") + n));
      if (n % 50 == 0) {
        rows.add(row.with("web", "NULL" + n).with("crm", "c" + n));
      }
    }
    for (Identities each : List.of(inMemory, map)) {
      each.steward().applyRules(rules);
      each.steward().load(rows.stream(), LoadOptions.keyedByCanonicalId());
    }

    List<EntityIdentity> expected = exportOf(inMemory);
    assertThat(exportOf(map)).hasSize(5_200 + 2 * 104).isEqualTo(expected);

    // Another transaction moves the first alias to the last entity while the export runs.
    List<EntityIdentity> seen = new ArrayList<>();
    try (Connection connection = beginReadCommitted()) {
      JdbcIdentities view = map.on(connection);
      view.steward()
          .export(
              mapping -> {
                if (seen.isEmpty()) {
                  steward.move(mapping.alias(), expected.get(expected.size() - 1).canonicalId());
                  assertThat(view.resolve(mapping.alias())).isPresent();
                }
                seen.add(mapping);
              });
    }
    assertThat(seen).as("in a caller's transaction").isEqualTo(expected);
  }

  @Test
  void anIdWithALineBreakFailsAnExportAndGivesNoEntityAnothersId() {
    map.registerAll(List.of(a("crm:1"), a("crm:2"), a("crm:3")));
    MapTables.execute(pool, "update canonid.alias set external_id = '1\n9' where match_key = '1'");

    assertThatExceptionOfType(StoreException.class)
        .isThrownBy(() -> exportOf(map))
        .withMessageContaining("an alias row is damaged");
  }

  private long withoutPosition() {
    String count = "select count(*) from canonid.journal where feed_position is null";
    return MapTables.sumOfNumbers(MapTables.cells(pool, count));
  }

  /** Each attempt of a write asks the time, on the thread that plans it. */
  private static JdbcIdentities noting(Set<Thread> threads, DataSource source) {
    InstantSource time =
        () -> {
          threads.add(Thread.currentThread());
          return Instant.now();
        };
    Clock clock = time.withZone(ZoneOffset.UTC);
    return JdbcIdentities.builder(source).clock(clock).build();
  }

  private static LoadRow row(int n) {
    return LoadRow.of(n, "customer").with("crm", "" + n);
  }

  private static Stream<LoadRow> rows(int count) {
    return IntStream.range(0, count).mapToObj(LargeLoadTest::row);
  }

  private static Stream<LoadRow> withBadRow(int batches, int badBatch) {
    return rows(batches * BATCH)
        .map(row -> row.line() == (long) badBatch * BATCH ? row.withCanonicalId("bad") : row);
  }

  private static List<EntityIdentity> exportOf(Identities map) {
    List<EntityIdentity> all = new ArrayList<>();
    map.steward().export(all::add);
    return all;
  }

  private static List<String> feedOf(Identities map) {
    return map.steward().changes(0, 100_000).stream()
        .map(
            change ->
                "%s %s %s %s"
                    .formatted(
                        change.kind(),
                        change.entity(),
                        change.redirects(),
                        change.aliases().stream()
                            .map(state -> List.of(state.alias(), state.holder(), state.role()))
                            .toList()))
        .toList();
  }
}
