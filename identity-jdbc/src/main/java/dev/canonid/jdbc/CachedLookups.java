package dev.canonid.jdbc;

import static java.util.stream.Collectors.toMap;

import dev.canonid.CanonicalId;
import dev.canonid.EntityIdentity;
import dev.canonid.SystemName;
import dev.canonid.jdbc.AnswerCache.Kind;
import dev.canonid.spi.AliasKey;
import dev.canonid.spi.JournalRow;
import dev.canonid.spi.Lookups;
import dev.canonid.spi.RowReader.Slot;
import dev.canonid.spi.StoredRules;
import dev.canonid.spi.TenureRow;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** Puts the cache in front of a store, except while the caller lends a connection. */
record CachedLookups(Lookups store, AnswerCache cache, BooleanSupplier bypassed)
    implements Lookups {
  private record Route(AliasKey from, SystemName to) {}

  private static final Kind<Holder> HOLDER = new Kind<>(Holder.class, Holder::survivor);
  private static final Kind<Translation> TRANSLATION =
      new Kind<>(Translation.class, found -> found.holder().survivor());
  private static final Kind<CanonicalId> SURVIVOR = new Kind<>(CanonicalId.class, id -> id);
  private static final Kind<EntityIdentity> PRIMARY =
      new Kind<>(EntityIdentity.class, EntityIdentity::canonicalId);

  /** There is one such answer, so the kind is its own question. */
  private static final Kind<StoredRules> RULES =
      new Kind<>(StoredRules.class, rules -> JournalRow.NO_ENTITY);

  @Override
  public Optional<Holder> holder(AliasKey key) {
    return bypassed.getAsBoolean()
        ? store.holder(key)
        : doubtRulesIfEmpty(cache.get(HOLDER, key, store::holder));
  }

  @Override
  public Map<AliasKey, Holder> holders(Collection<AliasKey> keys) {
    if (bypassed.getAsBoolean()) {
      return store.holders(keys);
    }
    Map<AliasKey, Holder> found = cache.getAll(HOLDER, keys, store::holders);
    if (found.size() < keys.size()) {
      cache.forget(RULES);
    }
    return found;
  }

  @Override
  public Optional<Translation> translate(AliasKey from, SystemName to) {
    return bypassed.getAsBoolean()
        ? store.translate(from, to)
        : doubtRulesIfEmpty(
            cache.get(TRANSLATION, new Route(from, to), route -> store.translate(from, to)));
  }

  @Override
  public Optional<CanonicalId> survivor(CanonicalId id) {
    return bypassed.getAsBoolean() ? store.survivor(id) : cache.get(SURVIVOR, id, store::survivor);
  }

  @Override
  public Optional<EntityIdentity> primary(CanonicalId id, SystemName system) {
    return bypassed.getAsBoolean()
        ? store.primary(id, system)
        : cache.get(PRIMARY, new Slot(id, system), slot -> store.primary(id, system));
  }

  @Override
  public Map<CanonicalId, EntityIdentity> primaries(
      Collection<CanonicalId> ids, SystemName system) {
    if (bypassed.getAsBoolean()) {
      return store.primaries(ids, system);
    }
    Map<Slot, EntityIdentity> found =
        cache.getAll(
            PRIMARY,
            ids.stream().map(id -> new Slot(id, system)).toList(),
            open ->
                rekeyed(
                    store.primaries(open.stream().map(Slot::survivor).toList(), system),
                    id -> new Slot(id, system)));
    return rekeyed(found, Slot::survivor);
  }

  // A list of aliases is overtaken by every new one, which the cache is not told of.
  @Override
  public List<TenureRow> liveTenures(CanonicalId id) {
    return store.liveTenures(id);
  }

  @Override
  public StoredRules rules() {
    return bypassed.getAsBoolean()
        ? store.rules()
        : cache.get(RULES, RULES, any -> Optional.of(store.rules())).orElseThrow();
  }

  /** A key made under old rules finds nothing, so a miss must not be confirmed by cached ones. */
  private <T> Optional<T> doubtRulesIfEmpty(Optional<T> found) {
    if (found.isEmpty()) {
      cache.forget(RULES);
    }
    return found;
  }

  private static <A, B, V> Map<B, V> rekeyed(Map<A, V> map, Function<A, B> key) {
    return map.entrySet().stream()
        .collect(toMap(entry -> key.apply(entry.getKey()), Map.Entry::getValue));
  }
}
