package dev.canonid.jdbc.calls;

import static java.util.Objects.requireNonNull;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.ExternalId;
import dev.canonid.RuleViolationException;
import dev.canonid.internal.write.Suppress;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.internal.calls.CallTarget;
import dev.canonid.jdbc.internal.calls.ErasedCallSuccess;
import dev.canonid.jdbc.internal.kit.KitAccess;
import dev.canonid.jdbc.internal.work.AttemptContext;
import dev.canonid.jdbc.internal.work.AttemptResult;
import dev.canonid.jdbc.internal.work.WorkProcessor;
import dev.canonid.jdbc.internal.work.WorkRow;
import dev.canonid.jdbc.work.WorkState;
import java.sql.Connection;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Tells the application of the successes that came after their calls were erased. */
record ErasedCallProcessor(JdbcIdentities identities, CallTarget target, Endpoint endpoint)
    implements WorkProcessor {
  /** By target, the alias that this process's endpoint makes of a new record's ID. */
  record Bindings(Map<String, Function<ExternalId, Alias>> byTarget) {
    static Bindings of(JdbcIdentities view) {
      return (Bindings)
          KitAccess.parts(view)
              .attachments()
              .computeIfAbsent(Bindings.class, type -> new Bindings(new ConcurrentHashMap<>()));
    }
  }

  @Override
  public String kind() {
    return target.orphans();
  }

  @Override
  public int batchSize() {
    return 20;
  }

  @Override
  public Optional<AttemptResult> process(AttemptContext attempt) throws Exception {
    ErasedCallSuccess orphan = ErasedCallSuccess.unpack(attempt.row().payload());
    Call call =
        Call.orphaned(
            orphan.call(), CallRequest.of(orphan.key(), orphan.entity()), orphan.outcome());
    // It commits alone, so that the ID stays out while the handler fails.
    attempt
        .table()
        .database()
        .writeDirectly(
            connection -> {
              suppress(identities.on(connection), endpoint, call, orphan.entity());
              return true;
            });
    attempt.commit(
        attempt.row().forgotten(WorkState.DONE),
        connection -> {
          endpoint.onLateSuccess.handle(call, connection);
          return true;
        });
    return Optional.empty();
  }

  /** Suppresses the new record's ID and runs the handler, in the caller's transaction. */
  static void tell(
      JdbcIdentities identities,
      Endpoint endpoint,
      Call call,
      CanonicalId entity,
      Connection connection)
      throws Exception {
    suppress(identities.on(connection), endpoint, call, entity);
    // The attempt still knows the erased headers, and must not pass them on to new work.
    call.request()
        .cause()
        .during(
            () -> {
              endpoint.onLateSuccess.handle(call, connection);
              return true;
            });
  }

  /** Does not wait for a worker, if this process knows which system the target's IDs are of. */
  static void suppressEarly(JdbcIdentities view, CallTarget target, WorkRow call, Outcome outcome) {
    Function<ExternalId, Alias> binding = Bindings.of(view).byTarget().get(target.name());
    Optional<ExternalId> made = outcome.legacyId();
    if (binding != null && made.isPresent()) {
      try {
        suppress(view, requireNonNull(call.entity()), binding.apply(made.get()));
      } catch (RuleViolationException noKey) {
        // The callback must be kept all the same, and a worker with the key will suppress its ID.
      }
    }
  }

  /**
   * The other side will report the new record, and that must not bring a suppressed person back.
   */
  private static void suppress(
      JdbcIdentities view, Endpoint endpoint, Call call, CanonicalId entity) {
    Optional<ExternalId> made = call.outcome().flatMap(Outcome::legacyId);
    if (endpoint.adapter != null && made.isPresent()) {
      suppress(view, entity, endpoint.adapter.aliasOf(made.get()));
    }
  }

  private static void suppress(JdbcIdentities view, CanonicalId entity, Alias made) {
    KitAccess.engine(view).execute(draft -> Suppress.late(draft, entity, made));
  }
}
