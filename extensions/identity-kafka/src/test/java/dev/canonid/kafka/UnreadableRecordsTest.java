package dev.canonid.kafka;

import static dev.canonid.jdbc.Polling.eventually;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.StoreException;
import dev.canonid.jdbc.TestDatabase;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.work.WorkItem;
import dev.canonid.jdbc.work.WorkQueue;
import dev.canonid.jdbc.work.WorkState;
import dev.canonid.jdbc.work.Worker;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(TestDatabase.class)
final class UnreadableRecordsTest extends KafkaFixture {
  @Parameter TestDatabase database;

  @Override
  TestDatabase database() {
    return database;
  }

  @Test
  void eachIsKeptWithItsBytesAndItsReasonAndHoldsUpNoOther() throws Exception {
    var binary = record("binary");
    binary.headers().add("ce_entityid", new byte[] {-1, 0, '\n'});
    var crowded = record("crowded");
    IntStream.range(0, 65).forEach(i -> crowded.headers().add("h" + i, null));
    send(record("before"));
    send(record(null));
    send(binary);
    send(crowded);
    send(record("wordy", "note", "x".repeat(20_000)));
    send(record("nameless", "ce_specversion", "1.0", "ce_source", "/portal", "ce_type", "T"));
    send(record("nul", "a\0b", "c"));
    send(record("after"));
    start(consumer());
    awaitCommitted(8);

    assertThat(payloads()).containsExactly("before", "after");
    assertThat(dead())
        .allMatch(item -> item.messageType().orElseThrow().equals(KafkaInbox.UNREADABLE))
        .map(item -> item.cause().orElseThrow())
        .zipSatisfy(
            List.of("tombstone", "not UTF-8", "64 headers", "16384", "ce_id", "control character"),
            (cause, expected) -> assertThat(cause).contains(expected));
    assertThat(storedPayloads())
        .map(payload -> payload.replaceFirst("record " + topic + "-0@\\S+\nkey=key\n", ""))
        .containsExactly(
            "",
            "header ce_entityid=%FF%00%0A\n\nbinary",
            IntStream.range(0, 65).mapToObj(i -> "header h" + i + "\n").collect(joining())
                + "\ncrowded",
            "header note=" + "x".repeat(20_000) + "\n\nwordy",
            "header ce_specversion=1.0\nheader ce_source=%2Fportal\nheader ce_type=T\n\nnameless",
            "header a%00b=c\n\nnul");
  }

  @Test
  void anOversizedValueIsKeptWholeInSeveralItemsAndOnlyOnce() throws Exception {
    byte[] value = new byte[2 * Envelope.MAX_PAYLOAD_BYTES + 1];
    new Random(1).nextBytes(value);
    send(new ProducerRecord<>(topic, value));
    for (String each : List.of(group, "another-" + group)) {
      start(consumer("group.id", each));
      eventually(() -> broker.committed(each) == 1);
    }

    assertThat(dead())
        .map(item -> item.key().orElseThrow().replaceFirst(".*/", ""))
        .containsExactly("1-of-3", "2-of-3", "3-of-3");
    assertThat(String.join("", storedPayloads()).split("\n\n", 2)[1].getBytes(ISO_8859_1))
        .isEqualTo(value);
  }

  @Test
  void whateverAReaderThrowsIsKeptButAnOutageIsTriedAgain() throws Exception {
    for (String value : List.of("exception", "error", "null", "outage")) {
      send(record(value));
    }
    AtomicInteger outages = new AtomicInteger(2);
    start(
        consumer()
            .reader(
                record ->
                    switch (new String(record.value(), ISO_8859_1)) {
                      case "exception" -> throw new IllegalStateException("no such schema");
                      case "error" -> throw new StackOverflowError("too deep");
                      case "null" -> null;
                      default -> {
                        if (outages.getAndDecrement() > 0) {
                          throw new StoreException("down", StoreException.Retry.CALL, null);
                        }
                        yield KafkaInbox.read(record);
                      }
                    }));
    awaitCommitted(4);

    assertThat(payloads()).containsExactly("outage");
    assertThat(dead())
        .map(item -> item.cause().orElseThrow())
        .zipSatisfy(
            List.of("no such schema", "too deep", "returned null"),
            (cause, expected) -> assertThat(cause).contains(expected));
  }

  @Test
  void theErasureOfItsEntityClearsIt() throws Exception {
    CanonicalId customer = map.register(Alias.of("customer", "crm", "1"));
    send(record("an address", "ce_specversion", "1.0", "ce_entityid", customer.toString()));
    send(record("of nobody", "ce_specversion", "1.0", "ce_entityid", "nonsense"));
    start(consumer());
    awaitCommitted(2);
    assertThat(dead()).hasSize(2);

    map.steward().erase(customer);

    assertThat(storedPayloads()).singleElement().asString().endsWith("of nobody");
  }

  private List<WorkItem> dead() {
    return WorkQueue.of(map).list(Set.of(WorkState.DEAD), 100).stream()
        .sorted(comparing(item -> item.key().orElse("")))
        .toList();
  }

  /** Reads the dead items by retrying them, with one character for each byte. */
  private List<String> storedPayloads() {
    handled.clear();
    dead().forEach(WorkQueue.of(map)::retry);
    try (Worker worker = Worker.builder(map).handle(inbox.retrying()).build()) {
      worker.drain();
    }
    return handled.stream()
        .sorted(comparing(message -> message.messageId().value()))
        .map(message -> new String(message.payload(), ISO_8859_1))
        .toList();
  }
}
