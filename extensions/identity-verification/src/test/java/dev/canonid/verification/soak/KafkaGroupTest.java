package dev.canonid.verification.soak;

import static dev.canonid.verification.soak.KafkaNode.GROUP;
import static dev.canonid.verification.soak.KafkaNode.ORDERS;
import static dev.canonid.verification.soak.KafkaNode.REPLIES;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.CanonicalId;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.LongRunning;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.work.WorkCounts;
import dev.canonid.jdbc.work.WorkQueue;
import dev.canonid.jdbc.work.WorkState;
import dev.canonid.kafka.KafkaBroker;
import dev.canonid.kafka.KafkaInbox;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Three processes of one consumer group ship orders through a warehouse that is not idempotent.
 * Each fault comes while a wave of orders and poison records is under way. The test's own records
 * then show that no order was lost or doubled, and that each entity's replies first arrived in
 * order. {@code -Dkafka.orders} and {@code -Dkafka.rounds} make it longer.
 */
@Timeout(value = 2, unit = TimeUnit.HOURS)
@LongRunning
final class KafkaGroupTest {
  private static final int ORDER_COUNT = Integer.getInteger("kafka.orders", 1_000);
  private static final int ROUNDS = Integer.getInteger("kafka.rounds", 1);
  private static final int NODES = 3;
  private static final Duration MARGIN = Duration.ofSeconds(2);

  private interface Fault {
    void inject() throws Exception;
  }

  private final Random random = new Random(24);
  private final List<CanonicalId> customers =
      Stream.generate(CanonicalId::generate).limit(ORDER_COUNT / 10).toList();

  /** The replies that each entity is owed, in order. */
  private final Map<String, List<String>> expected = new HashMap<>();

  private int orders;
  private int records;
  private int deadItems;

  @AutoClose private final WarehouseServer warehouse = new WarehouseServer();
  @AutoClose private KafkaBroker broker;
  @AutoClose private Producer<String, byte[]> producer;
  private CrashablePostgres database;
  private NodeProcesses nodes;

  @BeforeEach
  void startTheBroker() throws Exception {
    broker = new KafkaBroker();
    broker.createTopic(ORDERS, 6);
    broker.createTopic(REPLIES, 6);
    producer = broker.producer("max.request.size", 4_000_000);
  }

  @Test
  void noOrderIsLostOrDoubled(@TempDir Path folder) throws Exception {
    try (CrashablePostgres server = new CrashablePostgres(folder)) {
      database = server;
      String url = CrashablePostgres.url(server.port());
      JdbcIdentities.builder(url).build().close();
      try (NodeProcesses group =
          new NodeProcesses(
              KafkaNode.class,
              url,
              NODES,
              new WriteLedger(),
              warehouse,
              List.of(broker.address()))) {
        nodes = group;
        injectFaults();
        try (JdbcIdentities map = JdbcIdentities.builder(url).build()) {
          awaitTheEnd(WorkQueue.of(map));
          checkShipments(map);
          checkReplies();
          assertThat(WorkQueue.of(map).list(Set.of(WorkState.DEAD), 10_000))
              .hasSize(deadItems)
              .allMatch(item -> item.messageType().orElse("").equals(KafkaInbox.UNREADABLE));
        }
      }
    }
  }

  private void injectFaults() throws Exception {
    Map<String, Fault> faults = new LinkedHashMap<>();
    faults.put("database outage", this::stopTheDatabase);
    faults.put("rebalance", this::rebalance);
    faults.put("killed consumer", () -> nodes.killAndRestart(random.nextInt(NODES)));
    faults.put("frozen broker", this::freezeTheBroker);
    faults.put("killed broker", this::killTheBroker);
    int waves = ROUNDS * faults.size();
    int wave = 0;
    for (int round = 0; round < ROUNDS; round++) {
      for (Map.Entry<String, Fault> fault : faults.entrySet()) {
        await("three members with partitions", () -> busyMembers() == NODES);
        int before = orders;
        long committed = broker.committed(GROUP);
        int target = ORDER_COUNT * ++wave / waves;
        sendWave(before + (target - before) / 2);
        await("the wave to begin", () -> broker.committed(GROUP) > committed);
        sendWave(target);
        System.out.printf(
            "%s at %s orders sent, %s records to commit, %s shipped%n",
            fault.getKey(), orders, records - broker.committed(GROUP), warehouse.effects().size());
        fault.getValue().inject();
        await("the group to catch up", () -> broker.committed(GROUP) == records);
      }
    }
  }

  /** Each member gets a record to wait with, and still none may drop out of the group. */
  private void stopTheDatabase() throws Exception {
    List<String> members = broker.members(GROUP);
    database.crash();
    for (int partition = 0; partition < 6; partition++) {
      producer.send(new ProducerRecord<>(ORDERS, partition, "tombstone", null)).get();
      records++;
      deadItems++;
    }
    Thread.sleep(KafkaNode.MAX_POLL_INTERVAL.plus(MARGIN).toMillis());
    assertThat(broker.members(GROUP)).containsExactlyInAnyOrderElementsOf(members);
    assertThat(broker.committed(GROUP)).isLessThanOrEqualTo(records - 6);
    database.recover();
  }

  private void rebalance() {
    for (int node = 0; node < NODES; node++) {
      nodes.tell(node, "leave");
      await("a member to leave", () -> busyMembers() == NODES - 1);
      nodes.tell(node, "join");
      await("it to join", () -> busyMembers() == NODES);
    }
  }

  private void freezeTheBroker() throws Exception {
    Signals.send("STOP", broker.handle());
    Thread.sleep(KafkaNode.SESSION_TIMEOUT.plus(MARGIN).toMillis());
    Signals.send("CONT", broker.handle());
  }

  private void killTheBroker() throws Exception {
    broker.kill();
    broker.start();
  }

  /** Sends orders up to this number, and one poison record among them. */
  private void sendWave(int until) throws Exception {
    List<Future<?>> sent = new ArrayList<>();
    int poisonAt = (orders + until) / 2;
    for (; orders < until; orders++) {
      String customer = customers.get(random.nextInt(customers.size())).toString();
      if (orders == poisonAt) {
        sent.add(producer.send(poison(customer)));
      }
      expected.computeIfAbsent(customer, key -> new ArrayList<>()).add("Ordered " + orders);
      byte[] order = (customer + " " + orders).getBytes(UTF_8);
      sent.add(producer.send(new ProducerRecord<>(ORDERS, customer, order)));
    }
    for (Future<?> each : sent) {
      each.get();
    }
    records += sent.size();
  }

  private ProducerRecord<String, byte[]> poison(String key) {
    int kind = random.nextInt(4);
    var record =
        new ProducerRecord<>(ORDERS, key, new byte[kind == 0 ? Envelope.MAX_PAYLOAD_BYTES + 1 : 1]);
    switch (kind) {
      case 0 -> deadItems++; // It takes a second item.
      case 1 -> record.headers().add("ce_id", new byte[] {-1});
      case 2 -> record.headers().add("ce_specversion", "1.0".getBytes(UTF_8));
      default -> IntStream.range(0, 100).forEach(i -> record.headers().add("h" + i, null));
    }
    deadItems++;
    return record;
  }

  private long busyMembers() throws Exception {
    return broker
        .admin()
        .describeConsumerGroups(List.of(GROUP))
        .all()
        .get()
        .get(GROUP)
        .members()
        .stream()
        .filter(member -> !member.assignment().topicPartitions().isEmpty())
        .count();
  }

  private void awaitTheEnd(WorkQueue queue) {
    for (int quarter = 1; quarter < 4; quarter++) {
      int shipped = ORDER_COUNT * quarter / 4;
      await("shipments", () -> warehouse.effects().size() >= shipped);
    }
    await(
        "the workers",
        () -> {
          WorkCounts counts = queue.counts();
          return counts.backlog() + counts.parked() + counts.waiting() == 0;
        });
    assertThat(queue.counts().unknown()).isZero();
  }

  private void checkShipments(JdbcIdentities map) {
    List<WarehouseServer.Effect> shipments = warehouse.effects();
    assertThat(shipments.stream().map(each -> Integer.valueOf(each.sequence())).sorted().toList())
        .isEqualTo(IntStream.range(0, ORDER_COUNT).boxed().toList());
    for (WarehouseServer.Effect shipment : shipments) {
      assertThat(map.resolve(KafkaNode.order(shipment.sequence()))).contains(shipment.entity());
      assertThat(map.resolve(shipment.alias())).contains(shipment.entity());
      expected.put(shipment.entity().toString(), List.of("Accepted ", "Shipped "));
    }
  }

  /** A reply may arrive again under the same ID. One that was doubled would have another. */
  private void checkReplies() {
    List<ConsumerRecord<byte[], byte[]>> all = broker.records(REPLIES);
    Set<String> ids = new HashSet<>();
    Map<String, List<String>> firstArrivals = new HashMap<>();
    for (ConsumerRecord<byte[], byte[]> reply : all) {
      if (ids.add(text(reply.headers().lastHeader("ce_id").value()))) {
        firstArrivals
            .computeIfAbsent(text(reply.key()), key -> new ArrayList<>())
            .add(text(reply.headers().lastHeader("ce_type").value()) + " " + text(reply.value()));
      }
    }
    assertThat(firstArrivals).hasSameSizeAs(expected);
    expected.forEach(
        (entity, replies) -> assertThat(firstArrivals.get(entity)).as(entity).isEqualTo(replies));
    System.out.printf(
        "%s orders, %s replies, %s repeats of a reply, %s dead items%n",
        orders, ids.size(), all.size() - ids.size(), deadItems);
  }

  /** The broker may refuse to answer while it recovers. Asking rarely spares the processors. */
  private void await(String what, Callable<Boolean> condition) {
    nodes.await(
        what,
        () -> {
          try {
            if (condition.call()) {
              return true;
            }
          } catch (ExecutionException recovering) {
            // It is asked again.
          }
          Thread.sleep(50);
          return false;
        });
  }

  private static String text(byte[] bytes) {
    return new String(bytes, UTF_8);
  }
}
