package dev.canonid.kafka;

import static dev.canonid.jdbc.Polling.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.Alias;
import dev.canonid.ExternalId;
import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.jdbc.messaging.Inbox;
import dev.canonid.jdbc.messaging.Outbox;
import dev.canonid.jdbc.work.RecordedTraces;
import dev.canonid.jdbc.work.WorkTracing;
import dev.canonid.jdbc.work.Worker;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.util.List;
import org.junit.jupiter.api.Test;

final class TracingTest extends KafkaFixture {
  private static final String TRACE = "0123456789abcdef0123456789abcdef";

  @Test
  void aRecordsTraceGoesThroughParkingToItsReply() throws Exception {
    RecordedTraces traces = new RecordedTraces();
    WorkTracing.enable(map, traces.newRegistry());
    String replies = broker.newTopic(1);
    Outbox outbox = Outbox.of(map, "replies");
    inbox =
        Inbox.of(
            map,
            "orders",
            (message, connection) -> {
              LegacyAdapter.of(map.on(connection), "order", "web")
                  .toCanonical(ExternalId.of(message.payloadText()));
              outbox.on(connection).add(message.reply("Accepted").build());
            });
    start(consumer());
    send(record("W-1", "traceparent", "00-" + TRACE + "-00000000000000aa-01"));
    awaitCommitted(1);

    map.register(Alias.of("order", "web", "W-1"));
    try (Worker worker =
        Worker.builder(map)
            .handle(inbox.retrying())
            .handle(outbox.sendingTo(KafkaTransport.of(producer, replies)))
            .build()) {
      worker.drain();
    }

    eventually(() -> traces.spans().stream().allMatch(SpanData::hasEnded));
    List<SpanData> spans = traces.spans();
    assertThat(spans)
        .extracting(SpanData::getName)
        .containsExactly(
            "receive inbox:orders",
            "retry inbox:orders",
            "enqueue outbox:replies",
            "send outbox:replies");
    assertThat(spans).extracting(SpanData::getTraceId).containsOnly(TRACE);
    byte[] header = broker.records(replies).get(0).headers().lastHeader("traceparent").value();
    assertThat(new String(header, UTF_8))
        .startsWith("00-" + TRACE + "-" + spans.get(2).getSpanId());
  }
}
