package dev.canonid.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.LoadOptions;
import dev.canonid.LoadRow;
import dev.canonid.Steward;
import dev.canonid.SystemName;
import dev.canonid.jdbc.Wiretap.Sent;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds what makes the hot operations fast: few statements, each through an index. */
@ParameterizedClass
@EnumSource(TestDatabase.class)
final class HotPathTest {
  private static final int ENTITIES = 3_000;
  private static final SystemName WEB = SystemName.of("web");

  private static HikariDataSource pool;
  private static Wiretap wire;
  private static JdbcIdentities identities;

  private final TestDatabase database;

  HotPathTest(TestDatabase database) {
    this.database = database;
  }

  @BeforeParameterizedClassInvocation
  static void fill(TestDatabase database) throws SQLException {
    pool = database.newPool(UserUrls::plain);
    wire = new Wiretap(pool);
    identities = JdbcIdentities.create(wire.dataSource());
    identities.steward().load(rows(0, ENTITIES), LoadOptions.joining());
    try (Connection connection = pool.getConnection();
        Statement statement = connection.createStatement()) {
      statement.execute(
          database.isInnoDb()
              ? "analyze table canonid.alias, canonid.entity, canonid.journal"
              : "analyze");
    }
  }

  @AfterParameterizedClassInvocation
  static void closePool() {
    pool.close();
  }

  @Test
  void eachLookUpIsOneStatement() {
    CanonicalId id = identities.register(crm(1));
    assertSends(1, () -> identities.resolve(crm(1)));
    assertSends(1, () -> identities.register(crm(1)));
    assertSends(1, () -> identities.resolve(id));
    assertSends(1, () -> identities.externalId(id, WEB));
    assertSends(1, () -> identities.translate(crm(1), WEB));
    assertSends(1, () -> identities.identitiesOf(id));
  }

  @Test
  void missAlsoChecksTheRules() {
    assertSends(2, () -> identities.resolve(crm(-1)));
  }

  @Test
  void bulkLookUpIsOneStatement() {
    List<Alias> aliases = crm(0, 1_000);
    Collection<CanonicalId> ids = identities.resolveAll(aliases).values();
    assertSends(1, () -> identities.resolveAll(aliases));
    assertSends(1, () -> identities.registerAll(aliases));
    assertSends(1, () -> identities.externalIds(ids, WEB));
    assertSends(1, () -> identities.survivorsOf(ids));
    assertSends(1, () -> identities.translateAll(aliases, WEB));
  }

  @Test
  void newAliasIsALookUpAndOneWrite() {
    identities.register(crm(1));

    assertSends(on(4, 2, 6, 2), () -> identities.register(crm(10_000)));
  }

  @Test
  void runOfNewAliasesSkipsTheLookUpOnPostgresUntilOneIsKnown() {
    crm(11_000, 11_010).forEach(identities::register);

    assertSends(on(4, 1, 6, 2), () -> identities.register(crm(11_010)));
    assertSends(on(1, 2, 1, 1), () -> identities.register(crm(1)));
    assertSends(1, () -> identities.register(crm(1)));
  }

  @Test
  void outboundLookUpOfAMergedIdTakesASecondStatement() {
    CanonicalId merged = identities.register(crm(2_501));
    identities.merge(identities.register(crm(2_500)), merged);

    assertSends(2, () -> identities.externalId(merged, WEB));
  }

  @Test
  void bulkWritesSendAFixedNumberOfStatements() {
    // The tap does not see PostgreSQL's three COPYs, which go to the driver itself.
    assertSends(on(7, 5, 7, 8), () -> identities.registerAll(crm(20_000, 21_000)));
    identities.steward().changes(0, 100_000);
    // Three of these count the retired IDs that come back: one for each system, and one a batch.
    // Three more give the entries their positions in the feed.
    assertSends(
        on(11, 9, 11, 12),
        () -> identities.steward().load(rows(30_000, 31_000), LoadOptions.joining()));
  }

  @Test
  void aliasAllSendsAFixedNumberOfStatements() {
    Map<Alias, CanonicalId> holders = new HashMap<>();
    identities
        .resolveAll(crm(1_000, 1_200))
        .forEach((alias, id) -> holders.put(Alias.of("order", "tax", "t" + id), id));

    // MariaDB's bulk insert takes no condition, so the rules are checked in a statement apart.
    assertSends(on(8, 2, 9, 10), () -> identities.aliasAll(holders));
  }

  @Test
  void aliasAndMergeSendAFixedNumberOfStatements() {
    CanonicalId survivor = identities.register(crm(2_000));
    CanonicalId duplicate = identities.register(crm(2_001));
    assertSends(on(8, 1, 6, 2), () -> identities.alias(survivor, Alias.of("order", "erp", "e")));
    assertSends(on(4, 2, 2, 2), () -> identities.alias(survivor, Alias.of("order", "erp", "e")));
    // PostgreSQL asks for the open reviews along with the merge's own reads.
    assertSends(on(13, 4, 13, 13), () -> identities.merge(survivor, duplicate));
    assertSends(
        on(11, 10, 13, 13), () -> identities.alias(duplicate, Alias.of("order", "sap", "s")));
  }

  @Test
  void feedReadsThroughItsIndex() {
    identities.steward().changes(0, 1_500);
    wire.statementsOf(() -> identities.steward().changes(1_495, 10))
        .forEach(this::assertUsesIndexes);
  }

  @Test
  void stewardsWritesReadThroughIndexes() {
    Steward steward = identities.because("a reason").steward();
    CanonicalId one = identities.register(crm(2_700));
    CanonicalId other = identities.register(crm(2_701));
    Runnable writes =
        () -> {
          identities.merge(one, other);
          steward.makePrimary(one, crm(2_701));
          steward.unmerge(other);
          steward.keepApart(one, other);
          steward.retire(other, crm(2_701));
          steward.erase(steward.split(one, Set.of(crm(2_700))));
        };

    wire.statementsOf(writes).forEach(this::assertUsesIndexes);
  }

  /** With a plain URL, MySQL takes one statement at a time, also those that begin and commit. */
  private int on(int h2, int postgres, int mysql, int mariadb) {
    return switch (database) {
      case H2 -> h2;
      case POSTGRESQL -> postgres;
      case MYSQL -> mysql;
      case MARIADB -> mariadb;
    };
  }

  private void assertSends(int statements, Runnable operation) {
    List<Sent> sent = wire.statementsOf(operation);
    assertThat(sent).extracting(Sent::sql).hasSize(statements);
    sent.forEach(this::assertUsesIndexes);
  }

  private void assertUsesIndexes(Sent sent) {
    if (database.isInnoDb()) {
      assertThat(InnoDbPlans.scansOf(pool, sent)).as(sent.sql()).isEmpty();
      return;
    }
    String plan = plan(sent);
    if (database == TestDatabase.POSTGRESQL) {
      assertThat(plan).doesNotContainPattern("Seq Scan on (alias|entity|journal)");
    } else {
      assertThat(plan).doesNotContainPattern("(ALIAS|ENTITY|JOURNAL)\\.tableScan");
      // H2 names an index that it reads from end to end without a condition after the colon.
      assertThat(plan)
          .doesNotContainPattern(
              "\"(ALIAS|ENTITY|JOURNAL)\"( \"\\w+\")?\\s+/\\* CANONID\\.\\w+ \\*/");
      if (plan.contains("FETCH FIRST")) {
        assertThat(plan).as("a limit saves nothing after a sort").contains("index sorted");
      }
    }
  }

  private static String plan(Sent sent) {
    try (Connection connection = pool.getConnection()) {
      return sent.sendAgain(connection, "explain");
    } catch (SQLException e) {
      throw new AssertionError("cannot explain " + sent.sql(), e);
    }
  }

  private static Alias crm(int number) {
    return Alias.of("order", "crm", "c" + number);
  }

  private static List<Alias> crm(int from, int to) {
    return IntStream.range(from, to).mapToObj(HotPathTest::crm).toList();
  }

  private static Stream<LoadRow> rows(int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(i -> LoadRow.of(i, "order").with("crm", "c" + i).with("web", "w" + i));
  }
}
