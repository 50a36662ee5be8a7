package dev.canonid.jdbc.work;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.adapter.UnmappedException;
import dev.canonid.jdbc.calls.CallRequest;
import dev.canonid.jdbc.calls.CallbackResult;
import dev.canonid.jdbc.calls.Calls;
import dev.canonid.jdbc.calls.Endpoint;
import dev.canonid.jdbc.calls.Outcome;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Inbox;
import dev.canonid.jdbc.messaging.MessageId;
import dev.canonid.jdbc.messaging.Outbox;
import java.io.IOException;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import org.junit.jupiter.api.Test;

final class WorkErasureTest extends KitTest {
  private final Alias bill = newAlias("billing");
  private final String id = bill.externalId().value();

  private Envelope quoting(String name, CanonicalId entity) {
    return message(name + " " + id, entity);
  }

  @Test
  void noColumnKeepsAnErasedId() {
    Inbox waiting =
        Inbox.of(
            identities,
            "waiting",
            (message, connection) -> {
              throw new UnmappedException(bill);
            });
    waiting.receive(
        Envelope.builder("Paid").messageId(MessageId.of("expired " + id)).payload(id).build());
    letTimePass();
    worker(waiting.retrying()).drain();
    waiting.receive(
        Envelope.builder("Paid").messageId(MessageId.of("parked " + id)).payload(id).build());

    CanonicalId order = identities.register(bill);
    CanonicalId member = identities.register(newAlias("portal"));
    CanonicalId other = CanonicalId.generate();
    identities.merge(order, member);
    Inbox.of(identities, "done", (message, connection) -> {})
        .receive(Envelope.builder("T").messageId(MessageId.of(id)).build());
    Inbox.of(
            identities,
            "rival",
            (message, connection) -> identities.on(connection).alias(other, bill))
        .receive(message("rival", other));
    Outbox.of(identities, "bus").add(quoting("unsent", member));
    Calls calls = Calls.of(identities, "billing");
    calls.start(CallRequest.of("done " + id, member).withPayload(id));
    calls.start(CallRequest.of("conflict", other));
    Endpoint endpoint =
        Endpoint.of(call -> Outcome.done(bill.externalId()).withBody(id))
            .binding(LegacyAdapter.of(identities, "order", "billing"));
    worker(calls.sendingTo(endpoint)).drain();
    calls.complete("done " + id, Outcome.refused("about " + id));
    assertThat(everything()).contains(id);

    identities.steward().erase(order);

    assertThat(everything()).doesNotContain(id);
    assertThat(only(WorkState.READY).cause().orElseThrow())
        .as("another entity's message stays")
        .contains("billing:[erased]");
    assertThat(calls.start(CallRequest.of("done " + id, member))).isFalse();
    assertThat(calls.complete("done " + id, Outcome.done(bill.externalId())))
        .isEqualTo(CallbackResult.DUPLICATE);
    assertThat(everything()).doesNotContain(id);
  }

  @Test
  void aCallInFlightCannotWriteTheIdBack() {
    CanonicalId order = identities.register(bill);
    Calls calls = Calls.of(identities, "billing");
    calls.start(CallRequest.of("k", order));
    Endpoint endpoint =
        Endpoint.of(
            call -> {
              identities.steward().erase(order);
              return Outcome.done(bill.externalId());
            });
    worker(calls.sendingTo(endpoint)).drain();

    assertThat(only(WorkState.DISCARDED).cause()).contains("Its entity was erased.");
    assertThat(everything()).doesNotContain(id);
  }

  @Test
  void aLaterMessageAboutTheErasureIsNotHeldBack() {
    CanonicalId order = identities.register(bill);
    Outbox outbox = Outbox.of(identities, "bus");
    List<String> sent = new ArrayList<>();
    outbox.add(quoting("unsent", order));
    identities.steward().erase(order);
    outbox.add(message("erased", order));
    worker(outbox.sendingTo(message -> sent.add(message.payloadText()))).drain();

    assertThat(sent).containsExactly("erased");
  }

  @Test
  void erasedWorkNeedsNoPerson() {
    CanonicalId order = identities.register(bill);
    Outbox outbox = Outbox.of(identities, "bus");
    outbox.add(quoting("dead", order));
    outbox.add(quoting("held", order));
    Calls calls = Calls.of(identities, "billing");
    calls.start(CallRequest.of("unknown", order));
    worker(
            calls.sendingTo(Endpoint.of(call -> Outcome.unknown("502"))),
            outbox.sendingTo(
                message -> {
                  throw new IOException("down");
                }))
        .drain();

    identities.steward().erase(order);
    worker(calls.sendingTo(Endpoint.of(call -> Outcome.done()))).drain();

    assertThat(queue.list(EnumSet.range(WorkState.READY, WorkState.DEAD), 10)).isEmpty();
    assertThat(queue.purge(Duration.ZERO)).isEqualTo(3);
  }

  @Test
  void anAnnouncementInTheErasuresTransactionOutlastsAFailureAndKeepsNothing() throws Exception {
    CanonicalId order = identities.register(bill);
    Outbox outbox = Outbox.of(identities, "bus");
    try (Connection connection = transaction()) {
      identities.on(connection).steward().erase(order);
      outbox.on(connection).add(Envelope.builder("OrderErased").entityId(order).build());
      connection.commit();
    }
    outbox.add(quoting("late", order));
    List<String> tries = new ArrayList<>();

    worker(
            outbox.sendingTo(
                message -> {
                  tries.add(message.type());
                  if (tries.size() == 1) {
                    throw new IOException("down");
                  }
                }))
        .drain();

    assertThat(tries).containsExactly("OrderErased", "OrderErased", "Changed");
    assertThat(everything()).doesNotContain(id);
  }

  @Test
  void anotherEntitysMessageThatWaitedForTheErasedOneIsListedForAPerson() {
    CanonicalId customer = identities.register(newAlias("portal"));
    Outbox outbox = Outbox.of(identities, "bus");
    outbox.add(message("invoice", identities.register(newAlias("portal"))));
    worker(
            outbox.sendingTo(
                message -> LegacyAdapter.of(identities, "order", "billing").toLegacy(customer)))
        .drain();

    identities.steward().erase(customer);

    assertThat(only(WorkState.DEAD).cause().orElseThrow()).contains("erased");
  }
}
