package dev.canonid.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.Change;
import dev.canonid.Identities;
import dev.canonid.LoadOptions;
import dev.canonid.LoadReport;
import dev.canonid.LoadRow;
import dev.canonid.Matching;
import dev.canonid.RuleViolationException;
import dev.canonid.RuleViolationException.Rule;
import dev.canonid.Rules;
import dev.canonid.SystemName;
import dev.canonid.adapter.UnmappedException;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Inbox;
import dev.canonid.jdbc.messaging.MessageId;
import dev.canonid.jdbc.messaging.Outbox;
import dev.canonid.jdbc.messaging.Receipt;
import dev.canonid.jdbc.work.WorkHandler;
import dev.canonid.jdbc.work.WorkQueue;
import dev.canonid.jdbc.work.WorkState;
import dev.canonid.jdbc.work.Worker;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** A map that was made on a PostgreSQL database whose encoding is not UTF8. */
@ParameterizedClass
@CsvSource({
  // The encoding, a text that it keeps, and one that it lacks or takes for the first.
  "LATIN1, Zoë, Łódź",
  "EUC_JP, a￤, a¦",
  "EUC_JP, 東京, 😀",
  "EUC_JIS_2004, か゚, x゚"
})
final class NarrowEncodingTest {
  private static HikariDataSource pool;

  private final String kept;
  private final String lost;
  private final JdbcIdentities map;
  private final CanonicalId id;

  NarrowEncodingTest(String encoding, String kept, String lost) {
    this.kept = kept;
    this.lost = lost;
    MapTables.empty(pool);
    MapTables.execute(pool, "delete from canonid.work");
    id = JdbcIdentities.builder(pool).checkOnly().build().register(crm(kept));
    map = JdbcIdentities.builder(pool).checkOnly().build();
    assertThat(MapTables.cells(pool, "show server_encoding")).containsExactly(encoding);
  }

  @BeforeParameterizedClassInvocation
  static void createTables(String encoding) throws SQLException {
    String server = TestDatabase.POSTGRESQL.newUrl();
    String name = TestDatabase.uniqueName();
    try (Connection admin = DriverManager.getConnection(server)) {
      MapTables.execute(
          admin,
          "create database %s template template0 locale 'C' encoding '%s'"
              .formatted(name, encoding));
    }
    pool = new HikariDataSource();
    pool.setJdbcUrl(server.replaceFirst("\\w+\\?", name + "?"));
    // So that a question about the encoding cannot take a second connection.
    pool.setMaximumPoolSize(1);
    MapTables.execute(pool, JdbcAdmin.ddl(JdbcAdmin.Product.POSTGRESQL, "canonid", 0));
  }

  @AfterParameterizedClassInvocation
  static void closePool() {
    pool.close();
  }

  @Test
  void writeIsRefusedWithTheCauseAndChangesNothing() {
    List<Runnable> writes = new ArrayList<>();
    for (Alias alias : lostAliases()) {
      writes.add(() -> map.register(alias));
      writes.add(() -> map.registerAll(List.of(crm("plain"), alias)));
      writes.add(() -> map.alias(CanonicalId.generate(), alias));
    }
    for (Identities author : List.of(map.as(lost), map.because(lost))) {
      writes.add(() -> author.register(crm("plain")));
      writes.add(() -> author.steward().erase(id));
      writes.add(() -> author.steward().load(Stream.of(row(crm("plain"))), LoadOptions.merging()));
    }
    writes.add(
        () ->
            map.steward()
                .applyRules(
                    Rules.defaults()
                        .withSystem(
                            "order", lost, system -> system.withMatching(Matching.IGNORE_CASE))));
    writes.add(() -> map.steward().rekey(matchingEverythingAsLost("crm")));

    assertThat(writes)
        .allSatisfy(
            write ->
                assertThatExceptionOfType(RuleViolationException.class)
                    .isThrownBy(write::run)
                    .withMessageContaining("encoding")
                    .matches(e -> e.rule() == Rule.ENCODING));
    assertThat(map.steward().changes(0, 10)).hasSize(1);
    assertThat(map.resolve(crm(kept))).contains(id);
  }

  @Test
  void idWhoseMatchKeyWouldBeLostIsRefused() {
    map.steward().applyRules(matchingEverythingAsLost("web"));

    assertThatThrownBy(() -> map.register(Alias.of("order", "web", "plain")))
        .hasMessageContaining("match key");
  }

  @Test
  void loadReportsTheRowAndGoesOn() {
    LoadReport report =
        map.steward()
            .load(
                Stream.concat(lostAliases().stream(), Stream.of(crm(kept + "2")))
                    .map(NarrowEncodingTest::row),
                LoadOptions.joining());

    assertThat(report.problems())
        .hasSize(3)
        .allMatch(problem -> problem.reason().contains("encoding"));
    assertThat(report.aliasesAdded()).isOne();
    assertThat(map.resolve(crm(kept + "2"))).isPresent();
    assertThat(map.steward().verify().violations()).isEmpty();
  }

  @Test
  void lookUpFindsNothingAndLeavesTheCallersTransactionUsable() throws SQLException {
    SystemName lostSystem = SystemName.of(lost);
    try (Connection connection = pool.getConnection()) {
      connection.setAutoCommit(false);
      JdbcIdentities view = map.on(connection);
      CanonicalId made = view.register(crm("plain"));

      for (Alias alias : lostAliases()) {
        assertThat(view.resolve(alias)).isEmpty();
        assertThat(view.translate(alias, SystemName.of("crm"))).isEmpty();
        assertThat(view.resolveAll(List.of(alias, crm(kept)))).isEqualTo(Map.of(crm(kept), id));
        assertThat(view.steward().resolveAtOrAfter(alias, Instant.EPOCH)).isEmpty();
        view.steward().retire(id, alias);
      }
      assertThat(view.translate(crm(kept), lostSystem)).isEmpty();
      assertThat(view.externalId(id, lostSystem)).isEmpty();
      assertThat(view.externalIds(List.of(id), lostSystem)).isEmpty();
      connection.commit();

      assertThat(view.resolveAll(List.of(crm("plain"), crm(kept))).values())
          .containsExactly(made, id);
    }
  }

  @Test
  void textThatIsKeptServesEverywhere() {
    Alias alias = Alias.of(kept, kept, kept);

    Change created = map.steward().history(map.as(kept).because(kept).register(alias)).get(0);

    assertThat(created.aliases().get(0).alias()).contains(alias);
    assertThat(created.actor()).isEqualTo(kept);
    assertThat(created.reason()).contains(kept);
  }

  @Test
  void errorThatQuotesLostTextIsSaved() {
    Outbox outbox = Outbox.of(map, "orders");
    outbox.add(Envelope.builder("sent").build());
    WorkHandler failing =
        outbox.sendingTo(
            message -> {
              throw new IOException("refused " + lost + " for good");
            });

    assertThat(Worker.builder(map).handle(failing).build().runOnce()).isOne();

    assertThat(WorkQueue.of(map).list(Set.of(WorkState.READY), 10))
        .singleElement()
        .satisfies(
            item -> assertThat(item.cause().orElseThrow()).matches(".*refused .*\\?.* for good"));
  }

  @Test
  void messageThatAwaitsALostIdIsParkedAndNotWokenByALookAlike() {
    Inbox inbox =
        Inbox.of(
            map,
            "billing",
            (message, connection) -> {
              throw new UnmappedException(crm(lost));
            });
    Worker worker = Worker.builder(map).handle(inbox.retrying()).build();

    assertThat(inbox.receive(message(lost))).isEqualTo(Receipt.PARKED);
    map.register(crm(MapTables.cells(pool, "select wait_id from canonid.work").get(0)));

    assertThat(worker.drain()).isZero();
    assertThat(WorkQueue.of(map).list(Set.of(WorkState.PARKED), 10)).hasSize(1);
  }

  @Test
  void keysThatTheDatabaseCannotTellApartStayTwo() {
    Outbox outbox = Outbox.of(map, "orders");
    List<String> sent = new ArrayList<>();

    assertThat(Stream.of(kept, lost, lost).map(key -> outbox.add(message(key))))
        .containsExactly(true, true, false);
    Worker.builder(map)
        .handle(outbox.sendingTo(message -> sent.add(message.messageId().value())))
        .build()
        .drain();

    assertThat(sent).containsExactlyInAnyOrder(kept, lost);
  }

  private static Envelope message(String id) {
    return Envelope.builder("sent").messageId(new MessageId(id)).build();
  }

  private Rules matchingEverythingAsLost(String name) {
    return Rules.defaults()
        .withFunction("lose", any -> lost)
        .withSystem("order", name, system -> system.withMatching(Matching.function("lose")));
  }

  private List<Alias> lostAliases() {
    return List.of(crm(lost), Alias.of("order", lost, "1"), Alias.of(lost, "crm", "1"));
  }

  private static Alias crm(String id) {
    return Alias.of("order", "crm", id);
  }

  private static LoadRow row(Alias alias) {
    return LoadRow.of(1, alias.entityType().value())
        .with(alias.systemName().value(), alias.externalId().value());
  }
}
