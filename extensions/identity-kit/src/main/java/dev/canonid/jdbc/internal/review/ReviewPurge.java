package dev.canonid.jdbc.internal.review;

import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.jdbc.internal.kit.dialect.KitFormat;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Deletes closed reviews, a page to a transaction. */
public final class ReviewPurge {
  private static final int PAGE = 1_000;

  private record Page(List<UUID> read, int deleted) {}

  private ReviewPurge() {}

  public static long closedBy(Database database, Instant limit) {
    database.read(KitFormat::check);
    long total = 0;
    for (UUID last = new UUID(0, 0); ; ) {
      UUID after = last;
      Page page = database.write(handle -> next(new ReviewTables(handle, database), after, limit));
      total += page.deleted();
      if (page.read().size() < PAGE) {
        return total;
      }
      last = page.read().get(PAGE - 1);
    }
  }

  private static Page next(ReviewTables tables, UUID after, Instant limit) {
    List<UUID> read = tables.sql().closedAfter(after, limit, PAGE);
    List<ReviewRow> reviews = tables.find(read);
    // Work that was ruled out would open a review again, if it could not find this one.
    Set<UUID> awaited =
        Set.copyOf(
            tables
                .from("work")
                .byIndex("work_wait_entity")
                .whereIn("wait_entity", reviews.stream().flatMap(ReviewPurge::groundsOf).toList())
                .filter("t.finished_at is null")
                .list("t.wait_entity", (row, context) -> tables.codec().uuid(row, 1)));
    List<UUID> unwanted =
        reviews.stream()
            .filter(review -> groundsOf(review).noneMatch(awaited::contains))
            .map(ReviewRow::id)
            .toList();
    tables.sql().deleteGrounds(unwanted);
    int deleted = IntStream.of(tables.sql().delete(unwanted)).sum();
    return new Page(read, deleted);
  }

  private static Stream<UUID> groundsOf(ReviewRow review) {
    return review.grounds().stream().map(GroundRow::id);
  }
}
