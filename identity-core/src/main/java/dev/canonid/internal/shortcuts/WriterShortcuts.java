package dev.canonid.internal.shortcuts;

import dev.canonid.CanonicalId;
import dev.canonid.spi.AliasKey;
import dev.canonid.spi.EntityRow;
import dev.canonid.spi.RowReader.Slot;
import dev.canonid.spi.RowWriter;
import dev.canonid.spi.StoredRules;
import dev.canonid.spi.TenureRow;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** The shortcuts of a {@link RowWriter}. Each default leaves the work to the engine. */
public interface WriterShortcuts {
  WriterShortcuts NONE = new WriterShortcuts() {};

  static WriterShortcuts of(RowWriter writer) {
    return writer instanceof WriterShortcuts shortcuts ? shortcuts : NONE;
  }

  /**
   * Has the rest of this write start again where it would wait for a lock. A batch asks for this,
   * because while it waits it holds up everyone who needs one of its other rows, and may deadlock
   * with them. It does nothing in a caller's transaction, whose locks a restart would not free.
   *
   * @param restart makes the exception that the write is to end with in place of the wait
   */
  default void restartRatherThanWait(Supplier<RuntimeException> restart) {}

  /**
   * What a merge reads.
   *
   * @param members the duplicate's {@link RowWriter#members}
   * @param tenures the duplicate's {@link RowWriter#tenuresOf}
   * @param primaries the survivor's, in the systems where the duplicate has one
   * @param anyApart whether the duplicate or one of its members is kept apart from any ID
   */
  record MergeRows(
      List<EntityRow> members,
      List<TenureRow> tenures,
      List<TenureRow> primaries,
      boolean anyApart) {}

  /**
   * Reads at once what the merge of two locked survivors needs, if that saves round trips. Else the
   * engine asks for each part.
   */
  default Optional<MergeRows> readForMerge(CanonicalId survivor, CanonicalId duplicate) {
    return Optional.empty();
  }

  /**
   * What a write of many aliases reads.
   *
   * @param locked the IDs whose rows it locked, before it read anything
   * @param entities the rows of the IDs and of their survivors
   * @param tenures the live tenures with the keys, and the primaries of the IDs' survivors
   */
  record AliasRows(
      StoredRules rules,
      Set<CanonicalId> locked,
      List<EntityRow> entities,
      List<TenureRow> tenures) {}

  /**
   * Begins a write of many aliases in one round trip: locks the survivors of the IDs in ID order,
   * and then reads. If empty, the engine asks for each part.
   *
   * @param slots each ID as it was passed, which may be merged away or unknown, with a system
   */
  default Optional<AliasRows> lockForAliases(List<Slot> slots, List<AliasKey> keys) {
    return Optional.empty();
  }

  /**
   * Locks one survivor or more, one at a time, in the order given. It locks none unless all are
   * survivors, and stops after one that was merged away while it waited.
   *
   * @return the rows that it locked, as they then are
   */
  default Optional<List<EntityRow>> lockSurvivors(List<CanonicalId> ids) {
    return Optional.empty();
  }

  /**
   * Whether {@link RowWriter#erase} reads only the sequence and the entity of the entries that it
   * is given. The engine then leaves out the rest, which in a chain of merges grows with the square
   * of its length.
   */
  default boolean erasesEntriesByKey() {
    return false;
  }
}
