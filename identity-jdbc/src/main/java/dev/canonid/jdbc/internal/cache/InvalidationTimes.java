package dev.canonid.jdbc.internal.cache;

import dev.canonid.CanonicalId;
import dev.canonid.SystemName;
import dev.canonid.spi.AliasKey;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Tells whether an answer may have been overtaken by a change. Thread-safe.
 *
 * <p>Nothing is removed from the cache, because a load that began before a merge could put the old
 * answer back afterwards. Instead each answer keeps the time at which its load began, and each
 * write leaves its time under the IDs and aliases that it touched. These share a fixed number of
 * slots, so each also costs about one in 100,000 of the other answers a reload.
 */
final class InvalidationTimes {
  private static final int SLOT_BITS = 18;
  private static final int SLOT_MASK = (1 << SLOT_BITS) - 1;

  /** Two full MiB and the array's header would take one more region of the heap. */
  private static final int TIMES = (1 << SLOT_BITS) - 4;

  private final AtomicLongArray bySlot = new AtomicLongArray(TIMES);
  private final AtomicLong ofEverything = new AtomicLong();

  /** The latest of all times, which spares most reads a trip to the slots. */
  private final AtomicLong ofAnything = new AtomicLong();

  static int slotOf(CanonicalId id) {
    return id.value().hashCode() & SLOT_MASK;
  }

  static int slotOf(AliasKey key) {
    return slotOf(key.system(), key.key());
  }

  static int slotOf(SystemName system, String id) {
    return ((31 * system.hashCode() + id.hashCode()) * 0x9E3779B9) >>> (Integer.SIZE - SLOT_BITS);
  }

  /** Packs the slots that one answer depends on. Where it has fewer than three, name one twice. */
  static long slots(int first, int second, int third) {
    return ((long) first << (2 * SLOT_BITS)) | ((long) second << SLOT_BITS) | third;
  }

  /** Whether nothing at all has changed since this time. */
  boolean allStand(long loadedAt) {
    return loadedAt > ofAnything.get();
  }

  boolean stands(long slots, long loadedAt) {
    return allStand(loadedAt)
        || (loadedAt > timeOf(slots)
            && loadedAt > timeOf(slots >> SLOT_BITS)
            && loadedAt > timeOf(slots >> (2 * SLOT_BITS))
            && loadedAt > ofEverything.get());
  }

  /** Discards the answers that a write touched, if their load began no later than its time. */
  void add(TouchedKeys write, long seenAt, long changedBy) {
    write.seen.stream().forEach(slot -> add(slot, seenAt));
    write.changed.stream().forEach(slot -> add(slot, changedBy));
    if (write.changedEverything) {
      addEverything(changedBy);
    }
  }

  void addEverything(long until) {
    ofAnything.accumulateAndGet(until, Math::max);
    ofEverything.accumulateAndGet(until, Math::max);
  }

  /** Discards the answers that depend on any of these packed {@link #slots}. */
  void addAll(long slots, long until) {
    for (int shift = 0; shift < 3 * SLOT_BITS; shift += SLOT_BITS) {
      add((int) (slots >> shift) & SLOT_MASK, until);
    }
  }

  void add(int slot, long until) {
    ofAnything.accumulateAndGet(until, Math::max);
    bySlot.accumulateAndGet(slot % TIMES, until, Math::max);
  }

  private long timeOf(long slots) {
    return bySlot.get((int) (slots & SLOT_MASK) % TIMES);
  }
}
