package dev.canonid.jdbc.calls;

import static java.util.Objects.requireNonNull;

import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.internal.calls.CallTarget;
import dev.canonid.jdbc.internal.calls.Callback;
import dev.canonid.jdbc.internal.calls.UnusableId;
import dev.canonid.jdbc.internal.kit.KitAccess;
import dev.canonid.jdbc.internal.work.Cause;
import dev.canonid.jdbc.internal.work.Headers;
import dev.canonid.jdbc.internal.work.InputLimits;
import dev.canonid.jdbc.internal.work.NewWork;
import dev.canonid.jdbc.internal.work.OperatorActionLog;
import dev.canonid.jdbc.internal.work.ProcessorGroup;
import dev.canonid.jdbc.internal.work.Tracing;
import dev.canonid.jdbc.internal.work.WorkRow;
import dev.canonid.jdbc.internal.work.WorkRows;
import dev.canonid.jdbc.internal.work.WorkTable;
import dev.canonid.jdbc.work.OperatorAction;
import dev.canonid.jdbc.work.WorkHandler;
import dev.canonid.jdbc.work.WorkItem;
import dev.canonid.jdbc.work.WorkState;
import java.sql.Connection;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Makes requests to another system that must be neither lost nor doubled. You store a request in
 * your transaction, and a worker sends it after the commit:
 * <!-- snippet: call-start -->
 *
 * <pre>{@code
 * Calls invoices = Calls.of(identities, "billing.create-invoice");
 * invoices
 *     .on(connection)
 *     .start(CallRequest.of("invoice-" + order, order).withPayload("total=12"));
 * connection.commit();
 *
 * Endpoint endpoint = Endpoint.of(post).binding(billing);
 * Worker.builder(identities).handle(invoices.sendingTo(endpoint)).build().drain();
 * }</pre>
 *
 * <p>The worker sends outside any transaction. The outcome, the alias and the outcome handler's
 * writes then commit together. A request that may have taken effect is never sent again unless its
 * {@link Endpoint} makes that safe. Calls run in no particular order, unless they are started
 * {@link #oneAtATime}. Thread-safe.
 */
public final class Calls {

  private static final Set<CallbackResult> TAKEN =
      Set.of(CallbackResult.RECORDED, CallbackResult.LATE);

  private final JdbcIdentities identities;
  private final WorkTable table;
  private final CallTarget target;
  private final boolean ordered;

  private Calls(JdbcIdentities identities, CallTarget target, boolean ordered) {
    this.identities = identities;
    this.table = new WorkTable(KitAccess.database(identities));
    this.target = target;
    this.ordered = ordered;
  }

  /**
   * Returns the calls to a target, in the map's schema. They join the same transactions as that
   * view of the map, whose actor is recorded when a call is retried or completed.
   *
   * @param target 1 to 100 letters, digits and {@code . : / _ -}, such as {@code
   *     billing.create-order}
   */
  public static Calls of(JdbcIdentities identities, String target) {
    return new Calls(identities, new CallTarget(InputLimits.name("target", target)), false);
  }

  /** The name that was given to {@link #of}. */
  public String target() {
    return target.name();
  }

  /** Returns a view inside the connection's transaction; see {@link JdbcIdentities#on}. */
  public Calls on(Connection connection) {
    return new Calls(identities.on(connection), target, ordered);
  }

  /**
   * Returns a view whose calls about one entity go one at a time, in the order in which they were
   * started, whichever node runs them. Each waits until the one before it is done, refused, timed
   * out or discarded. So one that is dead, unknown, accepted or parked holds back that entity's
   * later calls, and nobody else's. A deadline runs while its call waits.
   *
   * <p>The order spans merges. If both sides had a call under way, those two end first. Between
   * transactions that overlap it is defined only if they lock something in common before they
   * start. Calls that were started without this view neither wait nor are waited for.
   *
   * <p>After an unmerge, a call stops waiting for the other side's calls within five seconds. A
   * call that you retry takes its old place in the order, behind any that is under way.
   */
  public Calls oneAtATime() {
    return new Calls(identities, target, true);
  }

  /**
   * Stores the intent. If the transaction rolls back, nothing is ever sent.
   *
   * @return false, with nothing changed, if this target already has a call with that key
   */
  public boolean start(CallRequest request) {
    Cause cause = request.cause().equals(Cause.NONE) ? Cause.current() : request.cause();
    Headers headers = Tracing.of(identities).record(target.calls(), cause.headers());
    NewWork work =
        NewWork.of(
                target.calls(),
                request.key(),
                request.entityId(),
                request.with(cause.with(headers)).pack())
            .within(request.deadline());
    return table.insert(ordered ? work.inOrder() : work);
  }

  /** Returns the call with this key, unless it was purged or its entity erased. */
  public Optional<Call> find(String key) {
    return table
        .read(rows -> rows.find(target.callId(key)))
        .filter(row -> !row.isErased())
        .map(Call::new);
  }

  /** Returns the call that was accepted under the other side's reference, if exactly one was. */
  public Optional<Call> findByReference(String reference) {
    List<WorkRow> found = table.read(rows -> rows.findByReference(target.callReference(reference)));
    return found.stream()
        .filter(row -> found.size() == 1 && !row.isErased())
        .findFirst()
        .map(Call::new);
  }

  /**
   * Gives a dead, unknown, refused or timed-out call all its attempts and its deadline again, under
   * the same key. To retry an unknown call is to say that it did not take effect; one that timed
   * out after it was sent is treated as an unknown outcome. If a call is dead because its outcome
   * could not be applied, only that is repeated.
   *
   * @return false if there is no such call, or it has another status
   */
  public boolean retry(String key) {
    return table.write(
        rows -> {
          WorkRow row =
              rows.lock(target.callId(key)).filter(found -> !found.isErased()).orElse(null);
          boolean restarted =
              row != null
                  && switch (new Call(row).status()) {
                    case DEAD, UNKNOWN, REFUSED, TIMED_OUT -> rows.save(row.restarted());
                    case PENDING, ACCEPTED, DONE, DISCARDED -> false;
                  };
          if (restarted) {
            record(rows, OperatorAction.Kind.RETRY, requireNonNull(row));
          }
          return restarted;
        });
  }

  /**
   * Records an outcome that came by callback, or that a person found out. It may come twice, before
   * the reply to the request, or after the deadline. The outcome handler runs later, on a worker. A
   * reply that reaches a worker after it has lost its lease is treated in the same way.
   *
   * <p>If the call's entity was erased with suppression, the new record's ID is suppressed in this
   * transaction. That takes the key, and that this map has been told the endpoint by {@link
   * #sendingTo}. Otherwise the worker does it.
   *
   * @throws IllegalArgumentException unless the outcome is done, already exists or refused
   */
  public CallbackResult complete(String key, Outcome outcome) {
    return receive(new Callback(false, InputLimits.key("idempotency key", key), checked(outcome)));
  }

  /**
   * Like {@link #complete}, for a callback that quotes the reference given to {@link
   * Outcome#accepted(String)}.
   */
  public CallbackResult completeByReference(String reference, Outcome outcome) {
    return receive(new Callback(true, InputLimits.key("reference", reference), checked(outcome)));
  }

  /**
   * Records what a person found out about a call that they saw listed. It needs no key, so it also
   * settles a call whose entity was erased: the ID of a success is then suppressed and reported as
   * by {@link #complete}.
   *
   * <p>If the call has failed because another entity holds the ID that it got back, or that ID
   * breaks its system's pattern, a success with a different ID or none takes its place. The call is
   * not sent again.
   *
   * @return false, with nothing changed, if the item is no call to this target, has had another
   *     attempt or remedy since it was read, or has an outcome that this one cannot replace
   * @throws IllegalArgumentException unless the outcome is done, already exists or refused
   */
  public boolean settle(WorkItem seen, Outcome outcome) {
    Callback finding = new Callback(false, seen.id().toString(), checked(outcome));
    return table.write(
        rows -> {
          WorkRow call = rows.lock(seen.id()).orElse(null);
          if (call == null
              || !call.kind().equals(target.calls())
              || call.state() != seen.state()
              || call.totalAttempts() != seen.attempts()) {
            return false;
          }
          boolean corrected =
              (call.state() == WorkState.DEAD || call.state() == WorkState.READY)
                  && UnusableId.drop(call, outcome, identities.on(rows.handle().getConnection()))
                      .map(row -> rows.save(row.restarted()))
                      .orElse(false);
          WorkRow current = corrected ? rows.lock(call.id()).orElseThrow() : call;
          boolean settled =
              TAKEN.contains(new CallbackProcessor(target).apply(rows, current, finding))
                  || corrected;
          if (settled) {
            completed(rows, call, outcome);
          }
          return settled;
        });
  }

  /**
   * Returns the handler with which a worker makes these calls and matches their early callbacks.
   */
  public WorkHandler sendingTo(Endpoint endpoint) {
    LegacyAdapter adapter = requireNonNull(endpoint, "endpoint").adapter;
    ErasedCallProcessor.Bindings.of(identities)
        .byTarget()
        .compute(target.name(), (name, before) -> adapter == null ? null : adapter::aliasOf);
    return ProcessorGroup.of(
        new CallbackProcessor(target),
        new CallProcessor(identities, target, endpoint),
        new ErasedCallProcessor(identities, target, endpoint));
  }

  private CallbackResult receive(Callback callback) {
    return table.write(
        rows ->
            new CallbackProcessor(target)
                .receive(rows, callback, call -> completed(rows, call, callback.outcome())));
  }

  private void completed(WorkRows rows, WorkRow call, Outcome outcome) {
    record(rows, OperatorAction.Kind.COMPLETE, call);
    if (call.isErased()) {
      ErasedCallProcessor.suppressEarly(
          identities.on(rows.handle().getConnection()), target, call, outcome);
    }
  }

  private void record(WorkRows rows, OperatorAction.Kind kind, WorkRow call) {
    new OperatorActionLog(rows)
        .record(kind, call.id(), call.entity(), KitAccess.author(identities));
  }

  private static Outcome checked(Outcome outcome) {
    if (!outcome.isFinal()) {
      throw new IllegalArgumentException(
          "only done, already exists or refused completes a call, not " + outcome.kind());
    }
    return outcome;
  }
}
