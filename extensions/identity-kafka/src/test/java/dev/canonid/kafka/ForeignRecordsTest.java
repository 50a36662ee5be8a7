package dev.canonid.kafka;

import static dev.canonid.jdbc.Polling.eventually;
import static dev.canonid.jdbc.Polling.polling;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.MessageId;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

/** Records from producers that know nothing of this library. */
final class ForeignRecordsTest extends KafkaFixture {
  private static final String TRACE = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";

  @Test
  void aPlainRecordNeedsNoHeader() throws Exception {
    var record = new ProducerRecord<>(topic, 0, 1_000L, "key", "order 1".getBytes(UTF_8));
    record.headers().add("traceparent", TRACE.getBytes(UTF_8)).add("flag", null);
    send(record);
    send(record);
    start(consumer());
    awaitCommitted(2);

    assertThat(payloads()).containsExactly("order 1", "order 1");
    Envelope second = handled.get(1);
    assertThat(second.type()).isEqualTo(topic);
    assertThat(second.messageId().value()).startsWith(topic + "-0@1:1000:");
    assertThat(second.time()).isEqualTo(Instant.ofEpochSecond(1));
    assertThat(second.entityId()).isEmpty();
    assertThat(second.headers()).isEqualTo(Map.of("traceparent", TRACE, "flag", ""));
  }

  @Test
  void aCloudEventIsKnownByItsSourceAndIdTogether() throws Exception {
    send(event("/portal", "1", "first"));
    send(event("/shop", "1", "second"));
    send(event("/portal", "1", "the first again"));
    send(event("/" + "long".repeat(80), "1", "third"));
    send(event("/portal", "2", null));
    start(consumer());
    awaitCommitted(5);

    assertThat(payloads()).containsExactly("first", "second", "third", "");
    Envelope first = handled.get(0);
    assertThat(first.messageId().value()).isEqualTo("/portal 1");
    assertThat(first.correlationId().value()).isEqualTo("1");
    assertThat(first.type()).isEqualTo("OrderPlaced");
    assertThat(first.time()).isEqualTo("2026-03-04T04:06:07Z");
    assertThat(first.headers()).isEqualTo(Map.of("received.ce_source", "/portal"));
  }

  @Test
  void aReaderThatSetsNoIdStillHasEachRecordAppliedOnceAndKeepsTheTrace() throws Exception {
    var record = record("order 1", "traceparent", TRACE);
    record.headers().add("schema", new byte[] {-1});
    send(record);
    for (String each : List.of("another-" + group, group)) {
      start(
          consumer("group.id", each)
              .reader(read -> Envelope.builder("OrderPlaced").payload(read.value())));
      eventually(() -> broker.committed(each) == 1);
    }

    assertThat(payloads()).containsExactly("order 1");
    assertThat(handled.get(0).type()).isEqualTo("OrderPlaced");
    assertThat(handled.get(0).headers()).isEqualTo(Map.of("traceparent", TRACE));
  }

  @Test
  void aReadersOwnIdDropsWhatTheProducerSentTwice() throws Exception {
    send(record("order 1"));
    send(record("order 1"));
    start(consumer().reader(ForeignRecordsTest::order));
    awaitCommitted(2);

    assertThat(payloads()).containsExactly("order 1");
  }

  @Test
  void aTopicThatIsCreatedAgainRepeatsNoId() throws Exception {
    send(new ProducerRecord<>(topic, 0, 1_000L, "key", "old".getBytes(UTF_8)));
    send(new ProducerRecord<>(topic, 0, 1_000L, "key", "same".getBytes(UTF_8)));
    KafkaInbox consumer = start(consumer());
    awaitCommitted(2);

    broker.admin().deleteTopics(List.of(topic)).all().get();
    eventually(() -> consumer.partitions().isEmpty());
    broker.createTopic(topic, 1);
    try (var again = broker.producer()) {
      again.send(new ProducerRecord<>(topic, 0, 1_000L, "key", "new".getBytes(UTF_8))).get();
      again.send(new ProducerRecord<>(topic, 0, 2_000L, "key", "same".getBytes(UTF_8))).get();
    }

    polling()
        .untilAsserted(() -> assertThat(payloads()).containsExactly("old", "same", "new", "same"));
  }

  @Test
  void theLongestTopicNameStillGivesAnId() throws Exception {
    String longest = broker.createTopic((topic + "x".repeat(249)).substring(0, 249), 1);
    send(new ProducerRecord<>(longest, "a".getBytes(UTF_8)));
    send(new ProducerRecord<>(longest, "b".getBytes(UTF_8)));
    start(consumer().topics(longest));
    awaitCommitted(2);

    assertThat(payloads()).containsExactly("a", "b");
  }

  // docs:start kafka-reader
  static Envelope.Builder order(ConsumerRecord<byte[], byte[]> record) {
    return Envelope.builder("OrderPlaced")
        .messageId(MessageId.of(new String(record.key(), UTF_8)))
        .payload(record.value());
  }

  // docs:end

  private ProducerRecord<String, byte[]> event(String source, String id, String data) {
    return record(
        data,
        "ce_specversion",
        "1.0",
        "ce_source",
        source,
        "ce_id",
        id,
        "ce_type",
        "OrderPlaced",
        "ce_time",
        "2026-03-04T05:06:07+01:00");
  }

  @Test
  void aBinaryHeaderOrSpringsTypeHeaderIsKeptAndNotPassedOn() {
    var record = new ConsumerRecord<>("orders", 0, 0, new byte[0], new byte[0]);
    record.headers().add("agent", new byte[] {-1, 0}).add("__TypeId__", new byte[] {'T'});

    Envelope message = KafkaInbox.read(record).build();

    assertThat(message.headers())
        .isEqualTo(Map.of("received.base64.agent", "/wA=", "received.__TypeId__", "T"));
    assertThat(CloudEvents.write(message.reply("Billed").build(), "replies").headers())
        .isNotEmpty()
        .allMatch(header -> header.key().startsWith("ce_"));
  }
}
