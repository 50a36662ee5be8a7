package dev.canonid.jdbc.internal.work;

import dev.canonid.Alias;
import dev.canonid.jdbc.work.WorkState;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What a feature does with the due rows of one kind. */
public interface WorkProcessor {
  String kind();

  /** How many rows to lease at once. Each of them is in doubt after a crash. */
  int batchSize();

  /** How long to lease them for, given the worker's setting. */
  default Duration lease(Duration workers) {
    return workers;
  }

  /**
   * For work that follows from the map's changes, and that no writer inserts: an SQL condition that
   * holds when {@link #findWork} may find some. It is part of each poll's one statement.
   */
  default Optional<String> hasWorkToFind() {
    return Optional.empty();
  }

  /** Makes rows due for such work, and returns whether it did. */
  default boolean findWork() {
    return false;
  }

  /**
   * Says what an ordered row that is due must wait for, in the transaction of the claim.
   *
   * @param earlier the unfinished row before it under the same entity ID
   */
  default Optional<OrderingHold> holdOf(WorkRows rows, WorkRow row, @Nullable UUID earlier) {
    return Optional.ofNullable(earlier).map(id -> new OrderingHold(id, true, null));
  }

  /**
   * Clears a locked row that is parked or dead of what a suppression did not reach.
   *
   * @param awaited the suppressed alias that it waits for, or null if only its entity is suppressed
   */
  default void afterSuppression(WorkRows rows, WorkRow row, @Nullable Alias awaited) {}

  /**
   * Makes one attempt. Whatever it throws counts as a failure to be retried.
   *
   * @return what the worker is to save, or nothing if that has been done
   */
  Optional<AttemptResult> process(AttemptContext attempt) throws Exception;

  /**
   * Called instead of {@link #process} for a row that was erased while a request of it may have
   * been out. It has no data. Returns the row as it is to be saved.
   */
  default WorkRow endErased(WorkRow row) {
    return row.resting(WorkState.DISCARDED);
  }

  /** Called instead of {@link #process} when {@link AttemptContext#isExhausted}. */
  default Optional<AttemptResult> giveUp(AttemptContext attempt) throws Exception {
    WorkRow row = attempt.row().withoutThisAttempt().resting(WorkState.DEAD);
    return Optional.of(
        AttemptResult.of(
            attempt.foundIn() == WorkState.RUNNING || row.error() == null
                ? row.failed(
                    "Its attempts are used up. The last one did not end within its lease, or was never made.")
                : row));
  }
}
