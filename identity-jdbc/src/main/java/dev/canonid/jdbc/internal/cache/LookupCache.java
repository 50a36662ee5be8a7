package dev.canonid.jdbc.internal.cache;

import dev.canonid.CanonicalId;
import dev.canonid.EntityIdentity;
import dev.canonid.StoreException;
import dev.canonid.spi.AliasKey;
import dev.canonid.spi.Lookups.Holder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The answers that all views of one map share. This class decides when an answer may be given, and
 * a subclass holds them. Thread-safe.
 */
public abstract sealed class LookupCache permits BoundedCache, WholeMapCache {
  /** What a cache is made from. */
  public record Setup(
      CacheBounds bounds,
      CacheSource source,
      LongSupplier nanoTime,
      LongAdder hits,
      LongAdder misses) {}

  final InvalidationTimes invalidations = new InvalidationTimes();
  final long staleness;
  final long stalenessInOutage;

  private final LongSupplier nanoTime;
  private final long origin;
  private final LongAdder hits;
  private final LongAdder misses;

  LookupCache(Setup setup) {
    this.nanoTime = setup.nanoTime();
    this.origin = nanoTime.getAsLong() - 1;
    this.staleness = setup.bounds().maxStaleness().toNanos();
    this.stalenessInOutage = staleness + setup.bounds().outageGrace().toNanos();
    this.hits = setup.hits();
    this.misses = setup.misses();
  }

  public static LookupCache of(Setup setup) {
    return setup.bounds().size() instanceof CacheBounds.Answers size
        ? new BoundedCache(setup, size)
        : new WholeMapCache(setup, (CacheBounds.WholeMap) setup.bounds().size());
  }

  /** Starts any work in the background, once the map is open. */
  public void start() {}

  /** Ends that work. */
  public void close() {}

  /** Learns of every write that committed before the call. Concurrent calls take turns. */
  public abstract void sync();

  /**
   * Learns who holds a key, as {@code register} has just been told. If an answer names another
   * holder, all that is known of that one is out of date.
   */
  public abstract void saw(AliasKey key, Holder holder);

  /** Returns an answer that was read after the given time, and that no write has overtaken. */
  abstract <K, V> @Nullable V known(AnswerKind<K, V> kind, K question, long readAfter);

  /**
   * Learns what the database has answered, or with null that it has no answer. An answer that it
   * holds, and that differs, must not be given again, not even in an outage.
   */
  abstract <K, V> void loaded(AnswerKind<K, V> kind, K question, @Nullable V value, long loadedAt);

  /** Has the next question about the rules go to the database. */
  abstract void doubtRules();

  /** Returns the live aliases of an entity. */
  abstract List<EntityIdentity> identities(
      CanonicalId id, Function<CanonicalId, List<EntityIdentity>> load);

  /** Drops every answer, and those that are being loaded. */
  void forgetAll() {
    invalidations.addEverything(now());
  }

  /**
   * Learns of a write by this node, once the store has returned from it.
   *
   * @param pending whether a caller has yet to commit it. Nobody tells when that happens, so
   *     answers about its entities are not trusted for as long as the staleness.
   */
  public final void written(TouchedKeys write, boolean pending) {
    long now = now();
    invalidate(write, now, pending ? now + staleness : now);
  }

  void invalidate(TouchedKeys write, long seenAt, long changedBy) {
    invalidations.add(write, seenAt, changedBy);
  }

  public final boolean hasOutageGrace() {
    return stalenessInOutage > staleness;
  }

  /** Answers one question. Equal questions must have the same kind of answer. */
  final <K, V> Optional<V> get(AnswerKind<K, V> kind, K question, Function<K, Optional<V>> load) {
    long now = now();
    V known = known(kind, question, now - staleness);
    if (known != null) {
      hits.increment();
      return Optional.of(known);
    }
    misses.increment();
    try {
      Optional<V> found = load.apply(question);
      loaded(kind, question, found.orElse(null), now);
      return found;
    } catch (StoreException e) {
      return Optional.of(knownDespite(e, kind, question));
    }
  }

  /** Answers many questions, and loads those that it must in one go. */
  final <K, V> Map<K, V> getAll(
      AnswerKind<K, V> kind, Collection<K> questions, Function<List<K>, Map<K, V>> load) {
    long now = now();
    Map<K, V> found = new HashMap<>(questions.size() * 2);
    List<K> open = new ArrayList<>();
    for (K question : questions) {
      V known = known(kind, question, now - staleness);
      if (known == null) {
        open.add(question);
      } else {
        found.put(question, known);
      }
    }
    hits.add(questions.size() - open.size());
    misses.add(open.size());
    try {
      Map<K, V> answers = load.apply(open);
      open.forEach(question -> loaded(kind, question, answers.get(question), now));
      found.putAll(answers);
    } catch (StoreException e) {
      open.forEach(question -> found.put(question, knownDespite(e, kind, question)));
    }
    return found;
  }

  /** The time in nanoseconds, which is above zero. */
  final long now() {
    return nanoTime.getAsLong() - origin;
  }

  private <K, V> V knownDespite(StoreException failure, AnswerKind<K, V> kind, K question) {
    V known = failure.isRetryable() ? known(kind, question, now() - stalenessInOutage) : null;
    if (known == null) {
      throw failure;
    }
    return known;
  }
}
