package dev.canonid.jdbc.calls;

import dev.canonid.jdbc.work.internal.Job;
import dev.canonid.jdbc.work.internal.NewWork;
import dev.canonid.jdbc.work.internal.Processor;
import dev.canonid.jdbc.work.internal.Row;
import dev.canonid.jdbc.work.internal.State;
import dev.canonid.jdbc.work.internal.WorkTable;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Writes outcomes into their calls' rows, under the row's lock, so that a callback and a time-out
 * cannot both win. A callback that fits no call becomes work of its own.
 */
record Callbacks(Target target) implements Processor {
  @Override
  public String kind() {
    return target.callbacks();
  }

  @Override
  public int batchSize() {
    return 20;
  }

  CallbackResult receive(WorkTable table, Callback callback) {
    return table
        .database()
        .write(
            handle -> {
              Row call = lockCall(table, handle, callback);
              CallbackResult result =
                  call == null
                      ? CallbackResult.UNMATCHED
                      : apply(table, handle, call, callback.outcome());
              if (result == CallbackResult.UNMATCHED || result == CallbackResult.CONFLICTING) {
                keep(table, handle, callback, call);
              }
              return result;
            });
  }

  @Override
  public Optional<Row> process(Job job) {
    Callback callback = Callback.unpack(job.row().payload());
    WorkTable table = job.table();
    return table
        .database()
        .write(
            handle -> {
              Row call = lockCall(table, handle, callback);
              if (call == null) {
                return Optional.of(job.retry(unmatched(job.row(), callback)));
              }
              return Optional.of(
                  apply(table, handle, call, callback.outcome()) == CallbackResult.CONFLICTING
                      ? conflicting(job.row(), callback)
                      : job.row().forgotten(State.DONE));
            });
  }

  /** Returns the call's row as it waits for its callback. */
  Row accepted(Row call, Outcome outcome) {
    Row waiting =
        call.doubting(false)
            .progress(Progress.open(outcome, call.attempts()).pack())
            .untilExpiry(State.WAITING);
    return referring(waiting, outcome);
  }

  /**
   * Makes the callbacks that came before this acceptance due. One that is missed returns after its
   * backoff.
   */
  void wakeEarly(WorkTable table, Handle handle, Outcome accepted) {
    accepted.reference().stream()
        .flatMap(
            reference ->
                table.lockByReference(handle, target.callbackReference(reference)).stream())
        .filter(row -> !row.state().isFinished() && !row.isErased())
        .forEach(row -> table.save(handle, row.restarted()));
  }

  private Row referring(Row call, Outcome accepted) {
    return accepted.reference().map(target::callReference).map(call::referring).orElse(call);
  }

  private @Nullable Row lockCall(WorkTable table, Handle handle, Callback callback) {
    if (!callback.byReference()) {
      return table.lock(handle, target.callId(callback.quoted())).orElse(null);
    }
    List<Row> calls = table.lockByReference(handle, target.callReference(callback.quoted()));
    return calls.size() == 1 ? calls.get(0) : null;
  }

  private CallbackResult apply(WorkTable table, Handle handle, Row call, Outcome outcome) {
    if (call.isErased()) {
      return CallbackResult.DUPLICATE;
    }
    Progress progress = Progress.of(call);
    boolean answered =
        progress.verdict() == CallStatus.DONE
            || (progress.verdict() == CallStatus.REFUSED && !progress.told());
    boolean givenUp = call.state().isFinished() || (call.state() == State.DEAD && progress.told());
    if (outcome.kind() == Outcome.Kind.ACCEPTED) {
      // The reply of a worker that was overtaken. Its reference still has to find the call.
      table.save(handle, answered || givenUp ? referring(call, outcome) : accepted(call, outcome));
      wakeEarly(table, handle, outcome);
      return CallbackResult.RECORDED;
    }
    if (progress.verdict() == CallStatus.DONE) {
      boolean otherId =
          outcome.legacyId().isPresent()
              && progress.legacyId().isPresent()
              && !outcome.legacyId().equals(progress.legacyId());
      return outcome.isSuccess() && !otherId
          ? CallbackResult.DUPLICATE
          : CallbackResult.CONFLICTING;
    }
    if (!outcome.isSuccess() && (answered || givenUp)) {
      return CallbackResult.DUPLICATE;
    }
    Progress ended = Progress.ended(outcome, Math.max(progress.attempts(), call.attempts()));
    table.save(
        handle,
        call.restarted().doubting(false).progress((givenUp ? ended.asLate() : ended).pack()));
    return givenUp ? CallbackResult.LATE : CallbackResult.RECORDED;
  }

  private void keep(WorkTable table, Handle handle, Callback callback, @Nullable Row call) {
    NewWork work =
        NewWork.of(kind(), callback.key(), call == null ? null : call.entity(), callback.pack());
    if (table
        .on(handle.getConnection())
        .insert(
            callback.byReference()
                ? work.referring(target.callbackReference(callback.quoted()))
                : work)) {
      Row row = table.lock(handle, work.id()).orElseThrow();
      table.save(handle, call == null ? unmatched(row, callback) : conflicting(row, callback));
    }
  }

  private static Row unmatched(Row row, Callback callback) {
    return row.failed("No single call matches the " + callback + ".");
  }

  private static Row conflicting(Row row, Callback callback) {
    return row.resting(State.DEAD)
        .failed("The " + callback + " contradicts the success that the call has recorded.");
  }
}
