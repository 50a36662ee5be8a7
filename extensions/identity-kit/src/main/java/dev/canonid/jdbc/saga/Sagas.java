package dev.canonid.jdbc.saga;

import static java.util.Objects.requireNonNull;

import com.github.f4b6a3.uuid.UuidCreator;
import dev.canonid.CanonicalId;
import dev.canonid.EntityStatus;
import dev.canonid.StoreException;
import dev.canonid.UnknownEntityException;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.calls.Call;
import dev.canonid.jdbc.calls.CallRequest;
import dev.canonid.jdbc.calls.Calls;
import dev.canonid.jdbc.calls.Endpoint;
import dev.canonid.jdbc.calls.Outcome;
import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.jdbc.internal.dialect.SqlErrors;
import dev.canonid.jdbc.internal.kit.KitAccess;
import dev.canonid.jdbc.internal.kit.dialect.KitFormat;
import dev.canonid.jdbc.internal.work.Cause;
import dev.canonid.jdbc.internal.work.Headers;
import dev.canonid.jdbc.internal.work.InputLimits;
import dev.canonid.jdbc.internal.work.NewWork;
import dev.canonid.jdbc.internal.work.PageCursor;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.work.OperatorAction;
import dev.canonid.jdbc.work.WorkHandler;
import dev.canonid.jdbc.work.WorkQueue;
import dev.canonid.jdbc.work.Worker;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Starts sagas, and lets an operator see and resume them. Thread-safe.
 *
 * <p>A saga is a list of calls. If one fails, those before it are undone. Here a refused payment
 * releases the stock:
 * <!-- snippet: javadoc-saga -->
 *
 * <pre>{@code
 * SagaDefinition checkout =
 *     SagaDefinition.builder("checkout")
 *         .step(Step.of("stock", reserve).compensatedBy(release))
 *         .step(Step.of("pay", charge))
 *         .build();
 * Sagas sagas = Sagas.of(identities);
 * sagas.start(checkout, "order-1", order, "total=12");
 *
 * Worker.Builder worker = Worker.builder(identities);
 * sagas.handlers(checkout).forEach(worker::handle);
 * worker.build().drain();
 * }</pre>
 *
 * <p>A {@link Worker} makes a saga's calls one at a time, and each change of state commits with the
 * next call. Every request carries the saga's entity and payload, and the idempotency key {@code
 * SAGA_ID/STEP}, or {@code SAGA_ID/STEP/undo} for a compensation. While a call's outcome is
 * unknown, the saga neither goes on nor turns back.
 *
 * <p>A step that is accepted waits for its callback, or for {@link #settle(SagaId, Outcome)}. One
 * that needs a missing mapping is parked, and can be settled meanwhile. An action that succeeds
 * after the saga has turned back is compensated at once, and listed as late work. If that
 * compensation is refused, it is dead work. A saga keeps its calls until it ends, whatever is
 * purged.
 */
public final class Sagas {
  private final JdbcIdentities identities;
  private final Database database;

  private Sagas(JdbcIdentities identities) {
    this.identities = identities;
    this.database = KitAccess.database(identities);
  }

  /**
   * Returns the sagas in the map's schema. They join the same transactions as that view of it,
   * whose actor is recorded when one is resumed or settled.
   */
  public static Sagas of(JdbcIdentities identities) {
    return new Sagas(requireNonNull(identities, "identities"));
  }

  /** Returns a view inside the connection's transaction; see {@link JdbcIdentities#on}. */
  public Sagas on(Connection connection) {
    return new Sagas(identities.on(connection));
  }

  /**
   * Stores a saga and its first call. If the transaction rolls back, nothing is ever sent. A repeat
   * of the key, also a racing one, changes nothing and returns the first saga's ID.
   *
   * @param key 1 to 255 characters: a definition runs once for each
   * @param entityId gets the IDs that the steps get back; erasing it stops and blanks the saga
   * @param payload at most {@link Envelope#MAX_PAYLOAD_BYTES}
   * @throws UnknownEntityException if the entity was erased
   */
  public SagaId start(SagaDefinition definition, String key, CanonicalId entityId, byte[] payload) {
    requireNonNull(entityId, "entityId");
    UUID startKey = startKey(definition, key);
    byte[] copy = InputLimits.payload(payload);
    return write(
        table -> {
          Optional<SagaTable.Locked> entity = table.lockSurvivorOf(entityId);
          if (entity.filter(SagaTable.Locked::erased).isPresent()) {
            throw new UnknownEntityException(entityId, EntityStatus.ERASED);
          }
          SagaId id = new SagaId(UuidCreator.getTimeOrderedEpoch());
          if (!table.insert(id, startKey, definition.plan, entityId, copy)) {
            return table.holderOf(startKey).orElseThrow(Sagas::hiddenRival);
          }
          entity.ifPresent(table::touch);
          SagaTransition.enter(table.lock(id).orElseThrow(), table, inside(table));
          return id;
        });
  }

  /** Starts a saga with the text, as UTF-8, as its payload. An unpaired surrogate is refused. */
  public SagaId start(SagaDefinition definition, String key, CanonicalId entityId, String payload) {
    return start(definition, key, entityId, InputLimits.utf8("payload", payload));
  }

  /**
   * Starts a saga as a consequence of the message, so that each of its requests has the message's
   * headers and continues its conversation. A batch's handler needs this. A saga that is started on
   * the thread of a message's or a call's own handler has that one's cause by default.
   */
  public SagaId start(
      SagaDefinition definition, String key, CanonicalId entityId, byte[] payload, Envelope cause) {
    return new Cause(cause.correlationId().value(), cause.messageId().value(), Headers.of(cause))
        .during(() -> start(definition, key, entityId, payload));
  }

  /** Returns the handlers that a worker needs to run the definition: one for each kind of call. */
  public List<WorkHandler> handlers(SagaDefinition definition) {
    List<WorkHandler> handlers = new ArrayList<>();
    for (int i = 0; i < definition.steps.size(); i++) {
      Step step = definition.steps.get(i);
      handlers.add(
          step.settings.apply(handler(definition, definition.plan.action(i), step.action)));
      if (step.compensation != null) {
        handlers.add(
            step.settings.apply(
                handler(definition, definition.plan.compensation(i), step.compensation)));
      }
    }
    return List.copyOf(handlers);
  }

  /**
   * Returns the calls of a step's action, so that a callback can complete one that was accepted.
   */
  public Calls actions(SagaDefinition definition, String step) {
    SagaStepList plan = definition.plan;
    return plan.action(indexOf(step, plan.steps())).calls(identities);
  }

  /** Like {@link #actions}, for the step's compensation. */
  public Calls compensations(SagaDefinition definition, String step) {
    SagaStepList plan = definition.plan;
    return plan.compensation(indexOf(step, plan.steps().subList(0, plan.undoable())))
        .calls(identities);
  }

  /**
   * Tells a later step or a compensation what a step's action answered in the same saga. Unlike an
   * alias, this still names the right record after the entity was merged with another that has one.
   *
   * @param request the one that the asking step was given
   * @return empty if the action has no outcome, or the saga has ended and its calls were purged
   */
  public Optional<Outcome> outcomeOf(String step, CallRequest request) {
    SagaId id = StepOperation.sagaOf(request);
    return read(table -> table.find(id))
        .map(seen -> seen.row().plan())
        .flatMap(plan -> plan.action(indexOf(step, plan.steps())).find(identities, id))
        .flatMap(Call::outcome);
  }

  /** Returns the saga, unless it was purged. */
  public Optional<Saga> find(SagaId id) {
    return read(table -> table.find(id)).map(this::withCall);
  }

  /** Returns the saga that was started with this key, unless it was purged. */
  public Optional<Saga> find(SagaDefinition definition, String key) {
    return read(table -> table.findByStartKey(startKey(definition, key))).map(this::withCall);
  }

  /** Returns the saga's steps in order, each with its calls. Empty if there is no such saga. */
  public List<StepCalls> steps(SagaId id) {
    return read(table -> table.find(id)).stream()
        .map(seen -> seen.row().plan())
        .flatMap(plan -> IntStream.range(0, plan.steps().size()).mapToObj(i -> calls(id, plan, i)))
        .toList();
  }

  /** Lists the sagas of an entity and of all that are merged with it, oldest first. */
  public List<Saga> about(CanonicalId entityId) {
    return list(table -> table.about(entityId));
  }

  /** Lists up to 10,000 sagas that have not ended, those that have not moved for longest first. */
  public List<Saga> unfinished(int limit) {
    return list(table -> table.underWay(InputLimits.listed(limit)));
  }

  /**
   * Like {@link #unfinished}, from after the saga with this {@link Saga#cursor}. One that moves to
   * another step meanwhile goes to the end of the list, and so may be listed again.
   */
  public List<Saga> unfinishedAfter(String cursor, int limit) {
    return list(table -> table.underWayAfter(PageCursor.parse(cursor), InputLimits.listed(limit)));
  }

  /** Like {@link #unfinished}, for the sagas that wait for an operator. */
  public List<Saga> stuck(int limit) {
    return list(table -> table.stuck(InputLimits.listed(limit)));
  }

  /** Like {@link #stuck}, from after the saga with this {@link Saga#cursor}. */
  public List<Saga> stuckAfter(String cursor, int limit) {
    return list(table -> table.stuckAfter(PageCursor.parse(cursor), InputLimits.listed(limit)));
  }

  /** Counts the sagas that wait for an operator. It checks each one that has not ended. */
  public long countStuck() {
    return read(SagaTable::countStuck);
  }

  /**
   * Lists who has resumed or settled the saga, or retried, discarded or completed one of its calls,
   * oldest first.
   */
  public List<OperatorAction> history(SagaId id) {
    return read(table -> new SagaOperatorActions(table, inside(table)).history(id));
  }

  /**
   * Gives a stuck saga's call all its attempts again, under the same key. To resume an unknown call
   * is to say that it did not take effect, or does no harm twice: it is sent again, unless its
   * look-up finds it. If the call has an outcome that could not be applied, only that is repeated.
   *
   * @return false if there is no such saga, or it is not stuck
   */
  public boolean resume(SagaId id) {
    return write(table -> new SagaOperatorActions(table, inside(table)).resume(id));
  }

  /**
   * Resumes the saga as a person saw it. Use this form behind a button: of two people who both saw
   * one unknown attempt, the second cannot then vouch for the attempt that the first has caused.
   *
   * @return false if {@link #resume(SagaId)} would be, or its call has had another attempt since
   */
  public boolean resume(Saga seen) {
    return ifUnchanged(seen, sagas -> sagas.resume(seen.id()));
  }

  /**
   * Records what a person found out, or did by hand, about the call at which a saga is stuck or
   * awaits a callback or a mapping. A worker then goes on as if the other side had answered so.
   *
   * <p>If the saga is stuck because its call got back an ID that another entity holds, or that
   * breaks its system's pattern, a success with no ID, or with a different one, takes the place of
   * that ID. The call is not sent again.
   *
   * @param outcome done, already exists or refused
   * @return false if there is no such saga, it needs no person, or the call is known to have
   *     succeeded. A success whose ID is missing, or is another entity's, can be given one.
   */
  public boolean settle(SagaId id, Outcome outcome) {
    if (!outcome.isSuccess() && outcome.kind() != Outcome.Kind.REFUSED) {
      throw new IllegalArgumentException(
          "only done, already exists or refused settles a call, not " + outcome.kind());
    }
    return write(table -> new SagaOperatorActions(table, inside(table)).settle(id, outcome));
  }

  /**
   * Settles the saga as a person saw it.
   *
   * @return false if {@link #settle(SagaId, Outcome)} would be, or its call has had another attempt
   *     since
   */
  public boolean settle(Saga seen, Outcome outcome) {
    return ifUnchanged(seen, sagas -> sagas.settle(seen.id(), outcome));
  }

  private boolean ifUnchanged(Saga seen, Predicate<Sagas> remedy) {
    return write(
        table -> {
          Sagas inside = new Sagas(inside(table));
          return new SagaOperatorActions(table, inside.identities)
                  .lockCall(seen.id())
                  .map(inside::withCall)
                  .filter(seen::isAtSameAttemptAs)
                  .isPresent()
              && remedy.test(inside);
        });
  }

  /**
   * Deletes the sagas that ended longer ago than {@code age}, a thousand to a transaction. Their
   * keys then count as new. One stays while a late success of it is listed or being undone. Their
   * calls go with {@link WorkQueue#purge}.
   *
   * @return how many were deleted
   */
  public long purge(Duration age) {
    InputLimits.notNegative("age", age);
    database.read(KitFormat::check);
    return LongStream.generate(() -> write(table -> table.purge(age)))
        .takeWhile(deleted -> deleted > 0)
        .sum();
  }

  private WorkHandler handler(
      SagaDefinition definition, StepOperation operation, Endpoint endpoint) {
    SagaTransition transition = new SagaTransition(identities, definition, operation);
    return operation
        .calls(identities)
        .sendingTo(endpoint.onOutcome(transition).onLateSuccess(transition));
  }

  private StepCalls calls(SagaId id, SagaStepList plan, int step) {
    return new StepCalls(
        plan.steps().get(step),
        plan.action(step).find(identities, id).orElse(null),
        plan.compensation(step).find(identities, id).orElse(null));
  }

  private List<Saga> list(Function<SagaTable, List<SagaTable.Seen>> query) {
    return read(query).stream().map(this::withCall).toList();
  }

  private Saga withCall(SagaTable.Seen seen) {
    SagaRow row = seen.row();
    Call call = row.isUnderWay() ? row.operation().find(identities, row.id()).orElse(null) : null;
    return new Saga(row, seen.stuck(), call);
  }

  private JdbcIdentities inside(SagaTable table) {
    return identities.on(table.handle().getConnection());
  }

  private <T> T read(Function<SagaTable, T> work) {
    return database.read(handle -> work.apply(new SagaTable(handle, database)));
  }

  private <T> T write(Function<SagaTable, T> work) {
    return database.write(handle -> work.apply(new SagaTable(handle, database)));
  }

  private static UUID startKey(SagaDefinition definition, String key) {
    return NewWork.digest("saga:" + definition.name(), InputLimits.key("saga key", key));
  }

  private static int indexOf(String step, List<String> steps) {
    if (!steps.contains(step)) {
      throw new IllegalArgumentException("step " + step + " is not one of " + steps);
    }
    return steps.indexOf(step);
  }

  private static StoreException hiddenRival() {
    return SqlErrors.transactionLost(
        "A saga with this key is newer than this transaction's snapshot.", null);
  }
}
