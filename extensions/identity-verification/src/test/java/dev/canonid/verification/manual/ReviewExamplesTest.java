package dev.canonid.verification.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.Alias;
import dev.canonid.AliasConflictException;
import dev.canonid.CanonicalId;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.TestDatabase;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Inbox;
import dev.canonid.jdbc.messaging.MessageHandler;
import dev.canonid.jdbc.messaging.Receipt;
import dev.canonid.jdbc.review.Answer;
import dev.canonid.jdbc.review.Review;
import dev.canonid.jdbc.review.Reviews;
import dev.canonid.jdbc.work.Worker;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

final class ReviewExamplesTest {
  @AutoClose
  private final JdbcIdentities identities = JdbcIdentities.open(TestDatabase.H2.newUrl());

  private final Alias account = Alias.of("customer", "billing", "ACC-7");
  private final CanonicalId customer = identities.register(Alias.of("customer", "crm", "C-1"));
  private final CanonicalId lookalike = identities.register(account);

  @Test
  void aProposalIsAnswered() {
    // docs:start review
    Reviews.of(identities.as("matcher")).propose(customer, lookalike, "Same VAT number");

    // Later, for a steward:
    Reviews reviews = Reviews.of(identities.as("support-desk").because("Confirmed by phone"));
    Review review = reviews.open(1).get(0);
    reviews.answer(review, Answer.same(customer));

    assertThat(identities.resolve(lookalike)).contains(customer);
    // docs:end
  }

  @Test
  void aRefusedAliasIsContested() {
    Reviews reviews = Reviews.of(identities);
    try {
      identities.alias(customer, account);
    } catch (AliasConflictException e) {
      reviews.contest(customer, e.alias(), "Entered at checkout");
    }
    assertThat(reviews.open(1).get(0).contested()).containsExactly(account);
  }

  @Test
  void aMessageWaitsForItsReview() {
    Reviews reviews = Reviews.of(identities);
    MessageHandler handler =
        (message, connection) -> identities.on(connection).alias(customer, account);
    Envelope accountOpened = Envelope.builder("AccountOpened").entityId(customer).build();
    // docs:start with-reviews
    Inbox inbox = Inbox.of(identities, "billing", handler).withReviews();

    // The handler gives the customer an account that another entity holds.
    assertThat(inbox.receive(accountOpened)).isEqualTo(Receipt.PARKED);

    reviews.answer(reviews.open(1).get(0), Answer.reused()); // a worker now runs the message
    // docs:end
    Worker.builder(identities).handle(inbox.retrying()).build().drain();
    assertThat(identities.resolve(account)).contains(customer);
  }
}
