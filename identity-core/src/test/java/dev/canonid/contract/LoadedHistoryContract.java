package dev.canonid.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.canonid.CanonicalId;
import dev.canonid.ExternalId;
import dev.canonid.LoadOptions;
import dev.canonid.LoadProblem;
import dev.canonid.LoadReport;
import dev.canonid.LoadRow;
import dev.canonid.Rules;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows that give tenures which have ended. Their dates are days of January 2001. */
abstract class LoadedHistoryContract extends ExtractTopic {
  LoadedHistoryContract(StoreContract store) {
    super(store);
  }

  static Stream<Arguments> ways() {
    return Stream.of(true, false)
        .flatMap(syncs -> Stream.of(1, 100).map(batch -> Arguments.of(syncs, batch)));
  }

  @ParameterizedTest(name = "in a sync: {0}, {1} rows a batch")
  @MethodSource("ways")
  void pastIsKnownInAnyOrderOfRowsAndIsNotLoadedTwice(boolean syncs, int batch) {
    List<LoadRow> table =
        new ArrayList<>(
            List.of(
                held("crm:F1 web:T", 2, 4),
                held("crm:F3 web:T", 4, 5),
                held("crm:F1 web:T", 7, 8),
                since("crm:F2 web:T", 9)));
    for (int order = 0; order < 2; order++) {
      start(Rules.defaults());
      Collections.reverse(table);

      LoadReport report = load(syncs, batch, table);

      assertThat(report.problems()).isEmpty();
      assertThat(report.aliasesAdded()).isEqualTo(7);
      assertThat(holdersByDay()).isEqualTo("- F1 F1 F3 - - F1 - F2 F2");
      assertThat(entities()).containsExactly("crm:F1", "crm:F2 web:T", "crm:F3");
      assertChangesNothing(() -> assertThat(load(syncs, batch, table).problems()).isEmpty());
    }
  }

  @ParameterizedTest(name = "in a sync: {0}, {1} rows a batch")
  @MethodSource("ways")
  void overlapIsReportedAndNeverCostsTodaysHolderItsId(boolean syncs, int batch) {
    LoadRow past = held("crm:F1 web:T", 2, 6);
    LoadRow present = since("crm:F2 web:T", 4);

    assertOverlap(load(syncs, batch, List.of(past, present)), "created_at");
    assertThat(holdersByDay()).isEqualTo("- F1 F1 F1 F1 F2 F2 F2 F2 F2");
    assertOverlap(load(syncs, batch, List.of(present, held("crm:F3 web:T", 1, 3))), "web");

    start(Rules.defaults());
    load(syncs, batch, List.of(present));
    assertOverlap(load(syncs, batch, List.of(present, past)), "web");
    assertThat(holdersByDay()).isEqualTo("- - - F2 F2 F2 F2 F2 F2 F2");
  }

  @ParameterizedTest(name = "in a sync: {0}, {1} rows a batch")
  @MethodSource("ways")
  void dateThatComesLaterBackdatesAnIdAsFarAsItsPreviousHolder(boolean syncs, int batch) {
    load(syncs, batch, List.of(LoadContract.row(1, "crm:F2 web:T"), held("crm:F1 web:T", 1, 3)));

    LoadReport report = load(syncs, batch, List.of(since("crm:F2 web:T", 6)));

    assertThat(report.problems()).isEmpty();
    assertThat(syncs ? report.aliasesAdded() : report.aliasesBackdated())
        .as("a dry run must show the change")
        .isPositive();
    assertThat(holdersByDay()).isEqualTo("F1 F1 - - - F2 F2 F2 F2 F2");
    assertThat(steward.resolveAt(a("crm:F2"), day(6))).isEqualTo(map.resolve(a("web:T")));
    assertChangesNothing(() -> load(syncs, batch, List.of(since("crm:F2 web:T", 8))));
    load(syncs, batch, List.of(since("crm:F2 web:T", 2)));
    assertThat(holdersByDay()).isEqualTo("F1 F1 F2 F2 F2 F2 F2 F2 F2 F2");
    assertChangesNothing(() -> load(syncs, batch, List.of(since("crm:F2 web:T", 2))));
  }

  @ParameterizedTest(name = "in a sync: {0}, {1} rows a batch")
  @MethodSource("ways")
  void historyThatOverlapsTheSameEntitysTenureBackdatesIt(boolean syncs, int batch) {
    load(syncs, batch, List.of(held("crm:F1 web:T", 6, 9)));
    List<LoadRow> history = List.of(held("crm:F1 web:T", 4, 8), held("crm:F1 web:T", 2, 9));

    assertThat(load(syncs, batch, history).problems()).isEmpty();

    assertThat(holdersByDay()).isEqualTo("- F1 F1 F1 F1 F1 F1 F1 - -");
    assertChangesNothing(() -> assertThat(load(syncs, batch, history).problems()).isEmpty());
  }

  @ParameterizedTest(name = "in a sync: {0}, {1} rows a batch")
  @MethodSource("ways")
  void historyThatComesAfterTodaysIdsGivesTheSamePastInAnyOrder(boolean syncs, int batch) {
    List<LoadRow> table =
        new ArrayList<>(
            List.of(
                held("crm:F2 web:T", 1, 2), held("crm:F1 web:T", 3, 5), since("crm:F2 web:T", 5)));
    for (int order = 0; order < 2; order++) {
      start(Rules.defaults());
      load(syncs, batch, List.of(LoadContract.row(1, "crm:F2 web:T")));
      Collections.reverse(table);

      assertThat(load(syncs, batch, table).problems()).isEmpty();

      assertThat(holdersByDay()).isEqualTo("F2 - F1 F1 F2 F2 F2 F2 F2 F2");
      assertThat(steward.resolveAt(a("crm:F2"), day(1))).isEqualTo(map.resolve(a("web:T")));
      assertChangesNothing(() -> assertThat(load(syncs, batch, table).problems()).isEmpty());
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void tenuresOfAMergedDuplicateAreBackdatedAndLeaveWithIt(boolean syncs) {
    CanonicalId survivor = entity("crm:F0");
    load(syncs, 100, List.of(held("crm:F1 web:T", 3, 4), since("crm:F1 web:T", 9)));
    CanonicalId duplicate = map.resolve(a("crm:F1")).orElseThrow();
    map.merge(survivor, duplicate);

    load(syncs, 100, List.of(held("crm:F0 web:T", 2, 4), since("crm:F0 web:T", 7)));

    assertThat(holdersByDay()).isEqualTo("- F0 F0 - - - F0 F0 F0 F0");
    steward.unmerge(duplicate);
    assertThat(holdersByDay()).isEqualTo("- F1 F1 - - - F1 F1 F1 F1");
  }

  @Test
  void mergingLoadBackdatesAndAnUnmergeKeepsThat() {
    entity("crm:F0");
    CanonicalId duplicate = entity("crm:F1", "web:T");

    steward.load(Stream.of(since("crm:F0 web:T", 9)), LoadOptions.merging());

    assertThat(holdersByDay()).isEqualTo("- - - - - - - - F0 F0");
    steward.unmerge(duplicate);
    assertThat(holdersByDay()).isEqualTo("- - - - - - - - F1 F1");
  }

  @Test
  void syncEndsALiveTenureWhenTheTableSaysAndItsNextHolderIsAStranger() {
    load(false, 100, List.of(since("crm:F1 web:T", 2)));
    List<LoadRow> table = List.of(held("crm:F1 web:T", 2, 4), since("crm:F2 web:T", 9));

    assertThat(load(true, 100, table).problems()).isEmpty();

    assertThat(told()).containsExactlyInAnyOrder("RETIRED web:T", "ADDED crm:F2", "ADDED web:T");
    assertChangesNothing(() -> load(true, 100, table));
    steward.erase(map.resolve(a("crm:F2")).orElseThrow());
    assertThat(holdersByDay()).isEqualTo("- F1 F1 - - - - - - -");
  }

  @Test
  void pastFollowsItsMemberThroughAMergeAndAnUnmergeAndIsErasedWithIt() {
    CanonicalId survivor = entity("crm:F0");
    CanonicalId duplicate = entity("crm:F1");
    map.merge(survivor, duplicate);

    steward.load(
        Stream.of(held("web:T", 1, 3).withCanonicalId(duplicate.toString())),
        LoadOptions.merging());

    assertThat(holdersByDay()).startsWith("F0 F0 -");
    steward.unmerge(duplicate);
    assertThat(holdersByDay()).startsWith("F1 F1 -");
    steward.erase(duplicate);
    assertThat(holdersByDay()).doesNotContain("F");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void suppressedIdDoesNotComeBackAsHistory(boolean syncs) {
    assumeTrue(startWithKey(Rules.defaults()));
    steward.eraseAndSuppress(entity("web:T"));

    assertThat(load(syncs, 100, List.of(held("crm:F1 web:T", 1, 3))).rowsSuppressed()).isOne();

    assertThat(entities()).isEmpty();
  }

  @Test
  void endInTheFutureIsNoneAndAnUnusableOneIsReported() {
    LoadReport report =
        load(
            false,
            100,
            List.of(
                since("crm:1 web:a", 1).withEndedAt("9999-12-31"),
                since("crm:2 web:b", 1).withEndedAt("infinity"),
                since("crm:3 web:c", 1).withEndedAt("soon"),
                held("crm:4 web:d", 2, 1),
                held("crm:5 web:e", 1, 2).withCreatedAt("")));

    assertThat(entities()).containsExactly("crm:1 web:a", "crm:2 web:b");
    assertThat(report.problems())
        .extracting(LoadProblem::column)
        .containsExactly("ended_at", "ended_at", "ended_at");
    assertThat(steward.load(Stream.of(held("crm:1 web:z", 1, 2)), LoadOptions.joining()).problems())
        .singleElement()
        .matches(problem -> problem.reason().contains("Give a key or a canonical_id"));
  }

  private LoadReport load(boolean syncs, int batch, List<LoadRow> table) {
    LoadOptions options = KEYED.withBatchSize(batch);
    return sync(syncs ? options.withSync(truthOf("web")) : options, table.stream());
  }

  private static void assertOverlap(LoadReport report, String column) {
    assertThat(report.problems())
        .singleElement()
        .returns(column, LoadProblem::column)
        .returns(false, LoadProblem::wholeRow)
        .matches(problem -> problem.reason().contains("overlaps"));
  }

  /** The key of whoever held {@code web:T} as each of the first ten days began. */
  private String holdersByDay() {
    return IntStream.rangeClosed(1, 10)
        .mapToObj(
            day ->
                steward
                    .resolveAt(a("web:T"), day(day))
                    .flatMap(id -> map.externalId(id, CRM))
                    .map(ExternalId::value)
                    .orElse("-"))
        .collect(joining(" "));
  }

  private static LoadRow since(String cells, int day) {
    return LoadContract.row(1, cells).withCreatedAt(day(day).toString());
  }

  private static LoadRow held(String cells, int from, int until) {
    return since(cells, from).withEndedAt(day(until).toString());
  }

  private static Instant day(int day) {
    return Instant.parse("2001-01-01T00:00:00Z").plus(Duration.ofDays(day - 1L));
  }
}
