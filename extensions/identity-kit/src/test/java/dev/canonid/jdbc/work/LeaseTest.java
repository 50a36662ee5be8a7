package dev.canonid.jdbc.work;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.CanonicalId;
import dev.canonid.jdbc.calls.CallRequest;
import dev.canonid.jdbc.calls.Calls;
import dev.canonid.jdbc.calls.Endpoint;
import dev.canonid.jdbc.calls.Outcome;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The default lease, which is short where it is renewed. */
final class LeaseTest extends KitTest {
  private final AtomicInteger sends = new AtomicInteger();
  private final CompletableFuture<Outcome> reply = new CompletableFuture<>();
  private Calls calls;

  @BeforeEach
  void startACall() {
    calls = Calls.of(identities, "charge");
    calls.start(CallRequest.of("k", CanonicalId.generate()));
  }

  private Worker startedAndSending() {
    Endpoint slow =
        Endpoint.of(
            call -> {
              sends.incrementAndGet();
              return reply.get();
            });
    Worker worker = worker(calls.sendingTo(slow)).start();
    eventually(() -> sends.get() == 1);
    return worker;
  }

  private Duration leaseLeft() {
    WorkItem item = only(WorkState.RUNNING);
    return Duration.between(item.createdAt(), item.dueAt().orElseThrow());
  }

  private void letPass(int minutes) {
    execute(
        "update canonid.work set due_at = due_at - interval '%1$s' minute, unanswered_at = unanswered_at - interval '%1$s' minute"
            .formatted(minutes));
  }

  @Test
  void aCallOfAWorkerThatIsCutOffIsLookedUpWithinAMinuteButNotSentForFive() {
    AtomicInteger looks = new AtomicInteger();
    Endpoint.Lookup nothing =
        call -> {
          looks.incrementAndGet();
          return Optional.empty();
        };
    Endpoint endpoint =
        Endpoint.of(
                call -> {
                  sends.incrementAndGet();
                  return Outcome.done();
                })
            .withLookup(nothing, Duration.ZERO);
    Worker successor = Worker.builder(identities).handle(calls.sendingTo(endpoint)).build();
    try (Worker cutOff = startedAndSending()) {
      try {
        DATABASE_DOWN.set(true);
        letPass(1);
        assertThat(queue.counts().byKind().get("call:charge").abandoned()).isEqualTo(1);

        successor.drain();
        assertThat(looks).hasValue(1);
        letPass(4);
        successor.drain();
        assertThat(sends).as("while the first worker may be sending").hasValue(1);

        letPass(1);
        successor.drain();
        assertThat(sends).hasValue(2);
      } finally {
        DATABASE_DOWN.set(false);
        reply.complete(Outcome.done());
        assertThat(cutOff.close(Duration.ofMinutes(1))).isTrue();
      }
    }
  }

  @Test
  void aLeaseThatNothingRenewsLastsFiveMinutes() {
    CompletableFuture<Duration> lease = new CompletableFuture<>();
    Endpoint endpoint =
        Endpoint.of(
            call -> {
              lease.complete(leaseLeft());
              return Outcome.done();
            });

    worker(calls.sendingTo(endpoint)).drain();

    assertThat(lease.join()).isGreaterThanOrEqualTo(Duration.ofMinutes(5));
  }
}
