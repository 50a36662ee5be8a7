package dev.canonid.jdbc.soak;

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
import dev.canonid.jdbc.messaging.MessageId;
import dev.canonid.jdbc.messaging.Outbox;
import dev.canonid.jdbc.work.RetryPolicy;
import dev.canonid.jdbc.work.WorkQueue;
import dev.canonid.jdbc.work.WorkState;
import dev.canonid.jdbc.work.Worker;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jdbi.v3.core.Jdbi;

/**
 * The durable work of a node. A story's message goes through the outbox to an inbox, whose handler
 * starts a call. The handler and the call's outcome each leave a row, in a table without a key, so
 * that an effect that was doubled shows as well as one that was lost.
 */
final class Messages {
  static final List<String> EFFECTS = List.of("call", "message");

  private static final RetryPolicy PATIENT =
      RetryPolicy.of(1_000, Duration.ofMillis(50), Duration.ofMillis(500));

  private final JdbcIdentities identities;
  private final Outbox outbox;

  Messages(JdbcIdentities identities) {
    this.identities = identities;
    this.outbox = Outbox.of(identities, "stories");
  }

  static void createTables(String url) {
    Jdbi.create(url)
        .useHandle(handle -> handle.execute("create table effect (story varchar, stage varchar)"));
  }

  static Map<String, List<String>> effects(String url) {
    Map<String, List<String>> byStory = new HashMap<>();
    Jdbi.create(url)
        .withHandle(
            handle -> handle.select("select * from effect order by stage").mapToMap().list())
        .forEach(
            row ->
                byStory
                    .computeIfAbsent((String) row.get("story"), story -> new ArrayList<>())
                    .add((String) row.get("stage")));
    return byStory;
  }

  // The message has an entity of its own, because the story may end by erasing the story's.
  void send(Connection connection, String story) {
    outbox
        .on(connection)
        .add(
            Envelope.builder("story.announced")
                .messageId(MessageId.of(story))
                .entityId(CanonicalId.generate())
                .build());
  }

  void startWorker() {
    Calls calls = Calls.of(identities, "warehouse");
    Inbox inbox =
        Inbox.of(
            identities,
            "warehouse",
            (message, connection) -> {
              String story = message.messageId().value();
              leave(connection, story, "message");
              calls.on(connection).start(CallRequest.of(story, message.entityId().orElseThrow()));
            });
    Endpoint warehouse =
        Endpoint.of(request -> Outcome.done(ExternalId.of(request.key())))
            .idempotent()
            .binding(LegacyAdapter.of(identities, "shipment", "warehouse"))
            .onOutcome((call, connection) -> leave(connection, call.request().key(), "call"));
    Worker.builder(identities)
        .handle(outbox.sendingTo(inbox::receive).withRetries(PATIENT))
        .handle(inbox.retrying().withRetries(PATIENT))
        .handle(calls.sendingTo(warehouse).withRetries(PATIENT))
        .threads(2)
        .lease(Duration.ofSeconds(5))
        .build()
        .start();
  }

  void awaitDelivery() throws InterruptedException {
    Set<WorkState> open = EnumSet.of(WorkState.READY, WorkState.RUNNING, WorkState.HELD);
    while (!Node.persistently(() -> WorkQueue.of(identities).list(open, 1)).isEmpty()) {
      Thread.sleep(100);
    }
  }

  private static void leave(Connection connection, String story, String stage) throws SQLException {
    try (PreparedStatement insert =
        connection.prepareStatement("insert into effect values (?, ?)")) {
      insert.setString(1, story);
      insert.setString(2, stage);
      insert.executeUpdate();
    }
  }
}
