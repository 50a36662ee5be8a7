package dev.canonid.jdbc;

import static java.util.stream.Collectors.toMap;

import dev.canonid.CanonicalId;
import dev.canonid.EntityIdentity;
import dev.canonid.SystemName;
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

  private static final Object RULES = new Object();

  @Override
  public Optional<Holder> holder(AliasKey key) {
    return bypassed.getAsBoolean()
        ? store.holder(key)
        : doubtRulesIfEmpty(cache.get(key, store::holder, Holder::survivor));
  }

  @Override
  public Map<AliasKey, Holder> holders(Collection<AliasKey> keys) {
    if (bypassed.getAsBoolean()) {
      return store.holders(keys);
    }
    Map<AliasKey, Holder> found = cache.getAll(keys, store::holders, Holder::survivor);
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
            cache.get(
                new Route(from, to),
                route -> store.translate(from, to),
                found -> found.holder().survivor()));
  }

  @Override
  public Optional<CanonicalId> survivor(CanonicalId id) {
    return bypassed.getAsBoolean()
        ? store.survivor(id)
        : cache.get(id, store::survivor, survivor -> survivor);
  }

  @Override
  public Optional<EntityIdentity> primary(CanonicalId id, SystemName system) {
    return bypassed.getAsBoolean()
        ? store.primary(id, system)
        : cache.get(
            new Slot(id, system), slot -> store.primary(id, system), EntityIdentity::canonicalId);
  }

  @Override
  public Map<CanonicalId, EntityIdentity> primaries(
      Collection<CanonicalId> ids, SystemName system) {
    if (bypassed.getAsBoolean()) {
      return store.primaries(ids, system);
    }
    Map<Slot, EntityIdentity> found =
        cache.getAll(
            ids.stream().map(id -> new Slot(id, system)).toList(),
            open ->
                rekeyed(
                    store.primaries(open.stream().map(Slot::survivor).toList(), system),
                    id -> new Slot(id, system)),
            EntityIdentity::canonicalId);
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
        : cache
            .get(RULES, any -> Optional.of(store.rules()), rules -> JournalRow.NO_ENTITY)
            .orElseThrow();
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
