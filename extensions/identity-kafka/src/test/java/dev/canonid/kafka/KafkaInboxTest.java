package dev.canonid.kafka;

import static dev.canonid.jdbc.Polling.eventually;
import static dev.canonid.jdbc.Polling.polling;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.StoreException;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.LongRunning;
import dev.canonid.jdbc.Relay;
import dev.canonid.jdbc.TestDatabase;
import dev.canonid.jdbc.messaging.Inbox;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.clients.consumer.ConsumerInterceptor;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The consumer's life in its group: settings, outages, rebalances and closing. */
final class KafkaInboxTest extends KafkaFixture {
  private final CountDownLatch entered = new CountDownLatch(1);
  private final CountDownLatch released = new CountDownLatch(1);

  @Test
  void settingsThatCannotWorkAreRefusedAtOnce() {
    assertThatThrownBy(() -> KafkaInbox.builder(broker.config(), inbox))
        .hasMessageContaining("group.id");
    assertThatThrownBy(() -> consumer("auto.offset.reset", "latest"))
        .hasMessageContaining("latest, which skips records");
    assertThatThrownBy(() -> consumer().topics("a,b")).hasMessageContaining("a,b");
    assertThatThrownBy(() -> consumer().topics().build()).hasMessageContaining("topic");
    KafkaInbox misconfigured = consumer("max.poll.records", "many").build();
    assertThatThrownBy(misconfigured::start).isInstanceOf(KafkaException.class);
    assertThat(misconfigured.isRunning()).isFalse();
  }

  @Test
  void anAbortedTransactionIsNeverReadWhateverTheSettingsSay() throws Exception {
    try (var transactional = broker.producer("transactional.id", group)) {
      transactional.initTransactions();
      transactional.beginTransaction();
      transactional.send(record("aborted")).get();
      transactional.abortTransaction();
      transactional.beginTransaction();
      transactional.send(record("committed")).get();
      transactional.commitTransaction();
    }
    start(
        consumer(
            "isolation.level", "read_uncommitted", "value.deserializer", StringDeserializer.class));
    eventually(() -> broker.committed(group) >= 3);

    assertThat(payloads()).containsExactly("committed");
  }

  @Test
  void inADatabaseOutageItCommitsNothingAndStaysInItsGroup() throws Exception {
    AtomicBoolean down = new AtomicBoolean();
    try (Relay relay = new Relay(TestDatabase.POSTGRESQL.newUrl());
        HikariDataSource relayed = new HikariDataSource()) {
      relay.cutWhere(() -> packet -> down.get());
      relayed.setJdbcUrl(relay.url());
      relayed.setConnectionTimeout(2_000);
      inbox = inboxOn(JdbcIdentities.create(relayed));
      KafkaInbox consumer =
          start(
              consumer(
                  "max.poll.interval.ms", 1_500,
                  "enable.auto.commit", true,
                  "auto.commit.interval.ms", 10));
      send(record("1"));
      awaitCommitted(1);
      List<String> members = broker.members(group);

      down.set(true);
      send(record("2"));
      send(record("3"));
      eventually(() -> consumer.failure().isPresent());
      assertThat(consumer.failure()).containsInstanceOf(StoreException.class);
      polling()
          .pollInterval(Duration.ofMillis(100))
          .during(Duration.ofSeconds(2))
          .atMost(Duration.ofSeconds(20))
          .until(() -> broker.members(group).equals(members) && broker.committed(group) == 1);

      down.set(false);
      awaitCommitted(3);
      assertThat(payloads()).containsExactly("1", "2", "3");
      assertThat(consumer.failure()).isEmpty();
      assertThat(broker.members(group)).isEqualTo(members);
      consumer.close();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"RangeAssignor", "CooperativeStickyAssignor"})
  void aPartitionThatArrivesDuringASlowBatchLosesNoRecord(String assignor) throws Exception {
    String strategy = "org.apache.kafka.clients.consumer." + assignor;
    String two = broker.newTopic(2);
    KafkaInbox leaving = start(consumer("partition.assignment.strategy", strategy).topics(two));
    inbox = blocking();
    KafkaInbox slow = start(consumer("partition.assignment.strategy", strategy).topics(two));
    eventually(() -> slow.partitions().size() == 1 && leaving.partitions().size() == 1);
    int own = slow.partitions().iterator().next().partition();
    send(new ProducerRecord<>(two, own, "key", "slow".getBytes(UTF_8)));
    entered.await();

    leaving.close();
    send(new ProducerRecord<>(two, 1 - own, "key", "moved".getBytes(UTF_8)));
    eventually(() -> slow.partitions().size() == 2);
    released.countDown();

    awaitCommitted(2);
    assertThat(payloads()).containsExactly("slow", "moved");
  }

  @Test
  void closeLetsTheBatchEndCommitsItAndLeavesNothingBehind() throws Exception {
    inbox = blocking();
    send(record("1"));
    KafkaInbox consumer = start(consumer());
    entered.await();
    var closed = CompletableFuture.supplyAsync(() -> consumer.close(Duration.ofMinutes(1)));
    eventually(() -> !consumer.isRunning());
    assertThat(broker.committed(group)).isZero();
    released.countDown();

    assertThat(closed.get()).isTrue();
    assertThat(broker.committed(group)).isOne();
    assertThat(broker.members(group)).isEmpty();
    eventually(
        () ->
            Thread.getAllStackTraces().keySet().stream()
                .noneMatch(t -> t.getName().contains(group)));

    send(record("2"));
    consumer.start().start();
    awaitCommitted(2);
    assertThat(payloads()).containsExactly("1", "2");
    assertThat(broker.members(group)).hasSize(1);
  }

  @Test
  void closeGivesUpOnAHungBatchAndDoesNotCommitIt() throws Exception {
    inbox = blocking();
    send(record("1"));
    KafkaInbox consumer = start(consumer());
    entered.await();

    assertThat(consumer.close(Duration.ZERO)).isFalse();
    assertThat(broker.committed(group)).isZero();
    assertThat(broker.members(group)).isEmpty();
    eventually(
        () ->
            Thread.getAllStackTraces().keySet().stream()
                .noneMatch(t -> t.getName().contains(group)));
  }

  @Test
  void anErrorInTheClientIsShownAndSurvived() throws Exception {
    FailingInterceptor.FAILING.set(true);
    send(record("1"));
    KafkaInbox consumer =
        start(consumer("interceptor.classes", FailingInterceptor.class.getName()));
    eventually(() -> consumer.failure().filter(LinkageError.class::isInstance).isPresent());

    FailingInterceptor.FAILING.set(false);
    awaitCommitted(1);
    eventually(() -> consumer.failure().isEmpty());
    assertThat(payloads()).containsExactly("1");
  }

  @Test
  void anInterruptOfEitherThreadIsSurvived() throws Exception {
    start(consumer("session.timeout.ms", 200_000));
    send(record("1"));
    awaitCommitted(1);
    Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().startsWith("canonid-kafka-" + group))
        .forEach(Thread::interrupt);

    send(record("2"));
    awaitCommitted(2);
    assertThat(payloads()).containsExactly("1", "2");
  }

  @Test
  @LongRunning
  void aBrokerThatDoesNotAnswerIsAFailure() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
      KafkaInbox consumer =
          start(consumer("bootstrap.servers", "127.0.0.1:" + silent.getLocalPort()));
      eventually(() -> consumer.failure().isPresent());
      assertThat(consumer.failure()).containsInstanceOf(TimeoutException.class);
    }
  }

  private Inbox blocking() {
    return Inbox.of(
        map,
        "test",
        (message, connection) -> {
          entered.countDown();
          released.await();
          handled.add(message);
        });
  }

  /** Kafka's client catches an interceptor's exceptions, but lets its errors through. */
  public static final class FailingInterceptor implements ConsumerInterceptor<byte[], byte[]> {
    static final AtomicBoolean FAILING = new AtomicBoolean();

    @Override
    public ConsumerRecords<byte[], byte[]> onConsume(ConsumerRecords<byte[], byte[]> records) {
      if (FAILING.get()) {
        throw new LinkageError("a library is missing");
      }
      return records;
    }

    @Override
    public void onCommit(Map<TopicPartition, OffsetAndMetadata> offsets) {}

    @Override
    public void configure(Map<String, ?> settings) {}

    @Override
    public void close() {}
  }
}
