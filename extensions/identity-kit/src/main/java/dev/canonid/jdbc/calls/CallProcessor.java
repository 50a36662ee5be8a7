package dev.canonid.jdbc.calls;

import static java.util.Objects.requireNonNull;

import dev.canonid.Alias;
import dev.canonid.adapter.UnmappedException;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.internal.calls.CallErasure;
import dev.canonid.jdbc.internal.calls.CallOrdering;
import dev.canonid.jdbc.internal.calls.CallPhase;
import dev.canonid.jdbc.internal.calls.CallResult;
import dev.canonid.jdbc.internal.calls.CallRow;
import dev.canonid.jdbc.internal.calls.CallTarget;
import dev.canonid.jdbc.internal.work.AttemptContext;
import dev.canonid.jdbc.internal.work.AttemptResult;
import dev.canonid.jdbc.internal.work.Cause;
import dev.canonid.jdbc.internal.work.Headers;
import dev.canonid.jdbc.internal.work.InputLimits;
import dev.canonid.jdbc.internal.work.OrderingHold;
import dev.canonid.jdbc.internal.work.Span;
import dev.canonid.jdbc.internal.work.SuppressedWorkSweeper;
import dev.canonid.jdbc.internal.work.Tracing;
import dev.canonid.jdbc.internal.work.WorkErasure;
import dev.canonid.jdbc.internal.work.WorkParking;
import dev.canonid.jdbc.internal.work.WorkProcessor;
import dev.canonid.jdbc.internal.work.WorkRow;
import dev.canonid.jdbc.internal.work.WorkRows;
import dev.canonid.jdbc.work.WorkState;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Takes a due call one {@link NextCallAction} further.
 *
 * <p>A claimed row is in doubt from the moment that its lease is stored, since a crash leaves it
 * so. Once a request may have left, only the other side's word leads out of that doubt, and
 * whatever it says goes into a {@link AttemptResult}, which outlasts a failure of the database.
 */
record CallProcessor(JdbcIdentities identities, CallTarget target, Endpoint endpoint)
    implements WorkProcessor {
  private static final String NEEDS_SUPPRESSED = "It needs the entity of an ID that is suppressed.";

  private static final Duration MIN_LOOKUP_GAP = Duration.ofSeconds(1);

  /** Applies while the worker that lost the call may still be sending it. */
  private static final Duration TAKEOVER_LOOKUP_GAP = Duration.ofSeconds(10);

  @Override
  public String kind() {
    return target.calls();
  }

  /** One at a time, so that a crash casts doubt only on calls that had begun. */
  @Override
  public int batchSize() {
    return 1;
  }

  /** Only a call that may go on to be sent has to wait. One left by a crash keeps its doubt. */
  @Override
  public Optional<OrderingHold> holdOf(WorkRows rows, WorkRow row, @Nullable UUID earlier) {
    boolean maySend =
        switch (CallRow.of(row).phase()) {
          case UNSENT, VOUCHED_UNSENT, IN_DOUBT -> !row.isExpired();
          case ACCEPTED, DECIDED, ENDED -> false;
        };
    return maySend && row.state() != WorkState.RUNNING
        ? CallOrdering.ahead(rows, row, row.state())
        : Optional.empty();
  }

  @Override
  public Optional<AttemptResult> process(AttemptContext attempt) {
    CallRequest stored = CallRequest.unpack(attempt.row().payload());
    Headers headers = stored.cause().headers();
    Span span = Tracing.of(identities).begin("call", kind(), attempt.row().id(), headers);
    Cause cause = stored.cause().with(headers.under(span));
    // What its handlers start has the same cause. That is how a saga's steps pass on their headers.
    return span.attempt(() -> cause.during(() -> process(attempt, stored.with(cause))));
  }

  private Optional<AttemptResult> process(AttemptContext attempt, CallRequest request) {
    CallRow call = CallRow.of(attempt.row().within(request.deadline()), attempt.foundIn());
    Run run = new Run(attempt, request, this, new CallFinisher(attempt, request, this));
    return switch (NextCallAction.from(
        call.phase(), endpoint, call.row().isExpired(), attempt.isExhausted())) {
      case SEND -> run.send(call);
      case LOOK_UP -> run.lookUp(call);
      case LOOK_UP_LAST -> run.lookUpLast(call);
      case TIME_OUT -> run.timeOut(call);
      case GIVE_UP ->
          run.giveUp(
              unused(call)
                  .with(
                      row ->
                          row.failed(
                              "An earlier attempt left no outcome: its worker stopped, or it ran out of time.")));
      case TELL -> run.finisher().tellAgain(call);
      case REST -> Optional.of(AttemptResult.of(call.ended().row()));
    };
  }

  /** A call that has no attempts left is not sent, but may still be looked up or time out. */
  @Override
  public Optional<AttemptResult> giveUp(AttemptContext attempt) throws Exception {
    return CallRow.of(attempt.row()).phase() == CallPhase.DECIDED
        ? WorkProcessor.super.giveUp(attempt)
        : process(attempt);
  }

  /**
   * A create may have made a record that holds the erased person's data, so a person must look for
   * it. Any other call only keeps its place while its request may still land.
   */
  @Override
  public WorkRow endErased(WorkRow row) {
    if (row.isInDoubt() && endpoint.adapter != null) {
      return row.resting(WorkState.UNKNOWN);
    }
    return row.isInDoubt() && endpoint.lookup != null && endpoint.mayStillLand(row)
        ? row.readyIn(endpoint.landingTime.minus(row.sinceUnanswered().orElseThrow()))
        : row.resting(WorkState.DISCARDED);
  }

  /** A parked call is woken, and gives up as it misses the ID again. */
  @Override
  public void afterSuppression(WorkRows rows, WorkRow row, @Nullable Alias awaited) {
    if (awaited == null) {
      return;
    }
    if (CallRow.of(row).result().legacyId().filter(awaited.externalId()::equals).isPresent()) {
      CallErasure.forgetSuppressed(rows, row.id(), awaited.externalId());
    } else {
      rows.save(row.failed(NEEDS_SUPPRESSED));
      rows.stopWaiting(row.id());
    }
  }

  /** Gives back the attempt that the claim counted. */
  private static CallRow unused(CallRow call) {
    return call.with(WorkRow::withoutThisAttempt);
  }

  /** The moves that reach the other side, and where each answer leads. */
  private record Run(
      AttemptContext attempt, CallRequest request, CallProcessor processor, CallFinisher finisher) {
    Optional<AttemptResult> send(CallRow call) {
      Endpoint endpoint = processor.endpoint();
      if (endpoint.adapter != null && call.row().isEntityErased()) {
        // Its record could never be bound.
        return Optional.of(AttemptResult.of(call.row().resting(WorkState.DISCARDED)));
      }
      Optional<AttemptResult> putOff = WorkErasure.waitForErasedRequests(attempt);
      if (putOff.isPresent()) {
        return putOff;
      }
      // Two claims at once may each have missed the other. Both have committed by now.
      if (call.row().isOrdered()
          && attempt
              .table()
              .read(rows -> CallOrdering.ahead(rows, call.row(), attempt.foundIn()))
              .isPresent()) {
        throw new AttemptContext.Paused();
      }
      Callable<Outcome> exchange;
      try {
        exchange = endpoint.exchange.prepare(attempt, request);
      } catch (AttemptContext.Paused e) {
        throw e;
      } catch (UnmappedException missing) {
        return park(call, missing);
      } catch (Exception | Error e) {
        return failed(
            call, Outcome.retryLater("It could not be prepared: " + InputLimits.note(e)), e);
      }
      if (call.row().isExpired()) {
        return timeOut(call);
      }
      Outcome reply;
      try {
        reply =
            attempt.remote(
                () -> requireNonNull(exchange.call(), "outcome"), outcome -> !outcome.isDefinite());
      } catch (AttemptContext.Paused e) {
        throw e;
      } catch (Exception | Error e) {
        return e instanceof UnmappedException missing && endpoint.idempotent
            ? park(call.sent().with(WorkRow::withAllAttempts), missing)
            : failed(call.sent(), Outcome.unknown(InputLimits.note(e)), e);
      }
      // That this request had no effect says nothing about an earlier one.
      return answered(reply.kind() == Outcome.Kind.RETRY_LATER ? call : call.sent(), reply);
    }

    Optional<AttemptResult> lookUp(CallRow call) {
      // Decided first, since the request may land between the look-up's reading and its reply.
      boolean isSettled = !processor.endpoint().mayStillLand(call.row());
      Optional<Outcome> found;
      try {
        found = ask();
      } catch (AttemptContext.Paused e) {
        throw e;
      } catch (UnmappedException missing) {
        return attempt.isExhausted() ? giveUp(call.inDoubt()) : park(call, missing);
      } catch (Exception | Error e) {
        return failed(
            call.inDoubt(), Outcome.unknown("The look-up failed: " + InputLimits.note(e)), e);
      }
      if (found.isPresent()) {
        return answered(call.inDoubt(), found.get());
      }
      if (isSettled) {
        // The request goes out on a new claim, so a worker that has lost its lease cannot send.
        return Optional.of(AttemptResult.of(unused(call).unsent().row().readyIn(Duration.ZERO)));
      }
      // If the first request landed after the next call, it would undo that.
      if (processor.endpoint().idempotent && !call.row().isOrdered() && !attempt.isExhausted()) {
        attempt.renewLease();
        return send(call);
      }
      return lookAgain(call);
    }

    Optional<AttemptResult> lookUpLast(CallRow call) {
      boolean mayLand =
          call.phase() == CallPhase.IN_DOUBT && processor.endpoint().mayStillLand(call.row());
      Optional<Outcome> found;
      try {
        found = ask();
      } catch (AttemptContext.Paused e) {
        throw e;
      } catch (Exception | Error e) {
        CallRow noted = call.with(row -> row.failed("The look-up failed: " + InputLimits.note(e)));
        return mayLand ? lookAgain(noted) : timeOut(noted);
      }
      if (found.filter(Outcome::isFinal).isPresent()) {
        return answered(call, found.get());
      }
      if (found.filter(Outcome::isDefinite).isPresent()) {
        return end(unused(call).noting(found.get()), CallStatus.TIMED_OUT);
      }
      if (mayLand) {
        return lookAgain(call);
      }
      return timeOut(found.isEmpty() && call.phase() == CallPhase.IN_DOUBT ? call.unsent() : call);
    }

    /** The looks thin out as the request ages, and one falls on the end of its landing time. */
    private Optional<AttemptResult> lookAgain(CallRow call) {
      Duration age = call.row().sinceUnanswered().orElseThrow();
      Duration gap =
          age.isNegative()
              ? TAKEOVER_LOOKUP_GAP
              : Collections.max(List.of(MIN_LOOKUP_GAP, age.dividedBy(2)));
      Duration delay = Collections.min(List.of(gap, processor.endpoint().landingTime.minus(age)));
      return Optional.of(AttemptResult.of(unused(call).row().readyIn(delay)));
    }

    /** An ordered call first waits until its request can no longer land behind the next one's. */
    Optional<AttemptResult> timeOut(CallRow call) {
      if (call.row().isOrdered()
          && call.phase() == CallPhase.IN_DOUBT
          && processor.endpoint().mayStillLand(call.row())) {
        return lookAgain(call);
      }
      return end(unused(call), CallStatus.TIMED_OUT);
    }

    Optional<AttemptResult> giveUp(CallRow call) {
      return end(call, call.mayHaveActed() ? CallStatus.UNKNOWN : CallStatus.DEAD);
    }

    private Optional<Outcome> ask() throws Exception {
      Endpoint.Lookup lookup = requireNonNull(processor.endpoint().lookup);
      return attempt.remote(
          () -> lookup.find(request), found -> found.isPresent() && !found.get().isDefinite());
    }

    private Optional<AttemptResult> answered(CallRow call, Outcome answer) {
      if (answer.isFinal()) {
        CallRow noted = call.with(row -> answer.reason().map(row::failed).orElse(row));
        return finisher.tell(
            noted.decided(CallResult.of(answer, call.row().totalAttempts())), answer);
      }
      if (answer.kind() == Outcome.Kind.ACCEPTED) {
        CallbackProcessor callbacks = new CallbackProcessor(processor.target());
        return Optional.of(
            AttemptResult.of(callbacks.referring(call.accepted(answer).row(), answer))
                .ifSaved(rows -> callbacks.wakeEarly(rows, answer))
                .ifOvertaken(rows -> finisher.passOn(rows, answer)));
      }
      return failed(call, answer, null);
    }

    private Optional<AttemptResult> failed(
        CallRow before, Outcome outcome, @Nullable Throwable cause) {
      Endpoint endpoint = processor.endpoint();
      CallRow call =
          before
              .with(row -> row.awaiting(null).failed(outcome.reason().orElseThrow()))
              .noting(outcome);
      WorkRow again = attempt.retry(call.row(), cause);
      boolean noSafeWayOn = call.mayHaveActed() && endpoint.lookup == null && !endpoint.idempotent;
      return again.state() == WorkState.DEAD || noSafeWayOn
          ? giveUp(call)
          : Optional.of(AttemptResult.of(outcome.delay().map(again::readyIn).orElse(again)));
    }

    private Optional<AttemptResult> park(CallRow call, UnmappedException missing) {
      boolean suppressed =
          SuppressedWorkSweeper.isSuppressed(missing, attempt, processor.identities());
      if (suppressed || WorkParking.needsErasedEntity(missing, attempt)) {
        WorkRow orphaned =
            suppressed
                ? call.row().awaiting(null).failed(NEEDS_SUPPRESSED)
                : call.row().failed("It needs an ID of an entity that was erased.");
        return giveUp(call.with(row -> orphaned));
      }
      WorkRow parked = WorkParking.park(attempt, call.row(), missing, processor.identities());
      return parked.state() == WorkState.DEAD
          ? giveUp(call.with(row -> parked))
          : Optional.of(AttemptResult.of(parked));
    }

    private Optional<AttemptResult> end(CallRow call, CallStatus status) {
      CallResult result =
          new CallResult(status, false, call.row().totalAttempts(), call.result().outcome());
      return finisher.tell(call.decided(result), null);
    }
  }
}
