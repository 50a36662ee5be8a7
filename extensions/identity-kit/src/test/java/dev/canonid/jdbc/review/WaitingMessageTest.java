package dev.canonid.jdbc.review;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.EntityStatus;
import dev.canonid.StoreException;
import dev.canonid.jdbc.HostTransactions;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.TestDatabase;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Inbox;
import dev.canonid.jdbc.messaging.MessageHandler;
import dev.canonid.jdbc.messaging.MessageId;
import dev.canonid.jdbc.messaging.Receipt;
import dev.canonid.jdbc.work.WorkItem;
import dev.canonid.jdbc.work.WorkState;
import dev.canonid.jdbc.work.Worker;
import java.sql.Connection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A message claims for its entity an ID that {@code b} holds. */
final class WaitingMessageTest extends ReviewFixture {
  private final AtomicInteger runs = new AtomicInteger();
  private Alias contested;
  private Inbox inbox;

  @BeforeEach
  void contest() {
    contested = billed(b);
    inbox = Inbox.of(identities, "billing", this::bind).withReviews();
  }

  @Test
  void withoutTheOptInAConflictFailsLikeAnyError() {
    inbox = Inbox.of(identities, "billing", this::bind);
    assertThat(receive("m", a)).isEqualTo(Receipt.DEFERRED);
    drain();

    assertThat(only(WorkState.DEAD).attempts()).isEqualTo(3);
    assertThat(reviews.countOpen()).isZero();
  }

  @Test
  void messagesWaitOnOneReviewAndRunOnceTheTwoAreMerged() {
    assertThat(List.of(receive("m1", a), receive("m2", a))).containsOnly(Receipt.PARKED);
    drain();

    assertThat(runs).hasValue(2);
    assertThat(ledger()).isEmpty();
    Review review = onlyOpen();
    assertThat(review.contested()).containsExactly(contested);
    assertThat(review.grounds()).singleElement().asString().contains("inbox:billing");
    assertThat(reviews.countWaitingFor(review.id())).isEqualTo(2);
    assertThat(reviews.waitingFor(review.id(), 10))
        .extracting(item -> item.cause().orElseThrow())
        .containsOnly("It waits for the review of who holds " + contested + ".");

    reviews.answer(review, Answer.same(b));
    drain();

    assertThat(ledger()).containsExactlyInAnyOrder("m1", "m2");
    assertThat(reviews.waitingFor(review.id(), 10)).isEmpty();
  }

  @Test
  void aNewEntityIsAdoptedAndGetsTheIdThatWasReused() {
    CanonicalId minted = CanonicalId.generate();
    assertThat(receive("m", minted)).isEqualTo(Receipt.PARKED);
    assertThat(steward.status(minted)).isEqualTo(EntityStatus.LIVE);

    reviews.answer(onlyOpen(), Answer.reused());
    drain();

    assertThat(identities.resolve(contested)).contains(minted);
    assertThat(ledger()).containsExactly("m");
    assertThat(steward.verify().violations()).isEmpty();
  }

  @Test
  void afterTheOtherAnswersItIsDeadAndOpensNoReviewAgain() {
    for (Answer answer : List.of(Answer.dismiss(), Answer.different())) {
      receive(answer.toString(), a);
      Review review = Reviews.of(identities.as("steward")).answer(onlyOpen(), answer);
      assertThat(only(WorkState.DEAD).cause().orElseThrow())
          .startsWith("steward ")
          .contains(review.id().toString(), "belongs to " + b);

      queue.retry(only(WorkState.DEAD).id());
      drain();

      assertThat(reviews.countOpen()).isZero();
      assertThat(only(WorkState.DEAD).cause().orElseThrow()).contains(review.id().toString());
      queue.discard(only(WorkState.DEAD).id());
    }
    assertThat(ledger()).isEmpty();
  }

  @Test
  void itRunsWhenAnotherNodeThatKnowsNoReviewsSettlesTheConflict() {
    JdbcIdentities otherNode = JdbcIdentities.create(pool);
    receive("merged", a);
    otherNode.merge(b, a);
    drain();
    assertThat(ledger()).containsExactly("merged");

    receive("retired", c);
    reviews.propose(b, c, "same address too");
    otherNode.steward().retire(b, contested);
    drain();
    assertThat(ledger()).contains("retired");
    assertThat(onlyOpen().contested()).isEmpty();
  }

  @Test
  void itStillWaitsAfterItsReviewHasJoinedAnother() {
    Review proposed = propose(c, b);
    receive("m", a);
    identities.merge(c, a);

    assertThat(reviews.waitingFor(proposed.id(), 10)).hasSize(1);
    steward.keepApart(c, b);
    assertThat(only(WorkState.DEAD).cause().orElseThrow())
        .contains("the two entities differ", "belongs to")
        .doesNotContain("Merge the two");

    queue.retry(only(WorkState.DEAD).id());
    worker(inbox.retrying()).drain();
    assertThat(only(WorkState.DEAD).cause().orElseThrow())
        .contains("the two entities differ")
        .doesNotContain("Merge the two");
  }

  @Test
  void twoClaimantsOfAReusedIdAreThenReviewedAgainstEachOther() {
    receive("m1", a);
    receive("m2", c);

    reviews.answer(reviews.open(1).get(0), Answer.reused());
    drain();

    assertThat(ledger()).hasSize(1);
    assertThat(openPairs()).containsExactly(Set.of(a, c));
    only(WorkState.PARKED);
  }

  @Test
  void itIsDeadAtTheParkingLimitAndItsReviewStays() {
    receive("m", a);
    letTimePass();
    drain();

    WorkItem dead = only(WorkState.DEAD);
    assertThat(dead.cause().orElseThrow()).startsWith("It waited in vain for review");
    assertThat(reviews.waitingFor(onlyOpen().id(), 10)).hasSize(1);

    reviews.answer(onlyOpen(), Answer.same(a));
    queue.retry(dead.id());
    drain();
    assertThat(ledger()).containsExactly("m");
  }

  @Test
  void aConflictThatNoReviewCanSettleFailsLikeAnyError() {
    steward.keepApart(a, b);
    assertThat(receive("kept apart", a)).isEqualTo(Receipt.DEFERRED);
    List<MessageHandler> others =
        List.of(
            (message, connection) -> identities.on(connection).alias(b, newAlias("billing")),
            (message, connection) -> {
              JdbcIdentities map = identities.on(connection);
              map.alias(map.register(newAlias("portal")), contested);
            },
            (message, connection) -> {
              JdbcIdentities map = identities.on(connection);
              Alias rolledBack = newAlias("billing");
              map.register(rolledBack);
              map.alias(message.entityId().orElseThrow(), rolledBack);
            });
    CanonicalId minted = CanonicalId.generate();
    for (MessageHandler handler : others) {
      Inbox other = Inbox.of(identities, "other", handler).withReviews();
      assertThat(other.receive(message("m" + others.indexOf(handler), minted)))
          .isEqualTo(Receipt.DEFERRED);
    }
    assertThat(reviews.countOpen()).isZero();
    assertThat(steward.status(minted)).isEqualTo(EntityStatus.UNKNOWN);
  }

  @Test
  void aWrappedConflictThatOnlyARetryMeetsOpensAReview() {
    MessageHandler flaky =
        (message, connection) -> {
          if (runs.getAndIncrement() == 0) {
            throw new IllegalStateException("not yet");
          }
          try {
            bind(message, connection);
          } catch (RuntimeException e) {
            throw new IllegalStateException("from a framework", e);
          }
        };
    inbox = Inbox.of(identities, "billing", flaky).withReviews();
    assertThat(receive("m", a)).isEqualTo(Receipt.DEFERRED);
    drain();

    only(WorkState.PARKED);
    assertThat(openPairs()).containsExactly(Set.of(a, b));
  }

  @Test
  void theReviewAndTheAdoptionFallWithTheCallersTransaction() throws Exception {
    CanonicalId minted = CanonicalId.generate();
    try (Connection connection = transaction()) {
      assertThat(inbox.on(connection).receive(claim("m", minted))).isEqualTo(Receipt.PARKED);
      connection.rollback();
    }
    assertThat(reviews.countOpen()).isZero();
    assertThat(steward.status(minted)).isEqualTo(EntityStatus.UNKNOWN);
  }

  @Test
  void underAHostsTransactionsTheReviewOutlastsTheOuterOne() throws Exception {
    @SuppressWarnings("ThreadLocalUsage") // It lasts as long as this test.
    ThreadLocal<Connection> current = new ThreadLocal<>();
    HostTransactions host =
        new HostTransactions() {
          @Override
          public Optional<Connection> current() {
            return Optional.ofNullable(current.get());
          }

          @Override
          public <T> T runInNew(Work<T> work) throws Exception {
            Connection suspended = current.get();
            try (Connection connection = transaction()) {
              current.set(connection);
              T result = work.run(connection);
              connection.commit();
              return result;
            } finally {
              current.set(suspended);
            }
          }
        };
    JdbcIdentities hosted = JdbcIdentities.builder(pool).hostTransactions(host).build();
    MessageHandler throughTheHost =
        (message, connection) -> {
          book(current.get(), "m");
          hosted.alias(message.entityId().orElseThrow(), contested);
        };
    inbox = Inbox.of(hosted, "billing", throughTheHost).withReviews();

    try (Connection outer = transaction()) {
      current.set(outer);
      assertThat(receive("m", CanonicalId.generate())).isEqualTo(Receipt.PARKED);
      outer.rollback();
      current.remove();
    }
    try (Worker worker = Worker.builder(hosted).handle(inbox.retrying()).build()) {
      queue.retry(only(WorkState.PARKED).id());
      worker.drain();
      only(WorkState.PARKED);
      assertThat(ledger()).isEmpty();

      host.runInNew(connection -> Reviews.of(hosted).answer(onlyOpen(), Answer.same(b)));
      worker.drain();
    }
    assertThat(ledger()).containsExactly("m");
  }

  @Test
  void anAnswerThatRacesWithDeliveriesStrandsNone() throws Exception {
    Review review = reviews.contest(a, contested, "claimed").orElseThrow();
    AtomicInteger turn = new AtomicInteger();
    together(
        6,
        () -> {
          int mine = turn.getAndIncrement();
          return mine == 3 ? reviews.answer(review, Answer.same(a)) : receive("m" + mine, a);
        });
    drain();

    assertThat(ledger()).hasSize(5);
  }

  @Test
  void erasingTheHolderLeavesItsIdNowhere() {
    receive("m", a);
    assertThat(allText()).contains(contested.externalId().value());

    steward.erase(b);
    drain();

    assertThat(allText()).doesNotContain(contested.externalId().value());
    assertThat(only(WorkState.DEAD).cause().orElseThrow()).contains("erased");
    assertThat(reviews.about(a, 10)).isEmpty();
  }

  @Test
  void erasingTheClaimantEndsItsMessage() {
    receive("m", a);
    steward.erase(a);

    only(WorkState.DISCARDED);
    assertThat(receive("later", a)).isEqualTo(Receipt.ERASED);
    assertThat(reviews.countOpen()).isZero();
  }

  @Test
  void anAnswerAtRepeatableReadDoesNotPassOverAMessageThatCameSince() throws Exception {
    assumeTrue(database != TestDatabase.H2, "H2 notices only a row whose values have changed");
    receive("m1", a);
    Review review = onlyOpen();
    try (Connection connection = transaction()) {
      connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
      Reviews inside = reviews.on(connection);
      inside.countOpen();
      receive("m2", a);

      assertThatExceptionOfType(StoreException.class)
          .isThrownBy(() -> inside.answer(review, Answer.reused()))
          .matches(e -> e.retry() == StoreException.Retry.TRANSACTION);
      connection.rollback();
      inside.answer(review, Answer.reused());
      connection.commit();
    }
    drain();

    assertThat(ledger()).containsExactlyInAnyOrder("m1", "m2");
  }

  private void bind(Envelope message, Connection connection) throws Exception {
    runs.incrementAndGet();
    book(connection, message.messageId().value());
    Alias claimed = Alias.of("order", "billing", message.payloadText());
    identities.on(connection).alias(message.entityId().orElseThrow(), claimed);
  }

  private Envelope claim(String id, CanonicalId entity) {
    return Envelope.builder("Billed")
        .messageId(MessageId.of(id))
        .entityId(entity)
        .payload(contested.externalId().value())
        .build();
  }

  private Receipt receive(String id, CanonicalId entity) {
    return inbox.receive(claim(id, entity));
  }

  private void drain() {
    try (Worker worker = worker(inbox.retrying())) {
      worker.drain();
    }
  }
}
