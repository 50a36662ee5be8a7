package dev.canonid.kafka;

import static dev.canonid.jdbc.Polling.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.TestDatabase;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Inbox;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.sql.DataSource;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test a topic and a group of its own, and an inbox that notes what it handles. */
abstract class KafkaFixture {
  final KafkaBroker broker = KafkaBroker.shared();
  final String topic = broker.newTopic(1);
  final String group = TestDatabase.uniqueName();
  final Producer<String, byte[]> producer = broker.producer("max.request.size", 8_000_000);
  final List<Envelope> handled = new CopyOnWriteArrayList<>();
  private final List<KafkaInbox> consumers = new ArrayList<>();
  DataSource pool;
  JdbcIdentities map;
  Inbox inbox;

  TestDatabase database() {
    return TestDatabase.H2;
  }

  @BeforeEach
  void open() {
    pool = database().cleanStore();
    map = JdbcIdentities.create(pool);
    inbox = inboxOn(map);
  }

  @AfterEach
  void close() {
    consumers.forEach(KafkaInbox::close);
    producer.close();
  }

  Inbox inboxOn(JdbcIdentities identities) {
    return Inbox.of(identities, "test", (message, connection) -> handled.add(message));
  }

  KafkaInbox.Builder consumer(Object... settings) {
    Map<String, Object> config = broker.config(settings);
    config.putIfAbsent("group.id", group);
    config.putAll(Map.of("fetch.max.wait.ms", 20, "heartbeat.interval.ms", 100));
    return KafkaInbox.builder(config, inbox).topics(topic);
  }

  KafkaInbox start(KafkaInbox.Builder builder) {
    KafkaInbox consumer = builder.build().start();
    consumers.add(consumer);
    return consumer;
  }

  /** Makes a record with these header names and values. */
  ProducerRecord<String, byte[]> record(String value, String... headers) {
    var record = new ProducerRecord<>(topic, "key", value == null ? null : value.getBytes(UTF_8));
    for (int i = 0; i < headers.length; i += 2) {
      record.headers().add(headers[i], headers[i + 1].getBytes(UTF_8));
    }
    return record;
  }

  void send(ProducerRecord<String, byte[]> record) throws Exception {
    producer.send(record).get();
  }

  void awaitCommitted(long offsets) {
    eventually(() -> broker.committed(group) == offsets);
  }

  List<String> payloads() {
    return handled.stream().map(Envelope::payloadText).toList();
  }
}
