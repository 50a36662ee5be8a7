package dev.canonid.spi;

import dev.canonid.StoreException;
import java.util.List;
import java.util.function.Function;

/**
 * Keeps the map's rows. It is thread-safe, reports its own failures as {@link StoreException}, and
 * lets any other exception from the work pass through.
 */
public interface IdentityStore extends Lookups {
  /** Runs reads that all see one state. */
  <T> T snapshot(Function<RowReader, T> work);

  /** Runs work atomically: if it throws, nothing is kept. It may be run again after a deadlock. */
  <T> T write(Function<RowWriter, T> work);

  /** Runs work once, on a view whose writes are all undone afterwards. */
  <T> T rehearse(Function<IdentityStore, T> work);

  /**
   * Writes a batch of one new entity, its one tenure and its one entry, atomically.
   *
   * @return false, with nothing written, where {@link RowWriter#apply} would return false
   */
  boolean createIfAbsent(Batch batch);

  /**
   * Whether {@link #createIfAbsent} may now be tried without a look-up before it: for a key that is
   * taken, it is quick and waits for no lock.
   */
  default boolean createsWithoutLookUp() {
    return false;
  }

  /**
   * Returns entries by position. If too few have one, it first gives the next positions to
   * committed entries, by sequence and under one lock.
   */
  List<JournalRow> feed(long after, int limit);

  /** Whether work would now join a transaction that the caller ends. */
  boolean isInCallersTransaction();

  /**
   * Whether the text would be read back as it was written. The engine refuses to write any other. A
   * store that answers false must itself find nothing for such text when it is looked up.
   */
  default boolean canKeep(String text) {
    return true;
  }
}
