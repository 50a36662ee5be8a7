package dev.canonid.jdbc.calls;

import dev.canonid.CanonicalId;
import dev.canonid.ExternalId;
import dev.canonid.internal.kit.KitWrites;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.internal.calls.Orphan;
import dev.canonid.jdbc.internal.calls.Target;
import dev.canonid.jdbc.internal.work.Job;
import dev.canonid.jdbc.internal.work.Processor;
import dev.canonid.jdbc.internal.work.Result;
import dev.canonid.jdbc.work.WorkState;
import java.sql.Connection;
import java.util.Optional;

/** Tells the application of the successes that came after their calls were erased. */
record Orphans(JdbcIdentities identities, Target target, Endpoint endpoint) implements Processor {
  @Override
  public String kind() {
    return target.orphans();
  }

  @Override
  public int batchSize() {
    return 20;
  }

  @Override
  public Optional<Result> process(Job job) throws Exception {
    Orphan orphan = Orphan.unpack(job.row().payload());
    Call call =
        Call.orphaned(
            orphan.call(), CallRequest.of(orphan.key(), orphan.entity()), orphan.outcome());
    job.commit(
        job.row().forgotten(WorkState.DONE),
        connection -> {
          tell(identities, endpoint, call, orphan.entity(), connection);
          return true;
        });
    return Optional.empty();
  }

  /**
   * The other side will report the new record, and that must not bring a suppressed person back.
   */
  static void tell(
      JdbcIdentities identities,
      Endpoint endpoint,
      Call call,
      CanonicalId entity,
      Connection connection)
      throws Exception {
    Optional<ExternalId> made = call.outcome().flatMap(Outcome::legacyId);
    if (endpoint.adapter != null && made.isPresent()) {
      KitWrites.suppressLate(
          identities.on(connection), entity, endpoint.adapter.aliasOf(made.get()));
    }
    endpoint.onLateSuccess.handle(call, connection);
  }
}
