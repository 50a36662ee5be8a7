package dev.canonid;

import org.jspecify.annotations.Nullable;

/**
 * The store failed, or cannot be used as it is. If a connection was lost during a commit, the write
 * may have taken effect; repeating it is safe.
 */
public final class StoreException extends IdentityException {
  private static final long serialVersionUID = 1;

  /** What to try again. */
  public enum Retry {
    /** Nothing: somebody must correct the set-up first. */
    NEVER,
    /** The call, after a pause. */
    CALL,
    /** The caller's whole transaction, after rolling it back. */
    TRANSACTION
  }

  private final Retry retry;

  public StoreException(String message, Retry retry, @Nullable Throwable cause) {
    super(message, cause);
    this.retry = retry;
  }

  /** What to try again. */
  public Retry retry() {
    return retry;
  }

  @Override
  public boolean isRetryable() {
    return retry != Retry.NEVER;
  }
}
