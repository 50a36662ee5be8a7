package dev.canonid.examples.orders;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.CanonicalId;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Inbox;
import dev.canonid.jdbc.messaging.Receipt;
import dev.canonid.jdbc.work.WorkQueue;
import dev.canonid.jdbc.work.WorkState;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class JmsEnvelopesTest {
  @Test
  void anEnvelopeArrivesWholeAndAnUnreadableMessageIsKept(@TempDir Path folder) throws Exception {
    Envelope sent =
        Envelope.builder("Submitted")
            .entityId(CanonicalId.generate())
            .header("traceparent", "00-1-2-01")
            .build()
            .reply("Billed")
            .version(3)
            .payload("B-7791")
            .build();
    List<Envelope> handled = new ArrayList<>();
    try (EmbeddedBroker broker = new EmbeddedBroker(folder);
        ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory(broker.url());
        JMSContext session = factory.createContext();
        JdbcIdentities identities = JdbcIdentities.open("jdbc:h2:mem:jms")) {
      Inbox inbox = Inbox.of(identities, "billing", (message, connection) -> handled.add(message));
      Queue queue = session.createQueue("glue");
      JMSConsumer consumer = session.createConsumer(queue);
      session
          .createProducer()
          .send(queue, JmsEnvelopes.toJms(session, sent))
          .send(queue, "text from another sender");

      assertThat(JmsEnvelopes.deliver(consumer.receive(), inbox)).isEqualTo(Receipt.APPLIED);
      assertThat(JmsEnvelopes.deliver(consumer.receive(), inbox)).isEqualTo(Receipt.DEFERRED);

      assertThat(handled).containsExactly(sent);
      assertThat(WorkQueue.of(identities).list(Set.of(WorkState.DEAD), 10)).hasSize(1);
    }
  }
}
