package dev.canonid.jdbc.internal.cache;

import dev.canonid.CanonicalId;
import dev.canonid.spi.JournalRow;
import java.time.Instant;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** A place in the feed, known by what never changes in its entry and no other entry has. */
record FeedMark(long position, long sequence, CanonicalId entity, Instant at) {
  static final int PAGE = 1_000;

  private static final FeedMark START = new FeedMark(0, 0, JournalRow.NO_ENTITY, Instant.EPOCH);

  static FeedMark of(JournalRow entry) {
    return new FeedMark(entry.position(), entry.sequence(), entry.entity(), entry.at());
  }

  /** Returns the mark of the last stamped entry, or one before the first. */
  static FeedMark atEnd(CacheSource.Reader reader) {
    return reader.lastStamped().map(FeedMark::of).orElse(START);
  }

  /**
   * Passes on the entries after this mark, in pages that are not empty.
   *
   * <p>Each read begins with the entry that was seen last. If that is gone or different, the
   * database was restored to an earlier state, and the feed cannot tell what that undid.
   *
   * @param feed gives at most so many entries after a position
   * @return false if the database was restored
   */
  boolean follow(
      BiFunction<Long, Integer, List<JournalRow>> feed, Consumer<List<JournalRow>> sink) {
    FeedMark seen = this;
    while (true) {
      int known = seen.equals(START) ? 0 : 1;
      List<JournalRow> page = feed.apply(seen.position - known, PAGE);
      if (known == 1 && (page.isEmpty() || !seen.equals(of(page.get(0))))) {
        return false;
      }
      if (page.size() > known) {
        sink.accept(page.subList(known, page.size()));
      }
      if (page.size() < PAGE) {
        return true;
      }
      seen = of(page.get(PAGE - 1));
    }
  }
}
