package dev.canonid.jdbc.work;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.Rules;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.Wiretap;
import dev.canonid.jdbc.Wiretap.Sent;
import dev.canonid.jdbc.messaging.Inbox;
import dev.canonid.jdbc.review.Answer;
import dev.canonid.jdbc.review.Reviews;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Operations on many rows must not send several statements for each. */
final class BulkCostTest extends KitTest {
  private static final int ROWS = 20;

  private Wiretap wire;
  private JdbcIdentities watched;

  @BeforeEach
  void watch() {
    wire = new Wiretap(pool);
    watched = JdbcIdentities.create(wire.dataSource()).because("a test");
  }

  @Test
  void manyItemsAreRetriedInOneWriteAndOnlyAsTheyWereSeen() {
    Inbox inbox = Inbox.of(identities, "orders", (message, connection) -> {});
    IntStream.range(0, ROWS)
        .forEach(n -> inbox.reject(message("m" + n, CanonicalId.generate()), new Exception()));
    List<WorkItem> dead = items(WorkState.DEAD);
    queue.discard(dead.get(0));

    List<Sent> sent =
        wire.statementsOf(
            () ->
                assertThat(WorkQueue.of(watched).retryAll(dead))
                    .hasSize(ROWS - 1)
                    .doesNotContain(dead.get(0).id()));

    assertThat(sent).filteredOn(each -> each.sql().matches("(?s)(update|insert) .*")).hasSize(2);
    assertThat(items(WorkState.READY))
        .hasSize(ROWS - 1)
        .allSatisfy(item -> assertThat(queue.history(item.id())).hasSize(1));
    assertThat(queue.discardAll(dead)).isEmpty();
    assertThat(queue.discardAll(items(WorkState.READY))).hasSize(ROWS - 1);
  }

  @Test
  void aPurgeTakesAsManyStatementsForManyReviewsAsForOne() {
    purgeReviews(1);
    assertThat(purgeReviews(ROWS)).isEqualTo(purgeReviews(1));
  }

  @Test
  void anErasureTakesAsManyStatementsForManyMessagesAsForOne() {
    eraseWithMessages(1);

    assertThat(eraseWithMessages(ROWS)).isEqualTo(eraseWithMessages(1));
  }

  @Test
  void aRekeyReadsTheAliasesOnceIfNoKeyIsTaken() {
    CanonicalId id = identities.register(Alias.of("order", "web", "Mixed"));

    List<Sent> sent =
        wire.statementsOf(
            () -> watched.steward().rekey(Rules.parse("order.web.matching=ignore-case")));

    assertThat(sent)
        .filteredOn(each -> each.sql().matches("(?s).*alias t +order by id limit.*"))
        .hasSize(1);
    assertThat(identities.resolve(Alias.of("order", "web", "mIXED"))).contains(id);
  }

  private int eraseWithMessages(int count) {
    CanonicalId person = identities.register(newAlias("web"));
    Inbox inbox = Inbox.of(identities, "orders", (message, connection) -> {});
    for (int n = 0; n < count; n++) {
      inbox.receive(message(person + " applied " + n, person));
      inbox.reject(message(person + " dead " + n, person), new Exception());
    }
    int statements = wire.statementsOf(() -> watched.steward().erase(person)).size();
    assertThat(queue.about(person, Set.of(WorkState.DONE, WorkState.DISCARDED), 10 * ROWS))
        .hasSize(2 * count)
        .allMatch(WorkItem::isErased);
    return statements;
  }

  private int purgeReviews(int count) {
    Reviews reviews = Reviews.of(identities);
    for (int n = 0; n < count; n++) {
      CanonicalId one = identities.register(newAlias("web"));
      CanonicalId other = identities.register(newAlias("web"));
      reviews.answer(reviews.propose(one, other, "alike").orElseThrow(), Answer.dismiss());
    }
    return wire.statementsOf(
            () -> assertThat(Reviews.of(watched).purge(Duration.ZERO)).isEqualTo(count))
        .size();
  }
}
