package dev.canonid.kafka;

import static dev.canonid.jdbc.Polling.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.messaging.Inbox;
import dev.canonid.jdbc.messaging.Outbox;
import dev.canonid.jdbc.work.Worker;
import dev.canonid.json.JsonTranslator;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

/** Runs the manual's service that needs no framework. */
final class PlainJavaServiceTest extends KafkaFixture {
  private final String ordersTopic = topic;
  private final String erpTopic = broker.newTopic(1);

  @Test
  void anOrderIsTranslatedOnceItsCustomerIsMapped() throws Exception {
    CanonicalId customer = CanonicalId.generate();
    byte[] order = "{\"customerId\": \"%s\", \"kg\": 1.50}".formatted(customer).getBytes(UTF_8);
    send(new ProducerRecord<>(ordersTopic, order));

    serve(
        map,
        broker.address(),
        () -> {
          eventually(() -> broker.committed("erp-adapter") == 1);
          assertThat(broker.records(erpTopic)).isEmpty();
          map.alias(customer, Alias.of("customer", "erp", "C-17"));
          eventually(() -> !broker.records(erpTopic).isEmpty());
        });

    assertThat(broker.records(erpTopic))
        .extracting(record -> new String(record.value(), UTF_8))
        .containsExactly("{\"customerId\": \"C-17\", \"kg\": 1.50}");
  }

  private void serve(JdbcIdentities identities, String servers, Runnable untilShutdown) {
    // docs:start kafka-plain-java
    JsonTranslator translator =
        JsonTranslator.builder()
            .at("/customerId", LegacyAdapter.of(identities, "customer", "erp"))
            .build();
    Outbox toErp = Outbox.of(identities, "to-erp");
    Inbox orders =
        Inbox.of(
            identities,
            "orders",
            (order, connection) -> {
              byte[] translated =
                  translator.using(identities.on(connection)).toLegacy(order.payload());
              toErp.on(connection).add(order.reply("ErpOrder").payload(translated).build());
            });

    Map<String, Object> settings = Map.of("bootstrap.servers", servers, "group.id", "erp-adapter");
    try (var producer =
            new KafkaProducer<>(settings, new StringSerializer(), new ByteArraySerializer());
        Worker worker =
            Worker.builder(identities)
                .handle(orders.retrying())
                .handle(toErp.sendingTo(KafkaTransport.of(producer, erpTopic)))
                .build();
        KafkaInbox consumer = KafkaInbox.builder(settings, orders).topics(ordersTopic).build()) {
      worker.start();
      consumer.start();
      untilShutdown.run();
    }
    // docs:end
  }
}
