package dev.canonid.jdbc.calls;

import static java.util.Objects.requireNonNull;

import dev.canonid.Alias;
import dev.canonid.ExternalId;
import dev.canonid.Identities;
import dev.canonid.RuleViolationException;
import dev.canonid.StoreException;
import dev.canonid.internal.write.AddAlias;
import dev.canonid.jdbc.internal.calls.CallErasure;
import dev.canonid.jdbc.internal.calls.CallResult;
import dev.canonid.jdbc.internal.calls.CallRow;
import dev.canonid.jdbc.internal.calls.Callback;
import dev.canonid.jdbc.internal.calls.ErasedCallSuccess;
import dev.canonid.jdbc.internal.kit.KitAccess;
import dev.canonid.jdbc.internal.review.ConflictParking;
import dev.canonid.jdbc.internal.work.AttemptContext;
import dev.canonid.jdbc.internal.work.AttemptResult;
import dev.canonid.jdbc.internal.work.InputLimits;
import dev.canonid.jdbc.internal.work.WaitCondition;
import dev.canonid.jdbc.internal.work.WorkParking;
import dev.canonid.jdbc.internal.work.WorkRow;
import dev.canonid.jdbc.internal.work.WorkRows;
import dev.canonid.jdbc.work.WorkState;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Ends a decided call: its result, its alias and its handler's writes commit together. */
record CallFinisher(AttemptContext attempt, CallRequest request, CallProcessor processor) {
  private static final Logger LOG = LoggerFactory.getLogger(Calls.class);

  /**
   * Ends a call whose result is not stored yet. If that fails the result is saved alone, so that
   * only the handler is repeated.
   *
   * @param answer what the other side has just said, which nobody else may know
   */
  Optional<AttemptResult> tell(CallRow call, @Nullable Outcome answer) {
    UnaryOperator<AttemptResult> keepingAnswer =
        result -> answer == null ? result : result.ifOvertaken(rows -> passOn(rows, answer));
    Function<Throwable, AttemptResult> ifFails =
        failure -> {
          boolean outage = failure instanceof StoreException store && store.isRetryable();
          return keepingAnswer.apply(
              untold(call.with(row -> row.withAllAttempts().attempts(outage ? 0 : 1)), failure));
        };
    try {
      if (commit(call, ifFails) || (answer != null && reportIfOrphaned(answer, ifFails))) {
        return Optional.empty();
      }
      return Optional.of(keepingAnswer.apply(overtaken(call)));
    } catch (Exception | Error e) {
      return parkForReview(call, e) ? Optional.empty() : Optional.of(ifFails.apply(e));
    }
  }

  /** Ends a call whose row holds its result. */
  Optional<AttemptResult> tellAgain(CallRow call) {
    try {
      // This attempt sends nothing, so a person must not take it for a second request.
      return commit(call.with(WorkRow::withoutThisAttempt), failure -> untold(call, failure))
          ? Optional.empty()
          : Optional.of(overtaken(call));
    } catch (Exception | Error e) {
      return parkForReview(call, e) ? Optional.empty() : Optional.of(untold(call, e));
    }
  }

  /** The row is another's, or was erased, so this result only says that the attempt has ended. */
  private static AttemptResult overtaken(CallRow call) {
    return AttemptResult.of(call.row().readyIn(Duration.ZERO));
  }

  /** A worker that lost the call may be the only one to know its outcome, and reports it. */
  void passOn(WorkRows rows, Outcome answer) {
    new CallbackProcessor(processor.target())
        .receive(rows, new Callback(false, request.key(), answer));
  }

  /** The call has its answer, so the parking limit takes the place of its deadline. */
  private boolean parkForReview(CallRow call, Throwable failure) {
    WorkRow row = call.row();
    boolean neverWoken = attempt.foundIn() == WorkState.PARKED && row.awaited() != null;
    return processor.endpoint().reviews
        && ConflictParking.park(
            attempt,
            processor.identities(),
            neverWoken ? row : row.restarted().within(WorkParking.LIMIT),
            failure);
  }

  private boolean commit(CallRow decided, Function<Throwable, AttemptResult> ifCutOff)
      throws Exception {
    CallRow ended = decided.ended();
    boolean binds = processor.endpoint().adapter != null && ended.result().legacyId().isPresent();
    WorkRow next =
        listedIfUnsafe(binds ? ended.row().writingToEntity() : ended.row(), ended.result());
    boolean ours =
        attempt.commit(
            rows -> rows.save(next),
            connection -> apply(new Call(ended, request), connection),
            ifCutOff);
    if (ours && !next.isFinished()) {
      LOG.warn(
          "{} {} is {} and needs a person; `canonid work list` shows why",
          processor.kind(),
          next.id(),
          next.state());
    }
    return ours;
  }

  /** Keeps a call listed whose end, though its handler has heard it, still needs a person. */
  private WorkRow listedIfUnsafe(WorkRow ended, CallResult result) {
    if (!ended.isFinished() || result.isSuccess()) {
      return ended;
    }
    Outcome latest = result.outcome();
    String cause;
    if (ended.isEntityErased()) {
      // It may be a deletion, and hold the last copy of an ID, which it would lose by finishing.
      cause =
          "It %s, and its entity is erased, so the other system may still hold that data. Retry it, or discard it once that is gone."
              .formatted(result.status() == CallStatus.REFUSED ? "was refused" : "timed out");
    } else if (processor.endpoint().adapter != null
        && ended.isInDoubt()
        && (latest == null || latest.kind() != Outcome.Kind.ACCEPTED)) {
      // No callback is owed, so nothing else would ever tie its record to its entity.
      cause =
          "It timed out without an answer, and may have made a record. Settle it with that record's ID, or discard it if there is none.";
    } else {
      return ended;
    }
    return ended
        .resting(WorkState.DEAD)
        .failed(ended.error() == null ? cause : cause + " " + ended.error());
  }

  private boolean apply(Call call, Connection connection) throws Exception {
    Endpoint endpoint = processor.endpoint();
    Optional<ExternalId> legacyId = call.outcome().flatMap(Outcome::legacyId);
    if (endpoint.adapter != null && legacyId.isPresent()) {
      Alias alias = endpoint.adapter.aliasOf(legacyId.get());
      AddAlias.beforeMerges(
          KitAccess.engine(processor.identities().on(connection)), request.entityId(), alias);
    }
    (call.isLate() ? endpoint.onLateSuccess : endpoint.onOutcome).handle(call, connection);
    return true;
  }

  /** If the entity was erased during the request, the success is heard without being stored. */
  private boolean reportIfOrphaned(Outcome answer, Function<Throwable, AttemptResult> ifCutOff)
      throws Exception {
    UUID id = attempt.row().id();
    return answer.isSuccess()
        && attempt.commit(
            // A purge may have taken the blank row already.
            rows ->
                rows.lock(id)
                    .map(row -> ErasedCallSuccess.takeAnswer(rows, row))
                    .orElseGet(() -> rows.isErased(request.entityId())),
            connection -> {
              ErasedCallProcessor.tell(
                  processor.identities(),
                  processor.endpoint(),
                  Call.orphaned(id, request, answer),
                  request.entityId(),
                  connection);
              return true;
            },
            ifCutOff);
  }

  /** Asks nothing of the database that it cannot do without, since that may be the failure. */
  private AttemptResult untold(CallRow call, Throwable failure) {
    WorkRow again =
        attempt.retry(
            call.row()
                .failed(
                    "Its outcome, "
                        + call.result().status()
                        + ", could not be applied: "
                        + InputLimits.note(failure)),
            failure);
    return AttemptResult.of(again)
        .ifSaved(
            rows -> {
              if (processor.endpoint().adapter != null && !CallErasure.catchUp(rows, again.id())) {
                call.result().legacyId().ifPresent(id -> fileUnder(id, rows, again.id()));
              }
            });
  }

  /**
   * An ID that could not be bound may be another entity's, whose erasure must find it here. A
   * suppressed one is not kept.
   */
  private void fileUnder(ExternalId legacyId, WorkRows rows, UUID call) {
    Alias alias = requireNonNull(processor.endpoint().adapter).aliasOf(legacyId);
    Identities map = processor.identities().on(rows.handle().getConnection());
    try {
      WaitCondition holder = WaitCondition.ForHolder.of(alias, map);
      rows.lock(call).ifPresent(row -> rows.save(row.awaiting(holder)));
      if (!map.steward().suppressedAmong(List.of(alias)).isEmpty()) {
        CallErasure.forgetSuppressed(rows, call, legacyId);
      }
    } catch (RuleViolationException e) {
      // The rules give this ID no key, so no entity holds it; or only a node with the suppression
      // key can tell more.
    }
  }
}
