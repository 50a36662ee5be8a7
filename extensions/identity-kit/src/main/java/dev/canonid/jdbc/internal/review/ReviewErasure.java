package dev.canonid.jdbc.internal.review;

import static java.util.stream.Collectors.toSet;

import dev.canonid.CanonicalId;
import dev.canonid.jdbc.internal.dialect.ColumnCodec;
import dev.canonid.jdbc.internal.dialect.SetQuery;
import dev.canonid.jdbc.internal.store.Erasure;
import dev.canonid.jdbc.internal.store.RedactableColumn;
import dev.canonid.spi.TenureRow;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;

/** Deletes the reviews of an erased entity, and wakes the work that waited for them. */
public final class ReviewErasure {

  private ReviewErasure() {}

  public static void erase(Erasure erasure) {
    ReviewTables tables = new ReviewTables(erasure.handle(), erasure.database());
    tables.lockOpenOn(erasure.ids());
    Set<UUID> about = new TreeSet<>(tables.naming(erasure.ids()));
    about.addAll(withGroundsAbout(erasure));
    for (ReviewRow review : tables.find(List.copyOf(about))) {
      new WorkAwaitingReview(tables).wake(review.grounds());
      tables.sql().dequeue(review.id());
      tables.sql().deleteGrounds(List.of(review.id()));
      tables.sql().delete(List.of(review.id()));
    }
    erasure.redact(RedactableColumn.of("review_ground", "reason"));
    erasure.redact(RedactableColumn.of("review", "reason"));
  }

  /** An unmerge or a split may have taken a ground's ID or alias from a closed review's side. */
  private static Set<UUID> withGroundsAbout(Erasure erasure) {
    ColumnCodec codec = erasure.dialect().codec();
    Set<CanonicalId> ids = Set.copyOf(erasure.ids());
    Set<UUID> tenures = erasure.tenures().stream().map(TenureRow::id).collect(toSet());
    return erasure
        .handle()
        .createQuery("select review_id, one_id, other_id, tenure_id from ${schema}.review_ground")
        .setFetchSize(SetQuery.SCAN_ROWS)
        .reduceResultSet(
            new TreeSet<UUID>(),
            (found, row, context) -> {
              CanonicalId other = codec.idOrNull(row, "other_id");
              if (ids.contains(codec.id(row, "one_id"))
                  || (other == null
                      ? tenures.contains(codec.uuid(row, "tenure_id"))
                      : ids.contains(other))) {
                found.add(codec.uuid(row, "review_id"));
              }
              return found;
            });
  }
}
