package dev.canonid.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.canonid.CanonicalId;
import dev.canonid.jdbc.messaging.CausationId;
import dev.canonid.jdbc.messaging.CorrelationId;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.MessageId;
import dev.canonid.jdbc.messaging.Outbox;
import dev.canonid.jdbc.messaging.Transport;
import dev.canonid.jdbc.work.Worker;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TimeoutException;
import org.junit.jupiter.api.Test;

final class KafkaTransportTest extends KafkaFixture {
  private final CanonicalId order = CanonicalId.generate();
  private final Envelope full =
      Envelope.builder("OrderPlaced")
          .messageId(MessageId.of("m-1"))
          .correlationId(CorrelationId.of("c-1"))
          .causationId(CausationId.of("m-0"))
          .entityId(order)
          .version(7)
          .time(Instant.parse("2026-03-04T05:06:07.123456789Z"))
          .header("tenant", "Größe")
          .payload("twelve")
          .build();

  @Test
  void aMessageIsABinaryModeCloudEventKeyedByItsEntity() throws Exception {
    KafkaTransport.of(producer, topic).send(full);

    ConsumerRecord<byte[], byte[]> record = broker.records(topic).get(0);
    assertThat(record.key()).asString(UTF_8).isEqualTo(order.toString());
    assertThat(record.value()).asString(UTF_8).isEqualTo("twelve");
    assertThat(headersOf(record))
        .containsExactlyInAnyOrder(
            "ce_specversion=1.0",
            "ce_id=m-1",
            "ce_source=urn:canonid",
            "ce_type=OrderPlaced",
            "ce_time=2026-03-04T05:06:07.123456789Z",
            "ce_correlationid=c-1",
            "ce_causationid=m-0",
            "ce_entityid=" + order,
            "ce_entityversion=7",
            "tenant=Größe");
  }

  @Test
  void theInboxGetsTheEnvelopeThatWasSentAndOnlyOnce() throws Exception {
    Envelope bare = Envelope.builder("Ping").build();
    Envelope.Builder crowded = Envelope.builder("Crowded");
    IntStream.range(0, 64).forEach(i -> crowded.header("h" + i, ""));
    List<Envelope> sent = List.of(full, bare, crowded.build());
    for (Envelope message : Stream.concat(sent.stream(), sent.stream()).toList()) {
      KafkaTransport.of(producer, topic).send(message);
    }
    start(consumer());
    awaitCommitted(6);

    assertThat(handled).isEqualTo(sent);
    assertThat(broker.records(topic).get(1).value()).as("not a tombstone").isEmpty();
  }

  @Test
  void aReplyDoesNotClaimTheSourceSchemaOrContentTypeOfItsCause() throws Exception {
    var event = record("<order/>", "ce_specversion", "1.0", "ce_id", "1", "ce_type", "Placed");
    Map.of(
            "ce_source",
            "/portal",
            "ce_dataschema",
            "urn:order",
            "content-type",
            "text/xml",
            "tenant",
            "north")
        .forEach((name, value) -> event.headers().add(name, value.getBytes(UTF_8)));
    send(event);
    Envelope cause = KafkaInbox.read(broker.records(topic).get(0)).build();
    Transport transport = KafkaTransport.of(producer, topic);
    transport.send(cause.reply("Billed").build());
    transport.send(cause.reply("Billed").header("content-type", "text/csv").build());

    assertThat(cause.headers()).containsEntry("received.content-type", "text/xml");
    List<ConsumerRecord<byte[], byte[]>> records = broker.records(topic);
    assertThat(headersOf(records.get(1)))
        .contains("tenant=north", "ce_source=urn:canonid", "ce_correlationid=1")
        .noneMatch(header -> header.matches(".*(content-type|dataschema|received).*"));
    assertThat(headersOf(records.get(2))).contains("content-type=text/csv");
  }

  @Test
  void aHeaderCannotPoseAsAFieldOfTheEnvelope() throws Exception {
    Envelope message =
        Envelope.builder("Ping")
            .header("ce_id", "other")
            .header("ce_entityid", order.toString())
            .header("ce_source", "/billing")
            .build();
    KafkaTransport.of(producer, topic).send(message);

    ConsumerRecord<byte[], byte[]> record = broker.records(topic).get(0);
    assertThat(record.key()).isNull();
    assertThat(headersOf(record))
        .filteredOn(header -> header.matches("ce_(id|entityid|source)=.*"))
        .containsExactly("ce_id=" + message.messageId(), "ce_source=/billing");
  }

  @Test
  void aRecordThatFailsHoldsBackOnlyItsOwnEntity() {
    String spread = broker.newTopic(3);
    Outbox outbox = Outbox.of(map, "bus");
    List<CanonicalId> entities = Stream.generate(CanonicalId::generate).limit(20).toList();
    for (int step = 0; step < 3; step++) {
      for (CanonicalId entity : entities) {
        boolean tooLarge = step == 1 && entity.equals(entities.get(7));
        String payload = tooLarge ? "x".repeat(20_000) : "step " + step;
        outbox.add(Envelope.builder("Step").entityId(entity).payload(payload).build());
      }
    }
    try (var small = broker.producer("max.request.size", 10_000, "batch.size", 1_000);
        Worker worker =
            Worker.builder(map)
                .handle(outbox.sendingTo(KafkaTransport.of(small, spread)))
                .build()) {
      worker.drain();
    }

    Map<String, List<String>> arrived =
        broker.records(spread).stream()
            .collect(
                groupingBy(
                    record -> new String(record.key(), UTF_8),
                    mapping(record -> new String(record.value(), UTF_8), toList())));
    assertThat(arrived.remove(entities.get(7).toString())).containsExactly("step 0");
    assertThat(arrived.values()).hasSize(19).containsOnly(List.of("step 0", "step 1", "step 2"));
  }

  @Test
  void sendThrowsKafkasOwnException() {
    try (var small = broker.producer("max.request.size", 100)) {
      assertThatThrownBy(() -> KafkaTransport.of(small, topic).send(full))
          .isInstanceOf(RecordTooLargeException.class);
    }
  }

  @Test
  void aBatchWaitsForAMissingTopicOnlyOnce() throws Exception {
    try (var impatient = broker.producer("max.block.ms", 100)) {
      List<CompletableFuture<?>> outcomes =
          KafkaTransport.of(impatient, "missing").sendAll(List.of(full, full, full));

      assertThat(outcomes.stream().map(sent -> catchThrowable(sent::join).getCause()).distinct())
          .singleElement()
          .isInstanceOf(TimeoutException.class);
    }
  }

  @Test
  void aProducerThatAsksForNoAcknowledgementSendsNothingForGood() {
    try (var careless = broker.producer("acks", "0")) {
      Transport transport = KafkaTransport.of(careless, topic);
      assertThatThrownBy(() -> transport.send(full)).hasMessageContaining("acks");
    }
  }

  @Test
  void anIllegalTopicIsRefusedAtOnce() {
    assertThatThrownBy(() -> KafkaTransport.of(producer, "new orders"))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("new orders");
  }

  private static Stream<String> headersOf(ConsumerRecord<byte[], byte[]> record) {
    return Stream.of(record.headers().toArray())
        .map(header -> header.key() + "=" + new String(header.value(), UTF_8));
  }
}
