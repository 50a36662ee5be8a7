package dev.canonid.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.Identities;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class LongChainTest {
  @Test
  void chainOfTheDefaultCapIsReadCheckedAndCutAndTakesNoMore() {
    Identities map = InMemoryIdentities.create();
    List<CanonicalId> chain =
        IntStream.rangeClosed(0, 1_000)
            .mapToObj(i -> map.register(Alias.of("order", "crm", "" + i)))
            .toList();
    for (int i = 1; i < 1_000; i++) {
      map.merge(chain.get(i - 1), chain.get(i));
    }

    assertThat(map.resolve(chain.get(999))).contains(chain.get(0));
    assertThatThrownBy(() -> map.merge(chain.get(999), chain.get(1_000)))
        .hasMessageContaining("the cap for order is 1000");
    assertThat(map.steward().unmerge(chain.get(1)).moved()).hasSize(999);
    assertThat(map.steward().verify().violations()).isEmpty();
  }
}
