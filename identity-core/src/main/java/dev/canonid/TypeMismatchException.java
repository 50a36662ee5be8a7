package dev.canonid;

/** An entity is not of the type that the operation needs. */
public final class TypeMismatchException extends IdentityException {
  private static final long serialVersionUID = 1;

  private final CanonicalId id;
  private final EntityType actual;
  private final EntityType expected;

  public TypeMismatchException(CanonicalId id, EntityType actual, EntityType expected) {
    super(
        "%s is of type %s, not %s. Entities of different types never mix."
            .formatted(id, actual, expected));
    this.id = id;
    this.actual = actual;
    this.expected = expected;
  }

  /** The entity of the wrong type. */
  public CanonicalId id() {
    return id;
  }

  /** The type that it has. */
  public EntityType actual() {
    return actual;
  }

  /** The type of the alias, adapter or other entity that it was used with. */
  public EntityType expected() {
    return expected;
  }
}
