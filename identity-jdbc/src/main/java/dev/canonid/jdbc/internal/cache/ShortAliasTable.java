package dev.canonid.jdbc.internal.cache;

import static dev.canonid.jdbc.internal.cache.PackedEntry.ID_SCOPE;
import static dev.canonid.jdbc.internal.cache.PackedEntry.SCOPE_BITS;

import dev.canonid.jdbc.internal.cache.PackedEntities.Scope;
import dev.canonid.spi.AliasKey;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * Resolves most short aliases with one read from main memory, where {@link PackedIndex} needs two.
 * It only repeats what the index knows, so it may lack any alias. Nothing is added once it is made.
 * One thread removes, and any may read without a lock.
 *
 * <p>An alias is short if it is spelled as its key, and that has at most 16 ASCII characters. At
 * seven bits each, they fit in two longs together with the scope. A slot is those two and the
 * survivor.
 */
final class ShortAliasTable {
  private static final int HEAD_CHARS = 9;
  private static final int MAX_CHARS = 16;
  private static final int CHAR_BITS = 7;
  private static final int SCOPE_MASK = (1 << SCOPE_BITS) - 1;

  private static final int SLOT_WORDS = 4;
  private static final long EMPTY = 0;

  /** No slot has this as its head or its tail. */
  private static final long NOT_ASCII = -1;

  /** An alias is in one of so many slots side by side, or it is left out. */
  private static final int PROBES = 4;

  /** Slots for all aliases would save little more time, and many would stay empty. */
  private static final double SLOTS_PER_ALIAS = 0.75;

  private static final int MAX_SLOTS = 1 << 28;

  private record Slot(int home, long head, long tailAndScope, UUID survivor) {}

  private final PackedEntities entities;
  private final int homes;
  private final AtomicLongArray words;

  /** Takes the aliases of live entities, or next to none if memory is short. */
  ShortAliasTable(PackedEntities entities) {
    this.entities = entities;
    LongAdder aliases = new LongAdder();
    entities.forEachEntry(address -> aliases.add(mayBeShort(entities.entry(address)) ? 1 : 0));
    int wanted = (int) Math.min(MAX_SLOTS, aliases.sum() * SLOTS_PER_ALIAS);
    this.homes = entities.reserveIfSpare((long) wanted * SLOT_WORDS * Long.BYTES) ? wanted : 0;
    this.words = new AtomicLongArray((homes + PROBES) * SLOT_WORDS);
    entities.forEachBatch(this::offerAll);
  }

  @Nullable UUID survivorOf(AliasKey alias) {
    int at = find(alias.type().value(), alias.system().value(), alias.key());
    return at < 0 ? null : new UUID(words.getPlain(at + 2), words.getPlain(at + 3));
  }

  /** Forgets an entry that has not been wiped, if it has that one. */
  void remove(PackedEntry entry) {
    Scope scope = entities.scopeOf(entry);
    int at = mayBeShort(entry) ? find(scope.type(), scope.system(), entry.key()) : -1;
    if (at >= 0) {
      wipeKey(at);
    }
  }

  /** Overwrites all keys. */
  void wipe() {
    for (int at = 0; at < words.length(); at += SLOT_WORDS) {
      wipeKey(at);
    }
  }

  /** Returns the first word of the alias's slot, or -1. */
  private int find(String type, String system, String key) {
    if (key.length() > MAX_CHARS) {
      return -1;
    }
    int home = homeOf(type, system, key);
    // The key is packed while the processor waits for this.
    long first = words.getAcquire(home);
    long head = pack(key, 0, HEAD_CHARS);
    long tail = pack(key, HEAD_CHARS, MAX_CHARS);
    for (int at = home; at < home + PROBES * SLOT_WORDS; at += SLOT_WORDS) {
      if ((at == home ? first : words.getAcquire(at)) == head) {
        long second = words.getAcquire(at + 1);
        if (second >>> SCOPE_BITS == tail
            && entities.scope((int) second & SCOPE_MASK).is(type, system)) {
          return at;
        }
      }
    }
    return -1;
  }

  /** Packs first, so that the second loop is short enough for its cache misses to overlap. */
  private void offerAll(long[] addresses) {
    List<Slot> slots = new ArrayList<>(addresses.length);
    for (long address : addresses) {
      PackedEntry entry = entities.entry(address);
      if (mayBeShort(entry)) {
        String key = entry.key();
        Scope scope = entities.scopeOf(entry);
        long head = pack(key, 0, HEAD_CHARS);
        long tail = pack(key, HEAD_CHARS, MAX_CHARS);
        if (head != NOT_ASCII && tail != NOT_ASCII) {
          int home = homeOf(scope.type(), scope.system(), key);
          slots.add(new Slot(home, head, (tail << SCOPE_BITS) | entry.scope(), entry.survivor()));
        }
      }
    }
    slots.forEach(this::offer);
  }

  private void offer(Slot slot) {
    for (int at = slot.home; at < slot.home + PROBES * SLOT_WORDS; at += SLOT_WORDS) {
      if (words.getPlain(at) == EMPTY) {
        words.setPlain(at, slot.head);
        words.setPlain(at + 1, slot.tailAndScope);
        words.setPlain(at + 2, slot.survivor.getMostSignificantBits());
        words.setPlain(at + 3, slot.survivor.getLeastSignificantBits());
        return;
      }
    }
  }

  /**
   * No key matches once the scope is gone. The survivor stays, for a reader that has just matched.
   */
  private void wipeKey(int at) {
    words.setRelease(at + 1, EMPTY);
    words.setRelease(at, EMPTY);
  }

  private int homeOf(String type, String system, String key) {
    return SLOT_WORDS * Hashing.placeOf(Hashing.ofAlias(type, system, key), homes);
  }

  private static boolean mayBeShort(PackedEntry entry) {
    return entry.scope() != ID_SCOPE && entry.isSpelledAsItsKey() && entry.keyBytes() <= MAX_CHARS;
  }

  /** Packs those of the characters that the key has. Without NUL, no two texts give one word. */
  private static long pack(String key, int from, int to) {
    long word = 0;
    for (int i = from; i < Math.min(to, key.length()); i++) {
      char next = key.charAt(i);
      if (next == 0 || next >= 1 << CHAR_BITS) {
        return NOT_ASCII;
      }
      word = (word << CHAR_BITS) | next;
    }
    return word;
  }
}
