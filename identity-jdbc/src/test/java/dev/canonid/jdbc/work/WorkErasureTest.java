package dev.canonid.jdbc.work;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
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
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

final class WorkErasureTest extends KitTest {
  private final Alias bill = newAlias("billing");
  private final String id = bill.externalId().value();

  /** Every cell of the work table, with binary ones read as text. */
  private String everything() {
    return sql.withHandle(
        handle ->
            handle.createQuery("select * from canonid.work").mapToMap().list().stream()
                .flatMap(row -> row.values().stream())
                .map(
                    cell ->
                        cell instanceof byte[] bytes
                            ? new String(bytes, UTF_8)
                            : String.valueOf(cell))
                .collect(joining(" ")));
  }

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

    assertThat(only(WorkState.DEAD).cause()).contains("Its entity was erased.");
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
}
