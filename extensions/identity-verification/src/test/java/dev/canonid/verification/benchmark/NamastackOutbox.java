package dev.canonid.verification.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.namastack.outbox.Outbox;
import io.namastack.outbox.handler.OutboxHandler;
import io.namastack.outbox.handler.OutboxRecordMetadata;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import javax.sql.DataSource;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Namastack's outbox on JDBC, in a Spring context of its own. Its handler takes one record at a
 * time, so it must wait for the broker. It is given more threads to make up for that, and large
 * batches in place of its default of ten every two seconds.
 */
final class NamastackOutbox implements AutoCloseable {
  private static final int THREADS = Integer.getInteger("namastack.threads", 16);

  private final AnnotationConfigApplicationContext context =
      new AnnotationConfigApplicationContext();

  NamastackOutbox(DataSource pool, Producer<String, byte[]> producer, String topic, Duration poll) {
    Map<String, Object> settings =
        Map.of(
            "spring.autoconfigure.exclude",
            "dev.canonid.spring.CanonidAutoConfiguration",
            "namastack.outbox.polling.fixed.interval",
            poll,
            "namastack.outbox.polling.batch-size",
            Integer.getInteger("namastack.batch", 1_000),
            "namastack.outbox.processing.executor-core-pool-size",
            THREADS,
            "namastack.outbox.processing.executor-max-pool-size",
            THREADS,
            "namastack.outbox.processing.delete-completed-records",
            Boolean.getBoolean("namastack.delete"));
    context.getEnvironment().getPropertySources().addFirst(new MapPropertySource("run", settings));
    context.registerBean(DataSource.class, () -> pool, bean -> bean.setDestroyMethodName(""));
    context.registerBean(Sender.class, () -> new Sender(producer, topic));
    context.register(Application.class);
    context.refresh();
  }

  /** Commits so many messages together, each with a key of its own. */
  void add(String payload, int count) {
    Outbox outbox = context.getBean(Outbox.class);
    context
        .getBean(TransactionTemplate.class)
        .executeWithoutResult(
            transaction -> {
              for (int i = 0; i < count; i++) {
                outbox.schedule(payload, UUID.randomUUID().toString());
              }
              // Its queries need statistics, which autovacuum would gather only later.
              new JdbcTemplate(context.getBean(DataSource.class)).execute("analyze outbox_record");
            });
  }

  @Override
  public void close() {
    context.close();
  }

  @EnableAutoConfiguration
  static final class Application {}

  public record Sender(Producer<String, byte[]> producer, String topic) implements OutboxHandler {
    @Override
    public void handle(Object payload, OutboxRecordMetadata message) {
      byte[] value = payload.toString().getBytes(UTF_8);
      try {
        producer.send(new ProducerRecord<>(topic, message.getKey(), value)).get();
      } catch (InterruptedException | ExecutionException e) {
        throw new IllegalStateException(e);
      }
    }
  }
}
