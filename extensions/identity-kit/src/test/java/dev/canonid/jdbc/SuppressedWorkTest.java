package dev.canonid.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.Change;
import dev.canonid.EraseResult;
import dev.canonid.ExternalId;
import dev.canonid.Rules;
import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.jdbc.calls.CallRequest;
import dev.canonid.jdbc.calls.CallbackResult;
import dev.canonid.jdbc.calls.Calls;
import dev.canonid.jdbc.calls.Endpoint;
import dev.canonid.jdbc.calls.Outcome;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Inbox;
import dev.canonid.jdbc.messaging.MessageHandler;
import dev.canonid.jdbc.messaging.MessageId;
import dev.canonid.jdbc.messaging.Outbox;
import dev.canonid.jdbc.messaging.Receipt;
import dev.canonid.jdbc.review.Reviews;
import dev.canonid.jdbc.sync.TwoWaySync;
import dev.canonid.jdbc.work.KitTest;
import dev.canonid.jdbc.work.WorkHandler;
import dev.canonid.jdbc.work.WorkItem;
import dev.canonid.jdbc.work.WorkQueue;
import dev.canonid.jdbc.work.WorkState;
import dev.canonid.jdbc.work.Worker;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a suppression does to messages, calls, two-way sync and reviews. */
final class SuppressedWorkTest extends OnEachDatabase {
  private static final String KEY = "0123456789abcdef0123456789abcdef";
  private static final ExternalId SECRET = ExternalId.of("secret-17");

  private final List<String> handled = new ArrayList<>();
  private JdbcIdentities identities;
  private LegacyAdapter crm;
  private Calls creates;
  private CanonicalId customer;

  @BeforeEach
  void registerTheCustomer() {
    start(KEY, SECRET);
  }

  @AfterEach
  void emptyTheKitsTables() {
    Stream.of("work", "sync_write", "sync_version", "review", "review_ground")
        .forEach(table -> MapTables.execute(pool, "delete from canonid." + table));
  }

  private void start(String key, ExternalId id) {
    emptyTheKitsTables();
    MapTables.empty(pool);
    identities = open(key);
    crm = LegacyAdapter.of(identities, "customer", "crm");
    creates = Calls.of(identities, "crm.create");
    customer = crm.register(id);
  }

  @Test
  void aMessageAboutTheEntityNeverReachesTheHandlerUnlessItsTypeIsWanted() {
    Inbox inbox =
        inbox(
                (message, connection) -> {
                  handled.add(message.type());
                  if (handled.size() == 1) {
                    throw new IOException("down");
                  }
                })
            .withTypesAfterErasure("Erased");
    CanonicalId member = crm.register(ExternalId.of("duplicate"));
    identities.merge(customer, member);
    suppress();
    Envelope late = message("late").entityId(member).build();

    assertThat(inbox.receive(late)).isEqualTo(Receipt.ERASED);
    assertThat(inbox.receive(late)).isEqualTo(Receipt.DUPLICATE);
    assertThat(inbox.receive(Envelope.builder("Erased").entityId(customer).build()))
        .isEqualTo(Receipt.DEFERRED);
    drain(inbox.retrying());

    assertThat(handled).containsExactly("Erased", "Erased");
    assertGone();
  }

  @Test
  void aMessageWhoseHandlerMeetsTheIdIsDroppedWithItsWrites() {
    TwoWaySync sync = TwoWaySync.of(identities, crm, creates);
    suppress();
    List<MessageHandler> handlers =
        List.of(
            (message, connection) -> crm.toCanonical(SECRET),
            (message, connection) -> crm.toCanonicalAll(List.of(ExternalId.of("other"), SECRET)),
            (message, connection) -> sync.on(connection).incoming(SECRET, message.payload()),
            (message, connection) -> {
              identities.on(connection).register(a("web:new"));
              try {
                identities.on(connection).register(crm.aliasOf(SECRET));
              } catch (RuntimeException e) {
                throw new IllegalStateException("could not store " + SECRET, e);
              }
            });

    for (MessageHandler handler : handlers) {
      assertThat(inbox(handler).receive(message("m" + handlers.indexOf(handler)).build()))
          .isEqualTo(Receipt.ERASED);
    }

    assertThat(identities.resolve(a("web:new"))).isEmpty();
    assertGone();
  }

  @Test
  void aHandlerThatAnotherNodesSuppressionOvertakesLosesItsWritesAndItsBatchGoesOn() {
    Outbox replies = Outbox.of(identities, "replies");
    Inbox inbox =
        inbox(
            (message, connection) -> {
              if (message.messageId().value().equals("overtaken")) {
                replies
                    .on(connection)
                    .add(message.reply("Seen").payload(message.payload()).build());
                creates.on(connection).start(CallRequest.of("k", customer).withPayload("secret"));
                CompletableFuture.runAsync(this::suppress).get();
              }
            });

    List<Receipt> receipts =
        inbox.receiveAll(
            List.of(
                message("other").entityId(entity("web:other")).build(),
                message("overtaken").entityId(customer).build()));

    assertThat(receipts).containsExactly(Receipt.APPLIED, Receipt.ERASED);
    assertGone();
  }

  @Test
  void aLiveEntityThatLosesAMessageIsShownToAPerson() {
    suppress();

    inbox((message, connection) -> crm.toCanonical(SECRET))
        .receive(message("order").entityId(entity("web:other")).build());

    assertThat(unfinished()).extracting(WorkItem::state).containsExactly(WorkState.DEAD);
    assertThat(cells().toString()).doesNotContain("secret");
  }

  @Test
  void aMessageThatWasParkedForSomethingElseEndsWhenItMeetsTheId() {
    Inbox inbox =
        inbox(
            (message, connection) -> {
              crm.toCanonical(ExternalId.of("employer"));
              identities.on(connection).register(crm.aliasOf(SECRET));
            });
    assertThat(inbox.receive(message("parked").build())).isEqualTo(Receipt.PARKED);
    suppress();

    crm.register(ExternalId.of("employer"));
    drain(inbox.retrying());

    assertGone();
  }

  @Test
  void aMessageThatWaitsForTheIdEndsThoughItsSystemWasDroppedFromTheList() {
    identities.steward().retire(customer, crm.aliasOf(SECRET));
    Inbox inbox = inbox((message, connection) -> crm.toCanonical(SECRET));
    assertThat(inbox.receive(message("parked").build())).isEqualTo(Receipt.PARKED);
    identities.steward().applyRules(Rules.parse("customer.systems = web"));
    // The erasure does not see the row, as when the two transactions overlap.
    MapTables.execute(pool, "update canonid.work set wait_key = 'other', wait_id = 'other'");
    suppress();
    MapTables.execute(
        pool, "update canonid.work set wait_key = 'secret-17', wait_id = 'secret-17'");
    assertThat(unfinished()).hasSize(1);

    drain(inbox.retrying());

    assertGone();
  }

  @Test
  void messagesThatWaitForTheIdAmongOthersEndThoughTheErasureMissedThem() {
    identities.steward().retire(customer, crm.aliasOf(SECRET));
    Inbox inbox =
        inbox((message, connection) -> crm.toCanonicalAll(List.of(ExternalId.of("other"), SECRET)));
    inbox.receive(message("one").build());
    inbox.receive(message("two").build());
    // The erasure does not see the rows, as when the transactions overlap.
    MapTables.execute(pool, "update canonid.work set failed_at = null");
    suppress();
    assertThat(unfinished()).hasSize(2);

    drain(inbox.retrying());

    assertGone();
  }

  @Test
  void aMessageThatIsStoredDuringTheErasureIsNotRunAfterIt() throws SQLException {
    Inbox inbox =
        inbox(
            (message, connection) -> {
              handled.add(message.type());
              throw new IOException("down");
            });
    try (Connection erasing = begin()) {
      identities.on(erasing).steward().eraseAndSuppress(customer);
      assertThat(inbox.receive(message("racing").entityId(customer).build()))
          .isEqualTo(Receipt.DEFERRED);
      erasing.commit();
    }

    drain(inbox.retrying());

    assertThat(handled).hasSize(1);
    assertGone();
  }

  @Test
  void aMessageThatComesToRestDuringTheErasureIsSweptUnlessItsTypeIsWanted() throws SQLException {
    Inbox parks =
        inbox((message, connection) -> crm.toCanonical(ExternalId.of("never")))
            .withTypesAfterErasure("Erased");
    Inbox fails =
        Inbox.of(
            identities,
            "fails",
            (message, connection) -> {
              throw new IOException("down");
            });
    try (Connection erasing = begin()) {
      identities.on(erasing).steward().eraseAndSuppress(customer);
      parks.receive(message("parked").entityId(customer).build());
      parks.receive(
          Envelope.builder("Erased").messageId(MessageId.of("news")).entityId(customer).build());
      fails.receive(message("dead").entityId(customer).build());
      drain(fails.retrying());
      assertThat(unfinished())
          .extracting(WorkItem::state)
          .containsExactlyInAnyOrder(WorkState.PARKED, WorkState.PARKED, WorkState.DEAD);
      erasing.commit();
    }

    drain(parks.retrying());
    drain(fails.retrying());

    assertThat(unfinished()).extracting(item -> item.key().orElseThrow()).containsExactly("news");
    assertThat(cells().toString()).doesNotContain("secret");
  }

  @Test
  void outgoingWorkDoesNotWaitForASuppressedId() {
    Outbox outbox = Outbox.of(identities, "bus");
    WorkHandler sending = outbox.sendingTo(message -> crm.toCanonical(SECRET));
    WorkHandler calling =
        creates.sendingTo(Endpoint.of(call -> crm.toCanonical(SECRET), found -> Outcome.done()));
    identities.steward().retire(customer, crm.aliasOf(SECRET));
    creates.start(CallRequest.of("before", entity("web:other")));
    drain(calling);
    suppress();
    creates.start(CallRequest.of("after", entity("web:other")));
    outbox.add(message("after").build());

    drain(calling);
    drain(sending);

    assertThat(unfinished())
        .extracting(WorkItem::state)
        .containsExactly(WorkState.DEAD, WorkState.DEAD);
    assertThat(cells().toString()).doesNotContain("secret");
  }

  @Test
  void aLateIdIsSuppressedOnceAndEndsTheWaitsForItThoughItsHandlerFails() {
    LegacyAdapter erp = LegacyAdapter.of(identities, "customer", "erp");
    Inbox webhooks = inbox((message, connection) -> erp.toCanonical(SECRET));
    Outbox outbox = Outbox.of(identities, "bus");
    WorkHandler publishing = outbox.sendingTo(message -> erp.toCanonical(SECRET));
    Calls updates = Calls.of(identities, "erp.update");
    WorkHandler updating =
        updates.sendingTo(Endpoint.of(call -> erp.toCanonical(SECRET), found -> Outcome.done()));
    Endpoint endpoint = Endpoint.of(call -> Outcome.accepted()).binding(erp);
    creates.start(CallRequest.of("create", customer));
    updates.start(CallRequest.of("update", entity("web:other")));
    drain(creates.sendingTo(endpoint));
    drain(updating);
    outbox.add(message("outgoing").build());
    drain(publishing);
    assertThat(webhooks.receive(message("early").build())).isEqualTo(Receipt.PARKED);
    suppress();

    creates.complete("create", Outcome.done(SECRET));
    drain(
        creates.sendingTo(
            endpoint.onLateSuccess(
                (call, connection) -> {
                  throw new IOException("down");
                })));

    assertThatThrownBy(() -> erp.register(SECRET)).hasMessageContaining("is suppressed");
    assertThat(steward.history(customer))
        .filteredOn(change -> change.kind() == Change.Kind.SUPPRESSED)
        .hasSize(2);

    unfinished().stream()
        .filter(item -> item.state() == WorkState.DEAD)
        .forEach(item -> WorkQueue.of(identities).retry(item.id()));
    drain(creates.sendingTo(endpoint));
    drain(webhooks.retrying());
    drain(publishing);
    drain(updating);

    assertThat(unfinished())
        .extracting(WorkItem::kind, WorkItem::state)
        .containsExactly(tuple("call:erp.update", WorkState.DEAD));
    assertThat(cells().toString()).doesNotContain("secret");
  }

  @Test
  void aMessageWhoseHandlerIsRefusedTheCanonicalIdIsDropped() {
    Inbox inbox =
        inbox(
            (message, connection) -> {
              crm.toCanonical(ExternalId.of("employer"));
              identities.on(connection).alias(customer, a("web:new"));
            });
    assertThat(inbox.receive(message("parked").build())).isEqualTo(Receipt.PARKED);
    suppress();
    crm.register(ExternalId.of("employer"));

    assertThat(inbox.receive(message("late").build())).isEqualTo(Receipt.ERASED);
    drain(inbox.retrying());

    assertGone();
  }

  @Test
  void syncRefusesASuppressedIdWithoutWaitingForACreate() {
    suppress();
    creates.start(CallRequest.of("create", entity("web:other")));

    assertThatThrownBy(() -> TwoWaySync.of(identities, crm, creates).incoming(SECRET, new byte[0]))
        .hasMessageContaining("is suppressed")
        .hasMessageNotContaining("secret");
  }

  @Test
  void aNodeWithoutTheKeyStoresNoMessageThatItCannotJudge() {
    suppress();
    LegacyAdapter blind = crm.using(map);

    for (MessageHandler handler :
        List.<MessageHandler>of(
            (message, connection) -> blind.toCanonical(SECRET),
            (message, connection) -> map.on(connection).register(crm.aliasOf(SECRET)))) {
      assertThatThrownBy(() -> Inbox.of(map, "crm", handler).receive(message("m").build()))
          .hasMessageContaining("no suppression key");
    }
    assertGone();
  }

  @Test
  void anotherEntitysCallThatGetsBackTheIdLosesItAndWaitsForAPerson() {
    CanonicalId other = entity("web:other");
    suppress();
    creates.start(CallRequest.of("create", other));

    drain(
        creates.sendingTo(
            Endpoint.of(
                    call -> Outcome.done(SECRET).withBody("{\"id\":\"secret-17\"}".getBytes(UTF_8)))
                .binding(crm)));

    assertThat(unfinished()).extracting(WorkItem::state).containsExactly(WorkState.DEAD);
    assertThat(cells().toString()).doesNotContain("secret");
  }

  @Test
  void theIdOfARecordThatWasBeingMadeDuringTheErasureIsSuppressedToo() {
    LegacyAdapter erp = LegacyAdapter.of(identities, "customer", "erp");
    TwoWaySync sync = TwoWaySync.of(identities, erp, creates);
    Inbox webhooks =
        inbox((message, connection) -> sync.on(connection).incoming(SECRET, message.payload()));
    List<Receipt> receipts = new ArrayList<>();
    creates.start(CallRequest.of("create", customer));
    Endpoint endpoint =
        Endpoint.of(
                call -> {
                  receipts.add(webhooks.receive(message("early").build()));
                  suppress();
                  return Outcome.done(SECRET);
                })
            .binding(erp)
            .onLateSuccess((call, connection) -> handled.add("delete it"));

    drain(creates.sendingTo(endpoint));
    drain(webhooks.retrying());
    receipts.add(webhooks.receive(message("late").build()));

    assertThat(receipts).containsExactly(Receipt.PARKED, Receipt.ERASED);
    assertThat(handled).containsExactly("delete it");
    assertGone();
    assertSound();
  }

  @Test
  void aSuccessThatComesByCallbackAfterTheErasureIsSuppressedToo() {
    LegacyAdapter erp = LegacyAdapter.of(identities, "customer", "erp");
    WorkHandler sending =
        creates.sendingTo(
            Endpoint.of(call -> Outcome.accepted())
                .binding(erp)
                .onLateSuccess((call, connection) -> handled.add("delete it")));
    creates.start(CallRequest.of("create", customer));
    drain(sending);
    suppress();

    creates.complete("create", Outcome.done(SECRET));
    drain(sending);

    assertThatThrownBy(() -> erp.register(SECRET)).hasMessageContaining("is suppressed");
    assertGone();
  }

  @Test
  void aCallbackSuppressesItsIdBeforeAnyWorkerRunsAndARollbackUndoesThat() throws SQLException {
    LegacyAdapter erp = LegacyAdapter.of(identities, "customer", "erp");
    WorkHandler sending = createWithALostReply();
    suppress();
    try (Connection connection = pool.getConnection()) {
      connection.setAutoCommit(false);
      creates.on(connection).complete("create", Outcome.done(SECRET));
      connection.rollback();
    }
    assertThat(identities.steward().suppressedAmong(List.of(erp.aliasOf(SECRET)))).isEmpty();

    Calls.of(identities.as("webhook"), "crm.create").complete("create", Outcome.done(SECRET));

    assertThatThrownBy(() -> erp.register(SECRET)).hasMessageContaining("is suppressed");
    drain(sending);
    assertThat(handled).containsExactly("delete it");
    assertGone();
    assertSound();
  }

  @Test
  void aNodeWithoutTheKeyKeepsSuchACallbackForAWorker() {
    WorkHandler sending = createWithALostReply();
    suppress();
    JdbcIdentities keyless = JdbcIdentities.create(pool);
    Calls theirs = Calls.of(keyless, "crm.create");
    LegacyAdapter erp = LegacyAdapter.of(identities, "customer", "erp");
    theirs.sendingTo(Endpoint.of(call -> Outcome.done()).binding(erp));

    assertThat(theirs.complete("create", Outcome.done(SECRET))).isEqualTo(CallbackResult.LATE);
    drain(sending);

    assertThatThrownBy(() -> erp.register(SECRET)).hasMessageContaining("is suppressed");
  }

  private WorkHandler createWithALostReply() {
    WorkHandler sending =
        creates.sendingTo(
            Endpoint.of(call -> Outcome.unknown("No answer"))
                .binding(LegacyAdapter.of(identities, "customer", "erp"))
                .onLateSuccess((call, connection) -> handled.add("delete it")));
    creates.start(CallRequest.of("create", customer));
    drain(sending);
    return sending;
  }

  /** A cell that two keys agree on, and that changes with the ID, is made of it without a key. */
  @Test
  void noCellOfAnyTableCanBeMadeFromTheIdWithoutTheKey() {
    for (boolean erased : List.of(false, true)) {
      Set<String> telling = cellsAfterALife(KEY, SECRET, erased);
      telling.retainAll(cellsAfterALife(KEY + "2", SECRET, erased));
      telling.removeAll(cellsAfterALife(KEY, ExternalId.of("secret-18"), erased));
      telling.removeIf(cell -> cell.matches("\\d+"));

      if (erased) {
        assertThat(telling).isEmpty();
      } else {
        assertThat(telling)
            .contains(SECRET.value())
            .anyMatch(cell -> cell.matches("[-0-9a-f]{36}"));
      }
    }
  }

  private Set<String> cellsAfterALife(String key, ExternalId id, boolean erased) {
    start(key, id);
    byte[] state = id.value().getBytes(UTF_8);
    CanonicalId twin = crm.register(ExternalId.of("twin"));
    TwoWaySync sync = TwoWaySync.of(identities, crm, creates);
    sync.incoming(id, state, 1);
    sync.sending(customer, state);
    creates.start(CallRequest.of("update", customer).withPayload(id.value()));
    Reviews reviews = Reviews.of(identities);
    reviews.contest(twin, crm.aliasOf(id), "claims " + id);
    reviews.propose(twin, crm.register(ExternalId.of("third")), "both know " + id);
    Inbox inbox = inbox((message, connection) -> crm.toLegacy(crm.toCanonical(id)));
    if (erased) {
      identities.because("asked by " + id).steward().eraseAndSuppress(customer);
    }
    sync.sending(customer, state);
    inbox.receive(message("late").payload(state).build());
    Set<String> cells = new HashSet<>(cells());
    assertThat(cells.toString().contains("secret")).isNotEqualTo(erased);
    return cells;
  }

  @Test
  void anErasureRequestFromStartToEnd() {

    Outbox outbox = Outbox.of(identities, "bus");
    Calls deletions = Calls.of(identities, "delete");
    MessageHandler handler = (message, connection) -> handled.add(message.type());
    // docs:start erasure-request
    Inbox requests =
        Inbox.of(
            identities,
            "erasure-requests",
            (request, connection) -> {
              CanonicalId person = request.entityId().orElseThrow();
              EraseResult erased = identities.on(connection).steward().eraseAndSuppress(person);
              for (Alias alias : erased.aliases()) {
                String key = person + "/" + erased.aliases().indexOf(alias);
                String record = alias.systemName() + "/" + alias.externalId();
                deletions.on(connection).start(CallRequest.of(key, person).withPayload(record));
              }
              outbox.on(connection).add(request.reply("CustomerErased").entityId(person).build());
            });
    // docs:end
    // docs:start erasure-news
    Inbox shipping =
        Inbox.of(identities, "shipping", handler).withTypesAfterErasure("CustomerErased");
    // docs:end

    Envelope request = Envelope.builder("EraseMe").entityId(customer).build();
    assertThat(requests.receive(request)).isEqualTo(Receipt.APPLIED);
    assertThat(requests.receive(Envelope.builder("EraseMe").entityId(customer).build()))
        .isEqualTo(Receipt.ERASED);
    drain(
        deletions.sendingTo(
            Endpoint.of(
                call -> {
                  handled.add("DELETE " + new String(call.payload(), UTF_8));
                  return Outcome.done();
                })));
    drain(outbox.sendingTo(shipping::receive));

    assertThat(shipping.receive(message("late").entityId(customer).build()))
        .isEqualTo(Receipt.ERASED);
    assertThat(handled).containsExactly("DELETE crm/secret-17", "CustomerErased");
    assertGone();
  }

  private JdbcIdentities open(String secret) {
    DataSource dataSource = pool;
    // docs:start suppression-key
    JdbcIdentities identities =
        JdbcIdentities.builder(dataSource).suppressionKey(secret.getBytes(UTF_8)).build();
    // docs:end
    return identities;
  }

  private void suppress() {
    identities.steward().eraseAndSuppress(customer);
  }

  private Inbox inbox(MessageHandler handler) {
    return Inbox.of(identities, "crm", handler);
  }

  private static Envelope.Builder message(String id) {
    return Envelope.builder("Changed").messageId(MessageId.of(id)).payload("about " + SECRET);
  }

  private void drain(WorkHandler handler) {
    Worker.builder(identities).handle(handler.withRetries(KitTest.THRICE)).build().drain();
  }

  private List<WorkItem> unfinished() {
    return WorkQueue.of(identities).list(EnumSet.range(WorkState.READY, WorkState.DEAD), 10);
  }

  private void assertGone() {
    assertThat(cells().toString()).doesNotContain("secret");
    assertThat(unfinished()).isEmpty();
  }

  /** Every cell of every table, with binary ones read as text. */
  private Set<String> cells() {
    return MapTables.cells(
            pool,
            """
            select lower(table_name) from information_schema.tables
            where lower(table_schema) = 'canonid' and table_name <> 'canonid_history'
            """)
        .stream()
        .flatMap(
            table ->
                Jdbi.create(pool)
                    .withHandle(
                        handle -> handle.select("select * from canonid." + table).mapToMap().list())
                    .stream())
        .flatMap(row -> row.values().stream())
        .map(cell -> cell instanceof byte[] bytes ? new String(bytes, UTF_8) : String.valueOf(cell))
        .collect(toSet());
  }
}
