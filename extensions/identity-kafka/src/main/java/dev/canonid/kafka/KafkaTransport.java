package dev.canonid.kafka;

import static java.util.Objects.requireNonNull;

import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Transport;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.errors.TimeoutException;

/**
 * Sends an outbox's messages to a Kafka topic, many at a time. Thread-safe.
 *
 * <pre>{@code
 * WorkHandler sender = outbox.sendingTo(KafkaTransport.of(producer, "orders"));
 * }</pre>
 *
 * <p>Each record is a binary-mode CloudEvent. Its key is the entity's ID, so an entity's messages
 * share a partition and keep their order. A message counts as sent once the broker has acknowledged
 * it. After a crash or a time-out it is sent again, with the same {@code ce_id}.
 */
public final class KafkaTransport implements Transport {
  private static final int BATCH_SIZE = 500;

  private final Producer<String, byte[]> producer;
  private final String topic;

  private KafkaTransport(Producer<String, byte[]> producer, String topic) {
    this.producer = producer;
    this.topic = topic;
  }

  /**
   * Returns a transport to the topic.
   *
   * @param producer one without a {@code transactional.id}. Leave its {@code acks} at {@code all}:
   *     with {@code 1} a broker's crash can lose messages, and with {@code 0} every send fails.
   *     Transports may share it. Close it after the worker.
   * @throws IllegalArgumentException if the topic's name is not one that Kafka allows
   */
  public static Transport of(Producer<String, byte[]> producer, String topic) {
    return new KafkaTransport(requireNonNull(producer, "producer"), TopicNames.checked(topic));
  }

  @Override
  public int batchSize() {
    return BATCH_SIZE;
  }

  @Override
  public void send(Envelope message) throws Exception {
    try {
      start(message).get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof Exception cause ? cause : e;
    }
  }

  @Override
  public List<CompletableFuture<?>> sendAll(List<Envelope> messages) {
    List<CompletableFuture<?>> outcomes = new ArrayList<>();
    CompletableFuture<?> last = new CompletableFuture<>();
    for (Envelope message : messages) {
      // Without a broker or a topic, each further send would block for max.block.ms again.
      if (!hasTimedOut(last)) {
        last = start(message);
      }
      outcomes.add(last);
    }
    return outcomes;
  }

  private static boolean hasTimedOut(CompletableFuture<?> outcome) {
    return outcome.isCompletedExceptionally()
        && outcome.handle((sent, failure) -> failure instanceof TimeoutException).join();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback gets the same result.
  private CompletableFuture<?> start(Envelope message) {
    CompletableFuture<Void> outcome = new CompletableFuture<>();
    producer.send(
        CloudEvents.write(message, topic),
        (stored, failure) -> {
          if (failure != null) {
            outcome.completeExceptionally(failure);
          } else if (stored.hasOffset()) {
            outcome.complete(null);
          } else {
            outcome.completeExceptionally(
                new IllegalStateException(
                    "Kafka did not acknowledge the record. Set the producer's acks to all."));
          }
        });
    return outcome;
  }
}
