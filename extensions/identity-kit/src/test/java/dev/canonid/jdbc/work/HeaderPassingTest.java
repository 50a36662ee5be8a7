package dev.canonid.jdbc.work;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.CanonicalId;
import dev.canonid.ExternalId;
import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.jdbc.calls.CallRequest;
import dev.canonid.jdbc.calls.Calls;
import dev.canonid.jdbc.calls.Endpoint;
import dev.canonid.jdbc.calls.Outcome;
import dev.canonid.jdbc.internal.work.PackedFields;
import dev.canonid.jdbc.messaging.CausationId;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Inbox;
import dev.canonid.jdbc.messaging.Outbox;
import dev.canonid.jdbc.saga.SagaDefinition;
import dev.canonid.jdbc.saga.Sagas;
import dev.canonid.jdbc.saga.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A message's headers reach the calls and sagas that it causes, and their replies. */
final class HeaderPassingTest extends KitTest {
  private static final Map<String, String> HEADERS = Map.of("user", "secret-name");

  private final List<Envelope> sent = new ArrayList<>();
  private final Map<String, Map<String, String>> seen = new HashMap<>();
  private CanonicalId order;
  private Outbox outbox;
  private Calls calls;
  private Sagas sagas;
  private SagaDefinition saga;

  @BeforeEach
  void define() {
    order = identities.register(newAlias("web"));
    outbox = Outbox.of(identities, "bus");
    calls = Calls.of(identities, "erp");
    sagas = Sagas.of(identities);
    saga =
        SagaDefinition.builder("ship")
            .step(
                Step.of("pack", replying("pack", Outcome.done()))
                    .compensatedBy(replying("unpack", Outcome.done())))
            .step(
                Step.of("post", replying("post", Outcome.refused("closed")))
                    .compensatedBy(replying("recall", Outcome.done())))
            .onEnd((ended, connection) -> outbox.on(connection).add(ended.reply("ended").build()))
            .build();
  }

  @Test
  void aHandlerPassesThemOnWithoutSayingSo() {
    Envelope message = ordered(order, "secret-name");
    startingBoth().receive(message);
    calls.start(CallRequest.of("later", order));
    assertThat(sagas.about(order).get(0).headers()).isEqualTo(HEADERS);
    assertThat(calls.find("later").orElseThrow().request().headers()).isEmpty();
    queue.discard(calls.find("later").orElseThrow().workId());

    drain();

    assertThat(seen)
        .isEqualTo(Map.of("call", HEADERS, "pack", HEADERS, "post", HEADERS, "unpack", HEADERS));
    assertThat(sent)
        .hasSize(5)
        .allSatisfy(
            reply -> {
              assertThat(reply.headers()).isEqualTo(HEADERS);
              assertThat(reply.correlationId()).isEqualTo(message.correlationId());
              assertThat(reply.causationId()).contains(CausationId.of(message.messageId().value()));
            });
  }

  @Test
  void aBatchsHandlerNamesTheMessage() {
    CanonicalId other = identities.register(newAlias("web"));
    Inbox.ofBatches(
            identities,
            "orders",
            (messages, connection) -> {
              for (Envelope each : messages) {
                CanonicalId entity = each.entityId().orElseThrow();
                calls.on(connection).start(CallRequest.of("c" + entity, entity).causedBy(each));
                sagas.on(connection).start(saga, "s" + entity, entity, new byte[0], each);
              }
            })
        .receiveAll(List.of(ordered(order, order.toString()), ordered(other, other.toString())));

    drain();

    assertThat(sent)
        .hasSize(10)
        .allSatisfy(
            reply ->
                assertThat(reply.headers())
                    .containsEntry("user", reply.entityId().orElseThrow().toString()));
  }

  @Test
  void aBatchGetsNoneFromAHandlerAroundIt() {
    Inbox inner =
        Inbox.ofBatches(
            identities,
            "inner",
            (messages, connection) -> calls.on(connection).start(CallRequest.of("c", order)));
    Inbox.of(
            identities,
            "outer",
            (message, connection) -> inner.on(connection).receive(message("m", order)))
        .receive(ordered(order, "secret-name"));

    assertThat(calls.find("c").orElseThrow().request().headers()).isEmpty();
  }

  @Test
  void anErasureClearsThemInEveryRow() {
    startingBoth().receive(ordered(order, "secret-name"));
    drain();
    startingBoth().receive(ordered(order, "secret-name"));
    outbox.add(ordered(order, "secret-name"));
    LegacyAdapter erp = LegacyAdapter.of(identities, "order", "erp");
    Inbox.of(
            identities,
            "parks",
            (message, connection) -> erp.using(identities.on(connection)).toLegacy(order))
        .receive(ordered(order, "secret-name"));
    assertThat(everything()).contains("secret-name");

    identities.steward().erase(order);

    assertThat(everything()).doesNotContain("secret-name");
    assertThat(sagas.about(order)).hasSize(2).allMatch(each -> each.headers().isEmpty());
  }

  @Test
  void aCallThatIsErasedDuringItsRequestPassesNoneOn() {
    calls.start(CallRequest.of("create", order).causedBy(ordered(order, "secret-name")));
    Endpoint erasing =
        Endpoint.of(
                request -> {
                  identities.steward().erase(order);
                  return Outcome.done(ExternalId.of("E-1"));
                })
            .onLateSuccess(
                (call, connection) -> {
                  Calls.of(identities, "delete").on(connection).start(CallRequest.of("d", order));
                  outbox.on(connection).add(call.request().reply("orphaned").build());
                });

    worker(calls.sendingTo(erasing)).drain();

    assertThat(items(WorkState.READY)).hasSize(2);
    assertThat(everything()).doesNotContain("secret-name");
  }

  @Test
  void aCallThatWasStoredWithoutTheFieldHasNone() {
    calls.start(CallRequest.of("old", order));
    byte[] old = PackedFields.pack("old", order, new byte[0], null, "conversation", "m1");
    sql.useHandle(handle -> handle.execute("update canonid.work set payload = ?", (Object) old));

    drain();

    assertThat(seen).isEqualTo(Map.of("call", Map.of()));
    assertThat(sent.get(0).causationId()).contains(CausationId.of("m1"));
  }

  private Inbox startingBoth() {
    return Inbox.of(
        identities,
        "orders",
        (message, connection) -> {
          String key = message.messageId().value();
          calls.on(connection).start(CallRequest.of(key, order));
          sagas.on(connection).start(saga, key, order, "");
        });
  }

  private Endpoint replying(String name, Outcome outcome) {
    return Endpoint.of(
            request -> {
              seen.put(name, Map.copyOf(request.headers()));
              return outcome;
            })
        .onOutcome(
            (call, connection) -> outbox.on(connection).add(call.request().reply(name).build()));
  }

  private void drain() {
    List<WorkHandler> handlers = new ArrayList<>(sagas.handlers(saga));
    handlers.add(calls.sendingTo(replying("call", Outcome.done())));
    handlers.add(outbox.sendingTo(sent::add));
    worker(handlers.toArray(WorkHandler[]::new)).drain();
  }

  private static Envelope ordered(CanonicalId entity, String user) {
    return Envelope.builder("Ordered").entityId(entity).header("user", user).build();
  }
}
