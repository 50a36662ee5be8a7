package dev.canonid.jdbc.work;

import static java.util.Objects.requireNonNull;

import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.internal.OpenMap;
import dev.canonid.jdbc.internal.work.ObservedTracing;
import dev.canonid.jdbc.internal.work.Tracing;
import io.micrometer.observation.ObservationRegistry;

/**
 * Reports messages and calls as Micrometer observations. With a tracer's propagating handlers in
 * the registry, a message's trace goes on through parking, calls, sagas, retries and restarts to
 * its replies. It needs {@code io.micrometer:micrometer-observation}.
 *
 * <p>An observation holds the kind of work, its ID in the {@link WorkQueue} and an outcome. It
 * never holds a payload, a key, an external ID or a handler's exception. One that reports new work
 * is made even if the transaction then rolls back.
 */
public final class WorkTracing {
  private WorkTracing() {}

  /**
   * Turns tracing on for all views of the map, and for their inboxes, outboxes, calls and sagas,
   * including those that exist already. A repeat replaces the registry.
   */
  @SuppressWarnings("exports") // Micrometer is optional, so a caller requires its module itself.
  public static void enable(JdbcIdentities identities, ObservationRegistry registry) {
    OpenMap.of(identities)
        .attachments()
        .put(Tracing.class, new ObservedTracing(requireNonNull(registry, "registry")));
  }
}
