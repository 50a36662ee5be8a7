package dev.canonid.kafka;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.RetriableException;

/**
 * One run of a {@link KafkaInbox}, from its start to its close.
 *
 * <p>The polling thread alone touches the consumer. A second thread talks to the database, which
 * may hang for longer than {@code max.poll.interval.ms}. Meanwhile the first goes on polling with
 * its partitions paused, and so stays in the group.
 *
 * <p>A batch is finished even if its partitions go to another member. Both then receive the same
 * records in the same order, and the inbox applies each once.
 */
final class ConsumerLoop {
  private static final Duration POLL = Duration.ofMillis(100);
  private static final Duration BROKER_TIMEOUT = Duration.ofSeconds(5);
  private static final Duration PROBE_INTERVAL = Duration.ofSeconds(5);

  private final Supplier<Consumer<byte[], byte[]>> consumers;
  private final List<String> topics;
  private final RecordReceiver receiver;
  private final Failures brokerFailures;
  private final Failures inboxFailures;
  private final CountDownLatch stopping = new CountDownLatch(1);
  private final ExecutorService receiving;
  private final Thread polling;
  private volatile boolean overdue;
  private volatile boolean batchAbandoned;
  private volatile Set<TopicPartition> partitions = Set.of();

  // Only the polling thread uses these two.
  private final Map<TopicPartition, OffsetAndMetadata> uncommitted = new HashMap<>();
  private long lastAnswer = System.nanoTime() - PROBE_INTERVAL.toNanos();

  /** Makes the first consumer at once, so that the caller hears of a bad setting. */
  ConsumerLoop(
      String group,
      Supplier<Consumer<byte[], byte[]>> consumers,
      List<String> topics,
      RecordReceiver receiver) {
    this.consumers = consumers;
    this.topics = topics;
    this.receiver = receiver;
    Consumer<byte[], byte[]> first = consumers.get();
    brokerFailures = new Failures("Kafka group " + group + " cannot consume " + topics);
    inboxFailures = new Failures("Kafka group " + group + " is paused, since its inbox fails");
    polling = new Thread(() -> run(first), "canonid-kafka-" + group);
    polling.setDaemon(false);
    receiving =
        Executors.newSingleThreadExecutor(
            task -> {
              Thread thread = new Thread(task, polling.getName() + "-inbox");
              thread.setDaemon(true);
              return thread;
            });
  }

  void start() {
    polling.start();
  }

  /** Returns false if it gave up on a batch that was still running after the limit. */
  boolean stop(Duration limit) {
    stopping.countDown();
    try {
      MILLISECONDS.timedJoin(polling, limit.toMillis());
      overdue = true;
      // What is left is a commit and the farewell to the group.
      MILLISECONDS.timedJoin(polling, BROKER_TIMEOUT.multipliedBy(3).toMillis());
      return !batchAbandoned;
    } catch (InterruptedException e) {
      overdue = true;
      Thread.currentThread().interrupt();
      return false;
    }
  }

  Optional<Throwable> failure() {
    return inboxFailures.current().or(brokerFailures::current);
  }

  Set<TopicPartition> partitions() {
    return partitions;
  }

  private boolean isStopping() {
    return stopping.getCount() == 0;
  }

  /** Whatever a consumer throws, a new one goes on from the committed offsets. */
  private void run(Consumer<byte[], byte[]> first) {
    Supplier<Consumer<byte[], byte[]>> next = () -> first;
    do {
      try {
        consume(next.get());
      } catch (Exception | Error e) {
        backOff(brokerFailures.record(e));
      }
      next = consumers;
    } while (!isStopping());
    receiving.shutdownNow();
  }

  @SuppressWarnings("deprecation") // The clients of Kafka 3 have no other close with a limit.
  private void consume(Consumer<byte[], byte[]> consumer)
      throws InterruptedException, ExecutionException {
    try {
      consumer.subscribe(topics);
      while (!isStopping()) {
        ConsumerRecords<byte[], byte[]> records = poll(consumer, POLL);
        if (!records.isEmpty()) {
          process(consumer, records);
        }
        commit(consumer);
      }
    } finally {
      partitions = Set.of();
      uncommitted.clear();
      Thread.interrupted(); // An interrupted consumer would close without leaving its group.
      consumer.close(BROKER_TIMEOUT);
    }
  }

  private ConsumerRecords<byte[], byte[]> poll(Consumer<byte[], byte[]> consumer, Duration wait) {
    ConsumerRecords<byte[], byte[]> records = consumer.poll(wait);
    partitions = Set.copyOf(consumer.assignment());
    return records;
  }

  private void process(Consumer<byte[], byte[]> consumer, ConsumerRecords<byte[], byte[]> records)
      throws InterruptedException, ExecutionException {
    Map<TopicPartition, OffsetAndMetadata> ends = new HashMap<>();
    for (TopicPartition partition : records.partitions()) {
      ends.put(partition, new OffsetAndMetadata(consumer.position(partition, BROKER_TIMEOUT)));
    }
    Future<Boolean> received = receiving.submit(() -> receive(records));
    try {
      while (!overdue) {
        try {
          if (received.get(POLL.toMillis(), MILLISECONDS)) {
            uncommitted.putAll(ends);
          }
          consumer.resume(consumer.paused());
          return;
        } catch (TimeoutException stillRunning) {
          pollPaused(consumer);
        }
      }
      batchAbandoned = true;
    } finally {
      // If consumers keep failing during an outage, their batches must not queue up.
      received.cancel(false);
    }
  }

  private void pollPaused(Consumer<byte[], byte[]> consumer) {
    consumer.pause(partitions);
    // A partition that is assigned during this poll is not paused yet, so its records are put back.
    ConsumerRecords<byte[], byte[]> early = poll(consumer, Duration.ZERO);
    for (TopicPartition partition : early.partitions()) {
      consumer.seek(partition, early.records(partition).get(0).offset());
    }
  }

  /** Tries until the inbox has the records. Returns false if the loop stops first. */
  private boolean receive(ConsumerRecords<byte[], byte[]> records) {
    do {
      try {
        receiver.receive(records);
        inboxFailures.clear();
        return true;
      } catch (Exception | Error e) {
        backOff(inboxFailures.record(e));
      }
    } while (!isStopping());
    return false;
  }

  /** Commits what was received. A commit that fails is made again after the next poll. */
  private void commit(Consumer<byte[], byte[]> consumer) {
    uncommitted.keySet().retainAll(partitions);
    try {
      if (!uncommitted.isEmpty()) {
        consumer.commitSync(Map.copyOf(uncommitted), BROKER_TIMEOUT);
        uncommitted.clear();
      } else if (!isStopping() && System.nanoTime() - lastAnswer > PROBE_INTERVAL.toNanos()) {
        // To a poll, a broker that cannot be reached looks like an empty topic.
        consumer.committed(Set.of(new TopicPartition(topics.get(0), 0)), BROKER_TIMEOUT);
      } else {
        return;
      }
      lastAnswer = System.nanoTime();
      brokerFailures.clear();
    } catch (RebalanceInProgressException | CommitFailedException rebalancing) {
      // The next poll joins the group again.
    } catch (RetriableException unanswered) {
      brokerFailures.record(unanswered);
    }
  }

  private void backOff(Duration pause) {
    try {
      Thread.interrupted(); // Only stop() ends the loop, and a stale interrupt would fail each try.
      boolean unused = stopping.await(pause.toMillis(), MILLISECONDS);
    } catch (InterruptedException e) {
      // The caller looks at the latch next.
    }
  }
}
