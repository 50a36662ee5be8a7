package dev.canonid.cli.transfer;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.EntityType;
import dev.canonid.ExternalId;
import dev.canonid.Identities;
import dev.canonid.Rules;
import dev.canonid.StoreException;
import dev.canonid.SystemName;
import dev.canonid.SystemRules;
import dev.canonid.UnknownEntityException;
import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.cli.Cli;
import dev.canonid.cli.CommandFixture;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs the commands of the page "Moving in", as that page has them. The system property {@code
 * canonid.moving.rows} sets the size of the old table.
 */
final class MovingInTest extends CommandFixture {
  private static final int ROWS = Integer.getInteger("canonid.moving.rows", 2_000);
  private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|'([^']*)'|([^\\s\\\\]+)");
  private static final Rules.Scope ERP =
      new Rules.Scope(EntityType.of("order"), SystemName.of("erp"));

  /** The first rows belong to a job that nobody has told about the map. */
  private static final int FORGOTTEN_ROWS = 2;

  private enum Shape {
    COLUMNS("order_mapping", "integration_id", "legacy_id", ""),
    ALIASES(
        "entity_identity",
        "canonical_id",
        "external_id",
        ", entity_type varchar(9) default 'order', system_name varchar(9) default 'erp'");

    final String create;
    final String insert;
    final String update;
    final String delete;
    final String select;

    Shape(String table, String id, String legacyId, String more) {
      create =
          "create table %s (%s char(36) primary key, %s varchar(40) unique%s)"
              .formatted(table, id, legacyId, more);
      insert = "insert into %s (%s, %s) values (?, ?)".formatted(table, id, legacyId);
      update = "update %s set %s = ? where %s = ?".formatted(table, legacyId, id);
      delete = "delete from %s where %s = ?".formatted(table, id);
      select = "select %s, %s from %s".formatted(id, legacyId, table);
    }
  }

  private record Row(CanonicalId id, String legacyId) {}

  private final Map<String, String> variables = new HashMap<>();
  private JdbcIdentities identities;
  private volatile boolean stopped;

  @ParameterizedTest
  @CsvSource({
    "POSTGRESQL, COLUMNS",
    "POSTGRESQL, ALIASES",
    "MARIADB, COLUMNS",
    "MARIADB, ALIASES",
    "MYSQL, COLUMNS"
  })
  @Timeout(value = 30, unit = TimeUnit.MINUTES)
  void movesInWhileTwoServicesWrite(TestDatabase database, Shape shape) throws Exception {
    String url = start(database);
    ExecutorService threads = Executors.newFixedThreadPool(2);
    try (Connection connection = DriverManager.getConnection(url);
        JdbcIdentities opened = JdbcIdentities.builder(url).build()) {
      identities = opened;
      List<Row> rows = fill(connection, shape);
      List<Service> services =
          List.of(
              new Service(database, shape, rows.subList(FORGOTTEN_ROWS, ROWS / 2), 1),
              new Service(database, shape, rows.subList(ROWS / 2, ROWS), 2));
      List<Future<Duration>> running = services.stream().map(threads::submit).toList();
      String command = shape.name().toLowerCase(Locale.ROOT);
      String emptyPlan = block("output: empty-plan").strip();

      run(command);
      assertThat(services).allMatch(service -> service.writes > 0);

      execute(connection, shape.update, "mended", rows.get(0).id());
      execute(connection, shape.delete, rows.get(1).id());
      assertThat(run(command, "--dry-run"))
          .startsWith("Plan: 1 added, 2 retired, 0 moved, 0 returned");
      run(command);
      assertThat(run(command, "--dry-run")).startsWith(emptyPlan);

      CanonicalId order = rows.get(0).id();
      // docs:start moving-in-read
      LegacyAdapter erp = LegacyAdapter.of(identities, "order", "erp");
      Optional<ExternalId> legacyId = erp.findLegacy(order);
      // docs:end
      assertThat(legacyId).contains(ExternalId.of("mended"));

      stopped = true;
      for (int i = 0; i < services.size(); i++) {
        Duration longest = running.get(i).get();
        System.out.printf(
            "%s %s: %,d writes, %d run again, the longest in %,d ms%n",
            database, shape, services.get(i).writes, services.get(i).deadlocks, longest.toMillis());
      }
      assertThat(run(command, "--dry-run")).startsWith(emptyPlan + ".\n");
      Set<Row> inMap = new HashSet<>();
      identities
          .steward()
          .export(alias -> inMap.add(new Row(alias.canonicalId(), alias.externalId().value())));
      assertThat(inMap).isEqualTo(read(connection, shape));
      long inserted = services.stream().mapToLong(service -> service.inserts).sum();
      assertThat(identities.steward().stats().entities()).isEqualTo(ROWS + inserted);
    } finally {
      stopped = true;
      threads.shutdown();
    }
  }

  // docs:start moving-in-mirror
  /** Takes the row's external ID before and after the change, or null where there is none. */
  void mirror(
      Connection connection, CanonicalId id, String type, String system, String from, String to) {
    Identities map = identities.on(connection);
    SystemRules rules = map.steward().rules().of(EntityType.of(type), SystemName.of(system));
    Predicate<String> isId =
        text -> text != null && !text.isBlank() && !rules.isPlaceholder(ExternalId.of(text));
    try {
      if (isId.test(from)) {
        Optional<String> primary = map.externalId(id, SystemName.of(system)).map(ExternalId::value);
        Alias old = Alias.of(type, system, rules.isMultiValued() ? from : primary.orElse(from));
        // The load may not have reached this row, and never brings back a retired ID.
        // An ID that another row also had stays with that row.
        if (map.resolve(old).orElse(id).equals(id)) {
          map.alias(id, old);
          map.steward().retire(id, old);
        }
      }
      if (isId.test(to)) {
        map.alias(id, Alias.of(type, system, to));
      }
    } catch (UnknownEntityException erased) {
      // An erased entity stays erased.
    }
  }

  // docs:end

  /** The two entities, and their IDs, stand next to each other in both unique indexes. */
  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB", "MYSQL"})
  void writersOfNeighbouringRowsDoNotWaitForEachOther(TestDatabase database) throws Exception {
    String url = start(database);
    CanonicalId lower = CanonicalId.parse("00000000-0000-7000-8000-000000000001");
    CanonicalId higher = CanonicalId.parse("00000000-0000-7000-8000-000000000002");
    try (JdbcIdentities opened = JdbcIdentities.builder(url).build();
        Connection one = connectAsService(database);
        Connection other = connectAsService(database)) {
      identities = opened;

      mirror(one, higher, "order", "erp", null, "L2");
      mirror(other, lower, "order", "erp", "L1", "L1");
      mirror(one, higher, "order", "erp", "L2", "L3");
      one.commit();
      other.commit();

      assertThat(opened.externalId(lower, ERP.systemName())).contains(ExternalId.of("L1"));
      assertThat(opened.externalId(higher, ERP.systemName())).contains(ExternalId.of("L3"));
    }
  }

  @Test
  void mirrorMendsARowThatHadAnotherRowsId() throws Exception {
    String url = start(TestDatabase.H2);
    try (Connection connection = DriverManager.getConnection(url);
        JdbcIdentities opened = JdbcIdentities.builder(url).build()) {
      identities = opened;
      CanonicalId first = CanonicalId.generate();
      CanonicalId corrected = CanonicalId.generate();
      connection.setAutoCommit(false);

      mirror(connection, first, "order", "erp", null, "twice");
      mirror(connection, corrected, "order", "erp", "twice", "once");
      mirror(connection, CanonicalId.generate(), "order", "erp", "twice", null);
      connection.commit();

      assertThat(opened.resolve(Alias.of("order", "erp", "twice"))).contains(first);
      assertThat(opened.resolve(Alias.of("order", "erp", "once"))).contains(corrected);
    }
  }

  @Test
  void mirrorTakesPlaceholdersSeveralIdsAndAnErasure() throws Exception {
    String url = start(TestDatabase.POSTGRESQL);
    try (Connection connection = DriverManager.getConnection(url);
        JdbcIdentities opened = JdbcIdentities.builder(url).build()) {
      identities = opened;
      List<Row> rows = fill(connection, Shape.ALIASES);
      CanonicalId kept = rows.get(0).id();
      CanonicalId erased = rows.get(1).id();
      opened.steward().applyRules(Rules.parse("order.erp.multi-valued=true"));
      connection.setAutoCommit(false);

      mirror(connection, kept, "order", "erp", "N/A", "L0");
      mirror(connection, kept, "order", "erp", " ", "second");
      mirror(connection, kept, "order", "erp", "second", "NULL");
      execute(connection, Shape.ALIASES.delete, erased);
      mirror(connection, erased, "order", "erp", "L1", null);
      opened.on(connection).steward().erase(erased);
      mirror(connection, erased, "order", "erp", "L1", "again");
      connection.commit();

      assertThat(opened.externalId(kept, ERP.systemName())).contains(ExternalId.of("L0"));
      assertThat(run("aliases")).contains("0 retired");
      assertThat(opened.steward().stats().aliasesBySystem()).containsEntry(ERP, ROWS - 1L);
    }
  }

  @Test
  void historyIsKnownFromTheFirstDay() throws Exception {
    try (Connection connection = DriverManager.getConnection(start(TestDatabase.POSTGRESQL))) {
      Row today = fill(connection, Shape.COLUMNS).get(0);
      UUID former = UUID.randomUUID();
      execute(
          connection,
          "create table order_mapping_history as select '%s'::uuid as integration_id, '%s' as legacy_id, date '2020-01-01' as valid_from, date '2021-01-01' as valid_to"
              .formatted(former, today.legacyId()));
      run("columns");

      run("history");

      assertThat(cli.ok("resolve", "order", "erp", today.legacyId(), "--at", "2020-06-01"))
          .isEqualTo(former.toString());
      assertThat(cli.ok("resolve", "order", "erp", today.legacyId()))
          .isEqualTo(today.id().toString());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"10,B-1\n20,B-2\n", "20,B-2\n10,B-1\n"})
  void nightlyFileMergesAndThenSyncs(String known) throws IOException {
    load("crm,billing\n" + known).exits(0);
    variables.put("accounts.csv", file(block("file: accounts.csv")).toString());

    for (int night = 0; night < 2; night++) {
      variables.put("$EXTRACTED_AT", Instant.now().toString());
      run("nightly");
      assertThat(cli.ok("resolve", "customer", "crm", "10", "--to", "crm")).isEqualTo("20");
      assertThat(cli.ok("resolve", "customer", "crm", "10", "--to", "billing")).isEqualTo("B-2");
    }

    assertThat(entities()).containsExactly("billing:B-2 crm:20 crm:10", "billing:B-3 crm:30");
  }

  /** Inserts, corrects and deletes its own rows, and gives freed legacy IDs to other orders. */
  private final class Service implements Callable<Duration> {
    private final TestDatabase database;
    private final Shape shape;
    private final List<Row> rows;
    private final Random random;
    private final Deque<String> freed = new ArrayDeque<>();
    private volatile int writes;
    private int inserts;
    private int deadlocks;

    Service(TestDatabase database, Shape shape, List<Row> rows, long seed) {
      this.database = database;
      this.shape = shape;
      this.rows = new ArrayList<>(rows);
      this.random = new Random(seed);
    }

    /** Returns how long the longest transaction took. */
    @Override
    public Duration call() throws Exception {
      long longest = 0;
      try (Connection connection = connectAsService(database)) {
        for (int done = 1; !stopped; done++) {
          long start = System.nanoTime();
          write(connection);
          longest = Math.max(longest, System.nanoTime() - start);
          writes = done;
          Thread.sleep(10);
        }
      }
      return Duration.ofNanos(longest);
    }

    private void write(Connection connection) throws SQLException {
      int kind = random.nextInt(3);
      Collections.swap(rows, random.nextInt(rows.size()), rows.size() - 1);
      Row old = kind == 0 ? new Row(CanonicalId.generate(), null) : rows.remove(rows.size() - 1);
      String after = kind == 2 ? null : nextLegacyId();
      inserts += kind == 0 ? 1 : 0;
      while (!commit(connection, old, after)) {
        deadlocks++;
      }
      if (after != null) {
        rows.add(new Row(old.id(), after));
      }
      if (old.legacyId() != null) {
        freed.add(old.legacyId());
      }
    }

    /** Returns false if MySQL has ended the transaction, which the page says to run again. */
    private boolean commit(Connection connection, Row old, String after) throws SQLException {
      try {
        if (old.legacyId() == null) {
          execute(connection, shape.insert, old.id(), after);
        } else if (after == null) {
          execute(connection, shape.delete, old.id());
        } else {
          execute(connection, shape.update, after, old.id());
        }
        mirror(connection, old.id(), "order", "erp", old.legacyId(), after);
        connection.commit();
        return true;
      } catch (StoreException | SQLTransactionRollbackException e) {
        if (database != TestDatabase.MYSQL || !e.getMessage().matches("(?is).*deadlock.*")) {
          throw e;
        }
        connection.rollback();
        return false;
      }
    }

    private String nextLegacyId() {
      return freed.isEmpty() || random.nextBoolean() ? "N" + random.nextLong() : freed.remove();
    }
  }

  /** Waiting a second for a lock fails a transaction on this connection. */
  private Connection connectAsService(TestDatabase database) throws SQLException {
    Connection connection = DriverManager.getConnection(variables.get("$OLD_DB"));
    execute(
        connection,
        database.isInnoDb() ? "set innodb_lock_wait_timeout = 1" : "set lock_timeout = '1s'");
    connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
    connection.setAutoCommit(false);
    return connection;
  }

  private String start(TestDatabase database) {
    String url = database.newUrl();
    cli = Cli.on(url);
    variables.put("$OLD_DB", url);
    return url;
  }

  /** Runs the commands of one of the page's blocks, and returns what the last printed. */
  private String run(String name, String... more) throws IOException {
    String printed = "";
    for (String command : block("command: " + name).split("(?m)^canonid ", -1)) {
      Stream<String> words =
          WORD.matcher(command)
              .results()
              .map(
                  word ->
                      requireNonNullElse(
                          word.group(1), requireNonNullElse(word.group(2), word.group())))
              .map(word -> variables.getOrDefault(word, word));
      printed =
          command.isEmpty()
              ? ""
              : cli.run(Stream.concat(words, Stream.of(more)).toArray()).exits(0).out();
    }
    return printed;
  }

  private static String block(String mark) throws IOException {
    Matcher block =
        Pattern.compile("(?s)<!-- " + mark + " -->\n```\\w*\n(.*?)```")
            .matcher(Files.readString(Path.of("../../docs/data/moving-in.md")));
    assertThat(block.find()).as(mark).isTrue();
    return block.group(1);
  }

  private static List<Row> fill(Connection connection, Shape shape) throws SQLException {
    Random random = new Random(0);
    List<Row> rows =
        IntStream.range(0, ROWS)
            .mapToObj(
                i ->
                    new Row(
                        new CanonicalId(new UUID(random.nextLong(), random.nextLong())), "L" + i))
            .toList();
    execute(connection, shape.create);
    connection.setAutoCommit(false);
    try (PreparedStatement insert = connection.prepareStatement(shape.insert)) {
      for (Row row : rows) {
        insert.setString(1, row.id().toString());
        insert.setString(2, row.legacyId());
        insert.addBatch();
      }
      insert.executeBatch();
    }
    connection.setAutoCommit(true);
    return rows;
  }

  private static Set<Row> read(Connection connection, Shape shape) throws SQLException {
    Set<Row> rows = new HashSet<>();
    try (PreparedStatement select = connection.prepareStatement(shape.select);
        ResultSet result = select.executeQuery()) {
      while (result.next()) {
        rows.add(new Row(CanonicalId.parse(result.getString(1)), result.getString(2)));
      }
    }
    return rows;
  }

  private static int execute(Connection connection, String sql, Object... values)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < values.length; i++) {
        statement.setString(i + 1, values[i].toString());
      }
      return statement.executeUpdate();
    }
  }
}
