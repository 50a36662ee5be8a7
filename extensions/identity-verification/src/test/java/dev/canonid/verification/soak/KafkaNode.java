package dev.canonid.verification.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.ExternalId;
import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.calls.CallRequest;
import dev.canonid.jdbc.calls.Calls;
import dev.canonid.jdbc.calls.Endpoint;
import dev.canonid.jdbc.calls.Outcome;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Inbox;
import dev.canonid.jdbc.messaging.Outbox;
import dev.canonid.jdbc.work.Worker;
import dev.canonid.kafka.KafkaInbox;
import dev.canonid.kafka.KafkaTransport;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.sql.Connection;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * One process of {@link KafkaGroupTest}: it consumes orders, has the warehouse ship each, binds the
 * shipment's ID and replies. Its calls and replies get random keys, so that nothing but the inbox
 * keeps a redelivery from doubling them.
 */
final class KafkaNode {
  static final String GROUP = "shipping";
  static final String ORDERS = "orders";
  static final String REPLIES = "replies";
  static final Duration MAX_POLL_INTERVAL = Duration.ofSeconds(6);
  static final Duration SESSION_TIMEOUT = Duration.ofSeconds(6);

  private final JdbcIdentities identities;
  private final WarehouseServer.Client warehouse;
  private final Calls shipments;
  private final Outbox replies;

  private KafkaNode(JdbcIdentities identities, WarehouseServer.Client warehouse) {
    this.identities = identities;
    this.warehouse = warehouse;
    shipments = Calls.of(identities, "ship");
    replies = Outbox.of(identities, REPLIES);
  }

  /** Takes its name, a JDBC URL, the warehouse's port and the broker's address. */
  public static void main(String[] args) throws IOException {
    KafkaInbox consumer =
        new KafkaNode(
                JdbcIdentities.builder(args[1]).checkOnly().build(),
                new WarehouseServer.Client(Integer.parseInt(args[2])))
            .start(args[3]);
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      if (line.equals("leave")) {
        consumer.close();
      } else {
        consumer.start();
      }
    }
    // Input ends if the test dies, and nothing may outlive it.
    Runtime.getRuntime().halt(0);
  }

  static Alias order(String number) {
    return Alias.of("shipment", "portal", number);
  }

  private KafkaInbox start(String broker) {
    Inbox inbox = Inbox.of(identities, GROUP, this::accept);
    Endpoint shipping =
        Endpoint.of(this::ship)
            .withLookup(
                request -> warehouse.find(request.key()).map(Outcome::done), Duration.ofSeconds(2))
            .binding(LegacyAdapter.of(identities, "shipment", "ship"))
            .onOutcome(
                (call, connection) ->
                    replies.on(connection).add(call.request().reply("Shipped").build()));
    var producer =
        new KafkaProducer<>(
            Map.of("bootstrap.servers", broker), new StringSerializer(), new ByteArraySerializer());
    Worker.builder(identities)
        .handle(inbox.retrying())
        .handle(shipments.sendingTo(shipping))
        .handle(replies.sendingTo(KafkaTransport.of(producer, REPLIES)))
        .lease(Duration.ofSeconds(10))
        .build()
        .start();
    Map<String, Object> config =
        Map.of(
            "bootstrap.servers",
            broker,
            "group.id",
            GROUP,
            "max.poll.records",
            100,
            "max.poll.interval.ms",
            (int) MAX_POLL_INTERVAL.toMillis(),
            "session.timeout.ms",
            (int) SESSION_TIMEOUT.toMillis(),
            "heartbeat.interval.ms",
            300);
    return KafkaInbox.builder(config, inbox).topics(ORDERS).build().start();
  }

  /** The payload is a customer's ID and an order's number. Each of the two gets a reply. */
  private void accept(Envelope message, Connection connection) {
    String[] words = message.payloadText().split(" ", -1);
    CanonicalId order = identities.on(connection).register(order(words[1]));
    Outbox outbox = replies.on(connection);
    outbox.add(
        message.reply("Ordered").entityId(CanonicalId.parse(words[0])).payload(words[1]).build());
    outbox.add(message.reply("Accepted").entityId(order).build());
    shipments
        .on(connection)
        .start(CallRequest.of(UUID.randomUUID().toString(), order).withPayload(words[1]));
  }

  private Outcome ship(CallRequest request) throws IOException, InterruptedException {
    ExternalId shipment = warehouse.create("ship", false, request);
    if (request.payloadText().endsWith("77")) {
      throw new IOException("the warehouse has shipped it, but its reply was lost");
    }
    return Outcome.done(shipment);
  }
}
