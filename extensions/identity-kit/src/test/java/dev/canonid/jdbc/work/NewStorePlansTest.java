package dev.canonid.jdbc.work;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.LoadOptions;
import dev.canonid.LoadRow;
import dev.canonid.SystemName;
import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.MapTables;
import dev.canonid.jdbc.TestDatabase;
import dev.canonid.jdbc.Wiretap;
import dev.canonid.jdbc.calls.Calls;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Inbox;
import dev.canonid.jdbc.messaging.Outbox;
import dev.canonid.jdbc.sync.TwoWaySync;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.assertj.core.api.SoftAssertions;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** PostgreSQL keeps a plan that it made for a new table until it first analyzes that. */
final class NewStorePlansTest {
  private static final SystemName WEB = SystemName.of("web");

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void noStatementReadsAllTheAliasesOfASystem(boolean afterADryRun) throws SQLException {
    try (HikariDataSource pool = TestDatabase.POSTGRESQL.newPool();
        Connection connection = pool.getConnection()) {
      Wiretap wire = new Wiretap(pool);
      JdbcIdentities map = JdbcIdentities.create(wire.dataSource());
      if (afterADryRun) {
        // The statistics then say that the table has many pages and no rows.
        map.steward()
            .load(
                IntStream.range(0, 5_000)
                    .mapToObj(n -> LoadRow.of(n, "order").with("crm", "dry" + n)),
                LoadOptions.joining().withDryRun(true));
        MapTables.execute(pool, "vacuum (truncate false) canonid.alias");
      }
      List<Wiretap.Sent> sent =
          wire.statementsOf(
              () -> {
                useTheMap(map);
                parkAndWake(map);
                missEchoes(map, Jdbi.create(pool));
              });

      SoftAssertions softly = new SoftAssertions();
      for (Wiretap.Sent statement : sent) {
        if (statement.sql().contains(".alias ")) {
          softly
              .assertThat(statement.sendAgain(connection, "explain"))
              .as(statement.sql())
              .doesNotContainPattern("alias_one_holder.*\\n\\s*Index Cond: (?!.*match_key)")
              .doesNotContainPattern("alias_one_primary.*\\n\\s*Index Cond: (?!.*survivor_id)")
              .doesNotContain("Seq Scan on alias");
        }
      }
      softly.assertAll();
      assertThat(sent).filteredOn(each -> each.sql().contains(".alias ")).hasSizeGreaterThan(20);
    }
  }

  /** That is how the statistics of a healthy queue look when a backlog begins. */
  @Test
  void aClaimFindsEarlierWorkByItsEntityThoughAllWorkSeemsFinished() throws SQLException {
    try (HikariDataSource pool = TestDatabase.POSTGRESQL.newPool();
        Connection connection = pool.getConnection()) {
      Wiretap wire = new Wiretap(pool);
      JdbcIdentities map = JdbcIdentities.create(wire.dataSource());
      Outbox outbox = Outbox.of(map, "bus");
      Worker worker = Worker.builder(map).handle(outbox.sendingTo(message -> {})).build();
      outbox.addAll(messages(3_000));
      worker.drain();
      MapTables.execute(pool, "vacuum analyze canonid.work");
      outbox.addAll(messages(100));

      List<Wiretap.Sent> claims =
          wire.statementsOf(worker::runOnce).stream()
              .filter(statement -> statement.sql().contains("as earlier"))
              .toList();

      assertThat(claims).isNotEmpty();
      for (Wiretap.Sent claim : claims) {
        assertThat(claim.sendAgain(connection, "explain")).contains("using work_entity on work e");
      }
    }
  }

  private static List<Envelope> messages(int count) {
    return IntStream.range(0, count)
        .mapToObj(n -> Envelope.builder("Placed").entityId(CanonicalId.generate()).build())
        .toList();
  }

  private static void useTheMap(JdbcIdentities map) {
    CanonicalId id = map.register(alias("crm", "1"));
    CanonicalId duplicate = map.register(alias("crm", "2"));
    map.aliasAll(Map.of(alias("web", "1"), id, alias("erp", "1"), id));
    map.alias(id, alias("shop", "1"));
    map.merge(id, duplicate);
    map.externalId(duplicate, WEB);
    map.identitiesIn(List.of(id), WEB);
    map.translate(alias("crm", "1"), WEB);
    map.translateAll(List.of(alias("crm", "1")), WEB);
    map.steward().makePrimary(id, alias("crm", "2"));
    map.steward().unmerge(duplicate);
    map.steward().move(alias("web", "1"), duplicate);
    map.steward().retire(id, alias("shop", "1"));
    map.steward().erase(map.steward().split(id, Set.of(alias("erp", "1"))));
  }

  private static void parkAndWake(JdbcIdentities map) {
    CanonicalId one = map.register(alias("crm", "3"));
    CanonicalId other = map.register(alias("crm", "4"));
    LegacyAdapter web = LegacyAdapter.of(map, "order", "web");
    Inbox inbox = Inbox.of(map, "web", (message, c) -> web.toLegacyAll(List.of(one, other)));
    inbox.receive(Envelope.builder("Ordered").build());
    map.aliasAll(Map.of(alias("web", "3"), one, alias("web", "4"), other));
    assertThat(Worker.builder(map).handle(inbox.retrying()).build().drain()).isOne();
  }

  private static void missEchoes(JdbcIdentities map, Jdbi sql) {
    CanonicalId id = map.register(alias("web", "5"));
    TwoWaySync sync =
        TwoWaySync.of(map, LegacyAdapter.of(map, "order", "web"), Calls.of(map, "web"));
    for (byte state = 0; state < 2; state++) {
      sync.sending(id, new byte[] {state});
      sql.useHandle(h -> h.execute("update canonid.sync_write set expires_at = '2000-01-01'"));
    }
    WorkQueue.of(map).purge(Duration.ofDays(1));
  }

  private static Alias alias(String system, String id) {
    return Alias.of("order", system, id);
  }
}
