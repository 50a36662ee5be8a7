package dev.canonid.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.EntityIdentity;
import dev.canonid.LoadOptions;
import dev.canonid.RuleViolationException.Rule;
import dev.canonid.Rules;
import dev.canonid.SystemName;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What counts as the same ID. */
abstract class SamenessContract extends Topic {
  SamenessContract(StoreContract store) {
    super(store);
  }

  @Test
  void letterCaseAccentsAndLeadingZerosMatterByDefault() {
    List<Alias> aliases =
        Stream.of("aB1", "ab1", "áb1", "12345", "0000012345", "ß", "ss")
            .map(id -> a("sf:" + id))
            .toList();

    assertThat(aliases.stream().map(map::register).toList()).doesNotHaveDuplicates();
    assertThat(map.resolveAll(aliases).values()).hasSameSizeAs(aliases).doesNotHaveDuplicates();
    assertThat(map.resolve(a("sf:AB1"))).isEmpty();
  }

  @Test
  void typeAndSystemNamesIgnoreCase() {
    assertThat(map.register(Alias.of("Customer", "CRM", "1"))).isEqualTo(entity("crm:1"));
  }

  @Test
  void caseIsIgnoredOnlyWhereTheRuleSaysSo() {
    rule("customer.ad.matching = ignore-case");
    CanonicalId id = entity("ad:x@e.org", "web:x@e.org");

    assertThat(map.resolve(a("ad:X@e.org"))).contains(id);
    assertThat(map.resolve(a("web:X@e.org"))).isEmpty();
    assertThat(map.register(a("ad:X@E.ORG"))).isEqualTo(id);
    assertThat(map.alias(id, a("ad:X@e.org")).externalId()).isEqualTo(id("x@e.org"));
    assertThat(map.resolveAll(List.of(a("ad:X@e.org"), a("ad:x@E.org"))))
        .containsExactly(Map.entry(a("ad:X@e.org"), id), Map.entry(a("ad:x@E.org"), id));
  }

  @Test
  void leadingZerosAreIgnoredOnlyUnderTheRuleAndKeptOutbound() {
    rule("customer.sap.matching = ignore-leading-zeros");
    CanonicalId id = entity("sap:0000012345", "crm:007");

    assertThat(map.resolve(a("sap:12345"))).contains(id);
    assertThat(map.resolve(a("crm:7"))).isEmpty();
    assertThat(map.translate(a("sap:12345"), SystemName.of("sap"))).contains(id("0000012345"));
    assertThat(entity("sap:000")).isEqualTo(entity("sap:0"));
  }

  @Test
  void composedAndDecomposedLettersAreOneOnlyUnderTheRule() {
    rule("customer.ad.matching = unicode");
    CanonicalId id = entity("ad:ju\u0308rgen", "web:ju\u0308rgen");

    assertThat(map.register(a("ad:jürgen"))).isEqualTo(id);
    assertThat(map.externalId(id, SystemName.of("ad"))).contains(id("ju\u0308rgen"));
    assertThat(map.resolveAll(List.of(a("web:jürgen"), a("ad:jurgen"), a("ad:Jürgen")))).isEmpty();

    String triplesWhenComposed = "\uFB2C".repeat(254);
    assertThat(entity("ad:" + triplesWhenComposed + "\u2126"))
        .isEqualTo(entity("ad:" + triplesWhenComposed + "\u03A9"))
        .isNotEqualTo(entity("ad:" + triplesWhenComposed + "x"));
  }

  @Test
  void leadingZerosOfEachPartAreIgnoredUnderTheRule() {
    rule("customer.sap.matching = ignore-leading-zeros-in-parts");
    CanonicalId id = entity("sap:1000/0000004711");

    assertThat(map.register(a("sap:01000/4711"))).isEqualTo(id);
    assertThat(map.externalId(id, SystemName.of("sap"))).contains(id("1000/0000004711"));
    assertThat(entity("sap:D-007 000")).isEqualTo(entity("sap:D-7 0"));
    assertThat(
            Stream.of("1/4711", "1000-4711", "10004711", "1000/47011", "D-7 ", "D-07A0", "D-7A")
                .map(other -> map.resolve(a("sap:" + other))))
        .allMatch(found -> found.isEmpty());
  }

  @Test
  void twoSpellingsInOneBulkCallMakeOneEntity() {
    rule("customer.ad.matching = ignore-case");

    map.registerAll(List.of(a("ad:Ann"), a("ad:ANN")));

    assertThat(exported()).extracting(EntityIdentity::externalId).containsExactly(id("Ann"));
  }

  @Test
  void shortAndLongFormAreOneEntityUnderANamedFunction() {
    start(
        Rules.parse("customer.sf.matching = function:short")
            .withFunction("short", SamenessContract::shortForm));
    CanonicalId id = entity("sf:001A0000006Vm9rIAC");

    assertThat(entity("sf:001A0000006Vm9r")).isEqualTo(id);
    assertThat(aliasesOf(id)).containsExactly("sf:001A0000006Vm9rIAC");
    assertThat(refused(Rule.PATTERN, () -> entity("sf:1"))).hasMessageContaining("too short");
    assertThat(map.resolve(a("sf:1"))).isEmpty();
  }

  @Test
  void processThatLacksAFunctionIsRefusedForThatSystemAlone() {
    rule("customer.sf.matching = function:short");
    CanonicalId id = entity("crm:1");

    refused(Rule.MISSING_FUNCTION, () -> map.resolve(a("sf:1")));
    refused(Rule.MISSING_FUNCTION, () -> map.resolveAll(List.of(a("sf:1"))));
    refused(Rule.MISSING_FUNCTION, () -> map.register(a("sf:1")));
    refused(Rule.MISSING_FUNCTION, () -> map.alias(id, a("sf:1")));
    refused(
        Rule.MISSING_FUNCTION,
        () -> steward.load(LoadContract.rows("sf:1"), LoadOptions.joining()));
  }

  @Test
  void surroundingWhiteSpaceIsDroppedInReadsAndWrites() {
    CanonicalId id = entity("crm: x");

    for (String spelling : List.of("x", " x", "x ", "x\u00a0", "\tx\r\n")) {
      assertThat(map.resolve(a("crm:" + spelling))).contains(id);
      assertThat(map.register(a("crm:" + spelling))).isEqualTo(id);
    }
    assertThat(aliasesOf(id)).containsExactly("crm:x");
  }

  @Test
  void placeholdersNeverLink() {
    CanonicalId id = entity("crm:1");

    for (String text :
        List.of("null", "NULL", "undefined", "NaN", "N/A", "#N/A", "\\N", "[object Object]")) {
      Alias alias = a("web:" + text);
      assertThat(refused(Rule.PLACEHOLDER, () -> map.register(alias)).alias()).contains(alias);
      refused(Rule.PLACEHOLDER, () -> map.alias(id, alias));
      assertThat(map.resolve(alias)).isEmpty();
    }
  }

  @Test
  void countryCodeNaAndCustomerZeroAreOrdinaryIds() {
    CanonicalId id = entity("iso:NA", "crm:0");

    assertThat(map.resolve(a("iso:NA"))).contains(id);
    assertThat(map.resolve(a("crm:0"))).contains(id);
  }

  @Test
  void longestValuesAreKeptWhole() {
    Alias alias = Alias.of(wide(50), wide(50), wide(255));

    CanonicalId id = map.as(wide(100)).because(wide(1_000)).register(alias);

    assertThat(map.identitiesOf(id)).extracting(EntityIdentity::alias).containsExactly(alias);
    assertThat(map.resolveAll(List.of(alias))).containsEntry(alias, id);
    assertThat(journal().get(0).reason()).contains(wide(1_000));
  }

  /** Four bytes a character, and too irregular for an index to compress. */
  private static String wide(int length) {
    return new String(new Random(length).ints(length, 0x20000, 0x2A000).toArray(), 0, length);
  }

  @Test
  void idOneCharacterOverTheLimitIsRefusedAndNothingStored() {
    String tooLong = "crm:" + "x".repeat(256);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> entity(tooLong))
        .withMessageContaining("256 characters; the limit is 255");
    assertThat(steward.load(LoadContract.rows(tooLong), LoadOptions.joining()).problems())
        .singleElement()
        .asString()
        .contains("256 characters; the limit is 255");
    assertThat(exported()).isEmpty();
  }

  @Test
  void textThatMeansSomethingInSqlOrArraysStaysText() {
    List<Alias> aliases =
        Stream.of(
                "O'Brien",
                "a\"b",
                "{1,2}",
                "a\\b",
                "%",
                "_",
                ":id",
                "?",
                "${schema}",
                "Null",
                "1;--")
            .map(text -> Alias.of(text, text, text))
            .toList();

    Map<Alias, CanonicalId> ids = map.registerAll(aliases);

    assertThat(map.resolveAll(aliases)).isEqualTo(ids);
    aliases.forEach(alias -> assertThat(map.resolve(alias)).contains(ids.get(alias)));
    assertThat(exported())
        .extracting(EntityIdentity::alias)
        .containsExactlyInAnyOrderElementsOf(aliases);
  }

  private static String shortForm(String id) {
    if (id.length() < 15) {
      throw new IllegalArgumentException("too short");
    }
    return id.substring(0, 15);
  }
}
