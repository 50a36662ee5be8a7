package dev.canonid.cli.transfer;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.Alias;
import dev.canonid.cli.Cli;
import dev.canonid.cli.CommandFixture;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.TestDatabase;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Imports from a query on each database, into a map on H2. */
final class QueryImportTest extends CommandFixture {
  private static final String ID = "018f3c9e-7b1a-7c3d-9e2f-0a1b2c3d4e5a";

  private String url = "";

  @ParameterizedTest
  @EnumSource(TestDatabase.class)
  void valuesAreTakenAsTheyAre(TestDatabase database) throws SQLException {
    String uuid = database.isInnoDb() ? "binary(16)" : "uuid";
    String time = database.isInnoDb() ? "timestamp null" : "timestamp with time zone";
    start(database, "create table old (id %s, erp varchar(20), since %s)".formatted(uuid, time));
    execute(
        database.isInnoDb() ? "set time_zone = '+02:00'" : "set time zone 'Europe/Athens'",
        "insert into old values (%s, '5616.0', '2021-01-01 02:00:00')"
            .formatted(database.isInnoDb() ? "x'" + ID.replace("-", "") + "'" : "'" + ID + "'"),
        "insert into old select id, '''=A1', since from old",
        "insert into old select distinct id, '3.91E+16', since from old");

    query(
            "select id as canonical_id, 'customer' as entity_type, 'erp' as system_name, erp as external_id, since as created_at from old")
        .exits(0);
    query("select 7 as crm, '#REF!' as web, null as sap union all select 8, '=\"1\"', null")
        .exits(0);

    assertThat(entities()).hasSize(3).contains("crm:7 web:#REF!", "crm:8 web:=\"1\"");
    for (String id : List.of("5616.0", "'=A1", "3.91E+16")) {
      assertThat(cli.ok("resolve", "customer", "erp", id, "--at", "2021-01-01T00:00:00Z"))
          .isEqualTo(ID);
    }
    cli.run("resolve", "customer", "erp", "5616.0", "--at", "2020-12-31T23:59:59Z").exits(1);
  }

  @ParameterizedTest
  @EnumSource(TestDatabase.class)
  void aQueryCannotWrite(TestDatabase database) throws SQLException {
    start(database, "create table old (crm int)", "insert into old values (1)");

    for (String sql :
        List.of(
            "delete from old",
            "drop table old",
            "delete from old returning crm",
            "select crm from old table (delete from old)",
            "with gone as (delete from old returning crm) select crm from gone",
            "commit; delete from old; commit; select 1 as crm")) {
      query(sql);
      assertThat(query("select crm from old", "--dry-run").exits(0).out())
          .as(sql)
          .contains("Read 1 row");
    }
  }

  /** A driver that held the whole result would fail before its first row. */
  @ParameterizedTest
  @EnumSource(value = TestDatabase.class, mode = EnumSource.Mode.EXCLUDE, names = "H2")
  void rowsAreStreamedAndAFailureAfterMostOfThemRetiresNothing(TestDatabase database)
      throws Exception {
    start(
        database,
        "create table old (n int primary key)",
        IntStream.range(0, 2_100)
            .mapToObj(n -> "(" + n + ")")
            .collect(joining(",", "insert into old values ", "")));
    load("crm\n2099\ngone\n").exits(0);
    String failing =
        "select n as crm, case when n < 2090 then null else (select o.n from old o where o.n <= old.n) end as web from old order by n";

    Cli.Result result =
        query(failing, "--key", "crm", "--sync", "crm", "--max-retire", "100%").exits(3);

    assertThat(result.err()).containsPattern("The query failed after 2,0\\d\\d rows");
    assertThat(entities()).containsExactly("crm:2099", "crm:gone");
  }

  @ParameterizedTest
  @EnumSource(value = TestDatabase.class, mode = EnumSource.Mode.EXCLUDE, names = "H2")
  void aConnectionThatIsCutRetiresNothing(TestDatabase database) throws Exception {
    start(
        database,
        "create table old (n int primary key)",
        IntStream.range(0, 2_100)
            .mapToObj(n -> "(" + n + ")")
            .collect(joining(",", "insert into old values ", "")));
    load("crm\n2099\ngone\n").exits(0);
    String pause = database.isInnoDb() ? "sleep(60)" : "pg_sleep(60)::text";
    String sql =
        "select n as crm, case when n = 2090 then %s end as web from old order by n"
            .formatted(pause);
    CompletableFuture<Cli.Result> sync =
        CompletableFuture.supplyAsync(() -> query(sql, "--key", "crm", "--sync", "crm"));

    String sleeper =
        database.isInnoDb()
            ? "select concat('kill ', id) from information_schema.processlist where state = 'User sleep' and db = database()"
            : "select 'select pg_terminate_backend(' || pid || ')' from pg_stat_activity where wait_event = 'PgSleep' and datname = current_database()";
    execute(firstResult(sleeper, sync));

    assertThat(sync.get().exits(3).err()).startsWith("The query failed");
    assertThat(entities()).containsExactly("crm:2099", "crm:gone");
  }

  @ParameterizedTest
  @EnumSource(value = TestDatabase.class, names = "MARIADB")
  void aResultThatEndsEarlyWithAWarningRetiresNothing(TestDatabase database) throws Exception {
    start(database, "create table old (crm int)", "insert into old values (1), (2), (3), (4), (5)");
    query("select crm from old").exits(0);

    Cli.Result result =
        query("select crm from old limit rows examined 4", "--key", "crm", "--sync", "crm");

    assertThat(result.exits(3).err()).contains("may be incomplete", "LIMIT ROWS EXAMINED");
    assertThat(entities()).hasSize(5);
  }

  @Test
  void aMistypedSystemIsRefusedWhereEachRowNamesItsOwn() throws SQLException {
    start(TestDatabase.H2);
    String row = "select '%s' canonical_id, '%s' system_name, '1' external_id";

    query(row.formatted(ID, "erp"), "--key", "canonical_id", "--sync", "erp").exits(0);
    Cli.Result typo = query(row.formatted(ID, "erp"), "--key", "canonical_id", "--sync", "epr");
    query(row.formatted(ID, "web"), "--key", "canonical_id", "--sync", "erp").exits(0);

    assertThat(typo.exits(2).err()).contains("--sync names 'epr'");
    assertThat(entities()).containsExactly("web:1");
  }

  /** The writer dates its change before the query, and commits after the query's snapshot. */
  @Test
  void aTransactionThatCommitsWhileTheQueryRunsIsNotUndone() throws Exception {
    start(TestDatabase.POSTGRESQL, "create table old (crm text)", "insert into old values ('1')");
    cli = Cli.on(url);
    query("select crm from old").exits(0);
    try (JdbcIdentities map = JdbcIdentities.builder(url).build();
        Connection writer = DriverManager.getConnection(url);
        Statement statement = writer.createStatement()) {
      writer.setAutoCommit(false);
      statement.execute("insert into old values ('2'); select pg_advisory_xact_lock(1)");
      map.on(writer).register(Alias.of("customer", "crm", "2"));
      CompletableFuture<Cli.Result> sync =
          CompletableFuture.supplyAsync(
              () ->
                  query(
                      "select crm from old, pg_advisory_xact_lock(1)",
                      "--key",
                      "crm",
                      "--sync",
                      "crm"));
      firstResult(
          "select pid from pg_stat_activity where wait_event = 'advisory' and datname = current_database()",
          sync);
      writer.commit();

      assertThat(sync.get().exits(0).out())
          .contains("0 retired, 0 moved, 0 returned, 1 left alone");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:nosuch://u:hunter2@127.0.0.1:1/db",
        "jdbc:nosuch:thin:u/hunter2@127.0.0.1:1:db",
        "jdbc:nosuch://127.0.0.1:1;pwd=hunter2",
        "jdbc:postgresql://127.0.0.1:port/db?password=hunter2",
        "jdbc:mariadb://127.0.0.1:hunter2@127.0.0.1/db",
        "jdbc:mariadb://127.0.0.1:hunter2/x@127.0.0.1/db",
        "jdbc:mysql://u:hunter2@127.0.0.1:port/db",
        "jdbc:mysql://(host=127.0.0.1,password=hunter2,port=x)/db",
        "jdbc:h2:mem:;PASSWORD=x;hunter2"
      })
  void noMessageShowsThePasswordInAUrl(String source) {
    url = source;

    assertThat(query("select 1 as crm").exits(3).err())
        .startsWith("Cannot connect to --source")
        .doesNotContainIgnoringCase("hunter2");
  }

  @Test
  void credentialsComeFromTheEnvironmentAndStayOutOfMessages() throws SQLException {
    start(TestDatabase.H2, "create user reader password 'hunter2' admin");
    url = url.substring(0, url.indexOf(';'));
    cli =
        new Cli(
            Map.of(
                "CANONID_DB",
                TestDatabase.H2.newUrl(),
                "CANONID_SOURCE_USER",
                "reader",
                "CANONID_SOURCE_PASSWORD",
                "hunter2"));

    query("select current_user as crm").exits(0);

    assertThat(entities()).containsExactly("crm:READER");
    assertThat(query("select 'hunter2' from nowhere").exits(3).err())
        .contains("NOWHERE")
        .doesNotContain("hunter2");
  }

  @Test
  void whatCannotBeReadIsRefusedAndCreatesNothing() throws SQLException {
    start(TestDatabase.H2);
    assertThat(query("select x'00' as crm").exits(2).err()).contains("'CRM' holds bytes");
    cli = Cli.on("jdbc:h2:" + folder.resolve("map"));

    assertThat(query("select 1 as crm", "--header", "a").exits(2).err()).contains("do not apply");
    assertThat(query("select 1 as crm", "--key", "web").exits(2).err()).contains("no column 'web'");
    assertThat(query("select 1 as crm", "ids.csv").exits(2).err()).contains("either a FILE");
    assertThat(cli.run("import", "--source", url).exits(2).err()).contains("give both");
    url = "jdbc:h2:" + folder.resolve("typo");
    query("select 1 as crm").exits(3);

    assertThat(folder).isEmptyDirectory();
  }

  private void start(TestDatabase database, String... statements) throws SQLException {
    url = database.newUrl();
    execute(statements);
  }

  private void execute(String... statements) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  /** Asks until there is an answer, for as long as the command runs. */
  private String firstResult(String sql, Future<Cli.Result> command) throws Exception {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      while (!command.isDone()) {
        try (ResultSet result = statement.executeQuery(sql)) {
          if (result.next()) {
            return result.getString(1);
          }
        }
        Thread.sleep(20);
      }
    }
    throw new AssertionError("The command ended early: " + command.get());
  }

  private Cli.Result query(String sql, String... more) {
    return cli.run(
        Stream.concat(
                Stream.of("import", "--type", "customer", "--source", url, "--query", sql),
                Stream.of(more))
            .toArray());
  }
}
