package dev.canonid.jdbc.messaging;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.RuleViolationException;
import dev.canonid.adapter.UnmappedException;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.jdbc.internal.kit.KitAccess;
import dev.canonid.jdbc.internal.review.ConflictParking;
import dev.canonid.jdbc.internal.work.AttemptContext;
import dev.canonid.jdbc.internal.work.AttemptResult;
import dev.canonid.jdbc.internal.work.Cause;
import dev.canonid.jdbc.internal.work.InboxProgress;
import dev.canonid.jdbc.internal.work.InputLimits;
import dev.canonid.jdbc.internal.work.MappingPendingException;
import dev.canonid.jdbc.internal.work.Span;
import dev.canonid.jdbc.internal.work.Tracing;
import dev.canonid.jdbc.internal.work.WorkParking;
import dev.canonid.jdbc.internal.work.WorkProcessor;
import dev.canonid.jdbc.internal.work.WorkRow;
import dev.canonid.jdbc.internal.work.WorkRows;
import dev.canonid.jdbc.work.WorkState;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How one consumer applies a message, at its delivery or later from the work table. */
record InboxProcessor(
    JdbcIdentities identities,
    String kind,
    BatchHandler handler,
    boolean versionGate,
    boolean reviews,
    Duration parkingLimit,
    Set<String> typesAfterErasure)
    implements WorkProcessor {

  InboxProcessor gated() {
    return new InboxProcessor(
        identities, kind, handler, true, reviews, parkingLimit, typesAfterErasure);
  }

  InboxProcessor reviewing() {
    return new InboxProcessor(
        identities, kind, handler, versionGate, true, parkingLimit, typesAfterErasure);
  }

  InboxProcessor parkingFor(Duration limit) {
    return new InboxProcessor(
        identities, kind, handler, versionGate, reviews, limit, typesAfterErasure);
  }

  InboxProcessor wantingAfterErasure(Set<String> types) {
    return new InboxProcessor(identities, kind, handler, versionGate, reviews, parkingLimit, types);
  }

  /** Whether the message has an entity whose erasure would make it unwanted. */
  boolean endsWithEntity(Envelope message) {
    return message.entityId().isPresent() && !typesAfterErasure.contains(message.type());
  }

  @Override
  public int batchSize() {
    return 20;
  }

  @Override
  public Optional<AttemptResult> process(AttemptContext attempt) {
    WorkRow row = attempt.row().withProgress(null);
    Envelope message =
        Envelope.unpack(row.payload()).inNewSpan(Tracing.of(identities), "retry", kind, row.id());
    return message.span().attempt(() -> process(attempt, row, message));
  }

  private Optional<AttemptResult> process(AttemptContext attempt, WorkRow row, Envelope message) {
    // It was stored while the erasure was under way.
    if (row.isEntityErased()
        && endsWithEntity(message)
        && attempt.table().read(rows -> rows.isSuppressed(row.entity()))) {
      return SuppressedMessages.dropped(row);
    }
    // The delivery's own failure, which no policy has judged yet.
    if (attempt.abortsOn(InboxProgress.of(attempt.row()).failureTypes())) {
      return kept(row.withoutThisAttempt().resting(WorkState.DEAD), message);
    }
    try {
      attempt.commit(
          row.forgotten(WorkState.DONE),
          connection ->
              MappingPendingException.resuming(
                  attempt.row(), () -> apply(List.of(message), connection)));
      return Optional.empty();
    } catch (Exception | Error e) {
      return failed(attempt, row, message, e);
    }
  }

  @Override
  public void afterSuppression(WorkRows rows, WorkRow row, @Nullable Alias awaited) {
    if (awaited != null || endsWithEntity(Envelope.unpack(row.payload()))) {
      SuppressedMessages.blank(rows, row);
    }
  }

  private Optional<AttemptResult> failed(
      AttemptContext attempt, WorkRow row, Envelope message, Throwable failure) {
    Database database = attempt.table().database();
    try {
      if (SuppressedMessages.isCauseOf(
          failure,
          aliases -> database.readDirectly(connection -> isAnySuppressed(aliases, connection)),
          entity -> attempt.table().read(rows -> isLostWith(entity, message, rows)))) {
        return SuppressedMessages.dropped(row);
      }
    } catch (RuleViolationException noKey) {
      return kept(attempt.retry(row.failed(InputLimits.note(noKey)), noKey), message);
    }
    if (failure instanceof UnmappedException missing) {
      WorkRow parked = database.readDirectly(connection -> parked(row, missing, connection));
      return kept(parked.isExpired() ? WorkParking.inVain(parked, missing) : parked, message);
    }
    return reviews && ConflictParking.park(attempt, identities, row.within(parkingLimit), failure)
        ? Optional.empty()
        : kept(attempt.retry(row.failed(InputLimits.note(failure)), failure), message);
  }

  private Optional<AttemptResult> kept(WorkRow row, Envelope message) {
    return Optional.of(AttemptResult.of(row).ifSaved(rows -> blankIfErased(rows, row, message)));
  }

  /** Whether a handler that was refused this entity has failed for good. */
  boolean isLostWith(CanonicalId entity, Envelope message, WorkRows rows) {
    return !typesAfterErasure.contains(message.type()) && rows.isSuppressed(entity);
  }

  boolean isAnySuppressed(List<Alias> aliases, Connection connection) {
    return !identities.on(connection).steward().suppressedAmong(aliases).isEmpty();
  }

  /** Parks a new row, if a review can settle the failure of its delivery. */
  boolean parkForReview(WorkRows rows, WorkRow row, Throwable failure) {
    return reviews && ConflictParking.park(rows, identities, row.within(parkingLimit), failure);
  }

  /**
   * A message that cannot be applied is not kept, if it is about an entity that was erased, unless
   * its type is wanted.
   */
  boolean blankIfErased(WorkRows rows, WorkRow row, Envelope message) {
    if (endsWithEntity(message) && rows.isErased(row.entity())) {
      rows.blank(row.id(), true);
      return true;
    }
    return rows.blankIfAwaitsErased(row);
  }

  /** Runs the handler, and returns the messages that it got. The others are stale. */
  List<Envelope> apply(List<Envelope> messages, Connection connection) throws Exception {
    List<Envelope> admitted =
        versionGate
            ? new VersionGate(KitAccess.database(identities).on(connection), kind).admit(messages)
            : messages;
    if (!admitted.isEmpty()) {
      Span span = admitted.size() == 1 ? admitted.get(0).span() : Span.NONE;
      // This may run within another inbox's handler, whose message is not the cause of these.
      span.inScope(
          () ->
              Cause.NONE.during(
                  () -> {
                    handler.handle(List.copyOf(admitted), connection);
                    return true;
                  }));
    }
    return admitted;
  }

  WorkRow parked(WorkRow row, UnmappedException missing, Connection connection) {
    WorkRow parked =
        WorkParking.awaiting(row, missing, identities.on(connection))
            .within(parkingLimit)
            .untilExpiry(WorkState.PARKED);
    return MappingPendingException.behind(missing).map(work -> work.holding(parked)).orElse(parked);
  }
}
