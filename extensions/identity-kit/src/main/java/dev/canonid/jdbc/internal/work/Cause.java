package dev.canonid.jdbc.internal.work;

import org.jspecify.annotations.Nullable;

/** What a message passes on to the calls that it leads to, and they to their replies. */
public record Cause(@Nullable String correlationId, @Nullable String messageId, Headers headers) {
  public static final Cause NONE = new Cause(null, null, Headers.NONE);

  private static final ThreadLocal<Cause> CURRENT = new ThreadLocal<>();

  /** Returns the cause of the message or the call that this thread is handling. */
  public static Cause current() {
    Cause current = CURRENT.get();
    return current == null ? NONE : current;
  }

  /** Runs a handler with this as the {@link #current} cause. */
  public <T, E extends Exception> T during(Span.Code<T, E> handler) throws E {
    Cause outer = CURRENT.get();
    CURRENT.set(this);
    try {
      return handler.run();
    } finally {
      CURRENT.set(outer);
    }
  }

  public Cause with(Headers others) {
    return new Cause(correlationId, messageId, others);
  }
}
