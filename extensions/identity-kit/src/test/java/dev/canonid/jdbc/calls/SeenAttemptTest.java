package dev.canonid.jdbc.calls;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.CanonicalId;
import dev.canonid.ExternalId;
import dev.canonid.jdbc.saga.Saga;
import dev.canonid.jdbc.saga.SagaDefinition;
import dev.canonid.jdbc.saga.SagaId;
import dev.canonid.jdbc.saga.Sagas;
import dev.canonid.jdbc.saga.Step;
import dev.canonid.jdbc.work.WorkHandler;
import dev.canonid.jdbc.work.WorkItem;
import dev.canonid.jdbc.work.WorkState;
import dev.canonid.jdbc.work.Worker;
import org.junit.jupiter.api.Test;

/** Two people see one unknown attempt, and the second acts after the first has caused another. */
final class SeenAttemptTest extends CallsFixture {
  private Endpoint silent() {
    return Endpoint.of(
        call -> {
          sent.add(call.key());
          return Outcome.unknown("no reply");
        });
  }

  @Test
  void aRemedyFitsOnlyTheAttemptThatWasSeen() {
    calls.start(request);
    run(silent());
    WorkItem seen = only(WorkState.UNKNOWN);

    assertThat(queue.retry(seen)).isTrue();
    assertThat(queue.retry(seen)).isFalse();
    run(silent());

    assertThat(queue.retry(seen)).isFalse();
    assertThat(queue.discard(seen)).isFalse();
    assertThat(calls.settle(seen, Outcome.refused("not there"))).isFalse();
    run(silent());
    assertThat(sent).hasSize(2);
    assertThat(only(WorkState.UNKNOWN).attempts()).isEqualTo(2);
    assertThat(call().attempts()).isEqualTo(2);

    assertThat(Calls.of(identities, "other").settle(only(WorkState.UNKNOWN), Outcome.done()))
        .isFalse();
    assertThat(calls.settle(only(WorkState.UNKNOWN), Outcome.done(bill))).isTrue();
    run(answering());
    assertThat(billing.findLegacy(order)).contains(bill);
    assertThat(call().attempts()).isEqualTo(2);
  }

  @Test
  void aMistypedIdIsCorrectedWithoutWaitingForTheRetriesToEnd() {
    ExternalId ofAnother = ExternalId.of("mistyped");
    CanonicalId other = billing.register(ofAnother);
    calls.start(request);
    run(silent());
    calls.settle(only(WorkState.UNKNOWN), Outcome.done(ofAnother));
    Worker.builder(identities).handle(calls.sendingTo(silent().binding(billing))).build().runOnce();

    assertThat(calls.settle(only(WorkState.READY), Outcome.done(bill))).isTrue();
    run(silent().binding(billing));

    assertThat(billing.findLegacy(order)).contains(bill);
    assertThat(billing.findLegacy(other)).contains(ofAnother);
    assertThat(sent).hasSize(1);
  }

  @Test
  void soDoesASagas() {
    Sagas sagas = Sagas.of(identities);
    SagaDefinition pay = SagaDefinition.builder("pay").step(Step.of("charge", silent())).build();
    WorkHandler[] handlers = sagas.handlers(pay).toArray(WorkHandler[]::new);
    SagaId id = sagas.start(pay, order.toString(), order, "");
    worker(handlers).drain();
    Saga seen = sagas.find(id).orElseThrow();

    assertThat(sagas.resume(seen)).isTrue();
    worker(handlers).drain();

    assertThat(sagas.resume(seen)).isFalse();
    assertThat(sagas.settle(seen, Outcome.refused("not there"))).isFalse();
    worker(handlers).drain();
    assertThat(sent).hasSize(2);
    assertThat(sagas.settle(sagas.find(id).orElseThrow(), Outcome.done())).isTrue();
    worker(handlers).drain();
  }
}
