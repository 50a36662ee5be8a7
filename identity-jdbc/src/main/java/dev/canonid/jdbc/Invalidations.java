package dev.canonid.jdbc;

import dev.canonid.CanonicalId;
import dev.canonid.Change;
import dev.canonid.spi.JournalRow;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Tells whether an answer may have been overtaken by a change. Thread-safe.
 *
 * <p>Nothing is removed from the cache, because a load that began before a merge could put the old
 * answer back afterwards. Instead each answer keeps the time at which its load began, and each
 * change leaves its time under the survivors that it names. Survivors share a fixed number of
 * slots, so a change also costs one in 65,536 of the other answers a reload.
 */
final class Invalidations {
  private static final int SLOTS = 1 << 16;

  private final AtomicLongArray bySurvivor = new AtomicLongArray(SLOTS);
  private final AtomicLong ofEverything = new AtomicLong();

  /** The latest of all times, which spares most reads a trip to the slots. */
  private final AtomicLong ofAnything = new AtomicLong();

  static int slotOf(CanonicalId survivor) {
    return survivor.value().hashCode() & (SLOTS - 1);
  }

  /** Whether the entry can make a known answer wrong. The others only add, and no miss is kept. */
  static boolean overtakes(JournalRow entry) {
    return switch (entry.kind()) {
      case CREATED, ALIASED, KEPT_APART, MERGE_ALLOWED -> false;
      default -> true;
    };
  }

  boolean stands(int slot, long loadedAt) {
    return loadedAt > ofAnything.get()
        || (loadedAt > bySurvivor.get(slot) && loadedAt > ofEverything.get());
  }

  /** Discards what the entry may have changed, if its load began at or before the time. */
  void add(JournalRow entry, long until) {
    if (!overtakes(entry)) {
      return;
    }
    ofAnything.accumulateAndGet(until, Math::max);
    if (entry.kind() == Change.Kind.RULES_CHANGED || entry.kind() == Change.Kind.REPAIRED) {
      // A repair does not name the survivor that a damaged row pointed to.
      ofEverything.accumulateAndGet(until, Math::max);
    } else {
      entry.named().forEach(id -> bySurvivor.accumulateAndGet(slotOf(id), until, Math::max));
    }
  }
}
