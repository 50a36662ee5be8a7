package dev.canonid.jdbc.feed;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.Violation;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.MapTables;
import dev.canonid.jdbc.work.KitTest;
import dev.canonid.jdbc.work.WorkHandler;
import dev.canonid.jdbc.work.WorkMetrics;
import dev.canonid.jdbc.work.WorkState;
import dev.canonid.jdbc.work.Worker;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class SubscriptionTest extends KitTest {
  private final Set<Long> failingAt = ConcurrentHashMap.newKeySet();
  private Subscription subscription;
  private Subscriptions all;

  /** Where the feed stood before the test. Positions here count from it. */
  private long start;

  @BeforeEach
  void subscribe() {
    subscription =
        following(
                (change, connection) -> {
                  book(connection, change.position() - start);
                  if (failingAt.contains(change.position() - start)) {
                    throw new IOException("the index is away");
                  }
                })
            .fromNow();
    start = subscription.status().position();
    all = Subscriptions.of(identities);
  }

  @Test
  void theManualsTableFollowsTheMapFromItsBeginningOnTwoNodes() throws InterruptedException {
    try (HikariDataSource own = database.newPool();
        JdbcIdentities identities = JdbcIdentities.create(own)) {
      Contacts.createTable(own);
      RandomSteward steward = new RandomSteward(identities, 1);
      steward.act(30);

      // docs:start subscribe
      Subscription contacts = Subscription.of(identities, "contacts", Contacts::apply);
      Worker worker = Worker.builder(identities).handle(contacts.following()).build().start();
      // docs:end
      // Its leases run out at once, so the two keep taking the subscription from each other.
      Worker rival =
          Worker.builder(identities)
              .handle(contacts.following())
              .lease(Duration.ofMillis(1))
              .pollInterval(Duration.ofMillis(1))
              .build()
              .start();
      try (worker;
          rival) {
        steward.act(60);
        eventually(() -> contacts.status().lag() == 0 || contacts.status().cause().isPresent());
        assertThat(contacts.status().cause()).isEmpty();
        rival.close(Duration.ofMinutes(1));
      }

      Contacts.assertMatchesTheMap(own);
    }
  }

  @Test
  void theManualsRebuildBesideABusyWorkerAppliesEachChangeOnce() throws Exception {
    try (HikariDataSource dataSource = database.newPool();
        JdbcIdentities identities = JdbcIdentities.create(dataSource)) {
      MapTables.execute(dataSource, "create table contact (change_position bigint)");
      identities.register(newAlias("crm"));
      CountDownLatch inserted = new CountDownLatch(1);
      CountDownLatch mayCommit = new CountDownLatch(1);
      ChangeHandler handler =
          (change, connection) -> {
            try (var insert = connection.prepareStatement("insert into contact values (?)")) {
              insert.setLong(1, change.position());
              insert.execute();
            }
            inserted.countDown();
            await(mayCommit);
          };
      Subscription contacts = Subscription.of(identities, "contacts", handler);

      try (Worker worker = Worker.builder(identities).handle(contacts.following()).build()) {
        CompletableFuture<?> running = CompletableFuture.runAsync(worker::runOnce);
        await(inserted);
        // Long enough for a delete that came first to miss the handler's row.
        CompletableFuture.delayedExecutor(300, MILLISECONDS).execute(mayCommit::countDown);
        try (Connection connection = dataSource.getConnection();
            Statement statement = connection.createStatement()) {
          connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
          connection.setAutoCommit(false);
          Subscriptions.of(identities).on(connection).rewind("contacts", 0);
          statement.execute("delete from contact");
          connection.commit();
        }
        running.join();
        worker.drain();
      }

      assertThat(MapTables.cells(dataSource, "select change_position from contact"))
          .containsExactly("1");
    }
  }

  @Test
  void aBacklogOfSeveralPagesArrivesOnceAndLeavesNoWork() {
    register(205);
    assertThat(subscription.status().lag()).isEqualTo(205);
    Worker worker = worker(subscription.following());

    worker.drain();

    assertThat(handled()).isEqualTo(LongStream.rangeClosed(1, 205).boxed().toList());
    assertThat(subscription.status().lag()).isZero();
    assertThat(subscription.status().delay()).isZero();
    assertThat(queue.counts().backlog()).isZero();
    assertThat(worker.runOnce()).isZero();

    queue.purge(Duration.ZERO);
    register(1);
    worker.drain();
    assertThat(handled()).hasSize(206);
  }

  @Test
  void fromNowPassesOverThePastOnlyForANewSubscription() {
    register(2);
    Subscription later = Subscription.of(identities, "later", (change, connection) -> {});
    assertThat(later.status().lag()).isEqualTo(start + 2);

    assertThat(later.fromNow().status().position()).isEqualTo(start + 2);
    assertThat(subscription.fromNow().status().lag()).isEqualTo(2);
    assertThat(all.list()).extracting(SubscriptionStatus::name).containsExactly("index", "later");
  }

  @Test
  void aChangeThatCommitsLateIsNotSkippedAndOneRolledBackNeverComes() throws SQLException {
    List<CanonicalId> seen = new ArrayList<>();
    Worker worker =
        worker(
            following((change, connection) -> seen.add(change.entity().orElseThrow())).following());
    try (Connection slow = transaction()) {
      identities.on(slow).register(newAlias("crm"));
      slow.rollback();
      CanonicalId late = identities.on(slow).register(newAlias("crm"));
      CanonicalId prompt = identities.register(newAlias("crm"));
      worker.drain();
      slow.commit();
      worker.drain();

      assertThat(seen).containsExactly(prompt, late);
    }
  }

  @Test
  void aFailingChangeIsRetriedInPlaceForEverAndShowsItsLagAndCause() {
    register(3);
    failingAt.add(2L);
    Worker worker = Worker.builder(identities).handle(subscription.following()).build();
    for (int attempt = 0; attempt < 20; attempt++) {
      letTimePass();
      assertThat(worker.runOnce()).isOne();
    }

    assertThat(handled()).containsExactly(1L);
    SubscriptionStatus stuck = subscription.status();
    assertThat(stuck.lag()).isEqualTo(2);
    assertThat(stuck.delay()).isPositive();
    assertThat(stuck.cause())
        .contains(
            "Change %s (CREATED) failed: java.io.IOException: the index is away"
                .formatted(start + 2));
    assertThat(only(WorkState.READY).cause()).isEqualTo(stuck.cause());
    assertThat(worker.runOnce()).as("it backs off").isZero();

    failingAt.clear();
    queue.retry(only(WorkState.READY).id());
    worker.drain();
    assertThat(handled()).containsExactly(1L, 2L, 3L);
    assertThat(subscription.status().cause()).isEmpty();
  }

  @Test
  void aPolicyThatGivesUpCountsForEachChangeAndADiscardSkipsNothing() {
    register(4);
    List<Long> attempts = new ArrayList<>();
    ChangeHandler flaky =
        (change, connection) -> {
          attempts.add(change.position() - start);
          if (attempts.size() % 3 != 0 || change.position() - start == 4) {
            throw new AssertionError("flaky");
          }
        };

    worker(following(flaky).following()).drain();

    assertThat(attempts).containsExactly(1L, 1L, 1L, 2L, 2L, 2L, 3L, 3L, 3L, 4L, 4L, 4L);
    queue.discard(only(WorkState.DEAD).id());
    worker(subscription.following()).drain();
    assertThat(handled()).containsExactly(4L);
  }

  @Test
  void aRewindRepeatsOrSkipsAndEndsABackoff() throws SQLException {
    register(3);
    failingAt.add(2L);
    Worker worker = Worker.builder(identities).handle(subscription.following()).build();
    worker.runOnce();

    assertThat(all.rewind("index", start + 2)).isTrue();
    assertThat(subscription.status().cause()).isEmpty();
    worker.drain();
    assertThat(handled()).containsExactly(1L, 3L);

    failingAt.clear();
    try (Connection connection = transaction()) {
      all.on(connection).rewind("index", start);
      connection.rollback();
    }
    assertThat(subscription.status().lag()).isZero();
    execute("delete from ledger");
    subscription.rewind(start);
    worker.drain();
    assertThat(handled()).containsExactly(1L, 2L, 3L);
  }

  @Test
  void badInputIsRefusedWithItsCauseAndChangesNothing() {
    register(2);
    for (String blank : List.of("", " ")) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Subscription.of(identities, blank, (change, connection) -> {}))
          .withMessage("a subscription's name is blank");
    }
    assertThatIllegalArgumentException()
        .isThrownBy(() -> all.remove("a'b"))
        .withMessageContaining("letters, digits");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> subscription.rewind(start + 3))
        .withMessage(
            "position %s is past the end of the feed, which is at %s", start + 3, start + 2);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> all.rewind("index", -1))
        .withMessageContaining("negative");
    assertThat(all.rewind("mistyped", 0)).isFalse();

    assertThat(all.list()).extracting(SubscriptionStatus::position).containsExactly(start);
  }

  @Test
  void aRemovedSubscriptionStopsAndDoesNotBeginAgain() {
    Worker worker = worker(subscription.following());
    register(1);
    worker.drain();

    assertThat(all.remove("index")).isTrue();
    register(1);

    assertThat(worker.drain()).isZero();
    assertThat(all.list()).isEmpty();
    assertThat(all.remove("index")).isFalse();
  }

  @Test
  void noCauseKeepsAnErasedIdThoughTheHandlerGoesOnQuotingIt() {
    Alias other = newAlias("crm");
    Alias own = newAlias("crm");
    identities.register(own);
    CanonicalId quoted = identities.register(other);
    ChangeHandler quoting =
        (change, connection) -> {
          throw new IOException(
              own.externalId().value() + " clashes with " + other.externalId().value());
        };
    Worker worker = Worker.builder(identities).handle(following(quoting).following()).build();
    worker.runOnce();
    assertThat(everything()).contains("[ID] clashes with " + other.externalId().value());

    identities.steward().erase(quoted);
    assertThat(everything()).contains("[ID] clashes with [erased]");

    letTimePass();
    assertThat(worker.runOnce()).isOne();
    assertThat(everything()).doesNotContain(other.externalId().value());
    assertThat(subscription.status().cause().orElseThrow()).contains("IOException", "erased ID");
  }

  @Test
  void aHandlerThatHangsIsCutOffAndItsChangeComesAgain() throws InterruptedException {
    register(1);
    AtomicBoolean first = new AtomicBoolean(true);
    ChangeHandler hanging =
        (change, connection) -> {
          book(connection, change.position() - start);
          if (first.getAndSet(false)) {
            new CountDownLatch(1).await();
          }
        };
    WorkHandler handler = following(hanging).following();
    try (Worker worker = Worker.builder(identities).handle(handler).build().start()) {
      eventually(() -> !first.get());
      worker.close(Duration.ZERO);
    }
    eventually(() -> subscription.status().cause().isPresent());
    assertThat(subscription.status().cause().orElseThrow()).contains("cut it off");

    letTimePass();
    worker(handler).drain();
    assertThat(handled()).containsExactly(1L);
  }

  @Test
  void aHandlersOwnWritesToTheMapRollBackWithIt() {
    register(1);
    Alias made = newAlias("erp");
    ChangeHandler writing =
        (change, connection) -> {
          identities.on(connection).register(made);
          throw new IOException("too late");
        };

    worker(following(writing).following()).drain();

    assertThat(identities.resolve(made)).isEmpty();
    assertThat(subscription.status().lag()).isOne();
  }

  @Test
  void gaugesShowEachSubscriptionsLagAlsoOfOneThatComesLater() {
    MeterRegistry registry = new SimpleMeterRegistry();
    WorkMetrics.of(identities).bindTo(registry);
    Clock anHourAgo = Clock.offset(Clock.systemUTC(), Duration.ofHours(-1));
    JdbcIdentities.builder(pool).clock(anHourAgo).build().register(newAlias("crm"));
    register(1);
    Subscription.of(identities, "later", (change, connection) -> {}).rewind(start + 1);

    assertThat(registry.get("canonid.subscriptions").gauge().value()).isEqualTo(2);
    assertThat(
            Stream.of("index", "later")
                .map(
                    name ->
                        registry.get("canonid.subscription.lag").tag("name", name).gauge().value()))
        .containsExactly(2.0, 1.0);
    assertThat(registry.get("canonid.subscription.delay").tag("name", "index").gauge().value())
        .isGreaterThanOrEqualTo(3_600);
  }

  @Test
  void verifyReportsAPositionPastTheEnd() {
    assertThat(violated()).doesNotContain(Violation.Invariant.FOLLOWED);
    execute("update canonid.subscription set feed_position = feed_position + 1");
    assertThat(violated()).contains(Violation.Invariant.FOLLOWED);
    assertThatThrownBy(() -> execute("update canonid.subscription set feed_position = -1"))
        .hasCauseInstanceOf(SQLException.class);
  }

  private List<Violation.Invariant> violated() {
    List<Violation.Invariant> found = new ArrayList<>();
    identities.steward().verify(violation -> found.add(violation.invariant()));
    return found;
  }

  private Subscription following(ChangeHandler handler) {
    return Subscription.of(identities, "index", handler);
  }

  private void register(int count) {
    identities.registerAll(Stream.generate(() -> newAlias("crm")).limit(count).toList());
  }

  private List<Long> handled() {
    return ledger().stream().map(Long::valueOf).sorted().toList();
  }
}
