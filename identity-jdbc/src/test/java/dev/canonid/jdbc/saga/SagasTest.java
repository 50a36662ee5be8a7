package dev.canonid.jdbc.saga;

import static dev.canonid.jdbc.saga.SagaStatus.COMPENSATED;
import static dev.canonid.jdbc.saga.SagaStatus.COMPENSATING;
import static dev.canonid.jdbc.saga.SagaStatus.COMPLETED;
import static dev.canonid.jdbc.saga.SagaStatus.RUNNING;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.ExternalId;
import dev.canonid.UnknownEntityException;
import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.TestDatabase;
import dev.canonid.jdbc.calls.Call;
import dev.canonid.jdbc.calls.CallRequest;
import dev.canonid.jdbc.calls.CallStatus;
import dev.canonid.jdbc.calls.Endpoint;
import dev.canonid.jdbc.calls.Outcome;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.work.WorkQueue;
import dev.canonid.jdbc.work.Worker;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestInstance.Lifecycle;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class SagasTest {
  @Nested
  final class OnH2 extends Contract {
    OnH2() {
      super(TestDatabase.H2);
    }
  }

  @Nested
  final class OnPostgres extends Contract {
    OnPostgres() {
      super(TestDatabase.POSTGRESQL);
    }
  }

  @TestInstance(Lifecycle.PER_CLASS)
  @Timeout(300)
  abstract static class Contract {
    private static final Outcome DECLINED = Outcome.refused("declined");
    private static final Outcome BUSY = Outcome.retryLater("busy");
    private static final Outcome LOST = Outcome.unknown("no reply");

    private final HikariDataSource pool;
    private final JdbcIdentities identities;
    private final Sagas sagas;
    private final List<SagaStatus> ends = new CopyOnWriteArrayList<>();
    private Participants remote;
    private SagaDefinition checkout;
    private CanonicalId order;

    Contract(TestDatabase database) {
      pool = database.newPool();
      identities = JdbcIdentities.create(pool);
      sagas = Sagas.of(identities);
    }

    @BeforeEach
    void defineCheckout() {
      remote = new Participants();
      ends.clear();
      order = newOrder();
      checkout =
          define(
              remote.undoable("stock"),
              remote.undoable("coupon"),
              remote.undoable("pay"),
              remote.lasting("ship"),
              remote.lasting("email"));
    }

    @AfterAll
    void closePool() {
      pool.close();
    }

    @Test
    void stepsRunInOrderWithThePayloadAndAKeyEach() {
      SagaId id = run();

      assertThat(remote.requests)
          .allMatch(
              request -> request.payloadText().equals("cart") && request.entityId().equals(order))
          .extracting(CallRequest::key)
          .containsExactly(id + "/stock", id + "/coupon", id + "/pay", id + "/ship", id + "/email");
      assertThat(saga(id).status()).isEqualTo(COMPLETED);
      assertThat(ends).containsExactly(COMPLETED);
    }

    @ParameterizedTest
    @CsvSource({
      "stock, stock",
      "coupon, stock coupon undo-stock",
      "pay, stock coupon pay undo-coupon undo-stock",
      "ship, stock coupon pay ship undo-pay undo-coupon undo-stock"
    })
    void aFailureUndoesTheFinishedStepsInReverse(String failing, String calls) {
      remote.answer(failing, DECLINED);
      SagaId id = run();

      assertThat(calls()).isEqualTo(calls);
      assertThat(saga(id).failedStep()).contains(failing);
      assertThat(ends).containsExactly(COMPENSATED);
    }

    @Test
    void pastThePointOfNoReturnAFailureWaitsAndNothingIsUndone() {
      remote.answer("email", DECLINED);
      SagaId id = run();
      assertStuck(id, RUNNING, "email", CallStatus.REFUSED);

      resumeAndDrain(id);

      assertThat(calls()).isEqualTo("stock coupon pay ship email email");
      assertThat(ends).containsExactly(COMPLETED);
    }

    @Test
    void anActionOutOfAttemptsTurnsTheSagaBackAndCannotBeRetried() {
      remote.answer("coupon", BUSY, BUSY, BUSY);
      SagaId id = run();
      Call action = sagas.steps(id).get(1).action().orElseThrow();

      assertThat(calls()).isEqualTo("stock coupon coupon coupon undo-stock");
      assertThat(action.lastError()).contains("busy");
      assertThat(WorkQueue.of(identities).retry(action.workId())).isFalse();
    }

    @Test
    void aCompensationRetriesThenWaitsAndIsResumedUnderTheSameKey() {
      remote.answer("pay", DECLINED);
      remote.answer("undo-coupon", BUSY, BUSY, BUSY, BUSY);
      SagaId id = run();
      assertStuck(id, COMPENSATING, "coupon", CallStatus.DEAD);
      StepCalls coupon = sagas.steps(id).get(1);
      assertThat(coupon.action().map(Call::attempts)).contains(1);
      assertThat(coupon.compensation().map(Call::attempts)).contains(3);
      assertThat(coupon.compensation().flatMap(Call::lastError)).contains("busy");
      assertThat(remote.log).doesNotContain("undo-stock");

      resumeAndDrain(id);

      assertThat(remote.requests.subList(3, 8))
          .extracting(CallRequest::key)
          .containsOnly(id + "/coupon/undo");
      assertThat(remote.log).endsWith("undo-stock");
      assertThat(ends).containsExactly(COMPENSATED);
    }

    @ParameterizedTest
    @CsvSource({
      "true, stock coupon pay ship email",
      "false, stock coupon pay undo-coupon undo-stock"
    })
    void anUnknownOutcomeHoldsTheSagaUntilItIsSettled(boolean tookEffect, String calls) {
      remote.answer("pay", LOST);
      SagaId id = run();
      assertStuck(id, RUNNING, "pay", CallStatus.UNKNOWN);
      assertThat(calls()).isEqualTo("stock coupon pay");

      assertThat(sagas.settle(id, tookEffect ? Outcome.done() : DECLINED)).isTrue();
      assertThat(sagas.settle(id, tookEffect ? DECLINED : Outcome.done())).isFalse();
      drain();

      assertThat(calls()).isEqualTo(calls);
    }

    @Test
    void aResumeThatNeverGetsThroughDoesNotSettleAnUnknownOutcome() {
      remote.answer("pay", LOST, BUSY, BUSY, BUSY);
      SagaId id = run();
      resumeAndDrain(id);

      assertStuck(id, RUNNING, "pay", CallStatus.DEAD);
      assertThat(sagas.settle(id, DECLINED)).isTrue();
      drain();
      assertThat(ends).containsExactly(COMPENSATED);
    }

    @Test
    void aLookUpSettlesALostReplyAndItsIdReachesTheCompensation() {
      LegacyAdapter warehouse = LegacyAdapter.of(identities, "order", "warehouse");
      ExternalId reservation = ExternalId.of(TestDatabase.uniqueName());
      List<ExternalId> released = new ArrayList<>();
      Endpoint reserve =
          remote
              .endpoint("stock")
              .withLookup(request -> Optional.of(Outcome.done(reservation)))
              .binding(warehouse);
      Endpoint release =
          Endpoint.of(
              request -> {
                released.add(warehouse.toLegacy(request.entityId()));
                released.add(
                    sagas.outcomeOf("stock", request).flatMap(Outcome::legacyId).orElseThrow());
                return Outcome.done();
              });
      checkout =
          define(
              Step.of("stock", reserve)
                  .compensatedBy(release)
                  .withRetries(Participants.THREE_TRIES),
              remote.lasting("pay"));
      remote.answer("stock", LOST);
      remote.answer("pay", DECLINED);
      run();

      assertThat(calls()).isEqualTo("stock pay");
      assertThat(released).containsExactly(reservation, reservation);
    }

    @Test
    void aCompensationThatWasDoneByHandIsSettled() {
      remote.answer("pay", DECLINED);
      remote.answer("undo-coupon", DECLINED);
      SagaId id = run();
      assertStuck(id, COMPENSATING, "coupon", CallStatus.REFUSED);

      assertThat(sagas.settle(id, Outcome.done())).isTrue();
      drain();

      assertThat(calls()).isEqualTo("stock coupon pay undo-coupon undo-stock");
      assertThat(sagas.steps(id).get(1).compensation().map(Call::isLate)).contains(false);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSagaOutlivesTheDiscardingAndPurgingOfItsCall(boolean purged) {
      remote.answer("coupon", LOST);
      SagaId id = run();
      WorkQueue queue = WorkQueue.of(identities);
      queue.discard(saga(id).call().orElseThrow().workId());
      if (purged) {
        queue.purge(Duration.ZERO);
      }
      assertThat(saga(id).isStuck()).isTrue();
      assertThat(saga(id).call().isEmpty()).isEqualTo(purged);

      resumeAndDrain(id);
      if (!purged) {
        // Discarding the call did not end the doubt about it.
        assertStuck(id, RUNNING, "coupon", CallStatus.UNKNOWN);
        resumeAndDrain(id);
      }

      assertThat(calls()).isEqualTo("stock coupon coupon pay ship email");
      assertThat(remote.requests).extracting(CallRequest::payloadText).containsOnly("cart");
    }

    @Test
    void aCallbackMovesAnAcceptedStepOn() {
      remote.answer("pay", Outcome.accepted("ch-1"));
      SagaId id = run();
      assertThat(saga(id).isStuck()).isFalse();
      assertThat(sagas.resume(id)).isFalse();

      sagas.actions(checkout, "pay").completeByReference("ch-1", Outcome.done());
      drain();

      assertThat(ends).containsExactly(COMPLETED);
      assertThatIllegalArgumentException().isThrownBy(() -> sagas.compensations(checkout, "ship"));
    }

    @Test
    void aSuccessThatComesAfterTheSagaTurnedBackIsUndone() {
      remote.answer("pay", Outcome.accepted());
      SagaId id = run();
      assertThat(sagas.settle(id, DECLINED)).isTrue();
      drain();

      for (int delivery = 0; delivery < 2; delivery++) {
        sagas.actions(checkout, "pay").complete(id + "/pay", Outcome.done());
        drain();
      }

      assertThat(calls()).isEqualTo("stock coupon pay undo-coupon undo-stock undo-pay");
      assertThat(ends).containsExactly(COMPENSATED);
    }

    @Test
    void theEndCommitsOnlyWithItsHandlerAndRepeatsNoCall() {
      AtomicBoolean broken = new AtomicBoolean(true);
      Alias receipt = Alias.of("order", "receipts", TestDatabase.uniqueName());
      checkout =
          SagaDefinition.builder(TestDatabase.uniqueName())
              .step(remote.lasting("pay"))
              .onEnd(
                  (saga, connection) -> {
                    identities.on(connection).alias(saga.entityId(), receipt);
                    if (broken.get()) {
                      throw new IOException("disk full");
                    }
                  })
              .build();
      SagaId id = run();
      assertStuck(id, RUNNING, "pay", CallStatus.DEAD);
      assertThat(identities.resolve(receipt)).isEmpty();
      assertThat(sagas.settle(id, DECLINED)).isFalse();

      broken.set(false);
      resumeAndDrain(id);

      assertThat(calls()).isEqualTo("pay");
      assertThat(identities.resolve(receipt)).contains(order);
    }

    @Test
    void anEndpointKeepsItsOwnOutcomeHandler() {
      List<CallStatus> heard = new ArrayList<>();
      checkout =
          define(
              Step.of(
                  "pay", remote.endpoint("pay").onOutcome((call, c) -> heard.add(call.status()))));
      run();

      assertThat(heard).containsExactly(CallStatus.DONE);
      assertThat(ends).containsExactly(COMPLETED);
    }

    @Test
    void aShutGateHoldsItsStepWithoutUsingAttempts() {
      checkout = define(remote.lasting("pay").withGate(() -> Duration.ofHours(1)));
      SagaId id = run();

      assertThat(remote.log).isEmpty();
      assertThat(saga(id).call().map(Call::attempts)).contains(0);
    }

    @Test
    void aStartStandsOrFallsWithTheCallersTransaction() throws SQLException {
      try (Connection connection = pool.getConnection()) {
        connection.setAutoCommit(false);
        sagas.on(connection).start(checkout, "lost", order, "cart");
        connection.rollback();
        SagaId first = sagas.on(connection).start(checkout, "kept", order, "cart");
        assertThat(sagas.on(connection).start(checkout, "kept", order, "other")).isEqualTo(first);
        connection.commit();
      }
      drain();

      assertThat(sagas.find(checkout, "lost")).isEmpty();
      assertThat(sagas.find(checkout, "kept").map(Saga::status)).contains(COMPLETED);
      assertThat(calls()).isEqualTo("stock coupon pay ship email");
    }

    @Test
    void aPayloadOverTheLimitStartsNothing() {
      byte[] payload = new byte[Envelope.MAX_PAYLOAD_BYTES + 1];

      assertThatIllegalArgumentException()
          .isThrownBy(() -> sagas.start(checkout, "k", order, payload));
      assertThat(sagas.about(order)).isEmpty();
    }

    @Test
    void aRunningSagaKeepsTheStepsThatItStartedWith() {
      checkout = define(remote.undoable("stock"), remote.lasting("pay"));
      sagas.start(checkout, "old", order, "cart");
      checkout =
          SagaDefinition.builder(checkout.name())
              .step(remote.undoable("fraud"))
              .step(remote.undoable("stock"))
              .step(remote.lasting("pay"))
              .build();
      remote.answer("pay", DECLINED);
      drain();

      assertThat(calls()).isEqualTo("stock pay undo-stock");
    }

    @Test
    void racingStartsAndWorkersMakeEachCallOnce() throws Exception {
      int count = 12;
      List<CanonicalId> orders = Stream.generate(this::newOrder).limit(count).toList();
      IntStream.range(0, count / 2).forEach(i -> remote.answer("pay", DECLINED));
      Callable<List<SagaId>> node =
          () -> {
            List<SagaId> ids =
                orders.stream()
                    .map(id -> sagas.start(checkout, id.toString(), id, "cart"))
                    .toList();
            drain();
            return ids;
          };
      ExecutorService threads = Executors.newFixedThreadPool(4);
      Set<List<SagaId>> started = new HashSet<>();
      try {
        for (Future<List<SagaId>> ids : threads.invokeAll(Collections.nCopies(4, node))) {
          started.add(ids.get());
        }
      } finally {
        threads.shutdownNow();
      }
      drain();

      assertThat(started).hasSize(1);
      assertThat(remote.requests)
          .extracting(CallRequest::key)
          .doesNotHaveDuplicates()
          .hasSize(5 * count);
      assertThat(
              started.iterator().next().stream()
                  .map(this::saga)
                  .collect(groupingBy(Saga::status, counting())))
          .isEqualTo(Map.of(COMPLETED, 6L, COMPENSATED, 6L));
    }

    @Test
    void anEntitysSagasFollowItsMerges() {
      SagaId id = run();
      CanonicalId survivor = newOrder();
      identities.merge(survivor, order);

      assertThat(sagas.about(survivor)).extracting(Saga::id).containsExactly(id);
    }

    @Test
    void purgeTakesOnlyWhatHasEndedLongEnoughAgo() {
      SagaId ended = run();
      SagaId running = sagas.start(checkout, "running", order, "cart");

      assertThat(sagas.purge(Duration.ofDays(1))).isZero();
      assertThat(sagas.purge(Duration.ZERO)).isPositive();
      assertThat(sagas.find(ended)).isEmpty();
      assertThat(sagas.unfinished(100)).extracting(Saga::id).contains(running);
    }

    @Test
    void eraseStopsASagaAndLeavesNoPayloadErrorOrExternalId() throws SQLException {
      String secret = "secret-" + TestDatabase.uniqueName();
      Endpoint reserve =
          remote.endpoint("stock").binding(LegacyAdapter.of(identities, "order", "depot"));
      checkout =
          define(
              Step.of("stock", reserve).compensatedBy(remote.endpoint("undo-stock")),
              remote.lasting("pay"));
      remote.answer("stock", Outcome.done(ExternalId.of(secret)).withBody(secret));
      remote.answer("pay", Outcome.refused(secret));
      remote.answer("undo-stock", Outcome.refused(secret));
      SagaId id = sagas.start(checkout, secret, order, secret);
      drain();
      CanonicalId survivor = newOrder();
      identities.merge(survivor, order);
      assertThat(tablesHolding(secret)).containsExactlyInAnyOrder("alias", "saga", "work");

      identities.steward().erase(survivor);

      assertThat(tablesHolding(secret)).isEmpty();
      assertThat(saga(id).status()).isEqualTo(SagaStatus.ERASED);
      assertThat(sagas.resume(id)).isFalse();
      assertThatExceptionOfType(UnknownEntityException.class)
          .isThrownBy(() -> sagas.start(checkout, "again", order, secret));
    }

    @Test
    void anEraseInTheMiddleOfACallLeavesNothingEither() throws SQLException {
      String secret = "secret-" + TestDatabase.uniqueName();
      remote.react(
          "coupon",
          request -> {
            identities.steward().erase(order);
            return Outcome.done().withBody(secret);
          });
      sagas.start(checkout, "key", order, secret);
      drain();

      assertThat(calls()).isEqualTo("stock coupon");
      assertThat(tablesHolding(secret)).isEmpty();
    }

    private Set<String> tablesHolding(String text) throws SQLException {
      Set<String> tables = new HashSet<>();
      try (Connection connection = pool.getConnection();
          Statement statement = connection.createStatement()) {
        for (String table : List.of("saga", "work", "alias", "journal")) {
          try (ResultSet rows = statement.executeQuery("select * from canonid." + table)) {
            while (rows.next()) {
              for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
                Object cell = rows.getObject(i);
                if ((cell instanceof byte[] bytes ? new String(bytes, UTF_8) : String.valueOf(cell))
                    .contains(text)) {
                  tables.add(table);
                }
              }
            }
          }
        }
      }
      return tables;
    }

    private void assertStuck(SagaId id, SagaStatus status, String step, CallStatus call) {
      assertThat(sagas.stuck(100))
          .filteredOn(saga -> saga.id().equals(id))
          .singleElement()
          .returns(true, Saga::isStuck)
          .returns(status, Saga::status)
          .returns(Optional.of(step), Saga::step)
          .returns(Optional.of(call), saga -> saga.call().map(Call::status));
    }

    private void resumeAndDrain(SagaId id) {
      assertThat(sagas.resume(id)).isTrue();
      assertThat(sagas.resume(id)).as("a second resume").isFalse();
      drain();
    }

    private SagaDefinition define(Step... steps) {
      SagaDefinition.Builder builder = SagaDefinition.builder(TestDatabase.uniqueName());
      Stream.of(steps).forEach(builder::step);
      return builder.onEnd((saga, connection) -> ends.add(saga.status())).build();
    }

    private SagaId run() {
      SagaId id = sagas.start(checkout, "key", order, "cart");
      drain();
      return id;
    }

    private void drain() {
      Worker.Builder worker = Worker.builder(identities);
      sagas.handlers(checkout).forEach(worker::handle);
      worker.build().drain();
    }

    private Saga saga(SagaId id) {
      return sagas.find(id).orElseThrow();
    }

    private CanonicalId newOrder() {
      return identities.register(Alias.of("order", "portal", TestDatabase.uniqueName()));
    }

    private String calls() {
      return String.join(" ", remote.log);
    }
  }
}
