package dev.canonid.jdbc.internal.cache;

import static java.util.Objects.requireNonNull;

import dev.canonid.CanonicalId;
import dev.canonid.StoreException;
import dev.canonid.jdbc.internal.cache.CacheSource.Reader;
import dev.canonid.spi.JournalRow;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Fills a copy of the whole map, and keeps it up to date. Thread-safe: callers take turns.
 *
 * <p>It does not interpret journal entries. It reads the entities that they name again, in the same
 * snapshot, so a new kind of write needs nothing here.
 */
final class WholeMapUpdater {
  private static final Logger LOG = LoggerFactory.getLogger(WholeMapUpdater.class);

  /** A sync may always read this many entities again. Beyond that, a refill may be cheaper. */
  private static final int FEW_CHANGES = 10_000;

  private final CacheSource source;
  private final LongSupplier now;
  private final long maxBytes;
  private final FeedStamper stamper;
  private final ReentrantLock turn = new ReentrantLock(true);

  private volatile @Nullable MapCopy current;
  private volatile @Nullable String refusal;
  private volatile boolean ended;

  /** Guarded by {@link #turn}. */
  private @Nullable Progress progress;

  WholeMapUpdater(CacheSource source, LongSupplier now, long maxBytes) {
    this.source = source;
    this.now = now;
    this.maxBytes = maxBytes;
    this.stamper = new FeedStamper(source);
  }

  /** Returns null until the map is filled, and after it has been given up. */
  @Nullable MapCopy current() {
    return current;
  }

  /** Whether it has been closed or refused, or has met a second database. */
  boolean hasEnded() {
    return ended;
  }

  /**
   * Withdraws the copy. A sync that is under way ends after its next query, and later ones at once.
   */
  void end() {
    ended = true;
    current = null;
  }

  /** Does {@link #end}, waits for any sync, and wipes the memory. */
  void release() {
    end();
    turn.lock();
    try {
      discard();
    } finally {
      turn.unlock();
    }
  }

  /**
   * Brings the copy up to date, and first fills it if need be. Callers that wait for their turn
   * share the first read that begins after their calls.
   *
   * @return how long the next sync should wait for the database's sake
   * @throws StoreException if the database fails, or the map has been refused
   */
  Duration sync() {
    long calledAt = now.getAsLong();
    turn.lock();
    try {
      MapCopy copy = current;
      return copy != null && copy.asOf() > calledAt ? Duration.ZERO : syncUnlessEnded();
    } catch (CancellationException endedMeanwhile) {
      return Duration.ZERO;
    } catch (MapTooLargeException e) {
      throw refuse(requireNonNull(e.getMessage()));
    } catch (OutOfMemoryError e) {
      throw refuse("the rest of the application has left too little of the heap for it");
    } finally {
      if (ended) {
        discard();
      }
      turn.unlock();
    }
  }

  private Duration syncUnlessEnded() {
    if (refusal != null) {
      throw new StoreException(refusal, StoreException.Retry.NEVER, null);
    }
    if (ended || !source.hasOneDatabase()) {
      end();
      return Duration.ZERO;
    }
    if (progress != null) {
      stamper.stampSomeOf(progress.cursor);
    }
    // A fill is followed by a catch-up too, since callers have had newer answers while it ran.
    while (true) {
      Progress filled = progress != null ? progress : source.snapshot(this::fill);
      progress = filled;
      if (filled.catchUp()) {
        return stamper.restAfterCounting(filled.cursor.unstampedCount());
      }
      discard();
    }
  }

  private Progress fill(Reader snapshot) {
    try (BackgroundPacker packer = new BackgroundPacker(maxBytes)) {
      snapshot.allEntities(unlessEnded(packer::add));
      Supplier<PackedMap> packed = packer.finish();
      JournalCursor cursor = JournalCursor.atEnd(snapshot);
      PackedMap map = packed.get();
      LOG.info("The whole map is in memory: {} IDs in {} bytes", map.size(), map.bytes());
      return new Progress(map, cursor);
    }
  }

  private <T> Consumer<T> unlessEnded(Consumer<T> sink) {
    return next -> {
      if (ended) {
        throw new CancellationException();
      }
      sink.accept(next);
    };
  }

  private void discard() {
    current = null;
    if (progress != null) {
      progress.map.wipe();
      progress = null;
    }
  }

  private StoreException refuse(String why) {
    end();
    discard();
    String message =
        ("CacheOptions.wholeMap has refused this map: %s. Look-ups go to the database. Give the JVM"
                + " more heap, raise withHeapShare, or use CacheOptions.of.")
            .formatted(why);
    refusal = message;
    LOG.error(message);
    return new StoreException(message, StoreException.Retry.NEVER, null);
  }

  /** One filled map, and how far it has followed the journal. */
  private final class Progress {
    final PackedMap map;
    JournalCursor cursor;

    /** What the cursor has passed and the map still lacks. It outlasts a sync that fails. */
    private Set<CanonicalId> changed = new HashSet<>();

    private boolean needsRefill;
    private boolean wasIdle;

    Progress(PackedMap map, JournalCursor cursor) {
      this.map = map;
      this.cursor = cursor;
    }

    /** Publishes the map as of now, or returns false if it must be filled again. */
    boolean catchUp() {
      long start = now.getAsLong();
      MapCopy last = current;
      // This spares a map that nobody writes to the round trips of a snapshot.
      if (last != null && wasIdle && source.read(cursor::isAtEnd)) {
        current = new MapCopy(map, last.rules(), start);
        return true;
      }
      wasIdle = false;
      current = source.snapshot(snapshot -> update(snapshot, start)).orElse(null);
      return !needsRefill;
    }

    private Optional<MapCopy> update(Reader snapshot, long start) {
      FeedMark stampedBefore = cursor.lastStamped();
      cursor.advance(snapshot, this::note).ifPresentOrElse(next -> cursor = next, this::restored);
      if (needsRefill) {
        return Optional.empty();
      }
      Set<CanonicalId> gone = new HashSet<>(changed);
      snapshot.entitiesOf(
          changed,
          unlessEnded(
              entity -> {
                map.put(entity);
                gone.remove(new CanonicalId(entity.survivor()));
                entity.mergedIds().forEach(id -> gone.remove(new CanonicalId(id)));
              }));
      gone.forEach(map::remove);
      wasIdle = changed.isEmpty() && cursor.lastStamped().equals(stampedBefore);
      changed = new HashSet<>();
      return Optional.of(new MapCopy(map, snapshot.rules(), start));
    }

    private void note(JournalRow entry) {
      needsRefill |=
          TouchedKeys.changesEverything(entry) || changed.size() > FEW_CHANGES + map.size() / 8;
      if (!needsRefill) {
        changed.addAll(entry.named());
      }
    }

    private void restored() {
      LOG.warn("The database has lost changes, as in a restore. The whole map is read again");
      needsRefill = true;
    }
  }
}
