package dev.canonid.jdbc.internal.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A view of one canonical ID or alias in a page of {@link PackedEntities}.
 *
 * <p>An entry is a header of eight bytes, its key, and its spelling if that differs from the key.
 * The key of a canonical ID is its 16 bytes, and all text is UTF-8. An entity's entries lie side by
 * side: its survivor, its primary aliases, its other aliases, and the IDs merged into it.
 */
@SuppressWarnings("ArrayRecordComponent") // Two views are equal if they are of the same array.
record PackedEntry(byte[] page, int entityStart, int at) {
  static final int HEADER = Long.BYTES;
  static final int ID_BYTES = 2 * Long.BYTES;

  /** The scope of a canonical ID. Any other number stands for an entity type and a system. */
  static final int ID_SCOPE = 0;

  static final int OFFSET_BITS = 24;
  static final int OFFSET_MASK = (1 << OFFSET_BITS) - 1;
  static final int SCOPE_BITS = 15;

  private static final int KEY_BITS = 12;
  private static final int SPELLING_BITS = 11;

  // The header's lowest bits give the distance from the entity's first entry.
  private static final int SCOPE_SHIFT = OFFSET_BITS;
  private static final int KEY_SHIFT = SCOPE_SHIFT + SCOPE_BITS;
  private static final int SPELLING_SHIFT = KEY_SHIFT + KEY_BITS;
  private static final long PRIMARY = 1L << (SPELLING_SHIFT + SPELLING_BITS);
  private static final long LAST = PRIMARY << 1;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** What an entry holds. The spelling is empty if it is the same as the key. */
  record Content(int scope, byte[] key, byte[] spelling, boolean primary) {
    int size() {
      return HEADER + key.length + spelling.length;
    }
  }

  /** Returns the entry that has been written at this offset. */
  static PackedEntry at(byte[] page, int at) {
    return new PackedEntry(page, at - ((int) (long) LONGS.get(page, at) & OFFSET_MASK), at);
  }

  /** Whether an entry has been written at this offset. */
  static boolean exists(byte[] page, int at) {
    return at + HEADER <= page.length && (long) LONGS.get(page, at) != 0;
  }

  static byte[] keyOf(UUID id) {
    byte[] key = new byte[ID_BYTES];
    LONGS.set(key, 0, id.getMostSignificantBits());
    LONGS.set(key, Long.BYTES, id.getLeastSignificantBits());
    return key;
  }

  /** Writes this entry. An ID has at most 255 characters, so the lengths fit their bits. */
  void write(Content content, boolean last) {
    long header =
        (at - entityStart)
            | ((long) content.scope << SCOPE_SHIFT)
            | ((long) content.key.length << KEY_SHIFT)
            | ((long) content.spelling.length << SPELLING_SHIFT)
            | (content.primary ? PRIMARY : 0)
            | (last ? LAST : 0);
    LONGS.set(page, at, header);
    System.arraycopy(content.key, 0, page, at + HEADER, content.key.length);
    System.arraycopy(content.spelling, 0, page, keyEnd(), content.spelling.length);
  }

  /** Overwrites an alias's text. The header stays, so a reader that is here finds its way on. */
  void wipe() {
    if (scope() != ID_SCOPE) {
      Arrays.fill(page, at + HEADER, end(), (byte) 0);
    }
  }

  int scope() {
    return bits(SCOPE_SHIFT, SCOPE_BITS);
  }

  boolean isPrimary() {
    return (header() & PRIMARY) != 0;
  }

  /** The range comes from the argument, so the comparison need not wait for the header. */
  boolean hasKey(byte[] key) {
    int end = at + HEADER + key.length;
    return end == keyEnd() && Arrays.equals(page, at + HEADER, end, key, 0, key.length);
  }

  int keyBytes() {
    return bits(KEY_SHIFT, KEY_BITS);
  }

  String key() {
    return new String(page, at + HEADER, keyBytes(), UTF_8);
  }

  UUID id() {
    int key = at + HEADER;
    return new UUID((long) LONGS.get(page, key), (long) LONGS.get(page, key + Long.BYTES));
  }

  boolean isSpelledAsItsKey() {
    return bits(SPELLING_SHIFT, SPELLING_BITS) == 0;
  }

  /** Returns an alias's spelling, or null if any of it has been wiped. No ID contains a NUL. */
  @Nullable String spelling() {
    int from = isSpelledAsItsKey() ? at + HEADER : keyEnd();
    String text = new String(page, from, end() - from, UTF_8);
    return text.indexOf(0) < 0 ? text : null;
  }

  UUID survivor() {
    return first().id();
  }

  /** Returns the entry of the entity's survivor. */
  PackedEntry first() {
    return new PackedEntry(page, entityStart, entityStart);
  }

  /** Returns the entity's next entry, if it has one. */
  @Nullable PackedEntry next() {
    return (header() & LAST) == 0 ? new PackedEntry(page, entityStart, end()) : null;
  }

  int end() {
    return keyEnd() + bits(SPELLING_SHIFT, SPELLING_BITS);
  }

  int entityEnd() {
    int end = at;
    for (PackedEntry entry = this; entry != null; entry = entry.next()) {
      end = entry.end();
    }
    return end;
  }

  private int keyEnd() {
    return at + HEADER + keyBytes();
  }

  private int bits(int shift, int count) {
    return (int) (header() >>> shift) & ((1 << count) - 1);
  }

  private long header() {
    return (long) LONGS.get(page, at);
  }
}
