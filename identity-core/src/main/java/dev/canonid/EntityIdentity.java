package dev.canonid;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;

/** A live mapping: an alias, as it was first spelled, and the entity that it resolves to. */
public record EntityIdentity(
    CanonicalId canonicalId, EntityType entityType, SystemName systemName, ExternalId externalId)
    implements Serializable {
  public EntityIdentity {
    requireNonNull(canonicalId, "canonicalId");
    requireNonNull(entityType, "entityType");
    requireNonNull(systemName, "systemName");
    requireNonNull(externalId, "externalId");
  }

  /** Returns the mapping without its canonical ID. */
  public Alias alias() {
    return new Alias(entityType, systemName, externalId);
  }
}
