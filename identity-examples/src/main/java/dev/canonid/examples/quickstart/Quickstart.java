package dev.canonid.examples.quickstart;

import dev.canonid.Alias;
import dev.canonid.AliasConflictException;
import dev.canonid.CanonicalId;
import dev.canonid.EntityIdentity;
import dev.canonid.ExternalId;
import dev.canonid.Identities;
import java.util.List;
import java.util.function.Consumer;

/** One order is 10482 in the portal, B-7791 in billing and 500031 in inventory. */
public final class Quickstart {
  private static final Alias IN_PORTAL = Alias.of("order", "portal", "10482");
  private static final Alias IN_BILLING = Alias.of("order", "billing", "B-7791");
  private static final Alias IN_INVENTORY = Alias.of("order", "inventory", "500031");

  /** How the story ended. */
  public record Outcome(
      CanonicalId order,
      CanonicalId duplicate,
      ExternalId billingId,
      String conflict,
      List<EntityIdentity> aliases) {}

  private Quickstart() {}

  /** Plays the story on an empty map, and tells each step. */
  public static Outcome run(Identities identities, Consumer<String> say) {
    say.accept("1. The portal takes an order, and registers its own number.");
    CanonicalId order = identities.as("portal").register(IN_PORTAL);
    say.accept("   " + IN_PORTAL + " -> " + order);

    say.accept("2. A message carries the canonical ID to billing, which adds its ID as an alias.");
    EntityIdentity billed = identities.as("billing").alias(order, IN_BILLING);
    say.accept("   " + billed.alias() + " -> " + billed.canonicalId());

    say.accept("3. Either system's ID now translates to the other's.");
    ExternalId billingId = identities.translate(IN_PORTAL, IN_BILLING.systemName()).orElseThrow();
    say.accept("   " + IN_PORTAL + " is " + billingId + " in billing");

    say.accept("4. Inventory gets the order by another route, and registers it as a new one.");
    CanonicalId duplicate = identities.as("inventory").register(IN_INVENTORY);
    say.accept("   " + IN_INVENTORY + " -> " + duplicate);

    say.accept("5. Giving that ID to the first order is a conflict, never a silent merge.");
    String conflict = refusal(() -> identities.as("inventory").alias(order, IN_INVENTORY));
    say.accept("   Refused: " + conflict);

    say.accept("6. Support sees that the two are one order, and merges them.");
    identities.as("support").because("entered twice").merge(order, duplicate);
    say.accept("   " + duplicate + " -> " + identities.resolve(duplicate).orElseThrow());

    say.accept("7. All three IDs lead to one order, even for a system that kept the duplicate's.");
    List<EntityIdentity> aliases = identities.identitiesOf(duplicate);
    aliases.forEach(
        mapping -> say.accept("   " + mapping.alias() + " -> " + mapping.canonicalId()));
    return new Outcome(order, duplicate, billingId, conflict, aliases);
  }

  private static String refusal(Runnable write) {
    try {
      write.run();
    } catch (AliasConflictException conflict) {
      return String.valueOf(conflict.getMessage());
    }
    throw new IllegalStateException("An alias was given to two entities.");
  }
}
