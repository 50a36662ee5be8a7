package dev.canonid.examples.orders;

import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Inbox;
import dev.canonid.jdbc.messaging.Receipt;
import dev.canonid.jdbc.messaging.Transport;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Envelopes over JMS, on a bus that misbehaves on purpose: it delays every message, and doubles one
 * in four.
 */
final class UnreliableBus implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(UnreliableBus.class);
  private static final int MAX_DELAY_MILLIS = 400;

  private final ActiveMQConnectionFactory factory;
  private final JMSContext sending;
  private final List<JMSContext> listening = new ArrayList<>();
  private final Map<Receipt, Long> receipts = new ConcurrentHashMap<>();

  UnreliableBus(EmbeddedBroker broker) {
    factory = new ActiveMQConnectionFactory(broker.url());
    sending = factory.createContext();
  }

  /** The {@link Transport}: it returns once the broker has the message on disk. */
  synchronized void publish(Envelope envelope) throws JMSException {
    ThreadLocalRandom random = ThreadLocalRandom.current();
    for (int copies = random.nextInt(4) == 0 ? 2 : 1; copies > 0; copies--) {
      sending
          .createProducer()
          .setDeliveryDelay(random.nextInt(MAX_DELAY_MILLIS))
          .send(sending.createTopic(EmbeddedBroker.TOPIC), JmsEnvelopes.toJms(sending, envelope));
    }
  }

  /** Feeds a system's queue to its inbox. */
  void subscribe(String queue, Inbox inbox) {
    JMSContext session = factory.createContext(JMSContext.SESSION_TRANSACTED);
    listening.add(session);
    JMSConsumer consumer =
        session.createConsumer(session.createTopic(EmbeddedBroker.TOPIC + "::" + queue));
    // docs:start orders-listener
    consumer.setMessageListener(
        message -> {
          try {
            Receipt receipt = JmsEnvelopes.deliver(message, inbox);
            session.commit();
            receipts.merge(receipt, 1L, Long::sum);
          } catch (JMSException | RuntimeException e) {
            LOG.warn("The message will be delivered again", e);
            session.rollback();
          }
        });
    // docs:end
  }

  /** How many deliveries of this run got the receipt. */
  long count(Receipt receipt) {
    return receipts.getOrDefault(receipt, 0L);
  }

  @Override
  public void close() {
    listening.forEach(JMSContext::close);
    sending.close();
    factory.close();
  }
}
