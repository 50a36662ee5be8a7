package dev.canonid.verification.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.ExternalId;
import dev.canonid.Identities;
import dev.canonid.SystemName;
import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.testing.InMemoryIdentities;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** The examples in the map's Javadoc that no page of the manual has. */
final class MapJavadocExamplesTest {
  private final Identities identities = InMemoryIdentities.create();

  @Test
  void mapTranslatesAnOrder() {
    // docs:start identities
    Alias inPortal = Alias.of("order", "portal", "10482");
    CanonicalId order = identities.register(inPortal);
    identities.alias(order, Alias.of("order", "billing", "B-7791"));

    Optional<ExternalId> invoice = identities.translate(inPortal, SystemName.of("billing"));
    // docs:end
    assertThat(invoice).contains(ExternalId.of("B-7791"));
  }

  @Test
  void adapterTranslatesBothWays() {
    CanonicalId order = CanonicalId.generate();
    // docs:start legacy-adapter
    LegacyAdapter billing = LegacyAdapter.of(identities, "order", "billing");
    billing.bind(order, ExternalId.of("B-7791"));

    ExternalId outbound = billing.toLegacy(order); // B-7791
    CanonicalId inbound = billing.toCanonical(outbound); // the order
    // docs:end
    assertThat(outbound).isEqualTo(ExternalId.of("B-7791"));
    assertThat(inbound).isEqualTo(order);
  }
}
