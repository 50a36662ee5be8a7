package dev.canonid.jdbc.internal.work;

import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.internal.OpenMap;
import java.util.UUID;

/**
 * Carries traces in the headers of messages and calls. The kit reaches Micrometer only through
 * this, so that it needs none of its classes while tracing is off.
 */
public interface Tracing {
  Tracing OFF =
      new Tracing() {
        @Override
        public Headers record(String kind, Headers headers) {
          return headers;
        }

        @Override
        public Span begin(String operation, String kind, UUID work, Headers headers) {
          return Span.NONE;
        }
      };

  /** Returns the tracing that all views of the map share. */
  static Tracing of(JdbcIdentities view) {
    return (Tracing) OpenMap.of(view).attachments().getOrDefault(Tracing.class, OFF);
  }

  /**
   * Returns the headers with which to store new work, so that all its attempts join one trace. That
   * is the trace of their {@link Headers#span}, or else the one that they name, or else the
   * thread's, or else a new one.
   */
  Headers record(String kind, Headers headers);

  /** Begins a span in the trace that the headers name. */
  Span begin(String operation, String kind, UUID work, Headers headers);
}
