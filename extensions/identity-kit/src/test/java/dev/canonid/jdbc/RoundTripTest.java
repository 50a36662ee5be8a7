package dev.canonid.jdbc;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.ExternalId;
import dev.canonid.SystemName;
import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.jdbc.calls.CallRequest;
import dev.canonid.jdbc.calls.Calls;
import dev.canonid.jdbc.calls.Endpoint;
import dev.canonid.jdbc.calls.Outcome;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Inbox;
import dev.canonid.jdbc.messaging.Outbox;
import dev.canonid.jdbc.messaging.Receipt;
import dev.canonid.jdbc.work.Worker;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Counts how often everyday work waits for PostgreSQL, which is its cost on a real network. */
final class RoundTripTest {
  /** The driver prepares a statement on the server at its fifth use, and may then behave anew. */
  private static final int WARM_UP = 6;

  private static final int TRIALS = 5;

  private interface Work<T> {
    void run(T input) throws SQLException;
  }

  private static Relay relay;
  private static HikariDataSource pool;
  private static JdbcIdentities map;
  private static LegacyAdapter billing;

  @BeforeAll
  static void open() throws IOException {
    relay = new Relay(TestDatabase.POSTGRESQL.newUrl());
    HikariConfig config = new HikariConfig();
    config.setJdbcUrl(relay.url());
    config.setMaximumPoolSize(1);
    config.setKeepaliveTime(0);
    pool = new HikariDataSource(config);
    map = JdbcIdentities.create(pool);
    billing = LegacyAdapter.of(map, "order", "billing");
  }

  @BeforeEach
  void startEmpty() {
    MapTables.empty(pool);
  }

  @AfterAll
  static void close() throws IOException {
    pool.close();
    relay.close();
  }

  @Test
  void resolve() throws SQLException {
    Alias known = fresh("portal");
    map.register(known);
    assertThat(trips(() -> known, map::resolve)).isEqualTo(1);
  }

  @Test
  void registerOfNewAliases() throws SQLException {
    assertThat(trips(() -> fresh("portal"), map::register)).isEqualTo(1);
  }

  @Test
  void aliasOfAKnownEntity() throws SQLException {
    assertThat(trips(RoundTripTest::entity, id -> map.alias(id, fresh("billing")))).isEqualTo(1);
  }

  @Test
  void aliasThatAdopts() throws SQLException {
    assertThat(trips(CanonicalId::generate, id -> map.alias(id, fresh("billing")))).isEqualTo(1);
  }

  @Test
  void aliasRepeated() throws SQLException {
    Alias alias = fresh("portal");
    CanonicalId holder = map.register(alias);
    assertThat(trips(() -> holder, id -> map.alias(id, alias))).isEqualTo(2);
  }

  @Test
  void registerInTheCallersTransactionWithTheCommit() throws SQLException {
    assertThat(trips(() -> fresh("portal"), alias -> committed(view -> view.register(alias))))
        .isEqualTo(3);
  }

  @Test
  void aliasThatAdoptsInTheCallersTransactionWithTheCommit() throws SQLException {
    assertThat(
            trips(CanonicalId::generate, id -> committed(view -> view.alias(id, fresh("billing")))))
        .isEqualTo(2);
  }

  @Test
  void outboxInTheCallersTransactionWithTheCommit() throws SQLException {
    assertThat(
            trips(
                RoundTripTest::message,
                event -> committed(view -> Outbox.of(view, "events").add(event))))
        .isEqualTo(2);
  }

  @Test
  void bulkLookUpsOfTwoHundred() throws SQLException {
    Map<CanonicalId, ExternalId> ids = toBind();
    billing.bindAll(ids);
    List<Alias> aliases = ids.values().stream().map(billing::aliasOf).toList();

    assertThat(trips(ids::keySet, billing::toLegacyAll)).isEqualTo(1);
    assertThat(trips(ids::values, billing::toCanonicalAll)).isEqualTo(1);
    assertThat(trips(() -> aliases, all -> map.translateAll(all, SystemName.of("billing"))))
        .isEqualTo(1);
  }

  /**
   * The server answers BEGIN at once, while the rest of a long request may still be arriving. The
   * relay then counts one round trip more than the client has waited for.
   */
  @Test
  void bindAllOfTwoHundredAndItsRepeat() throws SQLException {
    Map<CanonicalId, ExternalId> ids = toBind();

    assertThat(trips(RoundTripTest::toBind, billing::bindAll)).isBetween(3, 4);
    assertThat(trips(() -> ids, billing::bindAll)).isBetween(2, 3);
  }

  @Test
  void bindAllOfTwoHundredInTheCallersTransactionWithTheCommit() throws SQLException {
    assertThat(
            trips(
                RoundTripTest::toBind, ids -> committed(view -> billing.using(view).bindAll(ids))))
        .isEqualTo(5);
  }

  @Test
  void merge() throws SQLException {
    assertThat(
            trips(() -> List.of(entity(), entity()), pair -> map.merge(pair.get(0), pair.get(1))))
        .isEqualTo(5);
  }

  @Test
  void messageThatIsReceivedBoundAndAnswered() throws SQLException {
    Outbox replies = Outbox.of(map, "replies");
    Inbox inbox =
        Inbox.of(
            map,
            "billing",
            (message, connection) -> {
              billing
                  .using(map.on(connection))
                  .bind(message.entityId().orElseThrow(), fresh("billing").externalId());
              replies.on(connection).add(message.reply("Billed").build());
            });
    assertThat(
            trips(
                RoundTripTest::message,
                message -> assertThat(inbox.receive(message)).isEqualTo(Receipt.APPLIED)))
        .isEqualTo(4);
  }

  @Test
  void batchOfFiveHundredThatIsReceivedBoundAndAnswered() throws SQLException {
    Outbox replies = Outbox.of(map, "replies");
    Inbox inbox =
        Inbox.ofBatches(
            map,
            "billing",
            (messages, connection) -> {
              billing
                  .using(map.on(connection))
                  .bindAll(
                      messages.stream()
                          .collect(
                              Collectors.toMap(
                                  each -> each.entityId().orElseThrow(),
                                  each -> fresh("billing").externalId())));
              replies
                  .on(connection)
                  .addAll(messages.stream().map(each -> each.reply("Billed").build()).toList());
            });
    assertThat(
            trips(
                () -> Stream.generate(RoundTripTest::message).limit(500).toList(),
                batch -> assertThat(inbox.receiveAll(batch)).containsOnly(Receipt.APPLIED)))
        // The server may begin to answer a long request before its end, which counts as one more.
        .isBetween(9, 10);
  }

  /** A drain ends by finding nothing to do, which is no cost of the call's. */
  @Test
  void callThatIsStartedClaimedSentAndBound() throws SQLException {
    Calls calls = Calls.of(map, "billing");
    Endpoint endpoint =
        Endpoint.of(call -> Outcome.done(ExternalId.of(call.key()))).binding(billing);
    try (Worker worker = Worker.builder(map).handle(calls.sendingTo(endpoint)).build()) {
      List<CanonicalId> orders = new ArrayList<>();
      int busy =
          trips(
              CanonicalId::generate,
              order -> {
                orders.add(order);
                calls.start(CallRequest.of(order.toString(), order));
                worker.drain();
              });
      int idle = trips(() -> worker, Worker::drain);
      assertThat(map.externalIds(orders, SystemName.of("billing"))).hasSameSizeAs(orders);
      assertThat(busy - idle).isEqualTo(8);
    }
  }

  /** The least of some trials, since the pool tests a connection that a busy machine left idle. */
  private static <T> int trips(Supplier<T> inputs, Work<T> work) throws SQLException {
    int least = Integer.MAX_VALUE;
    for (int trial = -WARM_UP; trial < TRIALS; trial++) {
      T input = inputs.get();
      int before = relay.roundTrips();
      work.run(input);
      if (trial >= 0) {
        least = Math.min(least, relay.roundTrips() - before);
      }
    }
    return least;
  }

  private static void committed(Work<JdbcIdentities> work) throws SQLException {
    try (Connection connection = pool.getConnection()) {
      connection.setAutoCommit(false);
      work.run(map.on(connection));
      connection.commit();
    }
  }

  private static CanonicalId entity() {
    return map.register(fresh("portal"));
  }

  /**
   * New IDs in billing for 200 entities: known ones, one that was merged away, and unknown ones.
   */
  private static Map<CanonicalId, ExternalId> toBind() {
    List<CanonicalId> ids =
        new ArrayList<>(
            map.registerAll(Stream.generate(() -> fresh("portal")).limit(150).toList()).values());
    map.merge(entity(), ids.get(0));
    Stream.generate(CanonicalId::generate).limit(50).forEach(ids::add);
    return ids.stream().collect(toMap(id -> id, id -> fresh("billing").externalId()));
  }

  private static Envelope message() {
    return Envelope.builder("Submitted").entityId(CanonicalId.generate()).build();
  }

  private static Alias fresh(String system) {
    return Alias.of("order", system, UUID.randomUUID().toString());
  }
}
