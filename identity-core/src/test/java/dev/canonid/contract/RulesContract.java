package dev.canonid.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.CanonicalId;
import dev.canonid.Change;
import dev.canonid.RekeyResult;
import dev.canonid.RuleViolationException.Rule;
import dev.canonid.Rules;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Rules, rights and re-keying. */
abstract class RulesContract extends Topic {
  private static final Rules IGNORE_CASE = Rules.parse("customer.crm.matching = ignore-case");

  RulesContract(StoreContract store) {
    super(store);
  }

  @Test
  void rulesAreStoredJournalledAndReplacedWhole() {
    start(Rules.parse("customer.cap = 5"));
    assertThat(steward.rules().of(CUSTOMER).cap()).isEqualTo(5);

    map.as("ops").steward().applyRules(IGNORE_CASE);

    assertThat(steward.rules()).isEqualTo(IGNORE_CASE);
    assertThat(journal())
        .last()
        .satisfies(
            entry -> {
              assertThat(entry.kind()).isEqualTo(Change.Kind.RULES_CHANGED);
              assertThat(entry.entity()).isEmpty();
              assertThat(entry.actor()).isEqualTo("ops");
            });
    assertChangesNothing(() -> steward.applyRules(IGNORE_CASE));
  }

  @Test
  void patternMustMatchTheWholeOfANewIdAndLeavesOldOnesAlone() {
    CanonicalId old = entity("crm:old");
    CanonicalId other = entity("web:w");
    rule("customer.crm.pattern = [0-9]+");

    assertThat(refused(Rule.PATTERN, () -> entity("crm:12x")))
        .hasMessageContainingAll("12x", "[0-9]+");
    refused(Rule.PATTERN, () -> map.alias(other, a("crm:x12")));
    assertThat(map.alias(other, a("crm:12")).canonicalId()).isEqualTo(other);
    assertThat(entity("crm:old")).isEqualTo(old);
  }

  @Test
  void placeholdersReplaceTheDefaultsAndFollowTheMatching() {
    rule("customer.crm.placeholders = none, 0\ncustomer.crm.matching = ignore-case");

    refused(Rule.PLACEHOLDER, () -> entity("crm:NONE"));
    refused(Rule.PLACEHOLDER, () -> entity("crm:0"));
    assertThat(aliasesOf(entity("crm:null", "web:0"))).containsExactly("crm:null", "web:0");
  }

  @Test
  void idThatWasLaterDeclaredAPlaceholderStopsResolvingAndCanBeRetired() {
    CanonicalId id = entity("crm:0");
    rule("customer.crm.placeholders = 0");
    assertThat(map.resolve(a("crm:0"))).isEmpty();

    steward.retire(id, a("crm:0"));

    assertThat(aliasesOf(id)).isEmpty();
  }

  @Test
  void systemMayRefuseAMergeWhereBothSidesHaveAnId() {
    rule("customer.tax.refuse-merge-clash = true");
    CanonicalId a = entity("tax:1");
    CanonicalId b = entity("tax:2");

    assertThat(refused(Rule.MERGE_CLASH, () -> map.merge(a, b)))
        .hasMessageContainingAll("tax:1", "tax:2");
    steward.retire(b, a("tax:2"));
    assertThat(map.merge(a, b).changed()).isTrue();
  }

  @Test
  void capCountsLiveAliasesAndCanonicalIds() {
    rule("customer.cap = 2");
    CanonicalId full = entity("crm:1", "web:w");
    CanonicalId second = entity("crm:2");
    CanonicalId third = entity("crm:3");
    refused(Rule.CAP, () -> map.alias(full, a("sap:s")));
    refused(Rule.CAP, () -> map.merge(full, second));
    steward.retire(second, a("crm:2"));
    steward.retire(third, a("crm:3"));

    map.merge(full, second);

    assertThat(refused(Rule.CAP, () -> map.merge(full, third)))
        .hasMessageContaining("3 canonical IDs");
  }

  @Test
  void onlyCreatorsCreateOrAdoptButAnyoneFindsAndAliases() {
    rule("customer.creators = portal");

    assertThat(refused(Rule.ACTOR, () -> map.as("Portal").register(a("crm:1"))))
        .hasMessageContainingAll("'Portal'", "portal");
    refused(Rule.ACTOR, () -> map.registerAll(List.of(a("crm:1"))));
    refused(Rule.ACTOR, () -> map.alias(CanonicalId.generate(), a("crm:1")));
    CanonicalId id = map.as("portal").register(a("crm:1"));
    assertThat(entity("crm:1", "web:w")).isEqualTo(id);
  }

  @Test
  void runOfNewAliasesDoesNotChangeWhoMayFindOrCreate() {
    rule("customer.creators = portal");
    CanonicalId known = map.as("portal").register(a("crm:known"));
    IntStream.range(0, 10).forEach(i -> map.as("portal").register(a("crm:" + i)));

    refused(Rule.ACTOR, () -> map.register(a("crm:new")));
    assertChangesNothing(() -> assertThat(map.register(a("crm:known"))).isEqualTo(known));
  }

  @Test
  void onlyASystemsWritersAddRetireAndPromoteItsAliases() {
    CanonicalId id = map.merge(entity("crm:1"), entity("crm:2")).survivor();
    CanonicalId other = entity("web:w");
    rule("customer.crm.writers = sync");

    refused(Rule.ACTOR, () -> map.register(a("crm:3")));
    refused(Rule.ACTOR, () -> map.alias(other, a("crm:3")));
    refused(Rule.ACTOR, () -> steward.retire(id, a("crm:1")));
    refused(Rule.ACTOR, () -> steward.makePrimary(id, a("crm:2")));
    map.as("sync").steward().retire(id, a("crm:1"));
    assertThat(aliasesOf(id)).containsExactly("crm:2");
  }

  @Test
  void onlyStewardsMergeAndCorrect() {
    CanonicalId a = entity("crm:a");
    CanonicalId member = entity("crm:m");
    CanonicalId b = entity("crm:b");
    CanonicalId apart = entity("crm:x");
    map.merge(a, member);
    steward.keepApart(a, apart);
    rule("customer.stewards = ann, bo");

    refused(Rule.ACTOR, () -> map.merge(a, b));
    refused(Rule.ACTOR, () -> steward.previewMerge(a, b));
    refused(Rule.ACTOR, () -> steward.unmerge(member));
    refused(Rule.ACTOR, () -> steward.split(a, Set.of(a("crm:m"))));
    refused(Rule.ACTOR, () -> steward.keepApart(a, b));
    refused(Rule.ACTOR, () -> steward.allowMerge(a, apart));
    refused(Rule.ACTOR, () -> steward.erase(a));
    assertThat(map.as("bo").merge(a, b).changed()).isTrue();
  }

  @Test
  void matchingIsFixedOnceASystemHasHadAnAlias() {
    steward.retire(entity("crm:Ann"), a("crm:Ann"));

    assertThat(refused(Rule.MATCHING_FIXED, () -> steward.applyRules(IGNORE_CASE)))
        .hasMessageContaining("rekey");
  }

  @Test
  void rekeyChangesTheMatchingOfLiveAndRetiredAliasesAndBack() {
    Instant then = clock.instant();
    CanonicalId ann = entity("crm:Ann", "web:Ann");
    CanonicalId bo = entity("crm:Bo");
    clock.tick();
    steward.retire(bo, a("crm:Bo"));
    assertChangesNothing(
        () -> assertThat(steward.previewRekey(IGNORE_CASE).aliases()).isEqualTo(2));
    assertThat(map.resolve(a("crm:ANN"))).isEmpty();

    assertThat(steward.rekey(IGNORE_CASE).aliases()).isEqualTo(2);

    assertThat(map.resolve(a("crm:ANN"))).contains(ann);
    assertThat(steward.resolveAt(a("crm:BO"), then)).contains(bo);
    assertThat(aliasesOf(ann)).containsExactly("crm:Ann", "web:Ann");
    steward.rekey(Rules.defaults());
    assertThat(map.resolve(a("crm:ann"))).isEmpty();
    assertThat(map.resolve(a("crm:Ann"))).contains(ann);
  }

  @Test
  void rekeyThatWouldMakeTwoAliasesOneIsRefusedAndThePreviewListsThem() {
    CanonicalId upper = entity("crm:ANN");
    CanonicalId lower = entity("crm:ann");

    refused(Rule.KEY_COLLISION, () -> steward.rekey(IGNORE_CASE));
    RekeyResult preview = steward.previewRekey(IGNORE_CASE);

    assertThat(preview.collisionCount()).isEqualTo(1);
    assertThat(preview.collisions())
        .flatMap(c -> List.of(c.one().canonicalId(), c.other().canonicalId()))
        .containsExactlyInAnyOrder(upper, lower);
    steward.retire(lower, a("crm:ann"));
    steward.rekey(IGNORE_CASE);
    assertThat(map.resolve(a("crm:ann"))).contains(upper);
  }

  @Test
  void rekeyMayGiveOneAliasTheOldKeyOfAnother() {
    CanonicalId ab = entity("crm:ab");
    CanonicalId ba = entity("crm:ba");

    steward.rekey(
        Rules.parse("customer.crm.matching = function:reversed")
            .withFunction("reversed", id -> new StringBuilder(id).reverse().toString()));

    assertThat(map.resolveAll(List.of(a("crm:ab"), a("crm:ba"))).values()).containsExactly(ab, ba);
  }
}
