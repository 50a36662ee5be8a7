package dev.canonid.contract;

import static dev.canonid.LoadOptions.keyedBy;
import static dev.canonid.LoadOptions.merging;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.canonid.Alias;
import dev.canonid.AliasConflictException;
import dev.canonid.CanonicalId;
import dev.canonid.EntityIdentity;
import dev.canonid.LoadOptions;
import dev.canonid.LoadProblem;
import dev.canonid.LoadReport;
import dev.canonid.LoadRow;
import dev.canonid.MergeTree;
import dev.canonid.RuleViolationException.Rule;
import dev.canonid.Rules;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Loading cross-reference tables. */
abstract class LoadContract extends Topic {
  private static final LoadOptions JOINING = LoadOptions.joining();
  private static final String[] TANGLE = {
    "crm:1 web:a",
    "crm:2 web:b",
    "crm:1 web:b",
    "crm:3 crm:4",
    "crm:3 sap:x",
    "web:null",
    "crm:2 web:c sap:y"
  };

  LoadContract(StoreContract store) {
    super(store);
  }

  /** Reads {@code "crm:1 web:a"} as a customer's row. */
  static LoadRow row(long line, String cells) {
    LoadRow row = LoadRow.of(line, "customer");
    for (String cell : cells.split(" ", -1)) {
      String[] parts = cell.split(":", 2);
      row = row.with(parts[0], parts[1]);
    }
    return row;
  }

  static Stream<LoadRow> rows(String... lines) {
    return IntStream.range(0, lines.length).mapToObj(i -> row(i + 1, lines[i]));
  }

  static Stream<LoadOptions> modes() {
    return Stream.of(JOINING, keyedBy(CRM), merging());
  }

  @Test
  void rowJoinsTheOneEntityItPointsToOrMakesANewOne() {
    CanonicalId known = entity("crm:1");

    LoadReport report =
        steward.load(rows("crm:1 web:a", "crm:2 web:", "crm: web:", "web:a sap:x"), JOINING);

    assertThat(report)
        .usingRecursiveComparison()
        .isEqualTo(new LoadReport(3, 1, 3, 0, 0, 0, 0, List.of(), 0, 0, 0, Optional.empty()));
    assertThat(report.isComplete()).isTrue();
    assertThat(aliasesOf(known)).containsExactly("crm:1", "sap:x", "web:a");
  }

  @Test
  void knownAliasIsFoundAfterBatchesOfOnlyNewOnes() {
    CanonicalId known = entity("crm:known");

    LoadReport report =
        steward.load(rows("crm:1", "crm:2", "crm:known web:a"), JOINING.withBatchSize(1));

    assertThat(report.entitiesCreated()).isEqualTo(2);
    assertThat(aliasesOf(known)).containsExactly("crm:known", "web:a");
  }

  /** Were its aliases new, the last row would be left out, and so never meet the unique key. */
  @Test
  void rowOfKnownAliasesIsNoProblemAfterBatchesOfOnlyNewOnes() {
    map.merge(entity("crm:a"), entity("crm:b"));

    LoadReport report =
        steward.load(rows("crm:1", "crm:2", "crm:a crm:b"), JOINING.withBatchSize(1));

    assertThat(report.problems()).isEmpty();
  }

  @Test
  void rowThatPointsToTwoOrAddsASecondIdIsLeftOutWhole() {
    LoadReport report =
        steward.load(
            rows("crm:1", "web:b", "crm:1 sap:x web:b", "sap:y crm:1 crm:2", "sap:y"), JOINING);

    assertThat(report.problems())
        .extracting(
            LoadProblem::line, LoadProblem::column, LoadProblem::value, LoadProblem::wholeRow)
        .containsExactly(tuple(3L, "web", "b", true), tuple(4L, "crm", "2", true));
    assertThat(report.rowsLeftOut()).isEqualTo(2);
    assertThat(report.isComplete()).isFalse();
    assertThat(steward.stats().entities()).isEqualTo(3);
    assertThat(exported())
        .extracting(EntityIdentity::alias)
        .containsExactlyInAnyOrder(a("crm:1"), a("web:b"), a("sap:y"));
  }

  @Test
  void underAKeyOnlyTheClashingCellIsLeftOut() {
    LoadReport report =
        steward.load(
            rows("crm:1 web:a", "web:a crm:2 sap:x", "crm:1 web:b", "web:c", "crm:null web:d"),
            keyedBy(CRM));

    assertThat(report.problems())
        .extracting(LoadProblem::line, LoadProblem::column, LoadProblem::wholeRow)
        .containsExactly(
            tuple(2L, "web", false),
            tuple(3L, "web", false),
            tuple(4L, "crm", true),
            tuple(5L, "crm", true));
    assertThat(report.cellsLeftOut()).isEqualTo(2);
    assertThat(aliasesOf(entity("crm:2"))).containsExactly("crm:2", "sap:x");
  }

  @Test
  void mergingJoinsAllThatARowPointsToAndTheOldestSurvives() {
    CanonicalId oldest = entity("web:a");
    clock.tick();
    CanonicalId younger = entity("crm:1");

    LoadReport report = steward.load(rows("crm:1 web:a sap:x"), merging());

    assertThat(List.of(report.entitiesCreated(), report.merges())).containsExactly(1L, 2L);
    assertThat(map.resolve(younger)).contains(oldest);
    assertThat(aliasesOf(oldest)).containsExactly("crm:1", "sap:x", "web:a");
  }

  @Test
  void rowWithOneRefusedMergeIsLeftOutWhole() {
    entity("crm:1");
    steward.keepApart(entity("web:a"), entity("sap:x"));

    assertChangesNothing(
        () ->
            assertThat(steward.load(rows("crm:1 web:a sap:x tax:new"), merging()).problems())
                .singleElement()
                .asString()
                .contains("kept apart"));
  }

  @Test
  void multiValuedForOneLoadMakesLaterIdsSecondary() {
    steward.load(rows("crm:1 web:z web:a", "crm:1 web:m"), JOINING.withMultiValued(WEB::equals));
    CanonicalId id = entity("crm:1");

    assertThat(aliasesOf(id)).containsExactly("crm:1", "web:z", "web:a", "web:m");
    refused(AliasConflictException.class, () -> map.alias(id, a("web:n")));
  }

  @Test
  void placeholderCellsAreCountedAndJoinNothing() {
    LoadReport report =
        steward.load(rows("crm:1 web:undefined", "crm:2 web:undefined", "web:NULL"), JOINING);

    assertThat(List.of(report.entitiesCreated(), report.placeholders(), report.rowsLeftOut()))
        .containsExactly(2L, 3L, 1L);
    assertThat(report.problems()).singleElement().asString().contains("only placeholders");
  }

  @ParameterizedTest
  @MethodSource("modes")
  void allZeroUuidIsAPlaceholderButOneThatIsStoredGoesOnResolving(LoadOptions mode) {
    String nil = ":" + new UUID(0, 0);
    rule("customer.web.placeholders = none");
    CanonicalId holder = entity("web" + nil);
    steward.applyRules(Rules.defaults());

    LoadReport report =
        steward.load(
            rows("crm:1 web" + nil, "crm:2 web" + nil, "crm:3 app" + nil, "crm:4 app" + nil), mode);

    assertThat(List.of(report.entitiesCreated(), report.placeholders(), report.merges()))
        .containsExactly(4L, 4L, 0L);
    assertThat(report.problems()).isEmpty();
    refused(Rule.PLACEHOLDER, () -> map.register(a("app" + nil)));
    assertThat(map.resolve(a("web" + nil))).contains(holder);
    assertThat(map.resolveAll(List.of(a("web" + nil)))).containsValue(holder);
    assertThat(map.register(a("web" + nil))).isEqualTo(holder);

    rule("customer.web.placeholders = " + new UUID(0, 0));
    assertThat(map.resolve(a("web" + nil))).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("modes")
  void rowThatNamesASuppressedEntityOnlyByItsCanonicalIdIsPassedOver(LoadOptions mode) {
    assumeTrue(startWithKey(Rules.defaults()));
    CanonicalId gone = entity("crm:1");
    steward.eraseAndSuppress(gone);

    LoadReport report =
        steward.load(Stream.of(row(1, "crm:2").withCanonicalId(gone.toString())), mode);

    assertThat(report.rowsSuppressed()).isEqualTo(1);
    assertThat(report.problems()).isEmpty();
    assertThat(exported()).isEmpty();
  }

  @Test
  void idsThatASpreadsheetRoundedAreReportedAndNeverJoined() {
    LoadReport report =
        steward.load(rows("crm:1 web:3.91E+16", "crm:2 web:3.91E+16", "web:12345e03"), merging());

    assertThat(report.problems())
        .hasSize(2)
        .allMatch(problem -> problem.reason().startsWith("Damaged"));
    assertThat(exported()).extracting(EntityIdentity::alias).containsExactly(a("web:12345e03"));
  }

  @Test
  void verbatimIdMayLookLikeARoundedNumber() {
    assertThat(steward.load(rows("web:1E+10").map(LoadRow::withVerbatimIds), JOINING).problems())
        .isEmpty();
    assertThat(map.resolve(a("web:1E+10"))).isPresent();
  }

  @Test
  void timeBeforeTheYearOneIsReportedAndTheFirstInstantIsKept() {
    LoadReport report =
        steward.load(
            Stream.of(
                row(1, "crm:1").withCreatedAt("0000-01-01"),
                row(2, "crm:2").withCreatedAt("-5000-01-01"),
                row(3, "crm:3").withCreatedAt("0001-01-01T00:00+02:00"),
                row(4, "crm:4").withCreatedAt("0001-01-01")),
            JOINING);

    assertThat(report.problems())
        .hasSize(3)
        .allMatch(problem -> problem.reason().contains("before the year 1"));
    MergeTree kept = steward.tree(map.resolve(a("crm:4")).orElseThrow()).orElseThrow();
    assertThat(kept.members().get(0).tenures().get(0).start()).isEqualTo("0001-01-01T00:00:00Z");
  }

  @Test
  void byteOrderMarkInASecondLoadCreatesNothing() {
    steward.load(rows("crm:1 web:a"), JOINING);

    assertChangesNothing(
        () ->
            assertThat(steward.load(rows("\ufeffcrm:\ufeff1 web:a"), JOINING).isComplete())
                .isTrue());
  }

  @Test
  void rowMaySupplyItsCanonicalIdAndTheStartOfItsTenures() {
    CanonicalId minted = CanonicalId.generate();
    Instant start = Instant.parse("2020-05-01T10:00:00Z");

    steward.load(
        Stream.of(
            row(1, "crm:1")
                .withCanonicalId(minted.toString())
                .withCreatedAt("2020-05-01 12:00:00+02:00"),
            row(2, "web:a").withCanonicalId(minted.toString()).withCreatedAt("2020-05-02")),
        JOINING);

    assertThat(steward.resolveAt(a("crm:1"), start)).contains(minted);
    assertThat(steward.resolveAt(a("crm:1"), start.minusSeconds(1))).isEmpty();
    assertThat(steward.resolveAt(a("web:a"), Instant.parse("2020-05-02T00:00:00Z")))
        .contains(minted);
  }

  @Test
  void badRowsAreReportedAndDoNotStopTheOthers() {
    CanonicalId erased = entity("crm:0");
    steward.erase(erased);
    rule("customer.web.writers = sync\ncustomer.sap.pattern = [0-9]+");

    LoadReport report =
        steward.load(
            Stream.of(
                row(1, "crm:1").withCanonicalId("nonsense"),
                row(2, "crm:2").withCanonicalId(erased.toString()),
                row(3, "crm:3").withCanonicalId(order("1").toString()),
                row(4, "crm:4").withCreatedAt("1/2/2020"),
                row(5, "crm:5").withCreatedAt("2999-01-01"),
                LoadRow.of(6, " ").with("crm", "6"),
                row(7, "crm:7 web:a"),
                row(8, "crm:8 sap:x"),
                row(9, "crm:9")),
            JOINING);

    assertThat(report.problems())
        .extracting(LoadProblem::column)
        .containsExactly(
            "canonical_id",
            "canonical_id",
            "canonical_id",
            "created_at",
            "created_at",
            "entity_type",
            "web",
            "sap");
    assertThat(exported())
        .extracting(EntityIdentity::alias)
        .containsExactlyInAnyOrder(Alias.of("order", "crm", "1"), a("crm:9"));
  }

  @ParameterizedTest
  @MethodSource("modes")
  void loadingAgainChangesNothing(LoadOptions mode) {
    steward.load(rows(TANGLE), mode);

    assertChangesNothing(() -> steward.load(rows(TANGLE), mode));
  }

  @ParameterizedTest
  @MethodSource("modes")
  void dryRunCountsExactlyAndKeepsNothing(LoadOptions mode) {
    LoadReport foretold = steward.load(rows(TANGLE), mode.withDryRun(true).withBatchSize(2));
    assertThat(journal()).isEmpty();
    assertThat(exported()).isEmpty();

    // Each run makes canonical IDs of its own.
    assertThat(steward.load(rows(TANGLE), mode))
        .usingRecursiveComparison()
        .ignoringFields("problems.reason", "problems.claims.claimant")
        .isEqualTo(foretold);
  }

  @ParameterizedTest
  @MethodSource("modes")
  void batchSizeDoesNotChangeTheResult(LoadOptions mode) {
    Random random = new Random(7);
    String[] lines =
        Stream.generate(
                () ->
                    "crm:%s web:%s sap:%s"
                        .formatted(random.nextInt(60), random.nextInt(60), random.nextInt(99)))
            .limit(60)
            .toArray(String[]::new);
    Set<Set<List<String>>> results = new HashSet<>();

    for (int batchSize : new int[] {1, 7, 1_000}) {
      start(Rules.parse("customer.cap = 12"));
      steward.load(rows(lines), mode.withBatchSize(batchSize));
      results.add(
          exported().stream()
              .map(EntityIdentity::canonicalId)
              .distinct()
              .map(this::aliasesOf)
              .collect(toSet()));
      assertThat(steward.verify().violations()).isEmpty();
    }

    assertThat(results).hasSize(1);
  }

  @Test
  void interruptedLoadKeepsItsWholeBatchesAndFinishesWhenRunAgain() {
    String[] lines = {"crm:1", "crm:2", "crm:3", "crm:4"};
    Stream<LoadRow> failing =
        rows(lines)
            .map(
                row -> {
                  if (row.line() == 4) {
                    throw new IllegalStateException("source failed");
                  }
                  return row;
                });

    assertThatIllegalStateException()
        .isThrownBy(() -> steward.load(failing, JOINING.withBatchSize(2)));

    assertThat(exported()).hasSize(2);
    assertThat(steward.load(rows(lines), JOINING).entitiesCreated()).isEqualTo(2);
  }

  @Test
  void sinkGetsEveryProblemInOrderAndTheReportTheFirstThousand() {
    List<LoadProblem> all = new ArrayList<>();

    LoadReport report =
        steward.load(
            LongStream.rangeClosed(1, 1_200).mapToObj(line -> row(line, "crm:null")),
            JOINING.withBatchSize(700).withProblemSink(all::add));

    assertThat(all).extracting(LoadProblem::line).hasSize(1_200).isSorted();
    assertThat(report.problems()).isEqualTo(all.subList(0, 1_000));
  }

  @Test
  void exportLoadsIntoAnEmptyMapWithTheSameIdsAndPrimaries() {
    CanonicalId id = map.merge(entity("crm:1", "web:w"), entity("crm:2")).survivor();
    steward.makePrimary(id, a("crm:2"));
    List<EntityIdentity> original = exported();
    startEmpty();

    steward.load(
        original.stream()
            .map(
                i ->
                    row(1, i.systemName() + ":" + i.externalId())
                        .withCanonicalId(i.canonicalId().toString())),
        JOINING.withMultiValued(any -> true));

    assertThat(exported()).isEqualTo(original);
    assertThat(map.externalId(id, CRM)).contains(id("2"));
  }
}
