package dev.canonid.testing;

import dev.canonid.Identities;
import dev.canonid.Rules;
import dev.canonid.Steward;
import dev.canonid.spi.Engine;
import dev.canonid.spi.SuppressionKey;
import java.time.Clock;

/** Makes maps that live in memory. They pass the same contract suite as the JDBC store. */
public final class InMemoryIdentities {
  private InMemoryIdentities() {}

  /** Returns a new, empty map with the default rules. */
  public static Identities create() {
    return create(Rules.defaults(), Clock.systemUTC());
  }

  /** Returns a new, empty map whose tenures and journal take their times from the clock. */
  public static Identities create(Rules rules, Clock clock) {
    return Engine.open(new InMemoryStore(), rules, clock);
  }

  /**
   * Like the other form, for a map that can {@linkplain Steward#eraseAndSuppress suppress} IDs.
   *
   * @throws IllegalArgumentException if the key has fewer than 32 bytes
   */
  public static Identities create(Rules rules, Clock clock, byte[] suppressionKey) {
    return Engine.open(new InMemoryStore(), rules, clock, null, SuppressionKey.of(suppressionKey));
  }
}
