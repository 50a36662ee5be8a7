package dev.canonid.jdbc.work;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.canonid.CanonicalId;
import dev.canonid.jdbc.calls.CallRequest;
import dev.canonid.jdbc.calls.Calls;
import dev.canonid.jdbc.calls.Endpoint;
import dev.canonid.jdbc.calls.Outcome;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Inbox;
import dev.canonid.jdbc.messaging.Outbox;
import dev.canonid.jdbc.messaging.Transport;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.github.resilience4j.ratelimiter.RateLimiter;
import io.github.resilience4j.ratelimiter.RateLimiterConfig;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class WorkerTest extends KitTest {
  private final List<String> sent = new CopyOnWriteArrayList<>();
  private Outbox outbox;

  @BeforeEach
  void openOutbox() {
    outbox = Outbox.of(identities, "bus");
  }

  private void add(String... ids) {
    Stream.of(ids).forEach(id -> outbox.add(message(id, CanonicalId.generate())));
  }

  private WorkHandler recording() {
    return outbox.sendingTo(message -> sent.add(message.payloadText()));
  }

  @Test
  void workOfAnUnknownKindIsKeptAndSaysWhy() {
    Outbox.of(identities, "typo").add(message("stray", CanonicalId.generate()));
    add("m");
    worker(recording()).drain();

    assertThat(sent).containsExactly("m");
    assertThat(only(WorkState.READY).cause())
        .contains("No worker has had a handler for kind outbox:typo.");
    assertThat(only(WorkState.READY).attempts()).isZero();
  }

  @Test
  void workThatKillsItsProcessDiesAlone() {
    add("poison", "m1", "m2");
    WorkHandler fatal =
        outbox.sendingTo(
            message -> {
              if (message.payloadText().equals("poison")) {
                throw new Crash();
              }
              sent.add(message.payloadText());
            });
    for (int restart = 0; restart < 3; restart++) {
      crashIn(worker(fatal)::drain);
      letTimePass();
    }
    worker(fatal).drain();

    assertThat(only(WorkState.DEAD).key()).contains("poison");
    assertThat(only(WorkState.DEAD).cause().orElseThrow()).contains("lease");
    assertThat(sent).contains("m1", "m2");
  }

  @Test
  void aWorkerThatOutlivesItsLeaseCannotUndoItsSuccessorsResult() {
    add("m");
    Transport slow =
        message -> {
          letTimePass();
          worker(recording()).drain();
          throw new IOException("too late to matter");
        };

    assertThat(worker(outbox.sendingTo(slow)).drain()).isEqualTo(1);
    assertThat(only(WorkState.DONE).cause()).isEmpty();
  }

  @Test
  void aFailureBacksOff() {
    add("m");
    WorkHandler failing =
        outbox
            .sendingTo(
                message -> {
                  throw new IOException("down");
                })
            .withRetries(RetryPolicy.of(5, Duration.ofHours(2), Duration.ofHours(2)));

    assertThat(Worker.builder(identities).handle(failing).build().drain()).isEqualTo(1);
    WorkItem item = only(WorkState.READY);
    assertThat(Duration.between(item.createdAt(), item.dueAt().orElseThrow()).toHours())
        .isBetween(1L, 2L);
    assertThat(queue.counts().oldestDue()).isZero();
  }

  @Test
  void delaysDoubleUpToTheCapWithJitter() {
    RetryPolicy policy = RetryPolicy.of(5, Duration.ofSeconds(2), Duration.ofSeconds(60));

    assertThat(policy.delayAfter(3)).isBetween(Duration.ofSeconds(4), Duration.ofSeconds(8));
    assertThat(
            Stream.generate(() -> policy.delayAfter(Integer.MAX_VALUE)).limit(50).collect(toSet()))
        .hasSizeGreaterThan(1)
        .allSatisfy(
            delay -> assertThat(delay).isBetween(Duration.ofSeconds(30), Duration.ofSeconds(60)));
  }

  @Test
  void anOpenBreakerPausesOneTargetAndUsesNoAttempts() {
    CircuitBreaker breaker =
        CircuitBreaker.of(
            "billing",
            CircuitBreakerConfig.custom()
                .slidingWindowSize(2)
                .minimumNumberOfCalls(2)
                .waitDurationInOpenState(Duration.ofDays(1))
                .build());
    Gate gate = Resilience4jGates.circuitBreaker(breaker);
    Calls calls = Calls.of(identities, "billing");
    IntStream.range(0, 5)
        .forEach(i -> calls.start(CallRequest.of("k" + i, CanonicalId.generate())));
    add("other target");
    worker(
            calls.sendingTo(Endpoint.of(call -> Outcome.retryLater("503"))).withGate(gate),
            recording())
        .drain();

    assertThat(breaker.getState()).isEqualTo(CircuitBreaker.State.OPEN);
    assertThat(sent).containsExactly("other target");
    assertThat(items(WorkState.READY).stream().mapToInt(WorkItem::attempts).sum()).isEqualTo(2);

    breaker.reset();
    assertThat(worker(calls.sendingTo(Endpoint.of(call -> Outcome.done())).withGate(gate)).drain())
        .isEqualTo(5);
    assertThat(items(WorkState.DONE)).hasSize(6);
  }

  @Test
  void aRateLimiterLetsOnlyItsPermitsThrough() {
    RateLimiter limiter =
        RateLimiter.of(
            "bus",
            RateLimiterConfig.custom()
                .limitForPeriod(2)
                .limitRefreshPeriod(Duration.ofDays(1))
                .timeoutDuration(Duration.ZERO)
                .build());
    add("1", "2", "3", "4");
    worker(recording().withGate(Resilience4jGates.rateLimiter(limiter))).drain();

    assertThat(sent).hasSize(2);
    assertThat(items(WorkState.READY)).extracting(WorkItem::attempts).containsExactly(0, 0);
  }

  @Test
  void closingRecordsTheRunningAttemptAndGivesBackTheRest() throws Exception {
    add("1", "2", "3");
    CountDownLatch sending = new CountDownLatch(1);
    Thread test = Thread.currentThread();
    AtomicBoolean closing = new AtomicBoolean();
    Transport slow =
        message -> {
          sending.countDown();
          eventually(() -> closing.get() && test.getState() == Thread.State.TIMED_WAITING);
        };
    Worker worker =
        Worker.builder(identities).handle(outbox.sendingTo(slow)).threads(1).build().start();
    await(sending);
    closing.set(true);
    worker.close();

    assertThat(items(WorkState.DONE)).hasSize(1);
    assertThat(items(WorkState.READY)).extracting(WorkItem::attempts).containsExactly(0, 0);
    assertThatIllegalStateException().isThrownBy(worker::start);
  }

  @Test
  void purgeDeletesOnlyFinishedWorkOfThatAge() {
    add("sent");
    worker(recording()).drain();
    add("waiting");
    execute(
        "update canonid.work set finished_at = finished_at - interval '2' day, due_at = due_at - interval '2' day");

    assertThat(queue.counts().oldestDue().toDays()).isEqualTo(2);
    assertThat(queue.purge(Duration.ofDays(3))).isZero();
    assertThat(queue.purge(Duration.ofDays(1))).isEqualTo(1);
    assertThat(queue.counts().backlog()).isEqualTo(1);
  }

  @Test
  void aStartedWorkerPurgesAllThatIsOlderThanItWasTold() {
    Inbox inbox = Inbox.of(identities, "in", (message, connection) -> {});
    inbox.receiveAll(Stream.generate(() -> Envelope.builder("Old").build()).limit(1_100).toList());
    execute("update canonid.work set finished_at = finished_at - interval '2' day");
    inbox.receive(Envelope.builder("New").build());
    add("unsent");

    try (Worker worker = Worker.builder(identities).purgeOlderThan(Duration.ofDays(1)).build()) {
      worker.start();
      eventually(() -> queue.count(Set.of(WorkState.DONE), 10) <= 1);
    }

    assertThat(items(WorkState.DONE)).hasSize(1);
    assertThat(items(WorkState.READY)).hasSize(1);
  }

  @Test
  void badSettingsAreRefusedWhereTheyAreMade() {
    Worker.Builder builder = Worker.builder(identities).handle(recording());

    assertThatIllegalArgumentException()
        .isThrownBy(() -> builder.handle(recording()))
        .withMessageContaining("outbox:bus");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> builder.lease(Duration.ZERO))
        .withMessageContaining("lease");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> builder.threads(0))
        .withMessageContaining("threads");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Outbox.of(identities, "a b"))
        .withMessageContaining("outbox name");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> queue.purge(Duration.ofDays(-1)))
        .withMessageContaining("age");
  }
}
