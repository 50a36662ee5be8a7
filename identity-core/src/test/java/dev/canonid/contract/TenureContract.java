package dev.canonid.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.AliasNotHeldException;
import dev.canonid.CanonicalId;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Retiring, recycling, promoting, and looking into the past. */
abstract class TenureContract extends Topic {
  TenureContract(StoreContract store) {
    super(store);
  }

  @Test
  void retiredIdCanBeRecycledAndALateRepeatLeavesItsNextHolderAlone() {
    CanonicalId first = entity("crm:1");
    assertThat(map.resolve(a("crm:1"))).contains(first);

    steward.retire(first, a("crm:1"));

    assertThat(map.resolve(a("crm:1"))).isEmpty();
    assertThat(map.externalId(first, CRM)).isEmpty();
    assertThat(map.resolve(first)).contains(first);
    assertChangesNothing(() -> steward.retire(first, a("crm:1")));
    assertThat(entity("crm:1")).isNotEqualTo(first);
    assertChangesNothing(() -> steward.retire(first, a("crm:1")));
  }

  @Test
  void tenureIncludesItsStartAndNotItsEnd() {
    Instant start = clock.instant();
    CanonicalId first = entity("crm:1");
    Instant end = clock.tick();
    steward.retire(first, a("crm:1"));
    Instant recycled = clock.tick();
    CanonicalId second = entity("crm:1");

    assertThat(steward.resolveAt(a("crm:1"), Instant.MIN)).isEmpty();
    assertThat(steward.resolveAt(a("crm:1"), start.minusNanos(1))).isEmpty();
    assertThat(steward.resolveAt(a("crm:1"), start)).contains(first);
    assertThat(steward.resolveAt(a("crm:1"), end.minusNanos(1))).contains(first);
    assertThat(steward.resolveAt(a("crm:1"), end)).isEmpty();
    assertThat(steward.resolveAt(a("crm:1"), recycled)).contains(second);
    assertThat(steward.resolveAt(a("crm:1"), Instant.MAX)).contains(second);
  }

  @Test
  void tenureStartsNoLaterThanTheClockReadWhenItWasWritten() {
    clock.set(Instant.parse("2025-10-26T00:30:00.123456789Z"));
    CanonicalId id = entity("crm:1", "web:w");

    assertThat(steward.resolveAt(a("crm:1"), clock.instant())).contains(id);
    assertThat(steward.resolveAt(a("web:w"), clock.instant())).contains(id);
  }

  @Test
  void clockThatRunsBehindDoesNotEndATenureBeforeItsStart() {
    Instant start = clock.instant();
    CanonicalId id = entity("crm:1");
    clock.set(start.minusSeconds(5));

    steward.retire(id, a("crm:1"));

    assertThat(steward.tree(id).orElseThrow().members().get(0).tenures().get(0).end())
        .contains(start);
  }

  @Test
  void pastHolderIsFollowedThroughMergeUnmergeAndSplit() {
    Instant then = clock.instant();
    CanonicalId a = entity("crm:a");
    CanonicalId b = entity("crm:b", "web:w");
    clock.tick();
    steward.retire(b, a("crm:b"));

    map.merge(a, b);
    assertThat(steward.resolveAt(a("crm:b"), then)).contains(a);
    steward.unmerge(b);
    assertThat(steward.resolveAt(a("crm:b"), then)).contains(b);
    CanonicalId fresh = steward.split(b, Set.of(a("web:w")));
    assertThat(steward.resolveAt(a("web:w"), then)).contains(fresh);
  }

  @Test
  void retiringThePrimaryPromotesTheOneDemotedLastAndThenTheOldest() {
    rule("customer.crm.multi-valued = true");
    CanonicalId id = entity("crm:1", "crm:oldest", "crm:younger", "crm:2", "crm:3");
    steward.makePrimary(id, a("crm:2"));
    steward.makePrimary(id, a("crm:3"));

    for (String expected : List.of("3", "2", "1", "oldest", "younger")) {
      assertThat(map.externalId(id, CRM)).contains(id(expected));
      steward.retire(id, a("crm:" + expected));
    }
  }

  @Test
  void makePrimaryChangesWhatOutboundLookUpsGive() {
    CanonicalId id = map.merge(entity("crm:1", "web:w"), entity("crm:2")).survivor();
    assertThat(map.translate(a("web:w"), CRM)).contains(id("1"));

    steward.makePrimary(id, a("crm:2"));

    assertThat(map.translate(a("web:w"), CRM)).contains(id("2"));
    assertThat(map.resolve(a("crm:1"))).contains(id);
    assertChangesNothing(() -> steward.makePrimary(id, a("crm:2")));
  }

  @Test
  void makePrimaryNeedsAnAliasOfTheEntitys() {
    CanonicalId id = entity("crm:1");
    entity("crm:2");

    refused(AliasNotHeldException.class, () -> steward.makePrimary(id, a("crm:2")));
    refused(AliasNotHeldException.class, () -> steward.makePrimary(id, a("crm:3")));
  }
}
