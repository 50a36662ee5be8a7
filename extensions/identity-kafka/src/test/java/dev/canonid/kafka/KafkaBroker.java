package dev.canonid.kafka;

import static dev.canonid.jdbc.Polling.polling;
import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.jdbc.JavaCommand;
import dev.canonid.jdbc.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** A real Kafka broker in a JVM of its own: one node in KRaft mode, on loopback. */
public final class KafkaBroker implements AutoCloseable {
  private static final String SETTINGS =
      """
      process.roles=broker,controller
      node.id=1
      listeners=PLAINTEXT://127.0.0.1:%1$s,CONTROLLER://127.0.0.1:%2$s
      advertised.listeners=PLAINTEXT://127.0.0.1:%1$s
      controller.listener.names=CONTROLLER
      controller.quorum.voters=1@127.0.0.1:%2$s
      log.dirs=%3$s
      auto.create.topics.enable=false
      message.max.bytes=8000000
      offsets.topic.replication.factor=1
      offsets.topic.num.partitions=1
      transaction.state.log.replication.factor=1
      transaction.state.log.min.isr=1
      transaction.state.log.num.partitions=1
      group.initial.rebalance.delay.ms=0
      group.min.session.timeout.ms=1000
      log.cleaner.dedupe.buffer.size=2097152
      broker.heartbeat.interval.ms=500
      broker.session.timeout.ms=4000
      """;

  private static KafkaBroker shared;

  private final Path folder;
  private final int port;
  private final List<String> jvmOptions;
  private final Admin admin;
  private Process process;

  /** Starts a broker, whose JVM takes these options after the tests' usual ones. */
  public KafkaBroker(String... jvmOptions) throws IOException {
    this.jvmOptions = List.of(jvmOptions);
    folder = Files.createTempDirectory("canonid-kafka");
    try (ServerSocket clients = freePort();
        ServerSocket controller = freePort()) {
      port = clients.getLocalPort();
      String data = folder.resolve("data").toString().replace('\\', '/');
      Files.writeString(
          folder.resolve("server.properties"),
          SETTINGS.formatted(port, controller.getLocalPort(), data));
    }
    start();
    admin = Admin.create(config());
  }

  /** Returns the broker that the tests of this JVM share. Nobody closes, kills or freezes it. */
  public static synchronized KafkaBroker shared() {
    if (shared == null) {
      try {
        shared = new KafkaBroker();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      Runtime.getRuntime().addShutdownHook(new Thread(shared::close));
    }
    return shared;
  }

  public String address() {
    return "127.0.0.1:" + port;
  }

  public Admin admin() {
    return admin;
  }

  /** Returns a client's settings for this broker, with these names and values added. */
  public Map<String, Object> config(Object... more) {
    Map<String, Object> config = new HashMap<>(Map.of("bootstrap.servers", address()));
    for (int i = 0; i < more.length; i += 2) {
      config.put((String) more[i], more[i + 1]);
    }
    return config;
  }

  public KafkaProducer<String, byte[]> producer(Object... settings) {
    return new KafkaProducer<>(config(settings), new StringSerializer(), new ByteArraySerializer());
  }

  public String newTopic(int partitions) {
    return createTopic(TestDatabase.uniqueName(), partitions);
  }

  /** Returns the name, once each of the topic's partitions has a leader. */
  public String createTopic(String name, int partitions) {
    var topic = List.of(new NewTopic(name, partitions, (short) 1));
    admin.createTopics(topic).all().toCompletionStage().toCompletableFuture().join();
    Map<TopicPartition, OffsetSpec> ends = new HashMap<>();
    IntStream.range(0, partitions)
        .forEach(i -> ends.put(new TopicPartition(name, i), OffsetSpec.latest()));
    polling().ignoreExceptions().until(() -> admin.listOffsets(ends).all().get() != null);
    return name;
  }

  /** Returns all that the topic holds, each partition's records in order. */
  public List<ConsumerRecord<byte[], byte[]>> records(String topic) {
    try (var consumer =
        new KafkaConsumer<>(
            config("fetch.max.wait.ms", 20),
            new ByteArrayDeserializer(),
            new ByteArrayDeserializer())) {
      List<TopicPartition> partitions =
          consumer.partitionsFor(topic).stream()
              .map(info -> new TopicPartition(topic, info.partition()))
              .toList();
      consumer.assign(partitions);
      consumer.seekToBeginning(partitions);
      Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
      List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
      while (partitions.stream().anyMatch(each -> consumer.position(each) < ends.get(each))) {
        consumer.poll(Duration.ofMillis(100)).forEach(records::add);
      }
      return records;
    }
  }

  /** Returns the sum of the offsets that the group has committed. */
  public long committed(String group) throws Exception {
    return admin
        .listConsumerGroupOffsets(group)
        .partitionsToOffsetAndMetadata()
        .get()
        .values()
        .stream()
        .mapToLong(OffsetAndMetadata::offset)
        .sum();
  }

  /** Returns the IDs of the group's members. One that leaves and joins again gets a new ID. */
  public List<String> members(String group) throws Exception {
    return admin.describeConsumerGroups(List.of(group)).all().get().get(group).members().stream()
        .map(member -> member.consumerId())
        .toList();
  }

  public ProcessHandle handle() {
    return process.toHandle();
  }

  /** Sends SIGKILL. */
  public void kill() {
    process.destroyForcibly().onExit().join();
  }

  /** Starts the broker on the data that it had, and returns once it listens. */
  public void start() throws IOException {
    Path log = folder.resolve("broker.log");
    List<Object> arguments = new ArrayList<>(jvmOptions);
    arguments.addAll(
        List.of(
            "-Xmx512m",
            "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
            Main.class.getName(),
            folder.resolve("server.properties")));
    process = JavaCommand.of(arguments.toArray()).redirectOutput(log.toFile()).start();
    polling().pollInterval(Duration.ofMillis(50)).until(() -> listens() || !process.isAlive());
    assertThat(process.isAlive()).as(Files.readString(log)).isTrue();
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
    kill();
    try {
      PathUtils.deleteDirectory(folder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private boolean listens() {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected();
    } catch (IOException notYet) {
      return false;
    }
  }

  private static ServerSocket freePort() throws IOException {
    return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
  }

  /** Formats the broker's folder if it is new, and runs the broker until the test's JVM ends. */
  static final class Main {
    private Main() {}

    public static void main(String[] args) throws Exception {
      ProcessHandle.current()
          .parent()
          .ifPresent(test -> test.onExit().thenRun(() -> Runtime.getRuntime().halt(1)).isDone());
      if (!Files.exists(Path.of(args[0]).resolveSibling("data"))) {
        String[] format = {"format", "--cluster-id=" + Uuid.randomUuid(), "--config", args[0]};
        kafka.tools.StorageTool.execute(format, System.out);
      }
      kafka.Kafka.main(args);
    }
  }
}
