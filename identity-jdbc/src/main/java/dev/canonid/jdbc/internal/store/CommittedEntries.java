package dev.canonid.jdbc.internal.store;

import dev.canonid.jdbc.internal.cache.SequenceSet;
import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.jdbc.internal.dialect.Dialect;
import dev.canonid.spi.JournalMark;
import dev.canonid.spi.JournalRow;
import java.time.Instant;
import org.jdbi.v3.core.Handle;

/**
 * The journal entries that one snapshot saw. Those that had a position in the feed are known by the
 * last position. Each of the others takes one bit, because to give it a position would be a write.
 */
record CommittedEntries(long lastPosition, SequenceSet withoutPosition) {
  static JournalMark mark(Database database) {
    return database.snapshot(handle -> mark(handle, database.dialect()));
  }

  private static JournalMark mark(Handle handle, Dialect dialect) {
    record Head(long position, Instant time) {}
    Head head =
        handle
            .createQuery(
                "select feed_position, " + dialect.now() + " as read_at from ${schema}.feed_head")
            .map(
                (row, context) ->
                    new Head(row.getLong("feed_position"), dialect.codec().instant(row, "read_at")))
            .one();
    CommittedEntries entries =
        new CommittedEntries(head.position(), ChangeFeed.unstampedSequences(handle, dialect));
    return new JournalMark(head.time(), entries::contains);
  }

  private boolean contains(JournalRow entry) {
    return (entry.position() > 0 && entry.position() <= lastPosition)
        || withoutPosition.contains(entry.sequence());
  }
}
