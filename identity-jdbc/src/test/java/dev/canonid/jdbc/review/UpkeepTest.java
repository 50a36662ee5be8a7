package dev.canonid.jdbc.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.Alias;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.messaging.Inbox;
import dev.canonid.jdbc.work.WorkState;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Clock;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** Purging the queue, and watching it. */
final class UpkeepTest extends ReviewFixture {
  private final MeterRegistry registry = new SimpleMeterRegistry();

  @Test
  void aPurgeLeavesOpenReviewsAndThoseThatWorkNames() {
    Alias contested = billed(b);
    Inbox.of(
            identities,
            "billing",
            (message, connection) -> identities.on(connection).alias(a, contested))
        .withReviews()
        .receive(message("m", a));
    Review named = reviews.answer(onlyOpen(), Answer.dismiss());
    Review closed = reviews.answer(propose(a, c), Answer.different());
    Review open = propose(b, c);

    reviews.purge(Duration.ofHours(1));
    assertThat(reviews.find(closed.id())).isPresent();

    reviews.purge(Duration.ZERO);
    assertThat(reviews.find(closed.id())).isEmpty();
    assertThat(reviews.about(b, 10)).extracting(Review::id).containsExactly(open.id(), named.id());
    assertThat(reviews.propose(a, c, "still kept apart")).isEmpty();

    queue.discard(only(WorkState.DEAD).id());
    assertThat(reviews.purge(Duration.ZERO)).isOne();
    assertThat(allText()).doesNotContain(named.id().toString(), closed.id().toString());
  }

  @Test
  void gaugesShowTheQueueWhileTheDatabaseAnswers() {
    JdbcIdentities identities = failing();
    // docs:start review-metrics
    ReviewMetrics.of(identities).bindTo(registry);
    // docs:end
    assertThat(gauge("oldest")).isZero();

    Clock anHourAgo = Clock.offset(Clock.systemUTC(), Duration.ofHours(-1));
    Reviews.of(JdbcIdentities.builder(pool).clock(anHourAgo).build()).propose(a, b, "alike");
    propose(a, c);
    assertThat(gauge("open")).isEqualTo(2);
    assertThat(gauge("oldest")).isGreaterThanOrEqualTo(3_600);

    DATABASE_DOWN.set(true);
    assertThat(gauge("open")).isNaN();
  }

  private double gauge(String name) {
    return registry.get("canonid.reviews." + name).tag("schema", "canonid").gauge().value();
  }
}
