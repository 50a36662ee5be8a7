package dev.canonid.jdbc.work.internal;

import java.util.Optional;

/** What a feature does with the due rows of one kind. */
public interface Processor {
  String kind();

  /** How many rows to lease at once. Each of them is in doubt after a crash. */
  int batchSize();

  /**
   * Makes one attempt. An exception counts as a failure to be retried.
   *
   * @return the row for the worker to save, or nothing if that has been done
   */
  Optional<Row> process(Job job) throws Exception;

  /** Called instead of {@link #process} when {@link Job#isExhausted}. */
  default Optional<Row> giveUp(Job job) throws Exception {
    Row row = job.row().attempts(job.row().attempts() - 1).resting(State.DEAD);
    return Optional.of(
        job.foundIn() == State.RUNNING || row.error() == null
            ? row.failed(
                "Its attempts are used up. The last one did not end within its lease, or was never made.")
            : row);
  }
}
