package dev.canonid.jdbc.calls;

import dev.canonid.jdbc.internal.calls.Orphan;
import dev.canonid.jdbc.internal.calls.Target;
import dev.canonid.jdbc.internal.work.Job;
import dev.canonid.jdbc.internal.work.Processor;
import dev.canonid.jdbc.internal.work.Result;
import dev.canonid.jdbc.work.WorkState;
import java.util.Optional;

/** Tells the application of the successes that came after their calls were erased. */
record Orphans(Target target, Endpoint endpoint) implements Processor {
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
          endpoint.onLateSuccess.handle(call, connection);
          return true;
        });
    return Optional.empty();
  }
}
