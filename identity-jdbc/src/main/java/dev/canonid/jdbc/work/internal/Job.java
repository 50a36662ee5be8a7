package dev.canonid.jdbc.work.internal;

import java.util.concurrent.Callable;
import java.util.function.Predicate;

/** One attempt at a leased row, as the worker offers it to a feature. */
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
  State foundIn();

  /** The table, outside any transaction. */
  WorkTable table();

  /** Whether earlier attempts, which never reported back, have used up the limit. */
  boolean isExhausted();

  /** Returns the row due again after a backoff, or dead if its attempts are used up. */
  Row retry(Row row);

  /** Reaches the remote side through the gate, and tells the gate how that went. */
  <T> T remote(Callable<T> call, Predicate<T> isFailure) throws Exception;

  /**
   * Saves the row and runs the effect in one transaction.
   *
   * @return false, with nothing done, if the row is no longer this worker's
   */
  default boolean commit(Row next, WorkTable.Effect<?> effect) throws Exception {
    return table()
        .transact(
            connection -> {
              WorkTable inside = table().on(connection);
              boolean ours = inside.database().read(handle -> inside.save(handle, next));
              if (ours) {
                effect.apply(connection);
              }
              return ours;
            });
  }
}
