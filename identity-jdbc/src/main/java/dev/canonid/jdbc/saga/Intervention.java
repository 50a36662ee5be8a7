package dev.canonid.jdbc.saga;

import static java.util.Objects.requireNonNull;

import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.calls.Call;
import dev.canonid.jdbc.calls.CallStatus;
import dev.canonid.jdbc.calls.Outcome;
import dev.canonid.jdbc.internal.DatabaseAccess;
import dev.canonid.jdbc.work.internal.WorkTable;
import java.util.Optional;
import java.util.UUID;

/** What an operator does to the call that a saga waits for, in one transaction. */
record Intervention(SagaTable table, JdbcIdentities inside) {
  boolean resume(SagaId id) {
    Optional<SagaTable.Seen> stuck = lockCall(id).filter(SagaTable.Seen::stuck);
    stuck.ifPresent(seen -> restartCall(seen.row()));
    return stuck.isPresent();
  }

  boolean settle(SagaId id, Outcome outcome) {
    SagaTable.Seen seen = lockCall(id).orElse(null);
    if (seen == null) {
      return false;
    }
    Leg leg = seen.row().leg();
    Optional<Call> call = leg.find(inside, id);
    boolean awaitsCallback = call.filter(c -> c.status() == CallStatus.ACCEPTED).isPresent();
    boolean succeeded = call.flatMap(Call::outcome).filter(Outcome::isSuccess).isPresent();
    if (succeeded || !(seen.stuck() || awaitsCallback)) {
      return false;
    }
    // A call that was given up would take a success for a late one, and ignore a refusal.
    restartCall(seen.row());
    leg.calls(inside).complete(leg.key(id), outcome);
    return true;
  }

  /**
   * Locks the call that the saga waits for, and then the saga, in a worker's order. Empty if the
   * saga has ended, or moved on meanwhile.
   */
  private Optional<SagaTable.Seen> lockCall(SagaId id) {
    UUID work = table.find(id).map(seen -> seen.row().work()).orElse(null);
    if (work == null) {
      return Optional.empty();
    }
    work().lock(table.handle(), work);
    return table.lock(id).filter(row -> work.equals(row.work())).flatMap(row -> table.find(id));
  }

  private void restartCall(SagaRow saga) {
    work()
        .lock(table.handle(), requireNonNull(saga.work()))
        .ifPresentOrElse(
            row -> work().save(table.handle(), row.restarted()),
            () -> Transition.enter(saga, table, inside));
  }

  private WorkTable work() {
    return new WorkTable(DatabaseAccess.of(inside));
  }
}
