package dev.canonid.testing;

import dev.canonid.Identities;
import dev.canonid.Rules;
import dev.canonid.contract.StoreContract;
import java.time.Clock;
import java.util.Optional;

final class InMemoryContractTest extends StoreContract {
  @Override
  protected Identities emptyMap(Rules rules, Clock clock) {
    return InMemoryIdentities.create(rules, clock);
  }

  @Override
  protected Optional<Identities> emptyMap(Rules rules, Clock clock, byte[] suppressionKey) {
    return Optional.of(InMemoryIdentities.create(rules, clock, suppressionKey));
  }
}
