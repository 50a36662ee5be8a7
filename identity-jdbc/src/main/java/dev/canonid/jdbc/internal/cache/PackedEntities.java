package dev.canonid.jdbc.internal.cache;

import static dev.canonid.jdbc.internal.cache.PackedEntry.ID_SCOPE;
import static dev.canonid.jdbc.internal.cache.PackedEntry.OFFSET_BITS;
import static dev.canonid.jdbc.internal.cache.PackedEntry.OFFSET_MASK;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.canonid.jdbc.internal.cache.CacheSource.Entity;
import dev.canonid.jdbc.internal.cache.CacheSource.LiveAlias;
import dev.canonid.jdbc.internal.cache.PackedEntry.Content;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/**
 * Entities as runs of {@link PackedEntry} in byte arrays. They are only ever appended, so a reader
 * that has an address may use it for as long as it likes. One thread writes, and any may read.
 */
final class PackedEntities {
  /** An address is the number of a page, followed by an offset in it. */
  static final int ADDRESS_BITS = 40;

  static final int MIN_PAGE_BYTES = 1 << 16;
  private static final int MAX_PAGE_BYTES = 1 << 23;

  /** A page leaves room for its array's header, so that pages fill the regions of the heap. */
  private static final int ARRAY_HEADER_BYTES = 32;

  /** A generous guess at what one type and system take, with their strings. */
  private static final int SCOPE_BYTES = 256;

  private static final int BATCH = 1_024;

  private static final byte[] SAME_AS_KEY = {};

  /** An entity type and a system. */
  record Scope(String type, String system) {
    /** No type or system has a blank name. */
    static final Scope OF_IDS = new Scope("", "");

    boolean is(String otherType, String otherSystem) {
      return system.equals(otherSystem) && type.equals(otherType);
    }
  }

  private final long maxBytes;
  private final Map<Scope, Integer> scopeNumbers = new HashMap<>(Map.of(Scope.OF_IDS, ID_SCOPE));
  private volatile Scope[] scopes = {Scope.OF_IDS};
  private volatile byte[][] pages = new byte[1][];
  private int pageCount;
  private int usedOfLastPage;
  private long bytes;
  private int entryCount;

  PackedEntities(long maxBytes) {
    this.maxBytes = maxBytes;
  }

  PackedEntry entry(long address) {
    return PackedEntry.at(pages[(int) (address >>> OFFSET_BITS)], (int) address & OFFSET_MASK);
  }

  /** Does {@link #entry(long)} without a read, given how far the entry is into its entity. */
  PackedEntry entry(long address, int distance) {
    int at = (int) address & OFFSET_MASK;
    return new PackedEntry(pages[(int) (address >>> OFFSET_BITS)], at - distance, at);
  }

  Scope scope(int number) {
    return scopes[number];
  }

  Scope scopeOf(PackedEntry entry) {
    return scope(entry.scope());
  }

  /** How many entries have been appended. */
  int entryCount() {
    return entryCount;
  }

  long bytes() {
    return bytes;
  }

  /** Counts memory against the limit, before it is allocated. */
  void reserve(long more) {
    if (bytes + more > maxBytes) {
      throw new MapTooLargeException(
          "it needs more than its share of the heap, which is %,d bytes".formatted(maxBytes));
    }
    bytes += more;
  }

  /**
   * Does {@link #reserve} if that leaves a third of the limit, for growth until the next repack.
   */
  boolean reserveIfSpare(long more) {
    boolean isSpare = bytes + more <= maxBytes / 3 * 2;
    bytes += isSpare ? more : 0;
    return isSpare;
  }

  /** Returns the address of the entity's first entry. */
  long append(Entity entity) {
    List<Content> contents = new ArrayList<>();
    contents.add(contentOf(entity.survivor()));
    entity.aliases().forEach(alias -> contents.add(contentOf(alias)));
    entity.mergedIds().forEach(id -> contents.add(contentOf(id)));
    long size = 0;
    for (Content content : contents) {
      size += content.size();
    }
    if (size > 1 << OFFSET_BITS) {
      throw new MapTooLargeException(
          "the IDs of entity %s take more than 16 MiB".formatted(entity.survivor()));
    }
    long address = allocate((int) size);
    int distance = 0;
    for (Content content : contents) {
      entry(address + distance, distance).write(content, distance + content.size() == size);
      distance += content.size();
    }
    entryCount += contents.size();
    return address;
  }

  /** Returns empty pages with the same scopes, into which entities can be {@link #copy copied}. */
  PackedEntities emptyCopy() {
    PackedEntities copy = new PackedEntities(maxBytes);
    Arrays.stream(scopes).forEach(copy::numberOf);
    return copy;
  }

  /** Appends an entity of the pages from which these were made. */
  void copy(PackedEntry first) {
    int size = first.entityEnd() - first.at();
    PackedEntry target = entry(allocate(size), 0);
    System.arraycopy(first.page(), first.at(), target.page(), target.at(), size);
    for (PackedEntry entry = target; entry != null; entry = entry.next()) {
      entryCount++;
    }
  }

  /** Passes on the address of every entry, in the order in which they were appended. */
  void forEachEntry(LongConsumer sink) {
    for (int page = 0; page < pageCount; page++) {
      byte[] bytes = pages[page];
      for (int at = 0; PackedEntry.exists(bytes, at); at = PackedEntry.at(bytes, at).end()) {
        sink.accept(address(page, at));
      }
    }
  }

  /** Does {@link #forEachEntry} in arrays of a few. */
  void forEachBatch(Consumer<long[]> sink) {
    LongBuffer batch = LongBuffer.allocate(BATCH);
    forEachEntry(
        address -> {
          if (!batch.put(address).hasRemaining()) {
            sink.accept(batch.clear().array());
          }
        });
    sink.accept(Arrays.copyOf(batch.array(), batch.position()));
  }

  /** An entity is never divided, so one that is larger than a page gets a page of its own size. */
  private long allocate(int size) {
    if (pageCount == 0 || usedOfLastPage + size > pages[pageCount - 1].length) {
      int length = Math.max(size, nextPageBytes() - ARRAY_HEADER_BYTES);
      reserve(length);
      byte[][] grown = pageCount < pages.length ? pages : Arrays.copyOf(pages, 2 * pageCount);
      grown[pageCount++] = new byte[length];
      pages = grown;
      usedOfLastPage = 0;
    }
    usedOfLastPage += size;
    return address(pageCount - 1, usedOfLastPage - size);
  }

  /**
   * Pages grow with the map. A look-up reads the length of its page, and with few pages that stays
   * in the processor's cache.
   */
  private int nextPageBytes() {
    return (int) Math.min(MAX_PAGE_BYTES, Long.highestOneBit(bytes / 16 + MIN_PAGE_BYTES));
  }

  private static long address(int page, int offset) {
    return ((long) page << OFFSET_BITS) | offset;
  }

  private static Content contentOf(UUID id) {
    return new Content(ID_SCOPE, PackedEntry.keyOf(id), SAME_AS_KEY, false);
  }

  private Content contentOf(LiveAlias alias) {
    return new Content(
        numberOf(new Scope(alias.type(), alias.system())),
        alias.key().getBytes(UTF_8),
        alias.spelling().equals(alias.key()) ? SAME_AS_KEY : alias.spelling().getBytes(UTF_8),
        alias.primary());
  }

  private int numberOf(Scope scope) {
    return scopeNumbers.computeIfAbsent(scope, this::addScope);
  }

  private int addScope(Scope scope) {
    int number = scopes.length;
    if (number == 1 << PackedEntry.SCOPE_BITS) {
      throw new MapTooLargeException(
          "it has more than %,d pairs of a type and a system".formatted(number - 1));
    }
    reserve(SCOPE_BYTES);
    Scope[] grown = Arrays.copyOf(scopes, number + 1);
    // Callers mostly name types and systems by literals, which then compare by identity.
    grown[number] = new Scope(scope.type().intern(), scope.system().intern());
    scopes = grown;
    return number;
  }
}
