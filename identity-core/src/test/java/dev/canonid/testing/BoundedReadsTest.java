package dev.canonid.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.Identities;
import dev.canonid.LoadOptions;
import dev.canonid.LoadRow;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What grows without a cap is scanned or left unread. */
final class BoundedReadsTest {
  private final WatchedStore store = new WatchedStore();
  private final Identities map = store.open();

  @ParameterizedTest
  @ValueSource(strings = {"tenuresWithKeys", "tenuresOf"})
  void recyclingAnIdReadsNoPastTenures(String unbounded) {
    Alias alias = crm(1);
    CanonicalId id = map.register(alias);

    assertThat(
            store.callsOf(
                unbounded,
                () -> {
                  map.steward().retire(id, alias);
                  map.alias(id, alias);
                  map.steward().resolveAtOrAfter(alias, Instant.EPOCH);
                  map.steward().split(id, Set.of(alias));
                  map.steward().export(mapping -> {});
                }))
        .isEmpty();
  }

  @Test
  void loadEndsABatchWhoseMergesMoveMuch() {
    List<CanonicalId> ids = IntStream.range(0, 400).mapToObj(i -> map.register(crm(i))).toList();
    // Each row merges all that came before it into an older entity.
    Stream<LoadRow> rows =
        IntStream.iterate(399, i -> i > 0, i -> i - 1)
            .mapToObj(i -> LoadRow.of(i, "order").with("crm", "" + i).with("crm", "" + (i - 1)));

    assertThat(store.callsOf("apply", () -> map.steward().load(rows, LoadOptions.merging())))
        .hasSizeGreaterThan(2);
    assertThat(map.resolve(crm(399))).contains(ids.get(0));
    assertThat(map.steward().verify().violations()).isEmpty();
  }

  private static Alias crm(int number) {
    return Alias.of("order", "crm", "" + number);
  }
}
