package dev.canonid.verification.benchmark;

import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.CanonicalId;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Outbox;
import dev.canonid.jdbc.messaging.Transport;
import dev.canonid.jdbc.work.Worker;
import dev.canonid.kafka.KafkaBroker;
import dev.canonid.kafka.KafkaTransport;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerInterceptor;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;

/**
 * How fast a backlog goes from PostgreSQL to a real broker. A turn runs from the commit of its
 * messages, each of its own entity, until the broker has acknowledged them all. {@link
 * KafkaTransport} takes turns with:
 *
 * <ul>
 *   <li>{@code waiting}: the same outbox and producer, through a transport that waits for each;
 *   <li>{@code waitingNoLinger}: that, with {@code linger.ms=0}, which suits it better;
 *   <li>{@code namastack}: {@link NamastackOutbox}, on that producer too.
 * </ul>
 */
public final class KafkaOutboxReport {
  private static final int ROUNDS = Integer.getInteger("rounds", 5);
  private static final int WARM_UP_ROUNDS = Integer.getInteger("warmup", 3);
  private static final int BACKLOG = Integer.getInteger("messages", 20_000);

  /** The slower sides get fewer messages, so that all turns are of about the same length. */
  private static final int SHORT_BACKLOG = BACKLOG / 10;

  private static final int THREADS = 4;
  private static final Duration POLL = Duration.ofMillis(20);
  private static final String PAYLOAD = "x".repeat(200);
  private static final Semaphore ACKNOWLEDGED = new Semaphore(0);

  private KafkaOutboxReport() {}

  public static void main(String[] args) throws Exception {
    String counter = Acknowledgements.class.getName();
    try (EmbeddedPostgres server = Databases.startPostgres();
        HikariDataSource pool = Databases.pool(Databases.url(server));
        KafkaBroker broker = new KafkaBroker("-XX:TieredStopAtLevel=4");
        Producer<String, byte[]> usual = broker.producer("interceptor.classes", counter);
        Producer<String, byte[]> eager =
            broker.producer("interceptor.classes", counter, "linger.ms", 0);
        JdbcIdentities map = JdbcIdentities.create(pool)) {
      String topic = broker.newTopic(6);
      Transport batches = KafkaTransport.of(usual, topic);
      try (NamastackOutbox namastack = new NamastackOutbox(pool, eager, topic, POLL)) {
        Map<String, PairedRates> rates = new LinkedHashMap<>();
        for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
          double ours = outboxRate(map, batches, BACKLOG);
          Map<String, Double> others = new LinkedHashMap<>();
          others.put("waiting", outboxRate(map, waitingForEach(batches), SHORT_BACKLOG));
          others.put(
              "waitingNoLinger",
              outboxRate(map, waitingForEach(KafkaTransport.of(eager, topic)), SHORT_BACKLOG));
          others.put("namastack", rate(count -> namastack.add(PAYLOAD, count), SHORT_BACKLOG));
          System.out.printf("round %s: %.0f/s beside %s%n", round, ours, others);
          Databases.settle(pool);
          if (round >= 0) {
            others.forEach(
                (name, rate) ->
                    rates.computeIfAbsent(name, key -> new PairedRates()).add(rate, ours));
          }
        }
        rates.forEach((name, paired) -> paired.print("Kafka", name, THREADS));
      }
    }
  }

  private static double outboxRate(JdbcIdentities map, Transport transport, int messages)
      throws InterruptedException {
    Outbox outbox = Outbox.of(map, "bus");
    try (Worker worker =
        Worker.builder(map)
            .handle(outbox.sendingTo(transport))
            .threads(THREADS)
            .pollInterval(POLL)
            .build()) {
      return rate(
          count -> {
            outbox.addAll(envelopes(count));
            worker.start();
          },
          messages);
    }
  }

  @SuppressWarnings("UnnecessaryMethodReference") // It drops the transport's own sendAll.
  private static Transport waitingForEach(Transport batches) {
    return batches::send;
  }

  private static List<Envelope> envelopes(int count) {
    return Stream.generate(CanonicalId::generate)
        .limit(count)
        .map(order -> Envelope.builder("OrderPlaced").entityId(order).payload(PAYLOAD).build())
        .toList();
  }

  private static double rate(IntConsumer commit, int messages) throws InterruptedException {
    commit.accept(messages);
    long start = System.nanoTime();
    if (!ACKNOWLEDGED.tryAcquire(messages, 5, TimeUnit.MINUTES)) {
      throw new IllegalStateException("only " + ACKNOWLEDGED.availablePermits() + " were sent");
    }
    double rate = messages * 1e9 / (System.nanoTime() - start);
    if (ACKNOWLEDGED.availablePermits() > 0) {
      throw new IllegalStateException("some messages were sent twice");
    }
    return rate;
  }

  /** Counts in the same way for every side. */
  public static final class Acknowledgements implements ProducerInterceptor<String, byte[]> {
    @Override
    public ProducerRecord<String, byte[]> onSend(ProducerRecord<String, byte[]> record) {
      return record;
    }

    @Override
    public void onAcknowledgement(RecordMetadata stored, Exception failure) {
      if (failure == null) {
        ACKNOWLEDGED.release();
      }
    }

    @Override
    public void configure(Map<String, ?> settings) {}

    @Override
    public void close() {}
  }
}
