package listening;

import static dev.canonid.jdbc.Polling.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import billing.Deployment;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.messaging.Inbox;
import dev.canonid.jdbc.work.WorkQueue;
import dev.canonid.kafka.KafkaBroker;
import dev.canonid.kafka.KafkaInbox;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.listener.DefaultErrorHandler;
import org.springframework.util.backoff.FixedBackOff;

/** The manual's {@code @KafkaListener}, beside one with Spring's own error handler. */
final class ListenerTest {
  private final KafkaBroker broker = KafkaBroker.shared();
  private final String topic = broker.newTopic(1);

  @Test
  void itLosesNothingInAnOutageThatSpringsDefaultsDoNotSurvive() throws Exception {
    try (Deployment safe = start("safe");
        Deployment usual = start("usual")) {
      safe.send(topic, "1");
      eventually(() -> broker.committed("safe") == 1 && broker.committed("usual") == 1);
      List<String> members = broker.members("safe");

      safe.databaseDown(true);
      usual.databaseDown(true);
      safe.send(topic, "2");
      safe.send(topic, null);
      safe.send(topic, "3");
      eventually(() -> broker.committed("usual") == 4);
      assertThat(broker.committed("safe")).isOne();
      safe.databaseDown(false);
      usual.databaseDown(false);

      eventually(() -> broker.committed("safe") == 4);
      assertThat(handledBy(usual)).containsExactly("1");
      assertThat(handledBy(safe)).containsExactly("1", "2", "3");
      assertThat(WorkQueue.of(safe.context.getBean(JdbcIdentities.class)).counts().dead()).isOne();
      assertThat(broker.members("safe")).isEqualTo(members);
    }
  }

  private Deployment start(String group) throws Exception {
    return new Deployment(
        Listening.class, "--orders.topic=" + topic, "--spring.kafka.consumer.group-id=" + group);
  }

  private static List<String> handledBy(Deployment deployment) {
    return deployment.context.getBean(Listening.class).handled;
  }

  @EnableAutoConfiguration
  @Configuration(proxyBeanMethods = false)
  static class Listening {
    final List<String> handled = new CopyOnWriteArrayList<>();
    private final Inbox inbox;

    Listening(JdbcIdentities map) {
      inbox = Inbox.of(map, "orders", (order, connection) -> handled.add(order.payloadText()));
    }

    // docs:start kafka-listener
    @KafkaListener(topics = "${orders.topic}", batch = "true", properties = {
      "auto.offset.reset=earliest",
      "enable.auto.commit=false",
      "isolation.level=read_committed",
      "key.deserializer=org.apache.kafka.common.serialization.ByteArrayDeserializer",
      "value.deserializer=org.apache.kafka.common.serialization.ByteArrayDeserializer"
    })
    void onOrders(List<ConsumerRecord<byte[], byte[]>> records) {
      KafkaInbox.deliver(records, inbox);
    }
    // docs:end

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnProperty(name = "spring.kafka.consumer.group-id", havingValue = "safe")
    static class Safe {
      // docs:start kafka-error-handler
      @Bean
      DefaultErrorHandler neverSkip() {
        var handler = new DefaultErrorHandler(new FixedBackOff(1000, FixedBackOff.UNLIMITED_ATTEMPTS));
        handler.setClassifications(Map.of(), true); // Every exception is tried again.
        return handler;
      }
      // docs:end
    }
  }
}
