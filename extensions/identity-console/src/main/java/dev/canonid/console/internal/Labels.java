package dev.canonid.console.internal;

import dev.canonid.CanonicalId;
import dev.canonid.EntityStatus;
import dev.canonid.Steward;
import dev.canonid.console.internal.view.Label;
import dev.canonid.console.internal.view.Question;
import dev.canonid.console.internal.view.Run;
import dev.canonid.console.internal.view.Task;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.review.Review;
import dev.canonid.jdbc.review.Reviews;
import dev.canonid.jdbc.saga.Saga;
import dev.canonid.jdbc.work.WorkItem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Names entities by an ID that a person knows, since nobody knows their canonical ones. It serves
 * one page, and reads each entity once.
 */
final class Labels {
  private static final int MAX_REVIEWS = 5;

  private final Reviews reviews;
  private final Steward steward;
  private final Map<CanonicalId, Label> known = new HashMap<>();

  Labels(JdbcIdentities map) {
    this.reviews = Reviews.of(map);
    this.steward = map.steward();
  }

  Label of(CanonicalId id) {
    return known.computeIfAbsent(id, this::read);
  }

  private Label read(CanonicalId id) {
    Label today = steward.tree(id).map(Label::of).orElse(null);
    return today != null
        ? new Label(id, today.type(), today.alias())
        : new Label(
            id, steward.status(id) == EntityStatus.ERASED ? "erased entity" : "entity", null);
  }

  Question of(Review review) {
    return new Question(review, of(review.one()), of(review.other()));
  }

  List<Question> openReviewsOf(CanonicalId entity) {
    return reviews.about(entity, MAX_REVIEWS).stream()
        .filter(Review::isOpen)
        .map(this::of)
        .toList();
  }

  Task of(WorkItem item) {
    return new Task(item, item.entity().map(this::of).orElse(null));
  }

  Run of(Saga saga) {
    return Run.of(saga, of(saga.entityId()));
  }
}
