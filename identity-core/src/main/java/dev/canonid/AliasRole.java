package dev.canonid;

/** What an alias is to the entity that holds or held it. */
public enum AliasRole {
  /** It resolves, and outbound look-ups give it. */
  PRIMARY,
  /** It resolves, but outbound look-ups give another. */
  SECONDARY,
  /** Only {@link Steward#resolveAt} finds it. */
  RETIRED,
  /** It is gone from the store. Only journal entries show this role. */
  ERASED;

  /** Whether an alias in this role resolves. */
  public boolean isLive() {
    return this == PRIMARY || this == SECONDARY;
  }
}
