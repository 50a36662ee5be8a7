package dev.canonid.jdbc.saga;

import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.calls.Call;
import dev.canonid.jdbc.calls.CallStatus;
import dev.canonid.jdbc.calls.OutcomeHandler;
import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.jdbc.internal.kit.KitAccess;
import dev.canonid.jdbc.internal.work.WorkRows;
import dev.canonid.jdbc.work.WorkState;
import java.sql.Connection;
import java.util.Optional;

/**
 * Moves a saga on when one of its calls ends. It runs in that call's transaction, so the outcome,
 * the saga's new state and its next call commit together.
 */
record SagaTransition(JdbcIdentities identities, SagaDefinition definition, StepOperation operation)
    implements OutcomeHandler {

  /** Saves a saga that this transaction has locked, and starts the call that it then waits for. */
  static void enter(SagaRow saga, SagaTable table, JdbcIdentities inside) {
    table.save(
        saga,
        saga.isUnderWay()
            ? saga.operation().start(inside, saga.id(), saga.entity(), table.payload(saga.id()))
            : null);
  }

  @Override
  public void handle(Call call, Connection connection) throws Exception {
    if (call.isErased()) {
      return;
    }
    JdbcIdentities inside = identities.on(connection);
    Database database = KitAccess.database(inside);
    Optional<SagaRow> ended =
        database.write(handle -> move(call, new SagaTable(handle, database), inside));
    if (ended.isPresent()) {
      definition.onEnd.handle(new Saga(ended.get(), false, null, call.request()), connection);
    }
  }

  /** Returns the saga if this ended it. */
  private Optional<SagaRow> move(Call call, SagaTable table, JdbcIdentities inside) {
    SagaId id = StepOperation.sagaOf(call.request());
    SagaRow saga = table.lock(id).orElse(null);
    if (saga == null || !call.workId().equals(saga.work())) {
      if (saga == null || saga.status() != SagaStatus.ERASED) {
        undoStraySuccess(id, call, inside);
        flagRefusedUndo(call, table);
      }
      return Optional.empty();
    }
    Optional<SagaRow> next =
        switch (call.status()) {
          case DONE -> Optional.of(saga.afterSuccess());
          case REFUSED -> saga.afterFailure();
          // That no attempt since a resume got through says nothing about the one that was lost.
          case DEAD -> saga.doubted() ? Optional.empty() : saga.afterFailure();
          // It may have taken effect, so neither going on nor turning back is safe.
          case UNKNOWN, TIMED_OUT, PENDING, ACCEPTED, DISCARDED -> Optional.empty();
        };
    if (call.status() == CallStatus.UNKNOWN) {
      table.doubt(id);
    }
    if (next.isEmpty()) {
      return Optional.empty();
    }
    if (call.status() == CallStatus.DEAD) {
      // Left dead, it would invite an operator to retry an action that the saga has given up.
      WorkRows rows = new WorkRows(table.handle(), table.database());
      rows.lock(call.workId()).ifPresent(row -> rows.save(row.resting(WorkState.DISCARDED)));
    }
    enter(next.get(), table, inside);
    return next.get().isUnderWay() ? Optional.empty() : table.lock(id);
  }

  /** An action that the saga took for failed has succeeded after all, as a callback may tell. */
  private void undoStraySuccess(SagaId id, Call call, JdbcIdentities inside) {
    SagaStepList plan = definition.plan;
    int step = plan.steps().indexOf(operation.step());
    if (call.status() == CallStatus.DONE && !operation.undoes() && step < plan.undoable()) {
      plan.compensation(step)
          .start(inside, id, call.request().entityId(), call.request().payload());
    }
  }

  /** No saga waits for the undoing of such a success, so its refusal must be dead work. */
  private void flagRefusedUndo(Call call, SagaTable table) {
    if (operation.undoes() && call.status() == CallStatus.REFUSED) {
      WorkRows rows = new WorkRows(table.handle(), table.database());
      rows.lock(call.workId())
          .map(
              row ->
                  row.resting(WorkState.DEAD)
                      .failed("The undoing of a late success was refused: " + row.error()))
          .ifPresent(rows::save);
    }
  }
}
