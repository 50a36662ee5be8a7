package dev.canonid.jdbc;

import dev.canonid.jdbc.internal.cache.CacheBounds;
import java.time.Duration;

/**
 * What the look-up cache holds, and for how long: either {@link #of some answers} or the {@link
 * #wholeMap whole map}. Immutable.
 * <!-- snippet: setup-cache -->
 *
 * <pre>{@code
 * CacheOptions cache =
 *     CacheOptions.of(100_000, Duration.ofSeconds(30)).withOutageGrace(Duration.ofMinutes(10));
 * JdbcIdentities identities = JdbcIdentities.builder(dataSource).cache(cache).build();
 * }</pre>
 *
 * <p>The cache answers {@code resolve}, {@code resolveAll}, {@code survivorsOf}, {@code
 * externalId}, {@code externalIds}, {@code identityOf}, {@code identitiesIn}, {@code translate} and
 * {@code translateAll}. The whole map also answers {@code identitiesOf}. It holds no misses and
 * nothing uncommitted. Writes, a steward's reads and calls on a caller's connection go past it.
 *
 * <p>A write through the same map is seen as soon as it has committed. The one exception is a
 * caller's transaction that stays open for longer than the staleness after its write: that write is
 * seen like another node's. Another node's write is seen within the staleness, or at the next
 * {@link JdbcIdentities#syncCache}.
 *
 * <p>A write drops the answers that it touches, and a tiny share of the others. An unmerge or an
 * erasure that finds nothing to do empties the cache, because another node may have done it.
 *
 * <p>It holds the answers of one database. If the {@code DataSource} leads a caller to a second, as
 * one that routes by tenant does, the map logs a warning and stops caching.
 */
public final class CacheOptions {
  private static final Duration LONGEST = Duration.ofDays(365);
  private static final double DEFAULT_HEAP_SHARE = 0.25;
  private static final double MAX_HEAP_SHARE = 0.4;

  private final CacheBounds bounds;

  private CacheOptions(CacheBounds.Size size, Duration maxStaleness, Duration outageGrace) {
    this.bounds = new CacheBounds(size, checked("maxStaleness", maxStaleness), outageGrace);
  }

  /**
   * Keeps the answers that callers have asked for. This needs Caffeine on the class path.
   *
   * @param maxEntries how many answers to keep
   * @param maxStaleness for how long an answer is given, counted from just before it was read
   */
  public static CacheOptions of(long maxEntries, Duration maxStaleness) {
    if (maxEntries < 1) {
      throw new IllegalArgumentException("maxEntries must be at least 1, was " + maxEntries);
    }
    return new CacheOptions(new CacheBounds.Answers(maxEntries), maxStaleness, Duration.ZERO);
  }

  /**
   * Keeps every live alias and redirect in memory. A thread fills it from one snapshot, and then
   * applies other nodes' changes several times a second until {@link JdbcIdentities#close}.
   * Look-ups go to the database until it is filled, which {@link JdbcIdentities#syncCache} waits
   * for.
   *
   * <p>A map that needs more than {@link #withHeapShare its share of the heap}, at first or later,
   * is refused: an error is logged, {@code syncCache} throws it, and look-ups go to the database.
   *
   * <p>The map is filled again after a change of the rules, a repair or a restore. Erased IDs are
   * overwritten in its arrays when it next asks for changes. Strings that the driver or the
   * application made of them are left to the garbage collector.
   *
   * @param maxStaleness for how long answers are given once the thread falls behind
   */
  public static CacheOptions wholeMap(Duration maxStaleness) {
    return new CacheOptions(
        new CacheBounds.WholeMap(DEFAULT_HEAP_SHARE), maxStaleness, Duration.ZERO);
  }

  /**
   * Sets how much of the JVM's maximum heap the whole map may take, by default 0.25. For the
   * moments in which it is repacked, it takes up to twice as much.
   *
   * @param share above 0, and at most 0.4
   * @throws IllegalStateException unless these options come from {@link #wholeMap}
   */
  public CacheOptions withHeapShare(double share) {
    if (!(bounds.size() instanceof CacheBounds.WholeMap)) {
      throw new IllegalStateException("only CacheOptions.wholeMap has a share of the heap");
    }
    if (!(share > 0 && share <= MAX_HEAP_SHARE)) {
      throw new IllegalArgumentException(
          "heap share must be above 0 and at most " + MAX_HEAP_SHARE + ", was " + share);
    }
    return new CacheOptions(
        new CacheBounds.WholeMap(share), bounds.maxStaleness(), bounds.outageGrace());
  }

  /**
   * Goes on giving known answers for this much longer while the database is unreachable. They may
   * then be out of date by the staleness and this time together. By default there is no grace.
   *
   * <p>Once the pool has failed to give a connection, writes and unknown look-ups fail at once. One
   * call at a time, at most once a second, tries the pool again and waits as long as the pool does.
   */
  public CacheOptions withOutageGrace(Duration grace) {
    return new CacheOptions(bounds.size(), bounds.maxStaleness(), checked("outage grace", grace));
  }

  CacheBounds bounds() {
    return bounds;
  }

  private static Duration checked(String what, Duration time) {
    if (time.isNegative() || time.isZero() || time.compareTo(LONGEST) > 0) {
      throw new IllegalArgumentException(
          what + " must be positive and at most a year, was " + time);
    }
    return time;
  }
}
