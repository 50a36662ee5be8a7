package dev.canonid.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.Identities;
import java.util.List;
import org.junit.jupiter.api.Test;

final class RepeatedEraseTest {
  @Test
  void storeIsToldAgainOfTheWholeFamily() {
    WatchedStore store = new WatchedStore();
    Identities map = store.open();
    CanonicalId survivor = map.register(Alias.of("customer", "crm", "1"));
    CanonicalId member = map.register(Alias.of("customer", "crm", "2"));
    map.merge(survivor, member);
    map.steward().erase(survivor);

    assertThat(store.callsOf("erase", () -> map.steward().erase(member)))
        .containsExactly(List.of(List.of(survivor, member), List.of(), List.of()));
  }
}
