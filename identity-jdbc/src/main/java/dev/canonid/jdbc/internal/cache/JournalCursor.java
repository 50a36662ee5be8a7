package dev.canonid.jdbc.internal.cache;

import dev.canonid.jdbc.internal.cache.CacheSource.Reader;
import dev.canonid.spi.JournalRow;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The journal entries that one read saw, stamped or not. It does not change once it is returned.
 *
 * <p>A position in the feed would not do for a copy of the map. The rows that the copy reads may
 * show entries that have no position yet, and if a failover then lost just those, nothing would
 * tell. Knowing them also lets the copy follow a database to which it cannot write.
 *
 * <p>Of many unstamped entries it reads only the latest, and has the database count the rest. A
 * late commit makes that count too high, and a restore makes it too low. The two cannot cancel out
 * while the newest entry is still there. New writes then draw higher numbers, and a restore that
 * keeps a late commit keeps all that committed before it.
 */
final class JournalCursor {
  /** How far back a search for late commits begins, and how fast it widens. */
  private static final int SEARCH_STEP = 32;

  private static final long BEFORE_ALL = Long.MIN_VALUE;

  /** What a read says of the entries that the cursor has seen. */
  private enum Finding {
    ALL_FOUND,
    SOME_LOST,
    /** The count shows entries that are older than the read went back. */
    MORE_TO_READ
  }

  private final SequenceSet unstamped;
  private FeedMark lastStamped;

  /** The unstamped entry with the highest sequence number so far, until it is stamped. */
  private @Nullable JournalRow newest;

  /** What {@link #newest} was before this cursor's read, until that read has met it. */
  private @Nullable JournalRow awaited;

  private JournalCursor(FeedMark lastStamped, SequenceSet unstamped, @Nullable JournalRow newest) {
    this.lastStamped = lastStamped;
    this.unstamped = unstamped;
    this.newest = newest;
    this.awaited = newest;
  }

  /** Returns a cursor that has seen all that the snapshot shows. */
  static JournalCursor atEnd(Reader snapshot) {
    SequenceSet unstamped = snapshot.unstampedSequences();
    JournalRow newest =
        unstamped.size() == 0 ? null : snapshot.unstamped(unstamped.highestAdded() - 1, 1).get(0);
    return new JournalCursor(FeedMark.atEnd(snapshot), unstamped, newest);
  }

  FeedMark lastStamped() {
    return lastStamped;
  }

  long unstampedCount() {
    return unstamped.size();
  }

  /** Whether the journal is as this cursor saw it. The reader need not be a snapshot. */
  boolean isAtEnd(Reader reader) {
    JournalCursor next = copy();
    return next.read(reader, SEARCH_STEP, entry -> {}) == Finding.ALL_FOUND
        && next.lastStamped.equals(lastStamped)
        && next.unstampedCount() == unstampedCount();
  }

  /**
   * Passes on every entry that this cursor has not seen, at least once, and returns a cursor that
   * has. Empty if an entry that this cursor has seen is gone.
   */
  Optional<JournalCursor> advance(Reader snapshot, Consumer<JournalRow> news) {
    for (long depth = SEARCH_STEP; ; depth *= SEARCH_STEP) {
      JournalCursor next = copy();
      Finding finding = next.read(snapshot, depth, news);
      if (finding != Finding.MORE_TO_READ) {
        return finding == Finding.ALL_FOUND ? Optional.of(next) : Optional.empty();
      }
    }
  }

  private JournalCursor copy() {
    return new JournalCursor(lastStamped, unstamped.copy(), newest);
  }

  /** Moves this cursor on. Of many unstamped entries, it reads so many numbers back. */
  private Finding read(Reader reader, long depth, Consumer<JournalRow> news) {
    boolean readsAll = unstamped.size() < FeedMark.PAGE || depth >= unstamped.highestAdded();
    long floor = readsAll ? BEFORE_ALL : unstamped.highestAdded() - depth;
    // Unstamped entries first, or one that is stamped between the reads would be in neither.
    long stored =
        readUnstamped(reader, floor, news) + (readsAll ? 0 : reader.countUnstamped(floor));
    if (!readStamped(reader, news) || awaited != null || stored < unstamped.size()) {
      return Finding.SOME_LOST;
    }
    if (stored == unstamped.size()) {
      return Finding.ALL_FOUND;
    }
    return readsAll ? Finding.SOME_LOST : Finding.MORE_TO_READ;
  }

  /** Takes in the unstamped entries after a sequence number, and returns how many there are. */
  private long readUnstamped(Reader reader, long floor, Consumer<JournalRow> news) {
    long count = 0;
    long after = floor;
    List<JournalRow> page;
    do {
      page = reader.unstamped(after, FeedMark.PAGE);
      for (JournalRow entry : page) {
        after = entry.sequence();
        awaited = isSame(entry, awaited) ? null : awaited;
        if (unstamped.add(after)) {
          news.accept(entry);
          newest = after == unstamped.highestAdded() ? entry : newest;
        }
      }
      count += page.size();
    } while (page.size() == FeedMark.PAGE);
    return count;
  }

  /** Takes in the entries that have been stamped, and returns false if the feed has lost any. */
  private boolean readStamped(Reader reader, Consumer<JournalRow> news) {
    return lastStamped.follow(
        reader::stamped,
        page -> {
          for (JournalRow entry : page) {
            awaited = isSame(entry, awaited) ? null : awaited;
            newest = isSame(entry, newest) ? null : newest;
            if (!unstamped.remove(entry.sequence())) {
              news.accept(entry);
            }
          }
          lastStamped = FeedMark.of(page.get(page.size() - 1));
        });
  }

  /** A restored database draws sequence numbers again, so those alone would not do. */
  private static boolean isSame(JournalRow entry, @Nullable JournalRow other) {
    return other != null
        && entry.sequence() == other.sequence()
        && entry.entity().equals(other.entity())
        && entry.at().equals(other.at());
  }
}
