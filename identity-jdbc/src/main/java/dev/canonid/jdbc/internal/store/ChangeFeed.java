package dev.canonid.jdbc.internal.store;

import static java.util.function.UnaryOperator.identity;

import dev.canonid.CanonicalId;
import dev.canonid.jdbc.internal.cache.SequenceSet;
import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.jdbc.internal.dialect.ColumnCodec;
import dev.canonid.jdbc.internal.dialect.Dialect;
import dev.canonid.jdbc.internal.dialect.FormatVersion;
import dev.canonid.spi.JournalRow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jdbi.v3.core.statement.Query;

/**
 * The journal in an order that readers can resume.
 *
 * <p>Sequence numbers are drawn before commit, so a reader that followed them would skip an entry
 * that commits late. A counter that writers lock would make them all take turns. Instead readers
 * give positions to entries that have committed, under a lock that no writer waits for. A load
 * takes that lock if it is free, and inserts its entries {@linkplain #withPositions with
 * positions}.
 */
public final class ChangeFeed {
  private static final int STAMP_BATCH = 1_000;
  private static final int SEQUENCES_FETCHED = 10_000;
  private static final String HEADING = JournalTable.HEADING + ", '' as effects";

  private record Unstamped(CanonicalId entity, long sequence) {}

  private ChangeFeed() {}

  static List<JournalRow> read(Database database, long after, int limit) {
    return read(database, JournalTable.SELECTED, after, limit);
  }

  /** Leaves out the effects and redirects, which can be large. */
  static List<JournalRow> headings(Database database, long after, int limit) {
    return read(database, HEADING, after, limit);
  }

  private static List<JournalRow> read(Database database, String columns, long after, int limit) {
    ColumnCodec codec = database.dialect().codec();
    // In this order, or an entry that a rival stamps between the two reads would be in neither.
    boolean allStamped =
        database.read(handle -> unstamped(handle, database.dialect(), 1, identity())).isEmpty();
    List<JournalRow> entries =
        database.read(handle -> stamped(handle, codec, columns, after, limit));
    if (allStamped || entries.size() == limit) {
      return entries;
    }
    return database.write(
        handle -> {
          stamp(handle, database.dialect(), limit - entries.size());
          return stamped(handle, codec, columns, after, limit);
        });
  }

  /**
   * Returns entries that are about to be inserted with the next positions, so that no reader has to
   * update each of them. The feed then stays locked, so the transaction must end without waiting
   * for anything else.
   *
   * <p>Entries that have committed without a position get theirs first. If that would take long or
   * need a wait, or a reader has the lock, it returns the entries as they are.
   */
  static List<JournalRow> withPositions(Handle handle, Dialect dialect, List<JournalRow> entries) {
    Long head = lockHead(handle, dialect::skippingLocked).orElse(null);
    if (head == null) {
      return entries;
    }
    int most = entries.size() + STAMP_BATCH;
    List<Unstamped> earlier = unstamped(handle, dialect, most, identity());
    if (earlier.size() == most || !tryLock(handle, dialect, earlier, most)) {
      return entries;
    }
    long position = givePositions(handle, dialect, earlier, head);
    List<JournalRow> placed = new ArrayList<>(entries.size());
    for (JournalRow entry : entries) {
      placed.add(JournalTable.at(++position, entry));
    }
    moveHead(handle, position);
    return placed;
  }

  /** Returns how many entries got a position, which is none if that would need a wait. */
  static int stampIfFree(Handle handle, Dialect dialect, int limit) {
    Long head = lockHead(handle, dialect::skippingLocked).orElse(null);
    if (head == null) {
      return 0;
    }
    List<Unstamped> entries = unstamped(handle, dialect, limit, identity());
    if (entries.isEmpty() || !tryLock(handle, dialect, entries, limit)) {
      return 0;
    }
    moveHead(handle, givePositions(handle, dialect, entries, head));
    return entries.size();
  }

  /** An open erasure holds the entries whose reasons it has blanked. */
  private static boolean tryLock(Handle handle, Dialect dialect, List<Unstamped> all, int limit) {
    return all.isEmpty()
        || Set.copyOf(unstamped(handle, dialect, limit, dialect::skippingLocked)).containsAll(all);
  }

  /** Returns how many entries got a position. */
  private static int stamp(Handle handle, Dialect dialect, int limit) {
    long head = lockHead(handle, select -> select + " for update").orElseThrow();
    dialect.sessions().checkSnapshot(() -> head(handle) == head);
    List<Unstamped> entries = unstamped(handle, dialect, limit, identity());
    if (!entries.isEmpty()) {
      moveHead(handle, givePositions(handle, dialect, entries, head));
    }
    return entries.size();
  }

  private static Optional<Long> lockHead(Handle handle, UnaryOperator<String> lock) {
    return handle
        .createQuery(
            lock.apply(
                "select feed_position, "
                    + FormatVersion.COLUMN
                    + " from ${schema}.feed_head where id = 1"))
        .map((row, context) -> FormatVersion.check(row).getLong("feed_position"))
        .findOne();
  }

  /** Returns the last position that it gave. */
  private static long givePositions(
      Handle handle, Dialect dialect, List<Unstamped> entries, long after) {
    long position = after;
    try (PreparedBatch batch = JournalTable.updates(handle, dialect, "feed_position = :position")) {
      for (Unstamped entry : entries) {
        batch
            .bind("position", ++position)
            .bind("entity", entry.entity())
            .bind("seq", entry.sequence())
            .add();
      }
      batch.execute();
    }
    return position;
  }

  private static void moveHead(Handle handle, long position) {
    handle
        .createUpdate("update ${schema}.feed_head set feed_position = :position")
        .bind("position", position)
        .execute();
  }

  private static List<JournalRow> stamped(
      Handle handle, ColumnCodec codec, String columns, long after, int limit) {
    Map<UUID, CanonicalId> shared = new HashMap<>();
    return handle
        .createQuery(
            "select "
                + columns
                + " from ${schema}.journal t where feed_position > :after order by feed_position limit :rows")
        .bind("after", after)
        .bind("rows", limit)
        .map((row, context) -> JournalTable.read(row, codec, row.getString("effects"), shared))
        .list();
  }

  private static List<Unstamped> unstamped(
      Handle handle, Dialect dialect, int limit, UnaryOperator<String> lock) {
    ColumnCodec codec = dialect.codec();
    return handle
        .createQuery(lock.apply("select entity_id, seq " + fromUnstamped(dialect) + " limit :rows"))
        .bind("rows", limit)
        .map((row, context) -> new Unstamped(codec.id(row, "entity_id"), row.getLong("seq")))
        .list();
  }

  /** The entries that have no position yet, in the order in which they will get one. */
  public static String fromUnstamped(Dialect dialect) {
    return "from ${schema}.journal%s where %s order by feed_position, seq"
        .formatted(
            dialect.sets().indexHint("journal_feed"),
            dialect.sets().isNullInOrder("feed_position"));
  }

  /** Returns the sequence numbers of the entries that have no position yet. */
  static SequenceSet unstampedSequences(Handle handle, Dialect dialect) {
    Query query =
        handle.createQuery("select seq from ${schema}.journal where feed_position is null");
    return dialect
        .administration()
        .streaming(query, SEQUENCES_FETCHED)
        .reduceResultSet(
            new SequenceSet(),
            (sequences, row, context) -> {
              sequences.add(row.getLong(1));
              return sequences;
            });
  }

  /** Gives every committed entry its position, and returns the last. */
  public static long end(Database database) {
    int stamped;
    do {
      stamped = database.write(handle -> stamp(handle, database.dialect(), STAMP_BATCH));
    } while (stamped == STAMP_BATCH);
    return head(database);
  }

  /** Whether an erasure has this position, a later one, or none yet. */
  public static boolean hasErasureFrom(Handle handle, long position) {
    return handle
        .createQuery(
            """
            select exists (select 1 from ${schema}.journal where feed_position >= :position and kind = 'ERASED')
                or exists (select 1 from ${schema}.journal where feed_position is null and kind = 'ERASED')
            """)
        .bind("position", position)
        .mapTo(boolean.class)
        .one();
  }

  /** The last position that has been given out. */
  public static long head(Database database) {
    return database.read(ChangeFeed::head);
  }

  static long head(Handle handle) {
    return handle
        .createQuery("select feed_position from ${schema}.feed_head")
        .mapTo(long.class)
        .one();
  }
}
