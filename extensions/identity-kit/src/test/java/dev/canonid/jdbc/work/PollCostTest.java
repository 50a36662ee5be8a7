package dev.canonid.jdbc.work;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.ExternalId;
import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.jdbc.InnoDbPlans;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.LongRunning;
import dev.canonid.jdbc.TestDatabase;
import dev.canonid.jdbc.Wiretap;
import dev.canonid.jdbc.Wiretap.Sent;
import dev.canonid.jdbc.calls.CallRequest;
import dev.canonid.jdbc.calls.Calls;
import dev.canonid.jdbc.calls.Endpoint;
import dev.canonid.jdbc.calls.Outcome;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Inbox;
import dev.canonid.jdbc.messaging.Outbox;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Holds a worker's cost by counting statements and the rows that they read, and not by the clock.
 */
@LongRunning
final class PollCostTest extends KitTest {
  private static final int FINISHED = 20_000;
  private static final int PARKED = 4_000;

  /** A page of parked rows, and some room. */
  private static final int MOST_ROWS_READ = 1_100;

  /** H2's count, PostgreSQL's rows that a step returned, and those that it read and dropped. */
  private static final Pattern ROWS_READ =
      Pattern.compile("(?:scanCount: |actual time=\\S+ rows=|Removed by [\\w ]+: )(\\d+)");

  private final CanonicalId order = CanonicalId.generate();
  private Wiretap wire;
  private Outbox outbox;
  private Inbox inbox;
  private Worker worker;

  @BeforeEach
  void watchAWorker() {
    wire = new Wiretap(pool);
    JdbcIdentities watched = JdbcIdentities.create(wire.dataSource());
    outbox = Outbox.of(identities, "bus");
    inbox =
        Inbox.of(
            identities,
            "billing",
            (message, connection) ->
                book(
                    connection,
                    LegacyAdapter.of(identities.on(connection), "order", "billing")
                        .toCanonical(ExternalId.of(message.payloadText()))));
    worker =
        Worker.builder(watched)
            .handle(outbox.sendingTo(message -> {}))
            .handle(inbox.retrying())
            .build();
    worker.runOnce();
  }

  /**
   * The finished rows share the kind and the entity of live ones, which is the worst case for each
   * index.
   */
  private void fill() {
    String id =
        switch (database) {
          case H2 -> "random_uuid()";
          case POSTGRESQL -> "gen_random_uuid()";
          case MYSQL, MARIADB -> "uuid()";
        };
    String range =
        switch (database) {
          case H2 -> "system_range(1, %s) r(n)";
          case POSTGRESQL -> "generate_series(1, %s) r(n)";
          case MYSQL, MARIADB ->
              "json_table(concat('[0', repeat(',0', %s - 1), ']'), '$[*]' columns (n for ordinality)) r";
        };
    execute(
        "insert into canonid.work (id, kind, entity_id, state, created_at, finished_at) select %s, 'outbox:bus', '%s', 'DONE', now(), now() from %s"
            .formatted(id, order, range.formatted(FINISHED)));
    execute(
        """
        insert into canonid.work (id, kind, state, created_at, due_at, wait_type, wait_system, wait_id, wait_key)
        select %s, 'inbox:billing', 'PARKED', now(), now() + interval '1' day, 'order', 'billing', concat('P', n), concat('P', n) from %s
        """
            .formatted(id, range.formatted(PARKED)));
    execute(database.isInnoDb() ? "analyze table canonid.work" : "analyze");
  }

  @Test
  void aBatchCostsTheSameFewStatementsAsOneMessage() {
    assertThat(wire.statementsOf(worker::runOnce)).as("idle").hasSize(1);

    IntStream.range(0, 50).forEach(i -> outbox.add(message("m" + i, CanonicalId.generate())));
    List<Sent> step = wire.statementsOf(worker::runOnce);

    // H2 locks its candidates one by one, which costs no round trip in an embedded database.
    assertThat(
            step.stream()
                .filter(
                    entry -> database != TestDatabase.H2 || !entry.sql().endsWith("skip locked")))
        .hasSizeBetween(6, 7);
  }

  @Test
  void noStatementOfAStepReadsTheFinishedOrAllTheParkedRows() throws Exception {
    fill();
    outbox.add(message("first", order));
    outbox.add(message("second", order));
    List<Sent> step = wire.statementsOf(worker::runOnce);
    Outbox watched = Outbox.of(JdbcIdentities.create(wire.dataSource()), "bus");
    List<Sent> adding = wire.statementsOf(() -> watched.add(message("third", order)));
    assertThat(step)
        .hasSize(
            switch (database) {
              case H2 -> 13;
              case POSTGRESQL -> 11;
              case MYSQL, MARIADB -> 12;
            });

    assertEachReadsAtMost(MOST_ROWS_READ, Stream.concat(step.stream(), adding.stream()).toList());
    worker.drain();
    assertThat(wire.statementsOf(worker::runOnce)).hasSizeBetween(1, 4);
  }

  @Test
  void anOrderedCallDoesNotReadTheQueueBehindIt() throws Exception {
    fill();
    Calls calls = Calls.of(identities, "erp").oneAtATime();
    try (Connection connection = transaction()) {
      IntStream.range(0, 1_000)
          .forEach(i -> calls.on(connection).start(CallRequest.of("k" + i, order)));
      connection.commit();
    }
    JdbcIdentities watched = JdbcIdentities.create(wire.dataSource());
    Worker calling =
        Worker.builder(watched)
            .handle(Calls.of(watched, "erp").sendingTo(Endpoint.of(call -> Outcome.done())))
            .build();
    IntStream.range(0, 3).forEach(i -> calling.runOnce());
    execute(database.isInnoDb() ? "analyze table canonid.work" : "analyze");

    List<Sent> step = wire.statementsOf(calling::runOnce);

    assertThat(queue.counts().backlog()).isEqualTo(996);
    assertEachReadsAtMost(
        300,
        step.stream().filter(entry -> !entry.sql().matches("(?s).*(PARKED|savepoint).*")).toList());
  }

  @Test
  void anErasureReadsNoEntryWithoutAReason() throws Exception {
    identities.registerAll(IntStream.range(0, 3_000).mapToObj(i -> newAlias("portal")).toList());
    execute(database.isInnoDb() ? "analyze table canonid.journal" : "analyze");
    CanonicalId person = identities.because("a reason").register(newAlias("portal"));
    JdbcIdentities watched = JdbcIdentities.create(wire.dataSource());

    List<Sent> statements = wire.statementsOf(() -> watched.steward().erase(person));

    assertEachReadsAtMost(
        300, statements.stream().filter(it -> it.sql().matches("(?s)select.*journal.*")).toList());
  }

  private void assertEachReadsAtMost(int most, List<Sent> statements) throws Exception {
    assertThat(statements).isNotEmpty();
    try (Connection connection = transaction()) {
      for (Sent entry : statements) {
        if (database.isInnoDb() && entry.sql().contains("as wakes")) {
          // The counters cannot tell its page from what it joins to each row of that.
          assertThat(entry.sql()).contains("force index (work_open)");
        } else if (database.isInnoDb() && !entry.sql().startsWith("insert")) {
          assertThat(
                  InnoDbPlans.raises(connection, entry, "Handler_read_next", "Handler_read_prev"))
              .as("steps along indexes in %s", entry.sql())
              .isLessThanOrEqualTo(most);
          // A page is copied to a temporary table, and may be sorted in another.
          assertThat(InnoDbPlans.raises(connection, entry, "Handler_read_rnd_next"))
              .as("steps through tables in %s", entry.sql())
              .isLessThanOrEqualTo(3L * most);
        } else if (entry.sql().matches("(?s)\\(?select.*")) {
          String plan = entry.sendAgain(connection, "explain analyze");
          assertThat(plan).doesNotContain("Seq Scan on work ", "WORK.tableScan");
          assertThat(
                  ROWS_READ.matcher(plan).results().map(found -> Integer.valueOf(found.group(1))))
              .as(plan)
              .isNotEmpty()
              .allMatch(rows -> rows <= most);
        }
      }
    }
  }

  @Test
  @Timeout(120)
  void aMessageAmongManyParkedOnesIsWokenEvenIfItsAliasIsNotNew() throws Exception {
    fill();
    List<Alias> bills = List.of(newAlias("billing"), newAlias("billing"));
    bills.forEach(
        bill -> inbox.receive(Envelope.builder("Paid").payload(bill.externalId().value()).build()));
    identities.registerAll(bills);
    String row = " where external_id = '" + bills.get(0).externalId() + "'";
    execute("update canonid.alias set id = '00000000-0000-7000-8000-000000000000'" + row);
    eventually(
        () -> {
          worker.runOnce();
          return ledger().size() == 2;
        });
    assertThat(queue.counts().parked()).isEqualTo(PARKED);
  }

  @Test
  void idleHandlersAddNothingToTheCostOfACall() {
    assertThat(statementsForCalls(50)).isEqualTo(statementsForCalls(1));
  }

  private int statementsForCalls(int handlers) {
    Worker.Builder builder =
        Worker.builder(JdbcIdentities.create(wire.dataSource())).pollInterval(Duration.ofDays(1));
    IntStream.range(0, handlers)
        .forEach(
            i ->
                builder.handle(
                    Calls.of(identities, "target" + i)
                        .sendingTo(Endpoint.of(call -> Outcome.done()))));
    Worker crowded = builder.build();
    crowded.drain();
    IntStream.range(0, 20)
        .forEach(
            i -> Calls.of(identities, "target0").start(CallRequest.of(handlers + "/" + i, order)));
    return wire.statementsOf(() -> assertThat(crowded.drain()).isEqualTo(20)).size();
  }

  private void addBacklog(int messages) throws SQLException {
    try (Connection connection = transaction()) {
      IntStream.range(0, messages).forEach(i -> outbox.on(connection).add(message("m" + i, order)));
      connection.commit();
    }
  }

  @Test
  void oneEntitysBacklogDoesNotDelayAnother() throws Exception {
    addBacklog(2_500);
    outbox.add(message("other", CanonicalId.generate()));

    assertThat(worker.runOnce()).isEqualTo(2);

    assertThat(queue.counts().backlog()).isEqualTo(2_499);
  }

  /**
   * An old snapshot keeps every finished row in the indexes, so a claim must not pass over them.
   */
  @Test
  void drainingABacklogNeitherLooksBackNorStartsAtTheFrontForEachMessage() throws Exception {
    addBacklog(60);
    Worker draining =
        Worker.builder(JdbcIdentities.create(wire.dataSource()))
            .handle(outbox.sendingTo(message -> {}))
            .pollInterval(Duration.ofDays(1))
            .build();
    IntStream.range(0, 3).forEach(i -> draining.runOnce());

    List<Sent> step = wire.statementsOf(draining::runOnce);
    Sent claim =
        step.stream().filter(entry -> entry.sql().contains("as earlier")).findFirst().orElseThrow();
    if (database == TestDatabase.POSTGRESQL) {
      try (Connection connection = transaction()) {
        assertThat(claim.sendAgain(connection, "explain analyze"))
            .containsPattern("on work e\\w* .*never executed");
      }
    }

    List<Object> starts =
        wire.statementsOf(draining::drain).stream()
            .filter(
                entry -> entry.sql().matches("(?s).*w.due_at between (\\(select cast\\()?\\?.*"))
            .map(entry -> entry.parameter(2))
            .toList();
    assertThat(starts).hasSize(57);
    assertThat(Set.copyOf(starts)).hasSizeGreaterThan(50);
  }
}
