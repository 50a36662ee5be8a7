package dev.canonid.adapter;

import static java.util.Objects.requireNonNull;

import dev.canonid.Alias;
import dev.canonid.AliasConflictException;
import dev.canonid.CanonicalId;
import dev.canonid.EntityIdentity;
import dev.canonid.EntityType;
import dev.canonid.ExternalId;
import dev.canonid.Identities;
import dev.canonid.SystemName;
import dev.canonid.TypeMismatchException;
import dev.canonid.adapter.UnmappedException.NoLegacyId;
import dev.canonid.adapter.UnmappedException.UnknownAlias;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The map as one legacy system's adapter sees it: one entity type and one system. Immutable, and as
 * thread-safe as the {@link Identities} behind it, whose promises on repeats, races and rollbacks
 * it shares.
 * <!-- snippet: legacy-adapter -->
 *
 * <pre>{@code
 * LegacyAdapter billing = LegacyAdapter.of(identities, "order", "billing");
 * billing.bind(order, ExternalId.of("B-7791"));
 *
 * ExternalId outbound = billing.toLegacy(order); // B-7791
 * CanonicalId inbound = billing.toCanonical(outbound); // the order
 * }</pre>
 */
public final class LegacyAdapter {
  private final Identities identities;
  private final EntityType entityType;
  private final SystemName systemName;

  private LegacyAdapter(Identities identities, EntityType entityType, SystemName systemName) {
    this.identities = requireNonNull(identities, "identities");
    this.entityType = entityType;
    this.systemName = systemName;
  }

  public static LegacyAdapter of(Identities identities, String entityType, String systemName) {
    return new LegacyAdapter(identities, EntityType.of(entityType), SystemName.of(systemName));
  }

  /** Returns this adapter over another view of the map, such as one inside a transaction. */
  public LegacyAdapter using(Identities view) {
    return new LegacyAdapter(view, entityType, systemName);
  }

  /**
   * Returns the ID to send to the legacy system.
   *
   * @throws UnmappedException if the entity has none there
   * @throws TypeMismatchException if it is an entity of another type
   */
  public ExternalId toLegacy(CanonicalId id) {
    return findLegacy(id).orElseThrow(() -> noLegacyIds(List.of(id)));
  }

  /** Like {@link #toLegacy}, for a caller that expects some entities to be unmapped. */
  public Optional<ExternalId> findLegacy(CanonicalId id) {
    return identities.identityOf(id, systemName).map(found -> idOfThisType(id, found));
  }

  /**
   * Returns the IDs to send to the legacy system, with one statement for each 10,000.
   *
   * @param ids at most 100,000
   * @return an ID for every entity, keyed as passed and in that order
   * @throws UnmappedException with every entity that has no ID there
   * @throws TypeMismatchException if an entity is of another type. This comes before any miss,
   *     since waiting would not help.
   */
  public Map<CanonicalId, ExternalId> toLegacyAll(Collection<CanonicalId> ids) {
    Map<CanonicalId, ExternalId> found = new LinkedHashMap<>();
    identities
        .identitiesIn(ids, systemName)
        .forEach((id, identity) -> found.put(id, idOfThisType(id, identity)));
    List<CanonicalId> missed = absentFrom(found, ids);
    if (!missed.isEmpty()) {
      throw noLegacyIds(missed);
    }
    return Collections.unmodifiableMap(found);
  }

  /**
   * Returns the entity that the legacy system means.
   *
   * @throws UnmappedException if none holds that ID
   */
  public CanonicalId toCanonical(ExternalId legacyId) {
    return findCanonical(legacyId).orElseThrow(() -> new UnmappedException(aliasOf(legacyId)));
  }

  /**
   * Returns the entity that a system which reuses its IDs meant at that time: the ID's holder then,
   * else its first holder afterwards, followed to today's survivor. A retired ID is still found.
   * This always asks the store, never the cache.
   *
   * @throws UnmappedException if none has held that ID at or since that time
   */
  public CanonicalId toCanonical(ExternalId legacyId, Instant when) {
    Alias alias = aliasOf(legacyId);
    return identities
        .steward()
        .resolveAtOrAfter(alias, when)
        .orElseThrow(() -> new UnmappedException(alias));
  }

  /** Like {@link #toCanonical(ExternalId)}, for a caller that expects some IDs to be unmapped. */
  public Optional<CanonicalId> findCanonical(ExternalId legacyId) {
    return identities.resolve(aliasOf(legacyId));
  }

  /**
   * Returns the entities that the legacy system means, with one statement for each 10,000.
   *
   * @param legacyIds at most 100,000
   * @return an entity for every ID, keyed as passed and in that order
   * @throws UnmappedException with every ID that no entity holds
   */
  public Map<ExternalId, CanonicalId> toCanonicalAll(Collection<ExternalId> legacyIds) {
    Map<ExternalId, CanonicalId> found = byLegacyId(identities.resolveAll(aliasesOf(legacyIds)));
    List<Alias> missed = aliasesOf(absentFrom(found, legacyIds));
    if (!missed.isEmpty()) {
      throw new UnmappedException(missed.stream().map(UnknownAlias::new).toList());
    }
    return found;
  }

  /** Records the ID that the legacy system gave an entity; see {@link Identities#alias}. */
  public EntityIdentity bind(CanonicalId id, ExternalId legacyId) {
    return identities.alias(id, aliasOf(legacyId));
  }

  /**
   * Records the IDs that the legacy system gave many entities, all or none; see {@link
   * Identities#aliasAll}.
   *
   * @param ids at most 100,000
   * @throws AliasConflictException also if one legacy ID is given for two entities
   */
  public void bindAll(Map<CanonicalId, ExternalId> ids) {
    Map<Alias, CanonicalId> holders = new LinkedHashMap<>();
    Map<CanonicalId, CanonicalId> firstWithSameId = new LinkedHashMap<>();
    ids.forEach(
        (id, legacyId) -> {
          CanonicalId first = holders.putIfAbsent(aliasOf(legacyId), requireNonNull(id, "id"));
          if (first != null) {
            firstWithSameId.put(id, first);
          }
        });
    requireMerged(firstWithSameId, ids);
    identities.aliasAll(holders);
  }

  /** Finds or creates the entity of a record that began there; see {@link Identities#register}. */
  public CanonicalId register(ExternalId legacyId) {
    return identities.register(aliasOf(legacyId));
  }

  /**
   * Finds or creates the entities of many records, all or none; see {@link Identities#registerAll}.
   *
   * @param legacyIds at most 100,000
   * @return the entities, keyed by the IDs as passed and in their order
   */
  public Map<ExternalId, CanonicalId> registerAll(Collection<ExternalId> legacyIds) {
    return byLegacyId(identities.registerAll(aliasesOf(legacyIds)));
  }

  /** Returns the legacy ID with this adapter's type and system. */
  public Alias aliasOf(ExternalId legacyId) {
    return new Alias(entityType, systemName, legacyId);
  }

  /** Two canonical IDs may be given one legacy ID only if they are one entity. */
  private void requireMerged(
      Map<CanonicalId, CanonicalId> pairs, Map<CanonicalId, ExternalId> ids) {
    if (pairs.isEmpty()) {
      return;
    }
    Map<CanonicalId, CanonicalId> survivors = identities.survivorsOf(ids.keySet());
    pairs.forEach(
        (id, first) -> {
          CanonicalId wanting = survivors.getOrDefault(id, id);
          CanonicalId holder = survivors.getOrDefault(first, first);
          if (!wanting.equals(holder)) {
            ExternalId legacyId = requireNonNull(ids.get(id));
            throw new AliasConflictException(
                aliasOf(legacyId),
                wanting,
                new EntityIdentity(holder, entityType, systemName, legacyId));
          }
        });
  }

  private List<Alias> aliasesOf(Collection<ExternalId> legacyIds) {
    return legacyIds.stream().map(this::aliasOf).toList();
  }

  /** A system's customer 17 must never be sent to it as order 17. */
  private ExternalId idOfThisType(CanonicalId asked, EntityIdentity found) {
    if (!found.entityType().equals(entityType)) {
      throw new TypeMismatchException(asked, found.entityType(), entityType);
    }
    return found.externalId();
  }

  private static Map<ExternalId, CanonicalId> byLegacyId(Map<Alias, CanonicalId> holders) {
    Map<ExternalId, CanonicalId> found = new LinkedHashMap<>(holders.size() * 2);
    holders.forEach((alias, holder) -> found.put(alias.externalId(), holder));
    return Collections.unmodifiableMap(found);
  }

  /** Throws instead if waiting could not help, since work would then be parked in vain. */
  private UnmappedException noLegacyIds(List<CanonicalId> ids) {
    Map<CanonicalId, EntityType> types = identities.steward().typesOf(ids);
    for (CanonicalId id : ids) {
      EntityType type = types.getOrDefault(id, entityType);
      if (!type.equals(entityType)) {
        throw new TypeMismatchException(id, type, entityType);
      }
    }
    if (types.isEmpty()) {
      // The look-up checks the system only against the types of entities that it knows.
      identities.steward().rules().requireSystem(entityType, systemName);
    }
    return new UnmappedException(
        ids.stream().map(id -> new NoLegacyId(id, entityType, systemName)).toList());
  }

  private static <K> List<K> absentFrom(Map<K, ?> found, Collection<K> asked) {
    return asked.stream().filter(key -> !found.containsKey(key)).toList();
  }
}
