package dev.canonid.jdbc.calls;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.CanonicalId;
import dev.canonid.ExternalId;
import dev.canonid.adapter.UnmappedException;
import dev.canonid.jdbc.work.WorkItem;
import dev.canonid.jdbc.work.WorkState;
import dev.canonid.jdbc.work.Worker;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A call needs a mapping that does not exist yet. */
final class ParkedCallTest extends CallsFixture {
  @BeforeEach
  void start() {
    calls.start(request);
  }

  private Outcome post(ExternalId id) {
    sent.add(id.value());
    return Outcome.done();
  }

  private Endpoint prepared() {
    // docs:start prepared-endpoint
    Endpoint cancel = Endpoint.of(call -> billing.toLegacy(call.entityId()), id -> post(id));
    // docs:end
    return cancel.onOutcome((call, connection) -> book(connection, call.status()));
  }

  private Endpoint unprepared() {
    return Endpoint.of(call -> post(billing.toLegacy(order)));
  }

  private void assertWaitsForTheMapping(Endpoint endpoint) {
    run(endpoint);
    assertThat(only(WorkState.PARKED).cause().orElseThrow()).contains("billing");
    assertThat(call().status()).isEqualTo(CallStatus.PENDING);

    billing.bind(order, bill);
    run(endpoint);

    assertThat(sent).containsExactly(bill.value());
    assertThat(call().status()).isEqualTo(CallStatus.DONE);
  }

  @Test
  void itParksInItsPreparation() {
    assertWaitsForTheMapping(prepared());
  }

  @Test
  void itParksInAnIdempotentSender() {
    assertWaitsForTheMapping(unprepared().idempotent());
  }

  @Test
  void inAnyOtherSenderARequestMayHaveLeft() {
    run(unprepared());
    assertThat(call().status()).isEqualTo(CallStatus.UNKNOWN);
  }

  @Test
  void itIsDeadAtTheParkingLimit() {
    run(prepared());
    letTimePass();
    run(prepared());

    assertThat(ledger()).containsExactly("DEAD");
    assertThat(call().lastError().orElseThrow()).contains("waited in vain");
  }

  @Test
  void itsDeadlineComesFirst() {
    queue.discard(call().workId());
    calls.start(CallRequest.of("urgent", order).withDeadline(Duration.ofHours(1)));
    run(prepared());
    WorkItem parked = only(WorkState.PARKED);
    assertThat(Duration.between(parked.createdAt(), parked.dueAt().orElseThrow()))
        .isEqualTo(Duration.ofHours(1));

    letTimePass();
    run(prepared());
    assertThat(ledger()).containsExactly("TIMED_OUT");
  }

  @Test
  void aFailingPreparationIsRetriedAndNeverUnknown() {
    run(
        Endpoint.<ExternalId>of(
            call -> {
              throw new IOException("no token");
            },
            this::post));

    assertThat(call().status()).isEqualTo(CallStatus.DEAD);
    assertThat(call().attempts()).isEqualTo(3);
    assertThat(sent).isEmpty();
  }

  @Test
  void aPreparationThatMissesAnExistingMappingDoesNotRunForEver() {
    billing.bind(order, bill);
    run(
        Endpoint.<ExternalId>of(
            call -> {
              throw new UnmappedException(billing.aliasOf(bill));
            },
            this::post));

    assertThat(call().status()).isEqualTo(CallStatus.DEAD);
  }

  @Test
  void itKeepsItsRequestIfTheEntityThatItWaitsForIsErased() {
    CanonicalId customer = identities.register(newAlias("portal"));
    Endpoint endpoint = Endpoint.of(call -> billing.toLegacy(customer), this::post);
    run(endpoint);

    identities.steward().erase(customer);
    run(endpoint);

    assertThat(call().status()).isEqualTo(CallStatus.DEAD);
    assertThat(call().lastError().orElseThrow()).contains("erased");
    assertThat(call().request().payloadText()).isEqualTo("total=12");
  }

  @Test
  void aCallThatIsOvertakenDuringItsPreparationIsNotSent() {
    Endpoint second =
        Endpoint.of(call -> post(bill)).withLookup(call -> Optional.empty(), Duration.ZERO);
    run(
        Endpoint.of(
            call -> {
              letTimePass();
              run(second);
              letTimePass(); // The first worker might still be sending, so the second has waited.
              run(second);
              return bill;
            },
            this::post));

    assertThat(sent).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"complete", "erase", "close"})
  void noSendBeginsAfter(String event) {
    identities.alias(order, newAlias("portal"));
    AtomicReference<Worker> worker = new AtomicReference<>();
    Endpoint.Preparation<ExternalId> slow =
        call -> {
          switch (event) {
            case "complete" -> calls.complete(KEY, Outcome.done());
            case "erase" -> identities.steward().erase(order);
            default -> worker.get().close();
          }
          return bill;
        };
    worker.set(worker(calls.sendingTo(Endpoint.of(slow, this::post))));

    worker.get().drain();

    assertThat(sent).isEmpty();
    assertThat(items(WorkState.RUNNING)).isEmpty();
  }

  @Test
  void aDeadlineThatPassesDuringThePreparationEndsTheCallUnsent() {
    queue.discard(call().workId());
    calls.start(CallRequest.of("urgent", order).withDeadline(Duration.ofMillis(100)));
    Endpoint slow =
        Endpoint.of(
            call -> {
              Thread.sleep(150);
              return bill;
            },
            this::post);

    run(slow);
    calls.retry("urgent");
    run(slow);

    assertThat(calls.find("urgent").map(Call::status)).contains(CallStatus.TIMED_OUT);
    assertThat(sent).isEmpty();
  }
}
