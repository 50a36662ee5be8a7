package dev.canonid.kafka;

import static java.util.Objects.requireNonNull;
import static org.apache.kafka.clients.consumer.ConsumerConfig.AUTO_OFFSET_RESET_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.GROUP_ID_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.ISOLATION_LEVEL_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.KEY_DESERIALIZER_CLASS_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG;

import dev.canonid.StoreException;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Inbox;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/**
 * Feeds an {@link Inbox} from Kafka, as one member of a consumer group. Thread-safe.
 *
 * <pre>{@code
 * KafkaInbox orders = KafkaInbox.builder(config, inbox).topics("orders").build().start();
 * }</pre>
 *
 * <p>Each poll goes to {@link Inbox#receiveAll}, and its offsets are committed after that. A crash
 * or a rebalance in between delivers the records again, and the inbox drops them as duplicates.
 *
 * <p>No record is skipped. While the database is down, this pauses and stays in its group. A record
 * that cannot become an envelope is kept as dead work of the type {@link #UNREADABLE}. Any other
 * failure is logged, shown by {@link #failure}, and tried again until {@link #close}.
 */
public final class KafkaInbox implements AutoCloseable {
  /**
   * The type of the dead work that keeps a record which could not be read. Its payload has a line
   * for the record's place, its key and each header, URL-encoded. An empty line and the value
   * follow, unless the record is a tombstone. A record of more than 1 MiB takes several items.
   */
  public static final String UNREADABLE = "kafka.unreadable";

  private static final Duration DEFAULT_CLOSE_LIMIT = Duration.ofSeconds(20);

  private final Map<String, Object> config;
  private final List<String> topics;
  private final RecordReceiver receiver;
  private volatile @Nullable ConsumerLoop loop;

  private KafkaInbox(Builder builder) {
    config = builder.config;
    topics = builder.topics;
    receiver = new RecordReceiver(builder.inbox, builder.reader);
  }

  /**
   * Starts to describe a consumer. Whatever the settings say, it commits its own offsets, reads
   * only committed records, and takes keys and values as bytes. A new group starts at the earliest
   * record.
   *
   * @param consumerConfig the settings of a {@link KafkaConsumer}; they are copied
   * @throws IllegalArgumentException if {@code group.id} is missing, or {@code auto.offset.reset}
   *     would skip records
   */
  public static Builder builder(Map<String, ?> consumerConfig, Inbox inbox) {
    return new Builder(safe(consumerConfig), requireNonNull(inbox, "inbox"));
  }

  /**
   * Reads a record as a {@code KafkaInbox} does by default. The value is the payload, and the
   * headers pass as text. Of several headers with one name, the last counts. A header that
   * describes only this record gets the prefix {@code received.}: a {@code content-type}, a {@code
   * ce_} header that is no field of the envelope, and one that begins with {@code __}, as Spring's
   * type headers do. A header that is not UTF-8 passes as Base64, with the prefix {@code
   * received.base64.}. {@link KafkaTransport} leaves all those out, so a reply does not claim them.
   *
   * <p>A binary-mode CloudEvent gives its own type, time and ID. That ID is unique only within its
   * source, so the message ID is the source, a space and the ID. What {@link KafkaTransport} wrote
   * keeps its message ID, unless it was given a {@code ce_source} header.
   *
   * <p>Any other record has its topic as its type. Its ID is made of its topic, partition, offset,
   * timestamp and a checksum, so a topic that is deleted and created again repeats no ID.
   *
   * @throws RuntimeException if the record is a tombstone or a malformed CloudEvent, or exceeds a
   *     limit of {@link Envelope}
   */
  public static Envelope.Builder read(ConsumerRecord<byte[], byte[]> record) {
    return CloudEvents.read(record);
  }

  /**
   * Does with these records what a {@code KafkaInbox} does with a poll. It is for a consumer of
   * your own, such as a {@code @KafkaListener}. Commit their offsets only after it has returned.
   *
   * @throws RuntimeException if the inbox could not keep them all. Call it again with the same
   *     records, as often as it takes.
   */
  public static void deliver(Iterable<ConsumerRecord<byte[], byte[]>> records, Inbox inbox) {
    new RecordReceiver(requireNonNull(inbox, "inbox"), KafkaInbox::read).receive(records);
  }

  /**
   * Joins the group, on two threads of its own. It does nothing if this is running, and may follow
   * a {@link #close}. It does not wait for the broker.
   *
   * @throws org.apache.kafka.common.KafkaException if Kafka's client refuses the settings
   */
  public synchronized KafkaInbox start() {
    if (loop == null) {
      ConsumerLoop started =
          new ConsumerLoop(group(), () -> new KafkaConsumer<>(config), topics, receiver);
      started.start();
      loop = started;
    }
    return this;
  }

  /** Whether it was started and has not been closed since. */
  public boolean isRunning() {
    return loop != null;
  }

  public String group() {
    return String.valueOf(config.get(GROUP_ID_CONFIG));
  }

  /** Returns the partitions that the group has given to this member. */
  public Set<TopicPartition> partitions() {
    ConsumerLoop running = loop;
    return running == null ? Set.of() : running.partitions();
  }

  /**
   * Returns what keeps this from consuming, such as an outage of the database or the broker. It is
   * empty again once the step that failed has succeeded.
   */
  public Optional<Throwable> failure() {
    return Optional.ofNullable(loop).flatMap(ConsumerLoop::failure);
  }

  /** Closes with a limit of 20 seconds; see {@link #close(Duration)}. */
  @Override
  public void close() {
    close(DEFAULT_CLOSE_LIMIT);
  }

  /**
   * Lets the running batch end, commits its offsets and leaves the group. A broker that does not
   * answer adds up to 15 seconds to the limit.
   *
   * @return false if the batch outlasted the limit. It is interrupted, and is delivered again.
   */
  public synchronized boolean close(Duration limit) {
    requireNonNull(limit, "limit");
    ConsumerLoop running = loop;
    loop = null;
    return running == null || running.stop(limit);
  }

  private static Map<String, Object> safe(Map<String, ?> given) {
    Map<String, Object> config = new HashMap<>(requireNonNull(given, "consumerConfig"));
    if (Objects.toString(config.get(GROUP_ID_CONFIG), "").isBlank()) {
      throw new IllegalArgumentException("the consumer's settings have no group.id");
    }
    // Overriding this one would replay a history that the user meant to leave out.
    String reset = config.computeIfAbsent(AUTO_OFFSET_RESET_CONFIG, key -> "earliest").toString();
    if (!Set.of("earliest", "none").contains(reset.trim())) {
      throw new IllegalArgumentException(
          "auto.offset.reset is "
              + reset
              + ", which skips records. Remove it. To start later than the earliest record, set"
              + " the group's offsets with kafka-consumer-groups --reset-offsets.");
    }
    config.put(ENABLE_AUTO_COMMIT_CONFIG, false);
    config.put(ISOLATION_LEVEL_CONFIG, "read_committed");
    config.put(KEY_DESERIALIZER_CLASS_CONFIG, ByteArrayDeserializer.class);
    config.put(VALUE_DESERIALIZER_CLASS_CONFIG, ByteArrayDeserializer.class);
    return config;
  }

  /** The options of a {@link KafkaInbox}. Not thread-safe. */
  public static final class Builder {
    private final Map<String, Object> config;
    private final Inbox inbox;
    private List<String> topics = List.of();
    private Function<ConsumerRecord<byte[], byte[]>, Envelope.Builder> reader = KafkaInbox::read;

    private Builder(Map<String, Object> config, Inbox inbox) {
      this.config = config;
      this.inbox = inbox;
    }

    /**
     * Sets the topics to consume.
     *
     * @throws IllegalArgumentException if a name is not one that Kafka allows
     */
    public Builder topics(String... names) {
      this.topics = List.of(names).stream().map(TopicNames::checked).toList();
      return this;
    }

    /**
     * Sets the function that makes an envelope of a record, in place of {@link KafkaInbox#read}. If
     * it sets no message ID, the record's place gives one. The record's {@code traceparent} and
     * {@code tracestate} headers are added too.
     *
     * <p>It runs outside the handler's transaction, and may run more than once for a record. If it
     * throws, the record is kept as dead work. A {@link StoreException} or a {@link
     * RetriableException} counts as an outage instead, and the record is read again.
     */
    public Builder reader(Function<ConsumerRecord<byte[], byte[]>, Envelope.Builder> reader) {
      this.reader = requireNonNull(reader, "reader");
      return this;
    }

    /**
     * Makes the consumer, and starts nothing.
     *
     * @throws IllegalStateException if no topic is set
     */
    public KafkaInbox build() {
      if (topics.isEmpty()) {
        throw new IllegalStateException("a KafkaInbox needs at least one topic");
      }
      return new KafkaInbox(this);
    }
  }
}
