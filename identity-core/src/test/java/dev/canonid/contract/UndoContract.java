package dev.canonid.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.canonid.Alias;
import dev.canonid.AliasNotHeldException;
import dev.canonid.CanonicalId;
import dev.canonid.EntityStatus;
import dev.canonid.UnmergeResult;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Unmerging and splitting. */
abstract class UndoContract extends Topic {
  UndoContract(StoreContract store) {
    super(store);
  }

  @Test
  void unmergeTakesAlongWhatWasMergedIntoTheId() {
    CanonicalId a = entity("crm:a");
    CanonicalId b = entity("crm:b");
    CanonicalId c = entity("crm:c");
    map.merge(b, a);
    map.merge(c, b);

    UnmergeResult result = steward.unmerge(b);

    assertThat(result.restored()).isEqualTo(b);
    assertThat(result.formerSurvivor()).contains(c);
    assertThat(result.moved()).containsExactly(a("crm:b"), a("crm:a"));
    assertThat(Stream.of(a, b, c).map(id -> map.resolve(id).orElseThrow()))
        .containsExactly(b, b, c);
    assertThat(aliasesOf(c)).containsExactly("crm:c");
  }

  @Test
  void unmergeCutsAnOlderEdgeAndLeavesTheLaterOne() {
    CanonicalId a = entity("crm:a");
    CanonicalId b = entity("crm:b");
    CanonicalId c = entity("crm:c");
    map.merge(b, a);
    map.merge(c, b);

    steward.unmerge(a);

    assertThat(Stream.of(a, b, c).map(id -> map.resolve(id).orElseThrow()))
        .containsExactly(a, c, c);
    assertThat(map.externalId(a, CRM)).contains(id("a"));
  }

  @Test
  void unmergeWithoutAnEdgeChangesNothing() {
    CanonicalId a = entity("crm:a");
    CanonicalId b = entity("crm:b");
    map.merge(a, b);
    assertChangesNothing(() -> assertThat(steward.unmerge(a).changed()).isFalse());

    steward.unmerge(b);

    assertChangesNothing(() -> assertThat(steward.unmerge(b).formerSurvivor()).isEmpty());
  }

  @Test
  void whatCameThroughTheMergedIdGoesWithItAndTheRestIsListedForReview() {
    CanonicalId a = entity("crm:a");
    CanonicalId b = entity("crm:b");
    CanonicalId c = entity("tax:c");
    map.merge(a, b);
    map.alias(b, a("web:through-b"));
    map.alias(a, a("sap:through-a"));
    map.merge(b, c);
    assertChangesNothing(() -> steward.previewUnmerge(b));
    String foretold = steward.previewUnmerge(b).toString();

    UnmergeResult result = steward.unmerge(b);

    assertThat(result).hasToString(foretold);
    assertThat(result.toReview()).containsExactly(a("sap:through-a"));
    assertThat(aliasesOf(b)).containsExactly("crm:b", "tax:c", "web:through-b");
    assertThat(map.resolve(c)).contains(b);
  }

  @Test
  void unmergePromotesWhatThatMergeDemotedOverALaterDemotion() {
    rule("customer.crm.multi-valued = true");
    CanonicalId a = entity("crm:a");
    CanonicalId b = entity("crm:b1", "crm:b2");
    map.merge(a, b);
    steward.makePrimary(a, a("crm:b2"));
    steward.makePrimary(a, a("crm:a"));

    steward.unmerge(b);

    assertThat(map.externalId(b, CRM)).contains(id("b1"));
  }

  @Test
  void survivorWhosePrimaryLeavesGetsAnother() {
    CanonicalId a = entity("crm:a");
    CanonicalId b = entity("crm:b");
    map.merge(a, b);
    steward.makePrimary(a, a("crm:b"));

    steward.unmerge(b);

    assertThat(map.externalIds(List.of(a, b), CRM).values()).containsExactly(id("a"), id("b"));
  }

  @Test
  void splittingOutADuplicatesAliasesLeavesItsIdMerged() {
    CanonicalId a = entity("crm:a");
    CanonicalId b = entity("crm:b", "web:b");
    map.merge(a, b);

    CanonicalId fresh = steward.split(a, Set.of(a("crm:b"), a("web:b")));

    assertThat(fresh).isNotIn(a, b);
    assertThat(steward.status(fresh)).isEqualTo(EntityStatus.LIVE);
    assertThat(map.translate(a("web:b"), CRM)).contains(id("b"));
    assertThat(aliasesOf(a)).containsExactly("crm:a");
    assertThat(map.resolve(b)).contains(a);
    assertThat(steward.unmerge(b).moved()).isEmpty();
  }

  @Test
  void repeatedSplitReturnsTheSameEntity() {
    CanonicalId id = entity("crm:1", "web:w");
    Set<Alias> leaving = Set.of(a("crm:1"), a("web:w"));
    CanonicalId fresh = steward.split(id, leaving);

    assertChangesNothing(() -> assertThat(steward.split(id, leaving)).isEqualTo(fresh));
    assertThat(map.resolve(id)).contains(id);
  }

  @Test
  void splitOfAnAliasThatIsNotHeldMovesNothing() {
    CanonicalId id = entity("crm:1", "web:w", "tax:old");
    steward.retire(id, a("tax:old"));
    entity("sap:others");

    for (Alias notHeld : List.of(a("sap:others"), a("sap:unknown"), a("tax:old"))) {
      AliasNotHeldException refusal =
          refused(
              AliasNotHeldException.class, () -> steward.split(id, Set.of(a("web:w"), notHeld)));
      assertThat(refusal.alias()).isEqualTo(notHeld);
      assertThat(refusal.id()).isEqualTo(id);
    }
    assertThatIllegalArgumentException().isThrownBy(() -> steward.split(id, Set.of()));
  }
}
