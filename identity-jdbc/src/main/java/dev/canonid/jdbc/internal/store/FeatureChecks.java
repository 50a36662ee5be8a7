package dev.canonid.jdbc.internal.store;

import dev.canonid.CanonicalId;
import dev.canonid.Violation;
import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.spi.EntityRow;
import dev.canonid.spi.JournalRow;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** Checks the features' tables against the map. Each page is read on a snapshot of its own. */
record FeatureChecks(Database database, Consumer<Violation> sink) {
  private static final int PAGE = 1_000;

  void run() {
    walk(
        (rows, last) ->
            rows.halfErasedAfter(last, PAGE).stream().map(FeatureChecks::halfErased).toList());
    walk(
        (rows, last) ->
            rows.misfiledAfter(last, PAGE).stream().map(FeatureChecks::misfiled).toList());
    new FeedPositions(database).violations().forEach(sink);
  }

  /** Pages by each violation's first entity. */
  private void walk(BiFunction<JdbcReader, CanonicalId, List<Violation>> pageAfter) {
    CanonicalId last = JournalRow.NO_ENTITY;
    while (true) {
      CanonicalId after = last;
      List<Violation> page =
          database.snapshot(handle -> pageAfter.apply(new JdbcReader(handle, database), after));
      page.forEach(sink);
      if (page.size() < PAGE) {
        return;
      }
      last = page.get(PAGE - 1).entities().get(0);
    }
  }

  private static Violation halfErased(CanonicalId id) {
    return new Violation(
        Violation.Invariant.ERASED,
        id + " was erased, but the store still has rows about it. Erase it again.",
        List.of(id),
        List.of(),
        false);
  }

  private static Violation misfiled(EntityRow row) {
    return new Violation(
        Violation.Invariant.RESOLVES,
        "An open review is about %s, which has been merged into %s."
            .formatted(row.id(), row.survivor()),
        List.of(row.id(), row.survivor()),
        List.of(),
        false);
  }
}
