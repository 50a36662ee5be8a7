package dev.canonid.jdbc.review;

import static java.util.Objects.requireNonNull;

import dev.canonid.Alias;
import dev.canonid.AliasConflictException;
import dev.canonid.CanonicalId;
import dev.canonid.RuleViolationException;
import dev.canonid.TypeMismatchException;
import dev.canonid.UnknownEntityException;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.jdbc.internal.kit.KitAccess;
import dev.canonid.jdbc.internal.review.GroundRow;
import dev.canonid.jdbc.internal.review.ReviewOpener;
import dev.canonid.jdbc.internal.review.ReviewPurge;
import dev.canonid.jdbc.internal.review.ReviewRow;
import dev.canonid.jdbc.internal.review.ReviewTables;
import dev.canonid.jdbc.internal.review.WorkAwaitingReview;
import dev.canonid.jdbc.internal.work.InputLimits;
import dev.canonid.jdbc.work.WorkItem;
import dev.canonid.jdbc.work.WorkQueue;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;

/**
 * The queue of pairs that may be one entity, for a person to decide. Thread-safe.
 * <!-- snippet: review -->
 *
 * <pre>{@code
 * Reviews.of(identities.as("matcher")).propose(customer, lookalike, "Same VAT number");
 *
 * // Later, for a steward:
 * Reviews reviews = Reviews.of(identities.as("support-desk").because("Confirmed by phone"));
 * Review review = reviews.open(1).get(0);
 * reviews.answer(review, Answer.same(customer));
 * }</pre>
 *
 * <p>A pair has at most one open review. That follows its entities through merges, unmerges, splits
 * and moves, closes when they are merged or kept apart by any means, and is deleted when either is
 * erased. All of that commits with the change to the map, whichever process makes it.
 */
public final class Reviews {
  private static final UUID START = new UUID(0, 0);
  private static final Instant END = Instant.parse("9999-01-01T00:00:00Z");

  private final JdbcIdentities identities;
  private final Database database;

  private Reviews(JdbcIdentities identities) {
    this.identities = identities;
    this.database = KitAccess.database(identities);
  }

  /**
   * Returns the reviews in the map's schema. They join the same transactions as that view of it.
   * Proposals and answers are recorded with the view's actor, and answers with its reason.
   */
  public static Reviews of(JdbcIdentities identities) {
    return new Reviews(requireNonNull(identities, "identities"));
  }

  /** Returns a view inside the connection's transaction; see {@link JdbcIdentities#on}. */
  public Reviews on(Connection connection) {
    return new Reviews(identities.on(connection));
  }

  /**
   * Asks whether two entities are one. A repeat, also a racing one or one in the other order, gives
   * the same review, which keeps up to ten different reasons.
   *
   * @param reason 1 to 1,000 characters
   * @return the open review; empty, with nothing changed, if they are one entity or kept apart
   * @throws UnknownEntityException if an ID is unknown or erased
   * @throws TypeMismatchException if their types differ
   */
  public Optional<Review> propose(CanonicalId one, CanonicalId other, String reason) {
    requireNonNull(one, "one");
    requireNonNull(other, "other");
    return proposing(reason, proposals -> proposals.pair(one, other));
  }

  /**
   * Does {@link #propose} for an entity and the holder of an alias that it claims, as an {@link
   * AliasConflictException} names them. The review keeps the alias as {@link Review#contested}.
   *
   * @return empty also if nobody holds the alias
   */
  public Optional<Review> contest(CanonicalId claimant, Alias alias, String reason) {
    requireNonNull(claimant, "claimant");
    requireNonNull(alias, "alias");
    return proposing(reason, proposals -> proposals.claim(claimant, alias, false));
  }

  /**
   * Lists open reviews, oldest first.
   *
   * @param limit 1 to 10,000
   */
  public List<Review> open(int limit) {
    return openAfter(new ReviewId(START), limit);
  }

  /** Like {@link #open}, from after a review, which need not exist any more. */
  public List<Review> openAfter(ReviewId last, int limit) {
    requireNonNull(last, "last");
    InputLimits.listed(limit);
    return list(tables -> tables.sql().openAfter(last.value(), limit));
  }

  /** Returns the open review that follows this one, or after the newest the oldest other one. */
  public Optional<Review> next(ReviewId current) {
    return openAfter(current, 1).stream()
        .findFirst()
        .or(() -> open(1).stream().filter(first -> !first.id().equals(current)).findFirst());
  }

  /**
   * Lists closed reviews, the one that was closed last first.
   *
   * @param limit 1 to 10,000
   */
  public List<Review> closed(int limit) {
    InputLimits.listed(limit);
    return list(tables -> tables.sql().closedBefore(END, START, limit));
  }

  /** Lists the closed reviews that follow {@code last} in the order of {@link #closed}. */
  public List<Review> closedBefore(Review last, int limit) {
    Instant time =
        last.closedAt().orElseThrow(() -> new IllegalArgumentException(last + " is not closed"));
    InputLimits.listed(limit);
    return list(tables -> tables.sql().closedBefore(time, last.id().value(), limit));
  }

  /** Counts the open reviews, and reads no closed one. */
  public long countOpen() {
    return read(tables -> tables.sql().countOpen());
  }

  /** Returns the review, open or closed, unless one of its entities was erased. */
  public Optional<Review> find(ReviewId id) {
    requireNonNull(id, "id");
    return list(tables -> List.of(id.value())).stream().findFirst();
  }

  /**
   * Lists the reviews of an entity and of all that are merged with it: the open ones first, and
   * then newest first.
   *
   * @param limit 1 to 10,000
   */
  public List<Review> about(CanonicalId entity, int limit) {
    requireNonNull(entity, "entity");
    InputLimits.listed(limit);
    return list(tables -> tables.about(entity, limit));
  }

  /**
   * Lists the unfinished work that met the review's conflicts: parked while it waits, and dead if
   * it waited too long or the answer ruled it out.
   *
   * @param limit 1 to 10,000
   */
  public List<WorkItem> waitingFor(ReviewId id, int limit) {
    InputLimits.listed(limit);
    WorkQueue queue = WorkQueue.of(identities);
    return waiting(id).stream()
        .limit(limit)
        .flatMap(work -> queue.find(work).stream())
        .sorted(Comparator.comparing(WorkItem::createdAt))
        .toList();
  }

  /** Returns the review whose {@link #waitingFor} lists this piece of work, if there is one. */
  public Optional<Review> awaitedBy(UUID workId) {
    requireNonNull(workId, "workId");
    return list(tables -> tables.sql().awaitedBy(workId)).stream().findFirst();
  }

  /** Counts all that {@link #waitingFor} could list. */
  public long countWaitingFor(ReviewId id) {
    return waiting(id).size();
  }

  /**
   * Answers a review as it was read. The change to the map, the closed review and what becomes of
   * the waiting work commit together. Of two answers that race, one is applied.
   *
   * @return the closed review
   * @throws StaleReviewException if it is closed or gone, or has changed since it was read
   * @throws RuleViolationException if the actor is no steward, or the rules refuse the change. The
   *     review stays open.
   * @throws IllegalArgumentException if the survivor is neither of the two, or no alias is
   *     contested that could have been reused
   */
  public Review answer(Review seen, Answer answer) {
    return answer(seen.id(), seen.version(), answer);
  }

  /** Like the other form, with the {@link Review#version} that a page or a command carried. */
  public Review answer(ReviewId id, String version, Answer answer) {
    requireNonNull(id, "id");
    requireNonNull(version, "version");
    requireNonNull(answer, "answer");
    return write(tables -> new AnswerApplier(tables, identities).apply(id, version, answer)).get();
  }

  /**
   * Takes a review's answer back, and asks its question again. In one transaction, the two are
   * unmerged, or allowed to be merged, or the former holder gets each contested alias back; the
   * grounds go to an open review; and the dead work that waited is retried. Work that has run since
   * the answer is not undone.
   *
   * <p>The closed review stays on record, and {@link Review#joinedTo} names the open one. A repeat,
   * also a racing one, changes nothing and returns that review as it stands by then. A review that
   * is open is returned as it is.
   *
   * @throws StaleReviewException if the review is gone
   * @throws RuleViolationException if the actor is no steward, or the two have since been merged or
   *     kept apart by another decision
   * @throws AliasConflictException if a third entity holds a contested alias by now, or its former
   *     holder has another ID in that system
   */
  public Review reopen(ReviewId id) {
    requireNonNull(id, "id");
    return write(tables -> new ReviewReopener(tables, identities).reopen(id));
  }

  /**
   * Deletes the reviews that were closed longer ago than {@code age}, a thousand to a transaction.
   * One stays while unfinished work names it. What an answer did to the map stays in the journal.
   *
   * @return how many were deleted
   */
  public long purge(Duration age) {
    Instant now = KitAccess.parts(identities).clock().instant();
    return ReviewPurge.closedBy(database, now.minus(InputLimits.notNegative("age", age)));
  }

  private Optional<Review> proposing(
      String reason, Function<ReviewOpener, Optional<ReviewOpener.Filing>> proposal) {
    JdbcIdentities view = identities.because(reason);
    return write(
        tables ->
            proposal
                .apply(new ReviewOpener(tables, view))
                .flatMap(filed -> tables.find(filed.review()))
                .map(Review::new));
  }

  private List<UUID> waiting(ReviewId id) {
    requireNonNull(id, "id");
    return read(
        tables ->
            new WorkAwaitingReview(tables)
                .unfinished(
                    tables.find(id.value()).stream()
                        .map(ReviewRow::grounds)
                        .<GroundRow>flatMap(List::stream)
                        .toList()));
  }

  private List<Review> list(Function<ReviewTables, List<UUID>> ids) {
    return read(tables -> tables.find(ids.apply(tables))).stream().map(Review::new).toList();
  }

  private <T> T read(Function<ReviewTables, T> work) {
    return database.snapshot(handle -> work.apply(new ReviewTables(handle, database)));
  }

  private <T> T write(Function<ReviewTables, T> work) {
    return database.write(handle -> work.apply(new ReviewTables(handle, database)));
  }
}
