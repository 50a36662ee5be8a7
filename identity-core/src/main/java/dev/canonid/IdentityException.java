package dev.canonid;

import org.jspecify.annotations.Nullable;

/** The root of this library's errors. Subclasses give the facts as accessors. */
public abstract class IdentityException extends RuntimeException {
  private static final long serialVersionUID = 1;

  protected IdentityException(String message) {
    super(message);
  }

  protected IdentityException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /** Whether the same call may succeed later with nobody correcting anything. */
  public boolean isRetryable() {
    return false;
  }
}
