package dev.canonid.jdbc.messaging;

import static dev.canonid.jdbc.messaging.Receipt.APPLIED;
import static dev.canonid.jdbc.messaging.Receipt.DEFERRED;
import static dev.canonid.jdbc.messaging.Receipt.DUPLICATE;
import static dev.canonid.jdbc.messaging.Receipt.ERASED;
import static dev.canonid.jdbc.messaging.Receipt.STALE;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.canonid.CanonicalId;
import dev.canonid.ExternalId;
import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.jdbc.TestDatabase;
import dev.canonid.jdbc.work.KitTest;
import dev.canonid.jdbc.work.WorkItem;
import dev.canonid.jdbc.work.WorkState;
import java.io.IOException;
import java.sql.Connection;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class BatchTest extends KitTest {
  private final CanonicalId order = CanonicalId.generate();
  private final List<List<String>> batches = new CopyOnWriteArrayList<>();

  /** Books each message, and fails on one whose ID begins with "bad". */
  private void bookAll(List<Envelope> messages, Connection connection) throws Exception {
    batches.add(messages.stream().map(Envelope::payloadText).toList());
    for (Envelope message : messages) {
      book(connection, message.messageId());
      if (message.payloadText().startsWith("bad")) {
        throw new IOException("no tax code");
      }
    }
  }

  private Inbox inbox() {
    return Inbox.ofBatches(identities, "billing", this::bookAll);
  }

  private List<Envelope> messages(String... ids) {
    return Arrays.stream(ids).map(id -> message(id, order)).toList();
  }

  private List<Envelope> numbered(String prefix, int count) {
    return IntStream.range(0, count).mapToObj(i -> message(prefix + i, order)).toList();
  }

  private Envelope version(String id, long version) {
    return Envelope.builder("Changed")
        .messageId(MessageId.of(id))
        .payload(id)
        .entityId(order)
        .version(version)
        .build();
  }

  @Test
  void theHandlerGetsTheNewMessagesOnceAndInOrder() {
    Inbox inbox = inbox().withVersionGate();
    inbox.receive(version("seen", 2));

    assertThat(
            inbox.receiveAll(
                List.of(
                    version("z", 5),
                    version("seen", 9),
                    version("late", 4),
                    version("z", 9),
                    version("a", 5))))
        .containsExactly(APPLIED, DUPLICATE, STALE, DUPLICATE, APPLIED);
    assertThat(inbox.receiveAll(List.of(version("z", 5), version("older", 1))))
        .containsExactly(DUPLICATE, STALE);
    assertThat(inbox.receiveAll(List.of())).isEmpty();

    assertThat(batches).containsExactly(List.of("seen"), List.of("z", "a"));
  }

  @Test
  void aBatchIsTranslatedAndAnsweredInBulk() {
    LegacyAdapter billing = LegacyAdapter.of(identities, "order", "billing");
    billing.bind(order, ExternalId.of("B-1"));
    Outbox events = Outbox.of(identities, "events");
    List<Envelope> polled =
        Stream.of("B-1", "B-2").map(id -> Envelope.builder("Paid").payload(id).build()).toList();
    // docs:start inbox-batches
    Inbox inbox =
        Inbox.ofBatches(
            identities,
            "payments",
            (messages, connection) -> {
              var invoices = messages.stream().map(m -> ExternalId.of(m.payloadText())).toList();
              var orders = billing.using(identities.on(connection)).toCanonicalAll(invoices);
              List<Envelope> replies = new ArrayList<>();
              for (int i = 0; i < messages.size(); i++) {
                CanonicalId paid = orders.get(invoices.get(i));
                replies.add(messages.get(i).reply("OrderPaid").entityId(paid).build());
              }
              events.on(connection).addAll(replies);
            });
    List<Receipt> receipts = inbox.receiveAll(polled);
    // docs:end

    assertThat(receipts).containsExactly(APPLIED, Receipt.PARKED);
    assertThat(only(WorkState.READY).entity()).contains(order);
  }

  @Test
  void aFailingMessageIsFoundInAFewTries() {
    List<Envelope> messages = new ArrayList<>(numbered("m", 128));
    messages.set(77, message("bad", order));

    List<Receipt> receipts = inbox().receiveAll(messages);

    assertThat(receipts).containsOnlyOnce(DEFERRED).containsOnly(APPLIED, DEFERRED);
    assertThat(receipts.get(77)).isEqualTo(DEFERRED);
    assertThat(ledger()).hasSize(127).doesNotContain("bad");
    assertThat(batches).hasSizeLessThan(25);
  }

  @Test
  void messagesThatAllFailCostAboutOneTryEach() {
    assertThat(inbox().receiveAll(numbered("bad", 32))).hasSize(32).containsOnly(DEFERRED);
    assertThat(batches).hasSize(32 + 5);
  }

  @Test
  void aBatchStandsOrFallsWithTheCallersTransaction() throws Exception {
    try (Connection connection = transaction()) {
      Inbox inbox = inbox().on(connection);
      assertThat(inbox.receiveAll(messages("a", "bad", "b")))
          .containsExactly(APPLIED, DEFERRED, APPLIED);
      connection.rollback();
      assertThat(inbox.receiveAll(messages("a", "bad", "b")))
          .containsExactly(APPLIED, DEFERRED, APPLIED);
      connection.commit();
    }
    assertThat(ledger()).containsExactlyInAnyOrder("a", "b");
    assertThat(only(WorkState.READY).key()).contains("bad");
  }

  @Test
  void batchesThatRaceInAnyOrderApplyEachMessageOnce() throws Exception {
    AtomicInteger seeds = new AtomicInteger();
    List<List<Receipt>> receipts =
        together(
            4,
            () -> {
              List<Envelope> messages = new ArrayList<>(numbered("m", 60));
              Collections.shuffle(messages, new Random(seeds.incrementAndGet()));
              return inbox().receiveAll(messages.subList(0, 50 + seeds.get() % 2 * 10));
            });

    assertThat(receipts.stream().flatMap(List::stream))
        .containsOnly(APPLIED, DUPLICATE)
        .filteredOn(APPLIED::equals)
        .hasSameSizeAs(ledger());
    assertThat(ledger()).hasSizeGreaterThanOrEqualTo(50);
  }

  @Test
  void aHandlerThatCommitsHalfWayHasItsNewMessagesListedAndNoDuplicate() {
    assumeTrue(database != TestDatabase.POSTGRESQL, "DDL is part of the transaction");
    inbox().receive(message("seen", order));
    Inbox careless =
        Inbox.ofBatches(
            identities,
            "billing",
            (messages, connection) -> {
              // Unwrapped, since MySQL's handlers get a connection that refuses DDL.
              try (Statement ddl = connection.unwrap(Connection.class).createStatement()) {
                ddl.execute("create table if not exists scratch (n int)");
              }
              throw new IOException("after the commit");
            });

    assertThat(careless.receiveAll(messages("a", "seen", "b", "a")))
        .containsExactly(DEFERRED, DUPLICATE, DEFERRED, DUPLICATE);

    assertThat(items(WorkState.DEAD))
        .map(item -> item.key().orElseThrow())
        .containsExactlyInAnyOrder("a", "b");
    items(WorkState.DEAD).stream().map(WorkItem::id).forEach(queue::retry);
    worker(inbox().retrying()).drain();
    assertThat(ledger()).containsExactlyInAnyOrder("seen", "a", "b");
  }

  @Test
  void aRejectedMessageIsKeptForAPersonAndErasedWithItsEntity() {
    CanonicalId known = identities.register(newAlias("portal"));
    Envelope unreadable =
        Envelope.builder("Raw")
            .entityId(known)
            .header("who", "private-header")
            .payload("private-bytes")
            .build();

    assertThat(inbox().reject(unreadable, new IOException("not JSON"))).isEqualTo(DEFERRED);
    assertThat(inbox().reject(unreadable, new IOException("not JSON"))).isEqualTo(DUPLICATE);
    assertThat(inbox().receive(unreadable)).isEqualTo(DUPLICATE);
    assertThat(batches).isEmpty();
    assertThat(only(WorkState.DEAD).cause()).contains("java.io.IOException: not JSON");
    assertThat(everything()).contains("private-header", "private-bytes");

    identities.steward().erase(known);
    assertThat(inbox().reject(unreadable.reply("Raw").build(), new IOException("not JSON")))
        .isEqualTo(ERASED);
    assertThat(everything()).doesNotContain("private");
  }

  @Test
  void addAllKeepsEachEntitysOrderAndPassesOverRepeats() {
    Outbox outbox = Outbox.of(identities, "events");
    List<CanonicalId> entities = List.of(order, CanonicalId.generate(), CanonicalId.generate());
    List<Envelope> all =
        IntStream.range(0, 45).mapToObj(i -> message("m" + i, entities.get(i % 3))).toList();

    assertThat(outbox.addAll(all.subList(0, 20))).isEqualTo(20);
    assertThat(outbox.addAll(all.subList(15, 40))).isEqualTo(20);
    assertThat(outbox.addAll(List.of(all.get(40), all.get(40), all.get(41)))).isEqualTo(2);
    all.subList(42, 45).forEach(outbox::add);
    assertThat(outbox.addAll(List.of())).isZero();

    List<Envelope> sent = new CopyOnWriteArrayList<>();
    worker(outbox.sendingTo(sent::add)).drain();
    assertThat(sent.stream().collect(groupingBy(Envelope::entityId)))
        .isEqualTo(all.stream().collect(groupingBy(Envelope::entityId)));
  }

  @Test
  void addAllStoresAllOrNoneThoughItNeedsSeveralStatements() throws Exception {
    Outbox outbox = Outbox.of(identities, "events");
    List<Envelope> large =
        IntStream.range(0, 9)
            .mapToObj(
                i ->
                    Envelope.builder("Large").payload(new byte[Envelope.MAX_PAYLOAD_BYTES]).build())
            .toList();
    try (Connection connection = transaction()) {
      assertThat(outbox.on(connection).addAll(large)).isEqualTo(9);
      assertThat(outbox.on(connection).addAll(numbered("m", 1_100))).isEqualTo(1_100);
      connection.rollback();
    }
    assertThatNullPointerException()
        .isThrownBy(() -> outbox.addAll(Arrays.asList(large.get(0), null)));

    assertThat(items(WorkState.READY)).isEmpty();
  }
}
