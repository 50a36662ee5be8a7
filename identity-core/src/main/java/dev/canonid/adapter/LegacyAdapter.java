package dev.canonid.adapter;

import static java.util.Objects.requireNonNull;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.EntityIdentity;
import dev.canonid.EntityType;
import dev.canonid.ExternalId;
import dev.canonid.Identities;
import dev.canonid.SystemName;
import dev.canonid.TypeMismatchException;
import java.time.Instant;
import java.util.Optional;

/**
 * The map as one legacy system's adapter sees it: one entity type and one system. Immutable, and as
 * thread-safe as the {@link Identities} behind it, whose promises on repeats, races and rollbacks
 * it shares.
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
   * @throws TypeMismatchException if its ID there is for another type of entity
   */
  public ExternalId toLegacy(CanonicalId id) {
    return findLegacy(id).orElseThrow(() -> new UnmappedException(id, entityType, systemName));
  }

  /** Like {@link #toLegacy}, for a caller that expects some entities to be unmapped. */
  public Optional<ExternalId> findLegacy(CanonicalId id) {
    Optional<EntityIdentity> found = identities.identityOf(id, systemName);
    // A system's customer 17 must never be sent to it as order 17.
    if (found.isPresent() && !found.get().entityType().equals(entityType)) {
      throw new TypeMismatchException(id, found.get().entityType(), entityType);
    }
    return found.map(EntityIdentity::externalId);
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

  /** Records the ID that the legacy system gave an entity; see {@link Identities#alias}. */
  public EntityIdentity bind(CanonicalId id, ExternalId legacyId) {
    return identities.alias(id, aliasOf(legacyId));
  }

  /** Finds or creates the entity of a record that began there; see {@link Identities#register}. */
  public CanonicalId register(ExternalId legacyId) {
    return identities.register(aliasOf(legacyId));
  }

  /** Returns the legacy ID with this adapter's type and system. */
  public Alias aliasOf(ExternalId legacyId) {
    return new Alias(entityType, systemName, legacyId);
  }
}
