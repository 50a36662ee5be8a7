package dev.canonid.jdbc.internal.cache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.canonid.CanonicalId;
import dev.canonid.EntityIdentity;
import dev.canonid.SystemName;
import dev.canonid.jdbc.internal.cache.AnswerKind.Route;
import dev.canonid.spi.AliasKey;
import dev.canonid.spi.JournalRow;
import dev.canonid.spi.Lookups.Holder;
import dev.canonid.spi.Lookups.Translation;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Keeps a number of the answers that callers have asked for. Only this class touches Caffeine. */
final class BoundedCache extends LookupCache {
  private record Answer(Object value, long slots, long loadedAt) {}

  private final Cache<Object, Answer> answers;
  private final CacheSource source;

  /** The systems to which a translation has been kept. */
  private final Set<SystemName> targets = ConcurrentHashMap.newKeySet();

  private FeedMark lastSeen;

  BoundedCache(Setup setup, CacheBounds.Answers size) {
    super(setup);
    this.source = setup.source();
    this.lastSeen = source.read(FeedMark::atEnd);
    // Expiry only frees memory, erased IDs included. An answer's age is judged by its own time.
    this.answers =
        Caffeine.newBuilder()
            .maximumSize(size.maxEntries())
            .expireAfterWrite(Duration.ofNanos(stalenessInOutage))
            .ticker(setup.nanoTime()::getAsLong)
            .executor(Runnable::run)
            .build();
  }

  @Override
  public synchronized void sync() {
    if (source.hasOneDatabase() && !lastSeen.follow(source::feed, this::learn)) {
      lastSeen = source.read(FeedMark::atEnd);
      forgetAll();
    }
  }

  @Override
  public void saw(AliasKey key, Holder holder) {
    forgetUnlessHeldBy(key, holder.survivor());
    targets.forEach(to -> forgetUnlessHeldBy(new Route(key, to), holder.survivor()));
  }

  @Override
  @SuppressWarnings("unchecked") // Equal questions have the same kind of answer.
  <K, V> @Nullable V known(AnswerKind<K, V> kind, K question, long readAfter) {
    Answer answer = answers.getIfPresent(question);
    return answer != null
            && answer.loadedAt() > readAfter
            && invalidations.stands(answer.slots(), answer.loadedAt())
        ? (V) answer.value()
        : null;
  }

  @Override
  <K, V> void loaded(AnswerKind<K, V> kind, K question, @Nullable V value, long loadedAt) {
    if (value == null) {
      answers.invalidate(question);
    } else {
      if (question instanceof Route route) {
        targets.add(route.to());
      }
      Answer answer = new Answer(value, kind.slots().applyAsLong(question, value), loadedAt);
      answers
          .asMap()
          .merge(question, answer, (one, other) -> one.loadedAt() > other.loadedAt() ? one : other);
    }
  }

  @Override
  void doubtRules() {
    answers.invalidate(AnswerKind.RULES);
  }

  // A list of aliases is overtaken by every new one, and a sync passes over those.
  @Override
  List<EntityIdentity> identities(
      CanonicalId id, Function<CanonicalId, List<EntityIdentity>> load) {
    return load.apply(id);
  }

  @Override
  void forgetAll() {
    super.forgetAll();
    answers.invalidateAll();
  }

  private void learn(List<JournalRow> entries) {
    TouchedKeys writes = new TouchedKeys();
    entries.forEach(writes::wrote);
    written(writes, false);
    lastSeen = FeedMark.of(entries.get(entries.size() - 1));
  }

  private void forgetUnlessHeldBy(Object question, CanonicalId survivor) {
    Answer answer = answers.policy().getIfPresentQuietly(question);
    if (answer != null) {
      Holder cached =
          answer.value() instanceof Translation translation
              ? translation.holder()
              : (Holder) answer.value();
      if (!cached.survivor().equals(survivor)) {
        invalidations.add(InvalidationTimes.slotOf(cached.survivor()), now());
        answers.invalidate(question);
      }
    }
  }
}
