package dev.canonid.jdbc.internal.cache;

import dev.canonid.CanonicalId;
import dev.canonid.spi.JournalRow;
import dev.canonid.spi.StoredRules;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * What a cache reads to keep up with other nodes. It never joins a caller's transaction. Journal
 * entries come without their effects. An entry is stamped once it has a position in the feed.
 */
public interface CacheSource {
  /**
   * A survivor that is not erased, with all that resolves to it.
   *
   * @param aliases the live ones: first the primaries, then the others in the order of their
   *     tenures
   */
  record Entity(UUID survivor, List<UUID> mergedIds, List<LiveAlias> aliases) {}

  record LiveAlias(String type, String system, String key, String spelling, boolean primary) {}

  /** Queries on one connection. */
  interface Reader {
    /** Returns the stamped entries after a position, in the order of the feed. */
    List<JournalRow> stamped(long afterPosition, int limit);

    /** Returns the other entries after a sequence number, in the order of those numbers. */
    List<JournalRow> unstamped(long afterSequence, int limit);

    /** Returns the entry that ends the feed. */
    Optional<JournalRow> lastStamped();

    /** Counts the unstamped entries up to a sequence number, that one included. */
    long countUnstamped(long upToSequence);

    SequenceSet unstampedSequences();

    StoredRules rules();

    /** Passes on every entity, a few at a time. The sink may keep the lists. */
    void allEntities(Consumer<List<Entity>> sink);

    /** Passes on the entities to which the IDs resolve. */
    void entitiesOf(Collection<CanonicalId> ids, Consumer<Entity> sink);
  }

  /** Whether the {@code DataSource} has led this thread and all others to the same database. */
  boolean hasOneDatabase();

  /** Returns the entries after a position, and stamps more if too few have one. */
  List<JournalRow> feed(long after, int limit);

  /** Stamps the next entries unless someone holds their locks, and returns how many. */
  int stampIfFree(int limit);

  /** Runs short queries, each of which sees the latest commits. */
  <T> T read(Function<Reader, T> queries);

  /** Runs queries that all see one state. */
  <T> T snapshot(Function<Reader, T> queries);
}
