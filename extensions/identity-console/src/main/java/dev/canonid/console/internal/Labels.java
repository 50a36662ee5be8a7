package dev.canonid.console.internal;

import dev.canonid.CanonicalId;
import dev.canonid.EntityIdentity;
import dev.canonid.EntityStatus;
import dev.canonid.console.internal.view.Label;
import dev.canonid.console.internal.view.Question;
import dev.canonid.console.internal.view.Run;
import dev.canonid.console.internal.view.Task;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.review.Review;
import dev.canonid.jdbc.saga.Saga;
import dev.canonid.jdbc.work.WorkItem;
import java.util.List;

/** Names entities by an ID that a person knows, since nobody knows their canonical ones. */
record Labels(JdbcIdentities map) {
  Label of(CanonicalId id) {
    List<EntityIdentity> live = map.identitiesOf(id);
    if (!live.isEmpty()) {
      return Label.of(id, live.get(0).alias());
    }
    return map.steward()
        .tree(id)
        .map(Label::of)
        .orElseGet(
            () ->
                new Label(
                    id,
                    map.steward().status(id) == EntityStatus.ERASED ? "erased entity" : "entity",
                    null));
  }

  Question of(Review review) {
    return new Question(review, of(review.one()), of(review.other()));
  }

  Task of(WorkItem item) {
    return new Task(item, item.entity().map(this::of).orElse(null));
  }

  Run of(Saga saga) {
    return Run.of(saga, of(saga.entityId()));
  }
}
