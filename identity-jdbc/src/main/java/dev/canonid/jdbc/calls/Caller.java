package dev.canonid.jdbc.calls;

import static java.util.Objects.requireNonNull;

import dev.canonid.Alias;
import dev.canonid.ExternalId;
import dev.canonid.RuleViolationException;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.work.internal.Awaited;
import dev.canonid.jdbc.work.internal.Job;
import dev.canonid.jdbc.work.internal.Limits;
import dev.canonid.jdbc.work.internal.Processor;
import dev.canonid.jdbc.work.internal.Row;
import dev.canonid.jdbc.work.internal.State;
import java.sql.Connection;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes a due call one step further: sends it, looks it up, times it out or hands over its outcome.
 */
record Caller(JdbcIdentities identities, Target target, Endpoint endpoint) implements Processor {
  private static final Logger LOG = LoggerFactory.getLogger(Calls.class);

  @Override
  public String kind() {
    return target.calls();
  }

  /** One at a time, so that a crash casts doubt only on calls that had begun. */
  @Override
  public int batchSize() {
    return 1;
  }

  @Override
  public Optional<Row> process(Job job) throws Exception {
    CallRequest request = CallRequest.unpack(job.row().payload());
    Row row = job.row().within(request.deadline());
    Progress progress = Progress.of(row);
    if (!progress.told()) {
      return tell(job, row, progress, true);
    }
    if (job.foundIn() == State.WAITING || row.isExpired()) {
      return timeOut(job, row, request);
    }
    if (endpoint.lookup != null && (row.isInDoubt() || progress.verdict() == CallStatus.UNKNOWN)) {
      Optional<Outcome> found = lookUp(job, endpoint.lookup, request);
      return found.isPresent()
          ? record(job, row.doubting(true), found.get())
          : Optional.of(cleared(row, progress));
    }
    if (job.isExhausted() || (row.isInDoubt() && !endpoint.idempotent)) {
      Row unsent = row.attempts(row.attempts() - 1);
      return abandon(
          job,
          unsent.failed(
              "An earlier attempt left no outcome: its worker stopped, or it ran out of time."),
          progress.outcome());
    }
    Outcome outcome = send(job, request);
    return record(
        job, row.doubting(row.isInDoubt() || outcome.kind() == Outcome.Kind.UNKNOWN), outcome);
  }

  /** A call that has no attempts left is not sent, but may still be looked up or time out. */
  @Override
  public Optional<Row> giveUp(Job job) throws Exception {
    return Progress.of(job.row()).told() ? process(job) : Processor.super.giveUp(job);
  }

  /**
   * The look-up found nothing. The request goes out on a new claim, so that a worker that lost its
   * lease during the look-up cannot send it too.
   */
  private static Row cleared(Row row, Progress progress) {
    int sent = row.attempts() - 1;
    return row.doubting(false)
        .attempts(sent)
        .progress(Progress.open(progress.outcome(), sent).pack())
        .readyIn(Duration.ZERO);
  }

  private Outcome send(Job job, CallRequest request) {
    try {
      return job.remote(
          () -> requireNonNull(endpoint.sender.send(request), "outcome"),
          outcome -> !outcome.isDefinite());
    } catch (Job.Paused e) {
      throw e;
    } catch (Exception e) {
      return Outcome.unknown(Limits.note(e));
    }
  }

  private static Optional<Outcome> lookUp(Job job, Endpoint.Lookup lookup, CallRequest request) {
    try {
      return job.remote(
          () -> lookup.find(request), found -> found.isPresent() && !found.get().isDefinite());
    } catch (Job.Paused e) {
      throw e;
    } catch (Exception e) {
      return Optional.of(Outcome.unknown("The look-up failed: " + Limits.note(e)));
    }
  }

  private Optional<Row> timeOut(Job job, Row row, CallRequest request) {
    Progress progress = Progress.of(row);
    Outcome latest = progress.outcome();
    boolean sent = row.isInDoubt() || job.foundIn() == State.WAITING;
    if (sent && endpoint.lookup != null) {
      Optional<Outcome> found = lookUp(job, endpoint.lookup, request).filter(Outcome::isFinal);
      if (found.isPresent()) {
        return record(job, row, found.get());
      }
    }
    return tell(
        job,
        row.doubting(sent),
        Progress.ended(CallStatus.TIMED_OUT, row.attempts() - 1, latest),
        false);
  }

  private Optional<Row> record(Job job, Row before, Outcome outcome) {
    Row row = outcome.reason().map(before::failed).orElse(before);
    if (outcome.isFinal()) {
      return tell(job, row.doubting(false), Progress.ended(outcome, row.attempts()), false);
    }
    if (outcome.kind() == Outcome.Kind.ACCEPTED) {
      Callbacks callbacks = new Callbacks(target);
      saveOrPassOn(job, callbacks.accepted(row, outcome), outcome);
      job.table()
          .database()
          .write(
              handle -> {
                callbacks.wakeEarly(job.table(), handle, outcome);
                return true;
              });
      return Optional.empty();
    }
    Row again = job.retry(row.progress(Progress.open(outcome, row.attempts()).pack()));
    if (again.state() == State.DEAD
        || (row.isInDoubt() && endpoint.lookup == null && !endpoint.idempotent)) {
      return abandon(job, row, outcome);
    }
    return Optional.of(outcome.delay().map(again::readyIn).orElse(again));
  }

  private Optional<Row> abandon(Job job, Row row, @Nullable Outcome latest) {
    return tell(
        job,
        row,
        Progress.ended(
            row.isInDoubt() ? CallStatus.UNKNOWN : CallStatus.DEAD, row.attempts(), latest),
        false);
  }

  /**
   * Commits the verdict with the alias and the handler's writes. If that fails the verdict is saved
   * alone, so that only the handler is repeated.
   *
   * @param stored whether the row already holds the verdict
   */
  private Optional<Row> tell(Job job, Row row, Progress verdict, boolean stored) {
    Row ended = ended(row, verdict);
    try {
      boolean ours = job.commit(ended, connection -> apply(new Call(ended), connection));
      if (!ours && !stored) {
        passOn(job, verdict.outcome());
      } else if (ours && ended.state() != State.DONE) {
        LOG.warn(
            "{} {} is {} and needs a person; `canonid work list` shows why",
            kind(),
            row.id(),
            ended.state());
      }
      return Optional.empty();
    } catch (Exception e) {
      Row untold =
          row.progress(verdict.pack())
              .failed(
                  "Its outcome, "
                      + verdict.verdict()
                      + ", could not be applied: "
                      + Limits.note(e));
      Row again = job.retry(filedUnderLegacyId(job, stored ? untold : untold.attempts(1), verdict));
      if (stored) {
        return Optional.of(again);
      }
      saveOrPassOn(job, again, verdict.outcome());
      return Optional.empty();
    }
  }

  private static Row ended(Row row, Progress verdict) {
    Row told = row.progress(verdict.asTold().pack()).awaiting(null);
    if (verdict.late()) {
      return told.resting(State.LATE).failed("It succeeded after it had been given up.");
    }
    return told.resting(
        switch (verdict.verdict()) {
          case UNKNOWN -> State.UNKNOWN;
          case DEAD -> State.DEAD;
          default -> State.DONE;
        });
  }

  private boolean apply(Call call, Connection connection) throws Exception {
    Optional<ExternalId> legacyId = call.outcome().flatMap(Outcome::legacyId);
    if (endpoint.adapter != null && legacyId.isPresent()) {
      endpoint
          .adapter
          .using(identities.on(connection))
          .bind(call.request().entityId(), legacyId.get());
    }
    (call.isLate() ? endpoint.onLateSuccess : endpoint.onOutcome).handle(call, connection);
    return true;
  }

  /**
   * An ID that could not be bound may be another entity's, and erasing that one must find it here.
   */
  private Row filedUnderLegacyId(Job job, Row row, Progress verdict) {
    if (endpoint.adapter == null || verdict.legacyId().isEmpty()) {
      return row;
    }
    Alias alias = endpoint.adapter.aliasOf(verdict.legacyId().get());
    try {
      return row.awaiting(
          job.table()
              .database()
              .readDirectly(connection -> Awaited.of(alias, identities.on(connection))));
    } catch (RuleViolationException e) {
      // The rules give this ID no key, so no entity holds it.
      return row;
    }
  }

  private void saveOrPassOn(Job job, Row row, @Nullable Outcome outcome) {
    if (!job.table().database().write(handle -> job.table().save(handle, row))) {
      passOn(job, outcome);
    }
  }

  /**
   * A worker that lost the call may still be the only one to know its outcome. It reports as a
   * callback would.
   */
  private void passOn(Job job, @Nullable Outcome outcome) {
    if (outcome != null
        && outcome.isDefinite()
        && !outcome.equals(Progress.of(job.row()).outcome())) {
      new Callbacks(target)
          .receive(
              job.table(),
              new Callback(false, CallRequest.unpack(job.row().payload()).key(), outcome));
    }
  }
}
