package dev.canonid.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.CanonicalId;
import dev.canonid.EntityStatus;
import dev.canonid.MergeResult;
import dev.canonid.RuleViolationException.Rule;
import dev.canonid.Rules;
import dev.canonid.TypeMismatchException;
import dev.canonid.UnknownEntityException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Merging, and keeping apart. */
abstract class MergeContract extends Topic {
  MergeContract(StoreContract store) {
    super(store);
  }

  @Test
  void bothIdsInOneSystemResolveAndTheSurvivorsStaysPrimary() {
    CanonicalId a = entity("crm:1");
    CanonicalId b = entity("crm:2", "web:w");

    MergeResult result = map.merge(a, b);

    assertThat(result.survivor()).isEqualTo(a);
    assertThat(result.merged()).contains(b);
    assertThat(result.moved()).containsExactly(a("crm:2"), a("web:w"));
    assertThat(result.demoted()).containsExactly(a("crm:2"));
    assertThat(map.resolve(a("crm:2"))).contains(a);
    assertThat(map.translate(a("crm:2"), CRM)).contains(id("1"));
    assertThat(map.externalId(a, WEB)).contains(id("w"));
  }

  @Test
  void mergeWithItselfRepeatedOrReversedChangesNothing() {
    CanonicalId a = entity("crm:1");
    CanonicalId b = entity("crm:2");
    assertChangesNothing(() -> assertThat(map.merge(a, a).changed()).isFalse());
    map.merge(a, b);

    assertChangesNothing(() -> assertThat(map.merge(a, b).merged()).isEmpty());
    assertChangesNothing(() -> assertThat(map.merge(b, a).survivor()).isEqualTo(a));
    assertThat(map.resolveAll(List.of(a("crm:1"), a("crm:2"))).values()).containsExactly(a, a);
  }

  @Test
  void everyMethodAcceptsAMergedAwayId() {
    CanonicalId a = entity("crm:1");
    CanonicalId b = entity("crm:2");
    assertThat(map.resolve(b)).contains(b);
    map.merge(a, b);

    assertThat(map.resolve(b)).contains(a);
    assertThat(map.externalId(b, CRM)).contains(id("1"));
    assertThat(map.externalIds(List.of(b), CRM)).containsExactly(Map.entry(b, id("1")));
    assertThat(map.identityOf(b, CRM).orElseThrow().canonicalId()).isEqualTo(a);
    assertThat(map.identitiesOf(b)).isEqualTo(map.identitiesOf(a));
    assertThat(map.alias(b, a("web:w")).canonicalId()).isEqualTo(a);
    assertThat(map.merge(b, entity("sap:1")).survivor()).isEqualTo(a);
    assertThat(steward.status(b)).isEqualTo(EntityStatus.MERGED);
    assertThat(steward.tree(b).orElseThrow().survivor()).isEqualTo(a);
    assertThat(steward.history(b)).hasToString(steward.history(a).toString());
    steward.makePrimary(b, a("crm:2"));
    steward.retire(b, a("web:w"));
    steward.keepApart(b, steward.split(b, Set.of(a("sap:1"))));
    assertThat(aliasesOf(a)).containsExactly("crm:2", "crm:1");
    assertThat(steward.erase(b).ids()).startsWith(a, b);
  }

  @Test
  void mergingAMergedAwayDuplicateMovesItsWholeEntity() {
    CanonicalId a = entity("crm:1");
    CanonicalId b = entity("crm:2");
    CanonicalId c = entity("crm:3");
    map.merge(b, a);

    assertThat(map.merge(c, a).merged()).contains(b);
    assertThat(aliasesOf(c)).containsExactly("crm:3", "crm:1", "crm:2");
  }

  @Test
  void chainAsLongAsTheCapResolvesAndOneMoreIsRefused() {
    rule("customer.cap = 25");
    List<CanonicalId> chain = IntStream.range(0, 25).mapToObj(i -> entity("crm:" + i)).toList();
    for (int i = 1; i < chain.size(); i++) {
      map.merge(chain.get(i), chain.get(i - 1));
    }
    CanonicalId last = chain.get(24);
    CanonicalId extra = entity("web:w");

    assertThat(chain).allSatisfy(id -> assertThat(map.resolve(id)).contains(last));
    assertThat(map.translate(a("crm:0"), CRM)).contains(id("24"));
    assertThat(refused(Rule.CAP, () -> map.merge(extra, last))).hasMessageContainingAll("26", "25");
  }

  @Test
  void eitherDirectionGivesTheSameAliases() {
    CanonicalId forwards = map.merge(entity("crm:1", "web:w"), entity("crm:2", "sap:s")).survivor();
    List<String> aliases = aliasesOf(forwards);
    start(Rules.defaults());

    CanonicalId backwards =
        map.merge(entity("crm:2", "sap:s"), entity("crm:1", "web:w")).survivor();

    assertThat(aliasesOf(backwards)).hasSize(4).containsExactlyInAnyOrderElementsOf(aliases);
  }

  @Test
  void mergeAcrossTypesIsRefused() {
    CanonicalId customer = entity("crm:1");
    CanonicalId order = order("1");

    refused(TypeMismatchException.class, () -> map.merge(customer, order));
    refused(TypeMismatchException.class, () -> steward.previewMerge(customer, order));
    refused(TypeMismatchException.class, () -> steward.keepApart(customer, order));
  }

  @Test
  void writesThatNameAnUnknownIdAreRefused() {
    CanonicalId known = entity("crm:1");
    CanonicalId unknown = CanonicalId.generate();

    for (Runnable write :
        List.<Runnable>of(
            () -> map.merge(known, unknown),
            () -> map.merge(unknown, known),
            () -> map.merge(unknown, unknown),
            () -> steward.unmerge(unknown),
            () -> steward.split(unknown, Set.of(a("crm:1"))),
            () -> steward.retire(unknown, a("crm:1")),
            () -> steward.makePrimary(unknown, a("crm:1")),
            () -> steward.keepApart(known, unknown),
            () -> steward.allowMerge(known, unknown),
            () -> steward.erase(unknown),
            () -> steward.previewUnmerge(unknown),
            () -> steward.previewErase(unknown))) {
      UnknownEntityException refusal = refused(UnknownEntityException.class, write);
      assertThat(refusal.id()).isEqualTo(unknown);
      assertThat(refusal.status()).isEqualTo(EntityStatus.UNKNOWN);
    }
  }

  @Test
  void previewTellsWhatTheMergeThenDoes() {
    CanonicalId a = entity("crm:1");
    CanonicalId b = entity("crm:2", "web:w");
    assertChangesNothing(() -> steward.previewMerge(a, b));

    String foretold = steward.previewMerge(a, b).toString();

    assertThat(map.merge(a, b)).hasToString(foretold);
  }

  @Test
  void entitiesKeptApartAreNotMergedDirectlyOrThroughOthers() {
    CanonicalId a = entity("crm:1");
    CanonicalId b = entity("crm:2");
    steward.keepApart(a, b);
    assertChangesNothing(() -> steward.keepApart(b, a));
    refused(Rule.KEPT_APART, () -> map.merge(a, b));
    refused(Rule.KEPT_APART, () -> map.merge(b, a));

    CanonicalId aboveA = map.merge(entity("crm:3"), a).survivor();
    CanonicalId aboveB = map.merge(entity("crm:4"), b).survivor();

    assertThat(refused(Rule.KEPT_APART, () -> map.merge(aboveA, aboveB)))
        .hasMessageContainingAll(a.toString(), b.toString());
    assertThat(steward.tree(aboveA).orElseThrow().keptApartFrom()).containsExactly(b);
  }

  @Test
  void keepingApartStaysWithTheIdAsPassed() {
    CanonicalId a = entity("crm:1");
    CanonicalId member = entity("crm:2");
    CanonicalId other = entity("crm:3");
    map.merge(a, member);
    steward.keepApart(member, other);

    steward.unmerge(member);

    refused(Rule.KEPT_APART, () -> map.merge(other, member));
    assertThat(map.merge(other, a).changed()).isTrue();
  }

  @Test
  void anUnmergeThatKeepsApartOutlastsAnUnmergeAboveIt() {
    CanonicalId top = entity("crm:1");
    CanonicalId parent = entity("crm:2");
    CanonicalId stranger = entity("crm:3");
    map.merge(parent, stranger);
    map.merge(top, parent);

    assertThat(steward.unmergeAndKeepApart(stranger).formerSurvivor()).contains(top);

    assertChangesNothing(() -> steward.unmergeAndKeepApart(stranger));
    assertThat(map.resolve(a("crm:3"))).contains(stranger);
    refused(Rule.KEPT_APART, () -> map.merge(top, stranger));
    steward.unmerge(parent);
    refused(Rule.KEPT_APART, () -> map.merge(parent, stranger));
  }

  @Test
  void oneEntityCannotBeKeptApartFromItself() {
    CanonicalId a = entity("crm:1");
    CanonicalId b = entity("crm:2");
    map.merge(a, b);

    refused(Rule.KEPT_APART, () -> steward.keepApart(a, b));
  }

  @Test
  void allowMergeLiftsEveryPairBetweenTheTwoAndNoOther() {
    CanonicalId a = entity("crm:1");
    CanonicalId member = entity("crm:2");
    CanonicalId b = entity("crm:3");
    CanonicalId third = entity("crm:4");
    steward.keepApart(a, b);
    steward.keepApart(member, b);
    steward.keepApart(a, third);
    map.merge(a, member);

    steward.allowMerge(b, a);

    assertChangesNothing(() -> steward.allowMerge(b, a));
    assertThat(map.merge(b, a).changed()).isTrue();
    refused(Rule.KEPT_APART, () -> map.merge(third, b));
  }
}
