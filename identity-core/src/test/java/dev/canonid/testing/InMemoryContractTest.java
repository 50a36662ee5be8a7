package dev.canonid.testing;

import dev.canonid.Identities;
import dev.canonid.Rules;
import dev.canonid.contract.StoreContract;
import java.time.Clock;

final class InMemoryContractTest extends StoreContract {
  @Override
  protected Identities emptyMap(Rules rules, Clock clock) {
    return InMemoryIdentities.create(rules, clock);
  }
}
