package dev.canonid.jdbc.work;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.ExternalId;
import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.JdbcProxy;
import dev.canonid.jdbc.calls.CallRequest;
import dev.canonid.jdbc.calls.Calls;
import dev.canonid.jdbc.calls.Endpoint;
import dev.canonid.jdbc.calls.Outcome;
import dev.canonid.jdbc.feed.Subscription;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Inbox;
import dev.canonid.jdbc.messaging.Outbox;
import dev.canonid.jdbc.messaging.Receipt;
import dev.canonid.jdbc.saga.SagaDefinition;
import dev.canonid.jdbc.saga.Sagas;
import dev.canonid.jdbc.saga.Step;
import java.io.IOException;
import java.sql.Connection;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A worker that polls once a day, so that only a write in this process can make it work. */
final class WakeupTest extends KitTest {
  private final List<String> seen = new CopyOnWriteArrayList<>();
  private final CanonicalId order = CanonicalId.generate();
  private final ThreadGroup threads = new ThreadGroup("worker");
  private final List<String> statements = new CopyOnWriteArrayList<>();
  private JdbcIdentities map;
  private Outbox outbox;
  private Worker worker;

  @BeforeEach
  void open() {
    map =
        JdbcIdentities.create(
            JdbcProxy.of(
                pool,
                call -> {
                  if (call.name().equals("prepareStatement")) {
                    statements.add((String) call.arguments()[0]);
                  }
                  return call.proceed();
                }));
    outbox = Outbox.of(map, "bus");
  }

  @AfterEach
  void close() {
    worker.close();
  }

  /** Returns once the worker has made its first poll, and waits for the next. */
  private void start(WorkHandler... handlers) throws InterruptedException {
    Worker.Builder builder = Worker.builder(map).pollInterval(Duration.ofDays(1));
    builder.handle(outbox.sendingTo(message -> seen.add(message.type())));
    Stream.of(handlers).forEach(builder::handle);
    worker = builder.build();
    Thread starter = new Thread(threads, worker::start);
    starter.start();
    starter.join();
    eventually(() -> workerThreads().stream().allMatch(WakeupTest::isWaitingForItsTurn));
  }

  private List<Thread> workerThreads() {
    Thread[] all = new Thread[100];
    return Arrays.stream(all, 0, threads.enumerate(all))
        .filter(thread -> thread.getName().matches("canonid-(worker|timer).*"))
        .toList();
  }

  private static boolean isWaitingForItsTurn(Thread thread) {
    return Stream.of(thread.getStackTrace())
        .anyMatch(frame -> frame.getClassName().equals(PollThrottle.class.getName()));
  }

  private void awaitSeen(String... expected) {
    eventually(() -> seen.equals(List.of(expected)));
  }

  @Test
  void aMessageACallItsCallbackAndItsReplyEachWakeIt() throws Exception {
    Calls calls = Calls.of(map, "erp");
    start(
        calls.sendingTo(
            Endpoint.of(call -> Outcome.accepted())
                .onOutcome(
                    (call, connection) ->
                        outbox.on(connection).add(call.request().reply("Reply").build()))));

    Inbox.of(map, "in", (message, tx) -> calls.on(tx).start(CallRequest.of("k", order)))
        .receive(Envelope.builder("Order").build());
    eventually(() -> queue.counts().waiting() == 1);
    calls.complete("k", Outcome.done());

    awaitSeen("Reply");
  }

  @Test
  void aCallersCommitWakesItThoughTheConnectionStaysOpen() throws Exception {
    start();
    try (Connection connection = transaction()) {
      outbox.on(connection).add(Envelope.builder("Late").build());
      LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
      connection.commit();

      awaitSeen("Late");
    }
  }

  @Test
  void eachStepOfASagaWakesIt() throws Exception {
    Endpoint noting =
        Endpoint.of(
            call -> {
              seen.add("step");
              return Outcome.done();
            });
    SagaDefinition saga =
        SagaDefinition.builder("s").step(Step.of("a", noting)).step(Step.of("b", noting)).build();
    start(Sagas.of(map).handlers(saga).toArray(WorkHandler[]::new));

    Sagas.of(map).start(saga, "k", order, "");

    awaitSeen("step", "step");
  }

  @Test
  void aDeferredMessageWakesIt() throws Exception {
    AtomicBoolean first = new AtomicBoolean(true);
    Inbox inbox =
        Inbox.of(
            map,
            "in",
            (message, connection) -> {
              if (first.getAndSet(false)) {
                throw new IOException("later");
              }
              seen.add("applied");
            });
    start(inbox.retrying());

    assertThat(inbox.receive(Envelope.builder("T").build())).isEqualTo(Receipt.DEFERRED);

    awaitSeen("applied");
  }

  @Test
  void aMappingWakesTheMessageThatWaitsForIt() throws Exception {
    Inbox inbox =
        Inbox.of(
            map,
            "in",
            (message, connection) -> {
              LegacyAdapter.of(map.on(connection), "order", "billing")
                  .toCanonical(ExternalId.of(message.payloadText()));
              seen.add(message.type());
            });
    start(inbox.retrying());
    List<Alias> bills = Stream.generate(() -> newAlias("billing")).limit(3).toList();
    for (int i = 0; i < 3; i++) {
      inbox.receive(Envelope.builder("" + i).payload(bills.get(i).externalId().value()).build());
    }
    CanonicalId known = map.register(newAlias("portal"));
    awaitQuiet();

    map.register(bills.get(0));
    awaitSeen("0");
    awaitQuiet();
    map.alias(known, bills.get(1));
    awaitSeen("0", "1");
    awaitQuiet();
    try (Connection connection = transaction()) {
      map.on(connection).registerAll(List.of(bills.get(2)));
      connection.commit();
    }
    awaitSeen("0", "1", "2");
  }

  @Test
  void aChangeWakesASubscription() throws Exception {
    start(Subscription.of(map, "a:b", (change, tx) -> seen.add("change")).following());

    map.register(newAlias("portal"));

    eventually(() -> seen.contains("change"));
  }

  @Test
  void writesThatAreNotItsWorkCostItNoPoll() throws Exception {
    start();

    statements.clear();

    map.register(newAlias("portal"));
    Outbox.of(map, "other").add(Envelope.builder("T").build());
    LockSupport.parkNanos(Duration.ofMillis(50).toNanos());

    assertThat(statements)
        .isNotEmpty()
        .noneMatch(statement -> statement.contains("due_at between"));
  }

  @Test
  void anIdlePollIsOneStatementWhateverItHandles() {
    worker =
        Worker.builder(map)
            .handle(outbox.sendingTo(message -> {}))
            .handle(Inbox.of(map, "in", (message, tx) -> {}).retrying())
            .handle(Calls.of(map, "erp").sendingTo(Endpoint.of(call -> Outcome.done())))
            .handle(Subscription.of(map, "one", (change, tx) -> {}).following())
            .handle(Subscription.of(map, "two", (change, tx) -> {}).following())
            .build();
    map.register(newAlias("portal"));
    worker.drain();
    statements.clear();

    worker.drain();

    assertThat(statements).hasSize(1);
  }

  @Test
  void afterARollbackItIsIdleAgain() throws Exception {
    start();
    try (Connection connection = transaction()) {
      outbox.on(connection).add(Envelope.builder("Undone").build());
      connection.rollback();
    }

    awaitQuiet();

    assertThat(seen).isEmpty();
  }

  @Test
  void itGrowsToItsThreadsAndShrinksToOne() throws Exception {
    CountDownLatch together = new CountDownLatch(4);
    Calls calls = Calls.of(map, "erp");
    start(
        calls.sendingTo(
            Endpoint.of(
                call -> {
                  together.countDown();
                  await(together);
                  return Outcome.done();
                })));
    assertThat(workerThreads()).hasSize(1);

    Stream.of("1", "2", "3", "4").forEach(key -> calls.start(CallRequest.of(key, order)));

    await(together);
    eventually(() -> workerThreads().size() == 1);
    outbox.add(Envelope.builder("Still").build());
    awaitSeen("Still");
  }

  private void awaitQuiet() {
    eventually(
        () -> {
          statements.clear();
          LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
          return statements.isEmpty();
        });
  }
}
