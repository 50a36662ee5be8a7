package dev.canonid.jdbc;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.canonid.CanonicalId;
import dev.canonid.StoreException;
import dev.canonid.spi.IdentityStore;
import dev.canonid.spi.JournalRow;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The answers that all views of one map share. The only class that touches Caffeine. */
final class AnswerCache {
  private static final int FEED_PAGE = 1_000;

  /** A type of answer, and the survivor whose change would overtake one. */
  record Kind<V>(Class<V> type, Function<V, CanonicalId> survivor) {}

  private record Answer(Object value, int slot, long loadedAt) {}

  private final Cache<Object, Answer> answers;
  private final Invalidations invalidations = new Invalidations();
  private final LongSupplier nanoTime;
  private final long origin;
  private final long staleness;
  private final long stalenessInOutage;
  private final Counters counters;
  private long feedPosition;

  AnswerCache(CacheOptions options, LongSupplier nanoTime, Counters counters, long feedPosition) {
    this.nanoTime = nanoTime;
    this.origin = nanoTime.getAsLong() - 1;
    this.staleness = options.maxStaleness().toNanos();
    this.stalenessInOutage = staleness + options.outageGrace().toNanos();
    this.counters = counters;
    this.feedPosition = feedPosition;
    // Expiry only frees memory, erased IDs included. An answer's age is judged by its own time.
    this.answers =
        Caffeine.newBuilder()
            .maximumSize(options.maxEntries())
            .expireAfterWrite(Duration.ofNanos(stalenessInOutage))
            .ticker(nanoTime::getAsLong)
            .executor(Runnable::run)
            .build();
  }

  /** Answers one question. Equal questions must have the same kind of answer. */
  <K, V> Optional<V> get(Kind<V> kind, K question, Function<K, Optional<V>> load) {
    long now = now();
    V known = known(kind, question, now, staleness);
    if (known != null) {
      counters.cacheHits.increment();
      return Optional.of(known);
    }
    counters.cacheMisses.increment();
    try {
      Optional<V> loaded = load.apply(question);
      keep(kind, question, loaded.orElse(null), now);
      return loaded;
    } catch (StoreException e) {
      return Optional.of(knownDespite(e, kind, question));
    }
  }

  /** Answers many questions, and loads those that it must in one go. */
  <K, V> Map<K, V> getAll(
      Kind<V> kind, Collection<K> questions, Function<List<K>, Map<K, V>> load) {
    long now = now();
    Map<K, V> found = new HashMap<>(questions.size() * 2);
    List<K> open = new ArrayList<>();
    for (K question : questions) {
      V known = known(kind, question, now, staleness);
      if (known == null) {
        open.add(question);
      } else {
        found.put(question, known);
      }
    }
    counters.cacheHits.add(questions.size() - open.size());
    counters.cacheMisses.add(open.size());
    try {
      Map<K, V> loaded = load.apply(open);
      open.forEach(question -> keep(kind, question, loaded.get(question), now));
      found.putAll(loaded);
    } catch (StoreException e) {
      open.forEach(question -> found.put(question, knownDespite(e, kind, question)));
    }
    return found;
  }

  void forget(Object question) {
    answers.invalidate(question);
  }

  /**
   * Learns of a write by this node, once the store has returned from it.
   *
   * @param pending whether a caller has yet to commit it. Nobody tells when that happens, so
   *     answers about its entities are not trusted for as long as the staleness.
   */
  void written(List<JournalRow> entries, boolean pending) {
    long until = now() + (pending ? staleness : 0);
    entries.forEach(entry -> invalidations.add(entry, until));
  }

  /** Learns of every write that has committed since the last call. */
  synchronized void follow(IdentityStore store) {
    List<JournalRow> page;
    do {
      page = store.feed(feedPosition, FEED_PAGE);
      written(page, false);
      if (!page.isEmpty()) {
        feedPosition = page.get(page.size() - 1).position();
      }
    } while (page.size() == FEED_PAGE);
  }

  private <V> @Nullable V known(Kind<V> kind, Object question, long now, long maxAge) {
    Answer answer = answers.getIfPresent(question);
    return answer != null
            && now - answer.loadedAt() < maxAge
            && invalidations.stands(answer.slot(), answer.loadedAt())
        ? kind.type().cast(answer.value())
        : null;
  }

  private <V> V knownDespite(StoreException failure, Kind<V> kind, Object question) {
    V known = failure.isRetryable() ? known(kind, question, now(), stalenessInOutage) : null;
    if (known == null) {
      throw failure;
    }
    return known;
  }

  private <V> void keep(Kind<V> kind, Object question, @Nullable V value, long loadedAt) {
    if (value == null) {
      // Or an outage would bring back a mapping that this node has seen to be gone.
      answers.invalidate(question);
    } else {
      Answer answer =
          new Answer(value, Invalidations.slotOf(kind.survivor().apply(value)), loadedAt);
      answers
          .asMap()
          .merge(question, answer, (one, other) -> one.loadedAt() > other.loadedAt() ? one : other);
    }
  }

  private long now() {
    return nanoTime.getAsLong() - origin;
  }
}
