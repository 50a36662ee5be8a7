package dev.canonid.jdbc.internal.review;

import dev.canonid.AliasConflictException;
import dev.canonid.CanonicalId;
import dev.canonid.RuleViolationException;
import dev.canonid.TypeMismatchException;
import dev.canonid.UnknownEntityException;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.internal.dialect.Causes;
import dev.canonid.jdbc.internal.kit.SurvivorLocking;
import dev.canonid.jdbc.internal.work.AttemptContext;
import dev.canonid.jdbc.internal.work.InputLimits;
import dev.canonid.jdbc.internal.work.WaitCondition;
import dev.canonid.jdbc.internal.work.WorkRow;
import dev.canonid.jdbc.internal.work.WorkRows;
import dev.canonid.jdbc.review.ReviewStatus;
import dev.canonid.jdbc.work.WorkState;
import java.util.Objects;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Has work wait for the review of a conflict that it met. The review opens and the row is parked in
 * one transaction that locks both entities, so no answer can fall between the two.
 */
public final class ConflictParking {
  private static final Logger LOG = LoggerFactory.getLogger(ConflictParking.class);

  private final ReviewTables tables;
  private final JdbcIdentities map;
  private final AliasConflictException conflict;

  private ConflictParking(WorkRows rows, JdbcIdentities view, AliasConflictException conflict) {
    this.tables = new ReviewTables(rows.handle(), rows.database());
    this.map = view.on(rows.handle().getConnection());
    this.conflict = conflict;
  }

  /**
   * Parks the row until its time limit, or sets it aside if that has passed or a steward has ruled
   * it out.
   *
   * @return false, with the row unsaved, if no review can settle the failure
   */
  public static boolean park(WorkRows rows, JdbcIdentities view, WorkRow row, Throwable failure) {
    return conflictIn(failure)
        .filter(conflict -> !rows.isErased(row.entity()))
        .flatMap(conflict -> new ConflictParking(rows, view, conflict).next(row))
        .map(rows::save)
        .orElse(false);
  }

  /**
   * Does {@link #park} in a transaction of its own. If that fails the work is retried as after any
   * error, since only a worker's result is sure to outlast a failure of the database.
   */
  public static boolean park(
      AttemptContext attempt, JdbcIdentities view, WorkRow row, Throwable failure) {
    if (conflictIn(failure).isEmpty()) {
      return false;
    }
    try {
      return attempt.table().write(rows -> park(rows, view, row, failure));
    } catch (RuntimeException e) {
      LOG.warn("{} {} met a conflict, and its review could not be opened", row.kind(), row.id(), e);
      return false;
    }
  }

  /** A second ID in one system is a conflict too, but there is only one entity to it. */
  private static Optional<AliasConflictException> conflictIn(Throwable failure) {
    return Causes.ofType(AliasConflictException.class, failure)
        .findFirst()
        .filter(conflict -> !conflict.currentOwner().equals(conflict.requestedOwner()));
  }

  private Optional<WorkRow> next(WorkRow row) {
    try {
      return ruledOut(row).or(() -> waiting(row));
    } catch (UnknownEntityException | TypeMismatchException | RuleViolationException e) {
      // The claimant was rolled back with its handler, is erased, or may not be adopted.
      return Optional.empty();
    }
  }

  private Optional<WorkRow> ruledOut(WorkRow row) {
    if (!(row.awaited() instanceof WaitCondition.ForReview earlier)
        || !earlier.contested().matches(contested())) {
      return Optional.empty();
    }
    // Waits for an answer that is under way.
    SurvivorLocking.claim(map, conflict.requestedOwner(), conflict.alias(), false);
    return tables
        .sql()
        .reviewOf(earlier.ground())
        .flatMap(tables::find)
        .filter(
            review ->
                review.status() == ReviewStatus.DISMISSED
                    || review.status() == ReviewStatus.DIFFERENT)
        .map(
            review ->
                WorkAwaitingReview.ruling(
                    review.id(), review.status(), Objects.requireNonNull(review.closing()).actor()))
        .map(ruling -> WorkAwaitingReview.ruled(ruling, InputLimits.note(conflict)))
        .map(cause -> row.resting(WorkState.DEAD).failed(cause));
  }

  private Optional<WorkRow> waiting(WorkRow row) {
    CanonicalId claimant = conflict.requestedOwner();
    CanonicalId own = row.entity();
    // The work's own ID is the better name for it, since the review then follows an unmerge.
    boolean isOwn = own != null && map.resolve(own).orElse(own).equals(claimant);
    JdbcIdentities view = map.because("Work of kind " + row.kind() + " met this conflict.");
    return new ReviewOpener(tables, view)
        .claim(isOwn ? Objects.requireNonNull(own) : claimant, conflict.alias(), isOwn)
        .map(
            filed -> {
              WorkRow waiting =
                  row.awaiting(new WaitCondition.ForReview(filed.ground(), contested()));
              return waiting.isExpired()
                  ? setAside(waiting, "It waited in vain for review " + filed.review() + ".")
                  : waiting
                      .attempts(0)
                      .failed(InputLimits.note(conflict))
                      .untilExpiry(WorkState.PARKED);
            });
  }

  private WorkRow setAside(WorkRow row, String why) {
    return row.resting(WorkState.DEAD).failed(why + " " + InputLimits.note(conflict));
  }

  private WaitCondition.ForHolder contested() {
    return WaitCondition.ForHolder.of(conflict.alias(), map);
  }
}
