package dev.canonid.jdbc.internal.review;

import dev.canonid.jdbc.internal.work.WorkRow;
import dev.canonid.jdbc.internal.work.WorkRows;
import dev.canonid.jdbc.review.ReviewStatus;
import dev.canonid.jdbc.work.WorkState;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The work that waits for reviews. A row names the ground that it waits on, which stays the same
 * when reviews are joined or divided.
 */
public record WorkAwaitingReview(ReviewTables tables) {
  /** Says why work cannot go on, after a review was closed as different or dismissed. */
  static String ruling(UUID review, ReviewStatus status, String actor) {
    return status == ReviewStatus.DISMISSED
        ? "%s dismissed its review, %s.".formatted(actor, review)
        : "%s closed its review, %s: the two entities differ.".formatted(actor, review);
  }

  /**
   * Returns a ruling with the conflict that it was about, whose advice the ruling has overtaken.
   */
  static String ruled(String ruling, @Nullable String conflict) {
    return (ruling + " " + conflict).replace(" Merge the two, or retire the alias first.", "");
  }

  public List<UUID> unfinished(List<GroundRow> grounds) {
    return tables
        .from("work")
        .byIndex("work_wait_entity")
        .whereIn("wait_entity", grounds.stream().map(GroundRow::id).toList())
        .filter("t.finished_at is null")
        .list("t.id", (row, context) -> tables.codec().uuid(row, "id"))
        .stream()
        .sorted()
        .toList();
  }

  void wake(List<GroundRow> grounds) {
    eachParked(grounds, row -> rows().stopWaiting(row.id()));
  }

  /** The rows still name their grounds, and so open no review again. */
  void setAside(List<GroundRow> grounds, String ruling) {
    eachParked(
        grounds,
        row -> rows().save(row.resting(WorkState.DEAD).failed(ruled(ruling, row.error()))));
  }

  private void eachParked(List<GroundRow> grounds, Consumer<WorkRow> change) {
    for (UUID id : unfinished(grounds)) {
      rows().lock(id).filter(row -> row.state() == WorkState.PARKED).ifPresent(change);
    }
  }

  private WorkRows rows() {
    return new WorkRows(tables.handle(), tables.database());
  }
}
