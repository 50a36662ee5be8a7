package dev.canonid.jdbc.internal.work;

import dev.canonid.jdbc.work.WorkState;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One attempt at a leased row, as the worker offers it to a feature. All of the user's code runs
 * through it, which gives that code its time limit and keeps its interrupts from other work.
 */
public interface Job {
  /** Thrown through the feature when the gate is shut. The worker gives the attempt back. */
  final class Paused extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Paused() {
      super(null, null, false, false);
    }
  }

  Row row();

  /** The state in which the row fell due. */
  WorkState foundIn();

  /** The table, outside any transaction. */
  WorkTable table();

  /** Whether earlier attempts, which never reported back, have used up the limit. */
  boolean isExhausted();

  /** Whether the policy rules out a retry after a failure of these {@link FailureTypes}. */
  boolean abortsOn(Set<String> failureTypes);

  /** Returns the row due again after a backoff, or dead if the policy allows no other attempt. */
  Row retry(Row row, @Nullable Throwable failure);

  /** Runs code that has no effect elsewhere. */
  <T> T prepare(Callable<T> code) throws Exception;

  /** Reaches the remote side through the gate, and tells the gate how that went. */
  <T> T remote(Callable<T> call, Predicate<T> isFailure) throws Exception;

  /**
   * Makes a guarded write and, if that returns true, runs the effect in the same transaction.
   *
   * @return what the write returned
   */
  boolean commit(Predicate<WorkRows> write, WorkTable.Effect<?> effect) throws Exception;

  /** Like the other form, where the write saves a row that must still be this worker's. */
  default boolean commit(Row next, WorkTable.Effect<?> effect) throws Exception {
    return commit(rows -> rows.save(next), effect);
  }
}
