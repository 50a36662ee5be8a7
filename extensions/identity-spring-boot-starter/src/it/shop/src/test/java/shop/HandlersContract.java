package shop;

import java.util.List;
import java.util.stream.Stream;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assumptions.assumeThat;
import static org.springframework.jdbc.datasource.DataSourceUtils.getConnection;
import static org.springframework.transaction.support.TransactionSynchronizationManager.getResourceMap;
import static org.springframework.transaction.support.TransactionSynchronizationManager.registerSynchronization;
import static shop.Shops.patiently;

import dev.canonid.Alias;
import dev.canonid.ExternalId;
import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.jdbc.TestDatabase;
import dev.canonid.jdbc.calls.CallRequest;
import dev.canonid.jdbc.calls.Calls;
import dev.canonid.jdbc.calls.Endpoint;
import dev.canonid.jdbc.calls.Outcome;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Inbox;
import dev.canonid.jdbc.messaging.MessageHandler;
import dev.canonid.jdbc.messaging.Receipt;
import dev.canonid.jdbc.work.WorkHandler;
import dev.canonid.jdbc.work.Worker;
import java.io.IOException;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionTemplate;
import shop.RunningShop.AutoCommit;
import shop.RunningShop.Manager;

/** However often a handler runs, what it writes through Spring is kept once. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class HandlersContract {
  enum Caller {
    OUTSIDE_A_TRANSACTION,
    COMMITS,
    ROLLS_BACK,
    IS_READ_ONLY
  }

  static final String TOO_LONG = "x".repeat(61);

  RunningShop shop;

  /** Marks the rows, events and aliases of one test. */
  String name;

  private final Supplier<RunningShop> newShop;
  private final AtomicInteger runs = new AtomicInteger();
  private Envelope message;

  HandlersContract(TestDatabase database, Manager manager, AutoCommit autoCommit) {
    newShop = () -> new RunningShop(database, manager, autoCommit);
  }

  /** JUnit also constructs a class that it then leaves out. */
  @BeforeAll
  void start() {
    shop = newShop.get();
  }

  @BeforeEach
  void takeANewName() {
    name = UUID.randomUUID().toString();
    message = Envelope.builder("paid").build();
    runs.set(0);
  }

  @AfterEach
  void nothingLeaks() {
    assertThat(shop.pool.getHikariPoolMXBean().getActiveConnections()).isZero();
    assertThat(getResourceMap()).isEmpty();
  }

  @AfterAll
  void stop() {
    shop.close();
  }

  @ParameterizedTest
  @EnumSource
  void handlerThatSucceedsCommitsWithItsMessageWhateverTheCallerDoes(Caller caller) {
    Inbox inbox = inbox((message, connection) -> saveAndPublish());

    assertThat(receive(inbox, caller)).isEqualTo(Receipt.APPLIED);
    assertThat(receive(inbox, caller)).isEqualTo(Receipt.DUPLICATE);
    assertKept(1);
  }

  @ParameterizedTest
  @EnumSource
  void handlerThatSavesAndParksLeavesOneRow(Caller caller) {
    assertParksAndThenRuns(inbox((message, connection) -> saveAndTranslate()), caller);
  }

  @ParameterizedTest
  @EnumSource
  void handlerThatIsTransactionalItselfParks(Caller caller) {
    assertParksAndThenRuns(
        inbox((message, connection) -> in(shop.transactions(), true, this::saveAndTranslate)),
        caller);
  }

  @ParameterizedTest
  @EnumSource
  void handlerThatFailsOnARetryLeavesOneRowAndOneEvent(Caller caller) {
    Inbox inbox =
        inbox(
            (message, connection) -> {
              saveAndTranslate();
              if (runs.get() == 2) {
                throw new IOException("once");
              }
            });

    assertThat(receive(inbox, caller)).isEqualTo(Receipt.PARKED);
    shop.map.register(alias(name));
    runUntil(3, inbox.retrying());
    assertKept(1);
  }

  /** Under JPA only the commit fails, so nothing tells which message is at fault. */
  @Test
  void batchKeepsTheWritesOfAllButTheMessagesThatFail() {
    Inbox inbox =
        Inbox.ofBatches(
            shop.map,
            name,
            (messages, connection) -> {
              for (Envelope each : messages) {
                switch (each.type()) {
                  case "early" -> saveAndTranslate();
                  case "refused" -> shop.save(TOO_LONG);
                  default -> saveAndPublish();
                }
              }
            });
    List<Envelope> batch =
        Stream.of("paid", "early", "paid", "refused", "paid")
            .map(type -> Envelope.builder(type).build())
            .toList();

    assertThat(inbox.receiveAll(batch))
        .containsExactly(
            Receipt.APPLIED, Receipt.PARKED, Receipt.APPLIED, Receipt.DEFERRED, Receipt.APPLIED);
    assertThat(inbox.receiveAll(batch)).containsOnly(Receipt.DUPLICATE);
    assertKept(3);
  }

  /** Under JPA the handler returns, and the commit fails. */
  @Test
  void rowThatTheDatabaseRefusesDefersTheMessage() {
    Inbox inbox =
        inbox(
            (message, connection) -> {
              saveAndPublish();
              if (runs.get() <= 2) {
                shop.save(TOO_LONG);
              }
            });

    assertThat(inbox.receive(message)).isEqualTo(Receipt.DEFERRED);
    runUntil(3, inbox.retrying());
    assertKept(1);
  }

  @Test
  void handlerThatLeavesItsTransactionRollbackOnlyIsRetried() {
    Inbox inbox =
        inbox(
            (message, connection) ->
                in(shop.transactions(), runs.get() >= 2, this::saveAndPublish));

    assertThat(inbox.receive(message)).isEqualTo(Receipt.DEFERRED);
    runUntil(3, inbox.retrying());
    assertKept(1);
  }

  @Test
  void handlerWhoseAfterCommitFailsDoesNotRunAgain() {
    Inbox inbox =
        inbox(
            (message, connection) -> {
              saveAndPublish();
              registerSynchronization(
                  new TransactionSynchronization() {
                    @Override
                    public void afterCommit() {
                      throw new IllegalStateException("too late to matter");
                    }
                  });
            });

    assertThat(inbox.receive(message)).isEqualTo(Receipt.APPLIED);
    assertThat(inbox.receive(message)).isEqualTo(Receipt.DUPLICATE);
    shop.drain(inbox.retrying());
    assertKept(1);
  }

  /** PostgreSQL has given the transaction up, and the others only the statement. */
  @Test
  void errorThatACallbackCatchesLosesNoMessage() {
    Inbox inbox =
        inbox(
            (message, connection) -> {
              saveAndPublish();
              registerSynchronization(
                  new TransactionSynchronization() {
                    @Override
                    public void beforeCommit(boolean readOnly) {
                      if (runs.get() <= 2) {
                        shop.transactions().executeWithoutResult(TransactionStatus::flush);
                        assertThatThrownBy(() -> shop.jdbc.execute("select no_such_column"));
                      }
                    }
                  });
            });
    boolean givenUp = shop.database == TestDatabase.POSTGRESQL;

    assertThat(inbox.receive(message)).isEqualTo(givenUp ? Receipt.DEFERRED : Receipt.APPLIED);
    runUntil(givenUp ? 3 : 1, inbox.retrying());
    assertKept(1);
  }

  @Test
  void handlerThatParksInTheCallersTransactionLeavesNoRow() {
    Inbox inbox = inbox((message, connection) -> saveAndTranslate());
    Supplier<Receipt> joined =
        () ->
            shop.transactions()
                .execute(transaction -> inbox.on(getConnection(shop.pool)).receive(message));

    if (shop.manager == Manager.JPA) {
      assertThatThrownBy(joined::get).hasMessageContaining("persistence context");
    } else {
      assertThat(joined.get()).isEqualTo(Receipt.PARKED);
    }
    assertKept(0);
  }

  /** Under JPA the handler has returned by the time that its insert waits. */
  @Test
  void writeThatWaitsForALockIsCutOffAtTheTimeLimit() throws Exception {
    assumeThat(shop.database).isNotEqualTo(TestDatabase.H2);
    Inbox inbox = inbox((message, connection) -> saveAndTranslate());
    assertThat(inbox.receive(message)).isEqualTo(Receipt.PARKED);
    shop.map.register(alias(name));
    Duration limit = Duration.ofMillis(500);

    try (Connection rival = shop.pool.getConnection();
        Statement lock = rival.createStatement();
        Worker worker =
            Worker.builder(shop.map)
                .lease(limit)
                .timeLimit(limit)
                .handle(inbox.retrying().withRetries(RunningShop.AT_ONCE))
                .build()) {
      rival.setAutoCommit(false);
      lock.execute(
          shop.database.isInnoDb()
              ? "select * from payment for update"
              : "lock table payment in share mode");
      worker.start();
      patiently().until(() -> runs.get() > 2);
      rival.rollback();
      patiently().until(() -> shop.rows(name) > 0);
    }
    // Closing does not wait for a renewal of the lease that is under way.
    patiently().until(() -> shop.pool.getHikariPoolMXBean().getActiveConnections() == 0);
    assertKept(1);
  }

  @Test
  void outcomeHandlerThatFailsOnceLeavesOneRowAndOneEvent() {
    Calls calls = Calls.of(shop.map, name);
    calls.start(CallRequest.of(name, shop.map.register(alias(name))));
    Endpoint endpoint =
        Endpoint.of(call -> Outcome.done())
            .onOutcome(
                (call, connection) -> {
                  saveAndPublish();
                  if (runs.get() == 1) {
                    throw new IOException("once");
                  }
                });

    runUntil(2, calls.sendingTo(endpoint));
    assertKept(1);
  }

  static Alias alias(String id) {
    return Alias.of("order", "billing", id);
  }

  static void in(TransactionTemplate transactions, boolean commits, Runnable work) {
    transactions.executeWithoutResult(
        transaction -> {
          work.run();
          if (!commits) {
            transaction.setRollbackOnly();
          }
        });
  }

  private void assertParksAndThenRuns(Inbox inbox, Caller caller) {
    assertThat(receive(inbox, caller)).isEqualTo(Receipt.PARKED);
    assertKept(0);
    shop.map.register(alias(name));
    runUntil(2, inbox.retrying());
    assertKept(1);
  }

  private Inbox inbox(MessageHandler handler) {
    return Inbox.of(shop.map, name, handler);
  }

  private Receipt receive(Inbox inbox, Caller caller) {
    if (caller == Caller.OUTSIDE_A_TRANSACTION) {
      return inbox.receive(message);
    }
    TransactionTemplate transactions = shop.transactions();
    transactions.setReadOnly(caller == Caller.IS_READ_ONLY);
    AtomicReference<Receipt> receipt = new AtomicReference<>();
    in(transactions, caller != Caller.ROLLS_BACK, () -> receipt.set(inbox.receive(message)));
    return receipt.get();
  }

  private void saveAndPublish() {
    runs.incrementAndGet();
    shop.save(name);
    shop.publish(name);
  }

  private void saveAndTranslate() {
    saveAndPublish();
    LegacyAdapter.of(shop.map, "order", "billing").toCanonical(ExternalId.of(name));
  }

  private void runUntil(int expectedRuns, WorkHandler handler) {
    patiently()
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(5))
        .until(
            () -> {
              shop.drain(handler);
              return runs.get() >= expectedRuns;
            });
    assertThat(runs).hasValue(expectedRuns);
  }

  private void assertKept(int times) {
    assertThat(shop.rows(name)).as("rows").isEqualTo(times);
    assertThat(shop.events(name)).as("events").isEqualTo(times);
    assertThat(shop.audits(name)).as("audits").isEqualTo(shop.manager == Manager.JPA ? times : 0);
  }
}
