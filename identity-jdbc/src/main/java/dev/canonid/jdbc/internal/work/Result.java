package dev.canonid.jdbc.internal.work;

import java.util.function.Consumer;

/**
 * What an attempt leaves to be written. The worker keeps it until the database has taken it, so
 * both effects must bear being repeated after a commit whose answer was lost.
 *
 * @param ifSaved runs in the transaction that saves the row
 * @param ifOvertaken runs instead if the row is no longer this worker's
 */
public record Result(Row row, Consumer<WorkRows> ifSaved, Consumer<WorkRows> ifOvertaken) {
  public static Result of(Row row) {
    return new Result(row, rows -> {}, rows -> {});
  }

  public Result ifSaved(Consumer<WorkRows> effect) {
    return new Result(row, effect, ifOvertaken);
  }

  public Result ifOvertaken(Consumer<WorkRows> effect) {
    return new Result(row, ifSaved, effect);
  }
}
