package dev.canonid.jdbc.internal.cache;

import static dev.canonid.jdbc.internal.cache.PackedEntities.ADDRESS_BITS;
import static dev.canonid.jdbc.internal.cache.PackedEntry.ID_SCOPE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.canonid.jdbc.internal.cache.PackedEntities.Scope;
import dev.canonid.spi.AliasKey;
import java.util.Arrays;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/**
 * A hash table from keys to the entries of {@link PackedEntities}, with linear probing and a fixed
 * capacity. One thread writes, and any may read without a lock.
 *
 * <p>A slot is one long: some bits of the key's hash, the entry's distance from the start of its
 * entity, and its address. The entry gives that distance too, but with it in the slot the processor
 * can fetch the entry and its survivor from memory at the same time.
 *
 * <p>A reader that races a removal may miss a key that is there. It never finds a wrong one, since
 * it compares the key.
 */
final class PackedIndex {
  private static final long ADDRESS_MASK = (1L << ADDRESS_BITS) - 1;
  private static final int DISTANCE_BITS = 9;

  /** Stands for this distance and any greater one. */
  private static final int FAR = (1 << DISTANCE_BITS) - 1;

  private static final int TAG_SHIFT = ADDRESS_BITS + DISTANCE_BITS;
  private static final long EMPTY = 0;
  private static final int MIN_SLOTS = 1_024;
  private static final double LOAD_AT_FIRST = 0.6;
  private static final double MAX_LOAD = 0.8;

  private final PackedEntities entities;
  private final AtomicLongArray slots;
  private int size;

  /** Indexes every entry, and leaves room for at least so many more. */
  PackedIndex(PackedEntities entities, int room) {
    long capacity = MIN_SLOTS + Math.round(((long) entities.entryCount() + room) / LOAD_AT_FIRST);
    if (capacity >= Integer.MAX_VALUE - MIN_SLOTS) {
      throw new MapTooLargeException("it has more IDs than one array can index");
    }
    entities.reserve(capacity * Long.BYTES);
    this.entities = entities;
    this.slots = new AtomicLongArray((int) capacity);
    entities.forEachBatch(this::addAll);
  }

  /** Hashes first, so that the second loop is short enough for its cache misses to overlap. */
  private void addAll(long[] addresses) {
    long[] hashes = new long[addresses.length];
    Arrays.setAll(hashes, i -> hashOf(entities.entry(addresses[i])));
    for (int i = 0; i < addresses.length; i++) {
      add(addresses[i], hashes[i]);
    }
  }

  PackedEntities entities() {
    return entities;
  }

  int size() {
    return size;
  }

  boolean hasRoomFor(int more) {
    return (long) size + more <= slots.length() * MAX_LOAD;
  }

  @Nullable PackedEntry find(AliasKey alias) {
    return find(alias.type().value(), alias.system().value(), alias.key());
  }

  @Nullable PackedEntry find(UUID id) {
    long hash = Hashing.ofId(id);
    long slot;
    for (int i = homeOf(hash); (slot = slots.getAcquire(i)) != EMPTY; i = after(i)) {
      if (hasTag(slot, hash)) {
        PackedEntry entry = entryOf(slot);
        if (entry.scope() == ID_SCOPE && entry.id().equals(id)) {
          return entry;
        }
      }
    }
    return null;
  }

  private @Nullable PackedEntry find(String type, String system, String key) {
    long hash = Hashing.ofAlias(type, system, key);
    long slot;
    for (int i = homeOf(hash); (slot = slots.getAcquire(i)) != EMPTY; i = after(i)) {
      if (hasTag(slot, hash)) {
        PackedEntry entry = entryOf(slot);
        // The key is encoded last, while the processor waits for the entry.
        if (entities.scopeOf(entry).is(type, system) && entry.hasKey(key.getBytes(UTF_8))) {
          return entry;
        }
      }
    }
    return null;
  }

  /** Returns the indexed entry that has the same key as this one. */
  @Nullable PackedEntry findLike(PackedEntry entry) {
    Scope scope = entities.scopeOf(entry);
    return entry.scope() == ID_SCOPE
        ? find(entry.id())
        : find(scope.type(), scope.system(), entry.key());
  }

  /** Adds an entry whose key is not in the index. Readers can find it as soon as this returns. */
  void add(long address) {
    add(address, hashOf(entities.entry(address)));
  }

  private void add(long address, long hash) {
    int i = homeOf(hash);
    while (slots.getPlain(i) != EMPTY) {
      i = after(i);
    }
    PackedEntry entry = entities.entry(address);
    long distance = Math.min(entry.at() - entry.entityStart(), FAR);
    slots.setRelease(i, tagOf(hash) | (distance << ADDRESS_BITS) | address);
    size++;
  }

  /** Removes an indexed entry, and moves later ones back so that no probe ends at the gap. */
  void remove(PackedEntry entry) {
    int gap = homeOf(hashOf(entry));
    while (!entryIn(gap).equals(entry)) {
      gap = after(gap);
    }
    for (int i = after(gap); slots.getPlain(i) != EMPTY; i = after(i)) {
      if (distance(homeOf(hashOf(entryIn(i))), i) >= distance(gap, i)) {
        slots.setRelease(gap, slots.getPlain(i));
        gap = i;
      }
    }
    slots.setRelease(gap, EMPTY);
    size--;
  }

  private PackedEntry entryIn(int slot) {
    return entryOf(slots.getPlain(slot));
  }

  private PackedEntry entryOf(long slot) {
    int distance = (int) (slot >>> ADDRESS_BITS) & FAR;
    return distance == FAR
        ? entities.entry(slot & ADDRESS_MASK)
        : entities.entry(slot & ADDRESS_MASK, distance);
  }

  private long hashOf(PackedEntry entry) {
    Scope scope = entities.scopeOf(entry);
    return entry.scope() == ID_SCOPE
        ? Hashing.ofId(entry.id())
        : Hashing.ofAlias(scope.type(), scope.system(), entry.key());
  }

  /** One bit is always set, so that no slot in use looks empty. */
  private static long tagOf(long hash) {
    return (hash | 1) << TAG_SHIFT;
  }

  private static boolean hasTag(long slot, long hash) {
    return (slot ^ tagOf(hash)) >>> TAG_SHIFT == 0;
  }

  private int homeOf(long hash) {
    return Hashing.placeOf(hash, slots.length());
  }

  private int after(int slot) {
    return slot + 1 == slots.length() ? 0 : slot + 1;
  }

  private int distance(int from, int to) {
    return Math.floorMod(to - from, slots.length());
  }
}
