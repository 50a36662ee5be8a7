package dev.canonid.jdbc.work;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.ExternalId;
import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.calls.CallRequest;
import dev.canonid.jdbc.calls.Calls;
import dev.canonid.jdbc.calls.Endpoint;
import dev.canonid.jdbc.calls.Outcome;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Inbox;
import dev.canonid.jdbc.messaging.MessageId;
import dev.canonid.jdbc.messaging.Outbox;
import dev.canonid.jdbc.messaging.Receipt;
import dev.canonid.jdbc.saga.SagaDefinition;
import dev.canonid.jdbc.saga.Sagas;
import dev.canonid.jdbc.saga.Step;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Follows messages with OpenTelemetry's own tracer. */
final class WorkTracingTest extends KitTest {
  private final RecordedTraces traces = new RecordedTraces();
  private final List<Envelope> sent = new ArrayList<>();
  private int requests;

  /** One process: a message starts a call, whose outcome starts a saga, whose end replies. */
  private final class Node {
    final JdbcIdentities map = JdbcIdentities.create(pool);
    final ObservationRegistry registry = traces.newRegistry();
    final Outbox outbox = Outbox.of(map, "bus");
    final Calls calls = Calls.of(map, "erp");
    final Inbox inbox =
        Inbox.of(
            map,
            "orders",
            (message, connection) -> {
              CanonicalId order =
                  LegacyAdapter.of(map.on(connection), "order", "web")
                      .toCanonical(ExternalId.of(message.payloadText()));
              calls.on(connection).start(CallRequest.of("secret-key", order).withPayload("secret"));
            });
    final Worker worker;

    Node() {
      // docs:start enable-tracing
      WorkTracing.enable(map, registry);
      // docs:end
      SagaDefinition saga =
          SagaDefinition.builder("ship")
              .step(Step.of("pack", Endpoint.of(request -> Outcome.done())))
              .step(Step.of("post", Endpoint.of(request -> Outcome.done())))
              .onEnd((ended, c) -> outbox.on(c).add(ended.reply("Shipped").build()))
              .build();
      Endpoint failingOnce =
          Endpoint.of(
                  request -> {
                    Observation.start("http", registry).stop();
                    if (requests++ == 0) {
                      throw new IOException("no order secret-id");
                    }
                    return Outcome.done(ExternalId.of("secret-erp-id"));
                  })
              .idempotent()
              .onOutcome(
                  (call, c) -> Sagas.of(map).on(c).start(saga, "s", call.request().entityId(), ""));
      Worker.Builder builder =
          Worker.builder(map)
              .handle(inbox.retrying())
              .handle(calls.sendingTo(failingOnce))
              .handle(outbox.sendingTo(sent::add));
      Sagas.of(map).handlers(saga).forEach(builder::handle);
      worker = builder.build();
    }
  }

  @AfterEach
  void everySpanHasEndedAndHoldsNoData() {
    assertThat(traces.spans()).isNotEmpty().allMatch(SpanData::hasEnded);
    assertThat(traces.spans().toString()).contains("canonid.kind").doesNotContain("secret");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void oneTraceGoesThroughParkingRetriesASagaAndRestarts(boolean comesWithTrace) {
    Envelope.Builder message = comesWithTrace ? inTrace(1) : Envelope.builder("Ordered");
    new Node()
        .inbox.receive(message.messageId(MessageId.of("secret-m")).payload("secret-id").build());
    identities.register(Alias.of("order", "web", "secret-id"));
    new Node().worker.drain();
    letTimePass();
    new Node().worker.drain();

    List<SpanData> spans = traces.spans();
    assertThat(spans.stream().skip(comesWithTrace ? 0 : 1).map(WorkTracingTest::describe))
        .containsExactly(
            "receive inbox:orders PARKED",
            "retry inbox:orders COMMITTED",
            "enqueue call:erp",
            "call call:erp READY, an error",
            "http",
            "call call:erp COMMITTED",
            "http",
            "enqueue call:saga/ship/pack",
            "call call:saga/ship/pack COMMITTED",
            "enqueue call:saga/ship/post",
            "call call:saga/ship/post COMMITTED",
            "enqueue outbox:bus",
            "send outbox:bus SENT");
    String trace = comesWithTrace ? traceId(1) : spans.get(0).getTraceId();
    assertThat(spans).extracting(SpanData::getTraceId).containsOnly(trace);
    assertThat(sent).map(this::originOf).containsExactly(spans.get(spans.size() - 2));
  }

  @Test
  void eachMessageOfABatchKeepsItsOwnTrace() {
    Node node = new Node();
    Inbox inbox =
        Inbox.ofBatches(
            node.map,
            "batches",
            (messages, connection) -> {
              node.outbox
                  .on(connection)
                  .addAll(
                      messages.stream()
                          .map(each -> each.reply("Done").payload(each.payload()).build())
                          .toList());
              if (messages.stream().anyMatch(each -> each.payloadText().equals("4"))) {
                throw new IllegalStateException("secret");
              }
            });
    List<Envelope> batch =
        IntStream.rangeClosed(1, 4).mapToObj(n -> inTrace(n).payload("" + n).build()).toList();

    // A listener's container may have a span of its own around the poll.
    Observation.createNotStarted("poll", node.registry).observe(() -> inbox.receiveAll(batch));
    node.worker.drain();

    List<SpanData> received = traces.spans().subList(1, 5);
    assertThat(received)
        .extracting(SpanData::getTraceId)
        .containsExactly(traceId(1), traceId(2), traceId(3), traceId(4));
    assertThat(describe(received.get(3))).isEqualTo("receive inbox:batches DEFERRED, an error");
    assertThat(sent)
        .hasSize(3)
        .allSatisfy(
            reply ->
                assertThat(originOf(reply).getParentSpanContext())
                    .isEqualTo(
                        received.get(Integer.parseInt(reply.payloadText()) - 1).getSpanContext()));
    assertThat(traces.spans())
        .filteredOn(span -> span.getName().startsWith("send"))
        .extracting(SpanData::getTraceId)
        .containsExactlyInAnyOrder(traceId(1), traceId(2), traceId(3));
  }

  @Test
  void aHandlersOwnSpansJoinTheTraceOfItsMessage() {
    Node node = new Node();
    Inbox.of(node.map, "each", (message, c) -> Observation.start("own", node.registry).stop())
        .receiveAll(List.of(inTrace(1).build(), inTrace(2).build()));

    assertThat(traces.spans())
        .extracting(SpanData::getTraceId)
        .containsExactly(traceId(1), traceId(2), traceId(1), traceId(2));
  }

  @Test
  void newWorkJoinsTheThreadsTraceUnlessItNamesAnother() {
    Node node = new Node();
    Observation.createNotStarted("request", node.registry)
        .observe(
            () -> node.outbox.addAll(List.of(Envelope.builder("New").build(), inTrace(7).build())));
    node.worker.drain();

    assertThat(sent)
        .map(message -> message.headers().get("traceparent").substring(3, 35))
        .containsExactlyInAnyOrder(traces.spans().get(0).getTraceId(), traceId(7));
  }

  @Test
  void aMalformedTraceOrFullHeadersRefuseNoMessage() {
    Node node = new Node();
    Envelope.Builder full = Envelope.builder("Full");
    IntStream.range(0, 64).forEach(n -> full.header("h" + n, ""));
    Inbox inbox =
        Inbox.of(
            node.map, "each", (message, c) -> node.outbox.on(c).add(message.reply("Done").build()));

    assertThat(
            inbox.receiveAll(
                List.of(full.build(), Envelope.builder("Odd").header("traceparent", "?").build())))
        .containsOnly(Receipt.APPLIED);
    node.worker.drain();

    assertThat(sent).map(message -> message.headers().size()).containsExactlyInAnyOrder(64, 1);
  }

  /** Returns the span that a consumer of the message would take for its parent. */
  private SpanData originOf(Envelope message) {
    return traces.spans().stream()
        .filter(
            span ->
                message
                    .headers()
                    .get("traceparent")
                    .contains(span.getTraceId() + "-" + span.getSpanId()))
        .findFirst()
        .orElseThrow();
  }

  private static String describe(SpanData span) {
    String outcome = span.getAttributes().get(AttributeKey.stringKey("canonid.outcome"));
    return span.getName()
        + (outcome == null ? "" : " " + outcome)
        + (span.getStatus().getStatusCode() == StatusCode.ERROR ? ", an error" : "");
  }

  private static Envelope.Builder inTrace(int n) {
    return Envelope.builder("Ordered")
        .header("traceparent", "00-" + traceId(n) + "-00000000000000aa-01");
  }

  private static String traceId(int n) {
    return "%032x".formatted(n);
  }
}
