package dev.canonid.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.canonid.CanonicalId;
import dev.canonid.Change;
import dev.canonid.TypeMismatchException;
import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.adapter.UnmappedException;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** {@link LegacyAdapter} over the store. */
abstract class AdapterContract extends Topic {
  private LegacyAdapter crm;

  AdapterContract(StoreContract store) {
    super(store);
  }

  @BeforeEach
  void bindToCrm() {
    crm = LegacyAdapter.of(map, "Customer", "CRM");
  }

  @Test
  void translatesBothWaysAndFollowsMerges() {
    CanonicalId bound = entity("web:w");
    CanonicalId registered = crm.register(id("2"));
    assertThat(crm.bind(bound, id("1")).alias()).isEqualTo(a("crm:1"));

    map.merge(bound, registered);

    assertThat(crm.toLegacy(registered)).isEqualTo(id("1"));
    assertThat(crm.toCanonical(id("2"))).isEqualTo(bound);
  }

  @Test
  void missingMappingSaysWhatIsAwaitedAndThatARetryMayHelp() {
    CanonicalId id = entity("web:w");

    assertThat(crm.findLegacy(id)).isEmpty();
    assertThat(crm.findCanonical(id("1"))).isEmpty();
    assertThatExceptionOfType(UnmappedException.class)
        .isThrownBy(() -> crm.toLegacy(id))
        .matches(
            e ->
                e.canonicalId().equals(Optional.of(id))
                    && e.systemName().equals(CRM)
                    && e.isRetryable());
    assertThatExceptionOfType(UnmappedException.class)
        .isThrownBy(() -> crm.toCanonical(id("1")))
        .matches(e -> e.alias().equals(Optional.of(a("crm:1"))) && e.canonicalId().isEmpty());
  }

  @Test
  void idOfAnotherTypeIsNeverSent() {
    CanonicalId order = order("17");

    refused(TypeMismatchException.class, () -> crm.toLegacy(order));
    refused(TypeMismatchException.class, () -> crm.findLegacy(order));
  }

  @Test
  void writesThroughTheViewThatItIsGiven() {
    CanonicalId id = crm.using(map.as("crm-adapter")).register(id("1"));

    assertThat(steward.history(id)).extracting(Change::actor).containsExactly("crm-adapter");
  }

  @Test
  void recycledIdMeansItsHolderAtThatTimeElseTheNextOne() {
    Instant before = clock.instant();
    Instant firstHeld = clock.tick();
    CanonicalId first = entity("crm:1");
    Instant between = clock.tick();
    steward.retire(first, a("crm:1"));
    Instant secondHeld = clock.tick();
    CanonicalId second = entity("crm:1");
    Instant afterBoth = clock.tick();
    steward.retire(second, a("crm:1"));
    CanonicalId survivor = map.merge(entity("web:w"), first).survivor();

    assertThat(
            Stream.of(Instant.MIN, before, firstHeld, between, secondHeld)
                .map(when -> crm.toCanonical(id("1"), when)))
        .containsExactly(survivor, survivor, survivor, second, second);
    assertThatExceptionOfType(UnmappedException.class)
        .isThrownBy(() -> crm.toCanonical(id("1"), afterBoth))
        .matches(e -> e.alias().equals(Optional.of(a("crm:1"))));

    clock.tick();
    CanonicalId third = entity("crm:1");
    assertThat(crm.toCanonical(id("1"), afterBoth)).isEqualTo(third);
    assertThat(crm.toCanonical(id("1"), Instant.MAX)).isEqualTo(third);
  }
}
