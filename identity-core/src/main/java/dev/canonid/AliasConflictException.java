package dev.canonid;

/**
 * An alias cannot be given to an entity: another entity holds it, or this one already has an ID in
 * a system that is not multi-valued.
 */
public final class AliasConflictException extends IdentityException {
  private static final long serialVersionUID = 1;

  private final Alias alias;
  private final CanonicalId requestedOwner;
  private final EntityIdentity existing;

  public AliasConflictException(Alias alias, CanonicalId requestedOwner, EntityIdentity existing) {
    super(
        existing.canonicalId().equals(requestedOwner)
            ? "%s already has %s, so it cannot take a second ID there, %s. Retire the first, or make the system multi-valued."
                .formatted(requestedOwner, existing.alias(), alias.externalId())
            : "%s belongs to %s, so it cannot be given to %s. Merge the two, or retire the alias first."
                .formatted(alias, existing.canonicalId(), requestedOwner));
    this.alias = alias;
    this.requestedOwner = requestedOwner;
    this.existing = existing;
  }

  /** The alias that was refused. */
  public Alias alias() {
    return alias;
  }

  /** The survivor of the entity that was to get the alias. */
  public CanonicalId requestedOwner() {
    return requestedOwner;
  }

  /** The entity that holds {@link #existing}. For a second ID, it is the requested owner. */
  public CanonicalId currentOwner() {
    return existing.canonicalId();
  }

  /** The mapping that stands in the way. */
  public EntityIdentity existing() {
    return existing;
  }
}
