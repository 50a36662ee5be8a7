package dev.canonid.console.internal;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.IdentityException;
import dev.canonid.MergeResult;
import dev.canonid.MergeTree;
import dev.canonid.Tenure;
import dev.canonid.console.internal.view.Card;
import dev.canonid.console.internal.view.Event;
import dev.canonid.console.internal.view.Label;
import dev.canonid.console.internal.view.Links;
import dev.canonid.console.internal.view.Phrase;
import dev.canonid.console.internal.view.Plan;
import dev.canonid.console.internal.view.Question;
import dev.canonid.console.internal.view.Slice;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.review.Answer;
import dev.canonid.jdbc.review.Ground;
import dev.canonid.jdbc.review.Review;
import dev.canonid.jdbc.review.ReviewId;
import dev.canonid.jdbc.review.Reviews;
import dev.canonid.jdbc.review.StaleReviewException;
import java.util.List;
import java.util.Optional;

/** The queue of reviews, one review with its two sides, and the four answers. */
record ReviewPages(JdbcIdentities map, Visit visit) {
  private static final int ROWS = 25;
  private static final int WAITING = 10;

  Reply list() {
    Reviews reviews = Reviews.of(map);
    Optional<ReviewId> after = visit.optional("after", ReviewId::parse);
    List<Review> read =
        after
            .map(last -> reviews.openAfter(last, ROWS + 1))
            .orElseGet(() -> reviews.open(ROWS + 1));
    return visit.page(
        "reviews",
        new Question.Queue(
            reviews.countOpen(),
            Slice.ahead(read, ROWS, review -> review.id().toString(), after.isPresent())
                .map(new Labels(map)::of)));
  }

  Reply show(ReviewId id) {
    Reviews reviews = Reviews.of(map);
    Review review = find(id);
    Labels labels = new Labels(map);
    return visit.page(
        "review",
        new Question.Sides(
            labels.of(review),
            List.of(
                Card.of("First", tree(review.one())).marking(review.contested()),
                Card.of("Second", tree(review.other())).marking(review.contested())),
            review.grounds().stream().map(ground -> event(ground, labels)).toList(),
            reviews.waitingFor(id, WAITING).stream().map(labels::of).toList(),
            reviews.countWaitingFor(id),
            reviews.next(id).map(Links::review).orElse(null)));
  }

  Reply offer(ReviewId id, String verb) {
    JdbcIdentities writer = Confirmation.writer(visit, map);
    try {
      return offer(unchanged(id), verb, writer);
    } catch (IdentityException e) {
      // A rival's answer is the likely cause, and the clearer one.
      unchanged(id);
      throw e;
    }
  }

  private Reply offer(Review review, String verb, JdbcIdentities writer) {
    MergeTree one = tree(review.one());
    MergeTree other = tree(review.other());
    String back = Links.review(review);
    return switch (verb) {
      case "same" -> {
        boolean second = visit.text("keep").equals("second");
        MergeTree stays = second ? other : one;
        MergeTree goes = second ? one : other;
        MergeResult result = writer.steward().previewMerge(stays.survivor(), goes.survivor());
        yield confirm(
            review,
            Answer.same(stays.survivor()),
            Corrections.merging(stays, goes, result, back)
                .orElse(
                    "Keep the other one instead",
                    Links.with(Links.answer(review, verb), "keep", second ? "first" : "second")),
            true);
      }
      case "reused" -> confirm(review, Answer.reused(), reuse(review, one, other), true);
      case "different" ->
          confirm(review, Answer.different(), Corrections.keepingApart(one, other, back), false);
      case "dismiss" ->
          confirm(
              review,
              Answer.dismiss(),
              Plan.to("Dismiss this review?", "Dismiss", back)
                  .says(
                      "{} and {} stay as they are, and may be proposed again.",
                      Label.of(one),
                      Label.of(other)),
              false);
      default -> throw Refusal.noSuchPage();
    };
  }

  private Plan reuse(Review review, MergeTree one, MergeTree other) {
    if (review.contested().isEmpty()) {
      throw new Refusal(409, "No ID is contested", "Neither of the two claims an ID of the other.");
    }
    Plan plan = Plan.to("Retire the reused ID?", "Retire", Links.review(review));
    for (MergeTree side : List.of(one, other)) {
      List<Alias> held =
          Card.tenures(side).stream()
              .filter(tenure -> tenure.role().isLive())
              .map(Tenure::alias)
              .filter(review.contested()::contains)
              .toList();
      plan.saysIf(
          !held.isEmpty(),
          "{} gives up {}, which is then free for the other.",
          Label.of(side),
          held);
    }
    return plan.says("They stay two entities.")
        .shows(
            Card.of("First", one).marking(review.contested()),
            Card.of("Second", other).marking(review.contested()));
  }

  private Reply confirm(Review review, Answer answer, Plan plan, boolean workRuns) {
    // Without a number, so that work which keeps arriving does not outdate the page.
    plan.saysIf(
        Reviews.of(map).countWaitingFor(review.id()) > 0,
        workRuns
            ? "The work that waits for this answer then runs by itself. Any that is dead by now does not: retry it under Work."
            : "The work that waits for this answer is set aside as dead.");
    // If a rival answered while the plan was made, it describes the outcome of that.
    unchanged(review.id());
    return Confirmation.of(
        visit,
        Confirmation.writer(visit, map),
        plan,
        (signed, any) -> {
          Reviews reviews = Reviews.of(signed);
          try {
            reviews.answer(review, answer);
          } catch (StaleReviewException e) {
            throw outdated(find(review.id()));
          }
          return Done.ANSWERED.at(reviews.next(review.id()).map(Links::review).orElse("/reviews"));
        });
  }

  private Review unchanged(ReviewId id) {
    Review review = find(id);
    if (!review.isOpen() || !review.version().equals(visit.text("version"))) {
      throw outdated(review);
    }
    return review;
  }

  private static Refusal outdated(Review now) {
    return now.isOpen()
        ? new Refusal(
            409,
            "This review has changed",
            "Something happened to it after you opened it, so your answer was not applied. Look at it again.")
        : new Refusal(
            409,
            "This review is already answered",
            Question.ending(now) + " Your answer was not applied.");
  }

  private static Event event(Ground ground, Labels labels) {
    Phrase what =
        ground
            .contested()
            .map(
                alias ->
                    Phrase.of(
                        "wanted to give {} to {}, but {} had it.",
                        alias,
                        labels.of(ground.one()),
                        labels.of(ground.other())))
            .orElseGet(() -> Phrase.of("proposed that they are the same."));
    return new Event(ground.actor(), what, ground.reason(), ground.proposedAt());
  }

  private Review find(ReviewId id) {
    return Reviews.of(map).find(id).orElseThrow(ReviewPages::gone);
  }

  private MergeTree tree(CanonicalId id) {
    return map.steward().tree(id).orElseThrow(ReviewPages::gone);
  }

  private static Refusal gone() {
    return new Refusal(404, "There is no such review", "One of its entities may have been erased.");
  }
}
