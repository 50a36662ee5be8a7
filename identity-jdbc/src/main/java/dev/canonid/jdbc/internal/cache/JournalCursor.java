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
 * late commit makes that count too high, and a restore makes it too low. The two cannot cancel out:
 * a restore that keeps a commit keeps all earlier ones.
 */
final class JournalCursor {
  /** How far back a search for late commits begins, and how fast it widens. */
  private static final int SEARCH_STEP = 32;

  private static final long BEFORE_ALL = Long.MIN_VALUE;

  private final SequenceSet unstamped;
  private FeedMark lastStamped;

  /**
   * The unstamped entry with the highest sequence number so far. A restored database draws numbers
   * again, but none that this cursor has seen unless it has lost this entry.
   */
  private @Nullable JournalRow newest;

  /** What {@link #newest} was for the cursor before this one. */
  private final @Nullable JournalRow formerNewest;

  private boolean sawNumberDrawnAgain;

  private JournalCursor(FeedMark lastStamped, SequenceSet unstamped, @Nullable JournalRow newest) {
    this.lastStamped = lastStamped;
    this.unstamped = unstamped;
    this.newest = newest;
    this.formerNewest = newest;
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

  /**
   * Passes on every entry that this cursor has not seen, at least once, and returns a cursor that
   * has.
   *
   * @return empty if an entry that this cursor has seen is gone. Outside a snapshot that may be a
   *     false alarm, since an entry that is stamped meanwhile is counted twice.
   */
  Optional<JournalCursor> advance(Reader reader, Consumer<JournalRow> news) {
    for (long depth = SEARCH_STEP; ; depth *= SEARCH_STEP) {
      boolean readsAll = unstamped.size() < FeedMark.PAGE || depth >= unstamped.highestAdded();
      long floor = readsAll ? BEFORE_ALL : unstamped.highestAdded() - depth;
      JournalCursor next = new JournalCursor(lastStamped, unstamped.copy(), newest);
      // Unstamped entries first, or one that is stamped between the reads would be in neither.
      long stored =
          next.readUnstamped(reader, floor, news) + (readsAll ? 0 : reader.countUnstamped(floor));
      boolean intact = next.readStamped(reader, news) && !next.sawNumberDrawnAgain;
      if (intact && stored == next.unstamped.size()) {
        return Optional.of(next);
      }
      if (!intact || stored < next.unstamped.size() || readsAll) {
        return Optional.empty();
      }
    }
  }

  /** Returns how many there are after the sequence number. */
  private long readUnstamped(Reader reader, long floor, Consumer<JournalRow> news) {
    long count = 0;
    long after = floor;
    List<JournalRow> page;
    do {
      page = reader.unstamped(after, FeedMark.PAGE);
      for (JournalRow entry : page) {
        after = entry.sequence();
        checkNumber(entry);
        if (unstamped.add(after)) {
          news.accept(entry);
          newest = after == unstamped.highestAdded() ? entry : newest;
        }
      }
      count += page.size();
    } while (page.size() == FeedMark.PAGE);
    return count;
  }

  private boolean readStamped(Reader reader, Consumer<JournalRow> news) {
    return lastStamped.follow(
        reader::stamped,
        page -> {
          for (JournalRow entry : page) {
            checkNumber(entry);
            if (!unstamped.remove(entry.sequence())) {
              news.accept(entry);
            }
          }
          lastStamped = FeedMark.of(page.get(page.size() - 1));
        });
  }

  private void checkNumber(JournalRow entry) {
    sawNumberDrawnAgain |=
        formerNewest != null
            && entry.sequence() == formerNewest.sequence()
            && !(entry.entity().equals(formerNewest.entity())
                && entry.at().equals(formerNewest.at()));
  }
}
