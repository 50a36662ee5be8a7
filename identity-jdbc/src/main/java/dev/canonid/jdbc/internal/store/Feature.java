package dev.canonid.jdbc.internal.store;

import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.spi.JournalRow;
import dev.canonid.spi.Proposal;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/**
 * A feature with rows of its own, which some writes to the map affect. Features are services, so
 * each takes part also in a process that does not use it. They run in the order of their
 * registration, in the transaction of the write.
 */
public interface Feature {
  /** Removes what the feature keeps about the erased entity. It may be asked again. */
  void erase(Erasure erasure);

  /**
   * A query for the entities, as column {@code id}, of which the feature has rows that {@link
   * #erase} always deletes. {@code verify} reports those that are erased.
   */
  default Optional<String> idsToErase() {
    return Optional.empty();
  }

  /** Hears of pairs that a write asks a steward about. They are stored by now, and locked. */
  default void propose(Handle handle, Database database, List<Proposal> proposals) {}

  /** Follows a change of the rules, which may give aliases other keys. */
  default void rulesChanged(Handle handle, Database database) {}

  /**
   * Follows a write that merged, parted or kept apart entities, retired aliases, or made a repair.
   * It is stored by now, and its survivors are locked.
   *
   * @param entries one or more, all by one actor
   */
  default void follow(Handle handle, Database database, List<JournalRow> entries) {}

  /**
   * A query for the survivors, as column {@code id}, that {@link #follow} must hear of. A dialect
   * may send it along with a merge's own reads, and so spare the others a round trip. {@code
   * verify} reports any of them that is no survivor.
   */
  default Optional<String> followedIds() {
    return Optional.empty();
  }
}
