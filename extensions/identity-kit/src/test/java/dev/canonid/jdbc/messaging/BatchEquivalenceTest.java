package dev.canonid.jdbc.messaging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.ExternalId;
import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.MapTables;
import dev.canonid.jdbc.work.KitTest;
import java.io.IOException;
import java.sql.Connection;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Plays seeded deliveries one by one and in batches, and compares all that they leave. */
final class BatchEquivalenceTest extends KitTest {
  private static final int SEEDS = Integer.getInteger("batch.seeds", 2);
  private static final byte[] KEY = "0123456789abcdef0123456789abcdef".getBytes(UTF_8);
  private static final List<CanonicalId> ENTITIES =
      IntStream.range(0, 6).mapToObj(i -> new CanonicalId(new UUID(7, i))).toList();
  private static final List<String> ROWS =
      List.of(
          """
          select id, kind, work_key, entity_id, state, attempts, erased, wait_id, last_error, payload
          from canonid.work order by id""",
          "select entity_id, work_key from canonid.work where turn > 0 order by entity_id, turn",
          "select kind, entity_id, version from canonid.inbox_version order by entity_id",
          "select system_name, external_id, survivor_id from canonid.alias order by system_name, external_id",
          "select entry from ledger order by entry");

  @Test
  void batchesLeaveWhatSingleMessagesDo() {
    List<Receipt> seen = new ArrayList<>();
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed);
      List<Envelope> messages = Stream.generate(() -> anyMessage(random)).limit(70).toList();

      List<Receipt> singly = play(inbox -> messages.stream().map(inbox::receive).toList());
      List<String> rows = storedRows();
      List<Receipt> inBatches =
          play(
              inbox -> {
                List<Receipt> receipts = new ArrayList<>();
                while (receipts.size() < messages.size()) {
                  int to = Math.min(receipts.size() + 1 + random.nextInt(40), messages.size());
                  receipts.addAll(inbox.receiveAll(messages.subList(receipts.size(), to)));
                }
                return receipts;
              });

      assertThat(inBatches).as("seed %s", seed).isEqualTo(singly);
      assertThat(storedRows()).as("seed %s", seed).containsExactlyElementsOf(rows);
      seen.addAll(singly);
    }
    assertThat(seen).contains(Receipt.values());
  }

  private static Envelope anyMessage(Random random) {
    int draw = random.nextInt(100);
    String type =
        draw < 60
            ? "Book"
            : draw < 70
                ? "Map"
                : draw < 82
                    ? "Need"
                    : draw < 90
                        ? "Fail"
                        : draw < 93
                            ? "Merge"
                            : draw < 95 ? "Erase" : draw < 98 ? "Suppress" : "Erased";
    Envelope.Builder message =
        Envelope.builder(type)
            .messageId(MessageId.of("m" + random.nextInt(160)))
            .time(Instant.EPOCH)
            .payload("B-" + random.nextInt(12));
    if (random.nextInt(8) > 0) {
      message.entityId(ENTITIES.get(random.nextInt(ENTITIES.size())));
      if (random.nextBoolean()) {
        message.version(random.nextInt(10));
      }
    }
    return message.build();
  }

  private List<Receipt> play(Function<Inbox, List<Receipt>> deliveries) {
    MapTables.empty(pool);
    execute("delete from ledger");
    JdbcIdentities map = JdbcIdentities.builder(pool).suppressionKey(KEY).build();
    for (CanonicalId entity : ENTITIES) {
      LegacyAdapter.of(map, "order", "portal").bind(entity, ExternalId.of("P-" + entity));
    }
    return deliveries.apply(
        Inbox.ofBatches(map, "billing", (messages, connection) -> handle(map, messages, connection))
            .withVersionGate()
            .withTypesAfterErasure("Erased"));
  }

  private static void handle(JdbcIdentities map, List<Envelope> messages, Connection connection)
      throws Exception {
    JdbcIdentities view = map.on(connection);
    List<Envelope> replies = new ArrayList<>();
    for (Envelope message : messages) {
      book(connection, message.messageId());
      CanonicalId entity = message.entityId().orElse(ENTITIES.get(0));
      ExternalId invoice = ExternalId.of(message.payloadText());
      switch (message.type()) {
        case "Map" -> view.alias(entity, Alias.of("order", "billing", invoice.value()));
        case "Need" -> LegacyAdapter.of(view, "order", "billing").toCanonical(invoice);
        case "Fail" -> throw new IOException("no tax code");
        case "Merge" -> view.merge(ENTITIES.get(1), entity);
        case "Erase", "Suppress" -> {
          // An erasure clears the replies that came before it, so those must be stored first.
          Outbox.of(view, "replies").addAll(replies);
          replies.clear();
          if (message.type().equals("Erase")) {
            view.steward().erase(entity);
          } else {
            view.steward().eraseAndSuppress(entity);
          }
        }
        default -> {}
      }
      replies.add(message.reply("Done").messageId(message.messageId()).time(Instant.EPOCH).build());
    }
    Outbox.of(view, "replies").addAll(replies);
  }

  private List<String> storedRows() {
    return ROWS.stream()
        .flatMap(query -> sql.withHandle(handle -> handle.select(query).mapToMap().list()).stream())
        .map(
            row ->
                row.values().stream()
                    .map(
                        cell ->
                            cell instanceof byte[] bytes
                                ? HexFormat.of().formatHex(bytes)
                                : String.valueOf(cell))
                    .toList()
                    .toString())
        .toList();
  }
}
