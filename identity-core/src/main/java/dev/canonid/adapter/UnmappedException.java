package dev.canonid.adapter;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.EntityType;
import dev.canonid.IdentityException;
import dev.canonid.SystemName;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A mapping that the caller needs does not exist yet. Either an alias is unknown, or an entity has
 * no ID in a system. An inbox parks a message whose handler throws this.
 */
public final class UnmappedException extends IdentityException {
  private static final long serialVersionUID = 1;

  private final EntityType entityType;
  private final SystemName systemName;
  private final @Nullable CanonicalId canonicalId;
  private final @Nullable Alias alias;

  /** No entity holds the alias. */
  public UnmappedException(Alias alias) {
    super("No entity holds " + alias + ".");
    this.entityType = alias.entityType();
    this.systemName = alias.systemName();
    this.canonicalId = null;
    this.alias = alias;
  }

  /** The entity has no ID in the system. */
  public UnmappedException(CanonicalId id, EntityType entityType, SystemName systemName) {
    super("%s %s has no ID in %s.".formatted(entityType, id, systemName));
    this.entityType = entityType;
    this.systemName = systemName;
    this.canonicalId = id;
    this.alias = null;
  }

  public EntityType entityType() {
    return entityType;
  }

  public SystemName systemName() {
    return systemName;
  }

  /** The entity that lacks an ID, if the look-up was outbound. */
  public Optional<CanonicalId> canonicalId() {
    return Optional.ofNullable(canonicalId);
  }

  /** The alias that nobody holds, if the look-up was inbound. */
  public Optional<Alias> alias() {
    return Optional.ofNullable(alias);
  }

  /** Returns true: the mapping may be on its way. */
  @Override
  public boolean isRetryable() {
    return true;
  }
}
