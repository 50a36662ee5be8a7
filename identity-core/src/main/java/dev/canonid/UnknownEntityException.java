package dev.canonid;

/** A write named a canonical ID that is unknown or was erased. */
public final class UnknownEntityException extends IdentityException {
  private static final long serialVersionUID = 1;

  private final CanonicalId id;
  private final EntityStatus status;

  public UnknownEntityException(CanonicalId id, EntityStatus status) {
    super(
        status == EntityStatus.ERASED
            ? id + " was erased and cannot be used again."
            : id + " is unknown: no entity has this canonical ID.");
    this.id = id;
    this.status = status;
  }

  /** The ID as it was passed. */
  public CanonicalId id() {
    return id;
  }

  /** Either {@code UNKNOWN} or {@code ERASED}. */
  public EntityStatus status() {
    return status;
  }
}
