package dev.canonid.internal.load;

import dev.canonid.LoadProblem;
import dev.canonid.LoadReport;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What a row, a batch or a whole load did. */
final class LoadCounts {
  private static final int MAX_REPORTED = 1_000;

  final List<LoadProblem> problems = new ArrayList<>();
  long rows;
  long entitiesCreated;
  long aliasesAdded;
  long aliasesReturned;
  long aliasesBackdated;
  long merges;
  long placeholders;
  long rowsLeftOut;
  long cellsLeftOut;
  long rowsSuppressed;

  void add(LoadCounts part) {
    add(part, MAX_REPORTED);
  }

  void add(LoadCounts part, int maxProblems) {
    rows += part.rows;
    entitiesCreated += part.entitiesCreated;
    aliasesAdded += part.aliasesAdded;
    aliasesReturned += part.aliasesReturned;
    aliasesBackdated += part.aliasesBackdated;
    merges += part.merges;
    placeholders += part.placeholders;
    rowsLeftOut += part.rowsLeftOut;
    cellsLeftOut += part.cellsLeftOut;
    rowsSuppressed += part.rowsSuppressed;
    problems.addAll(
        part.problems.subList(0, Math.min(part.problems.size(), maxProblems - problems.size())));
  }

  LoadReport toReport() {
    return new LoadReport(
        rows,
        entitiesCreated,
        aliasesAdded,
        merges,
        placeholders,
        rowsLeftOut,
        cellsLeftOut,
        problems,
        rowsSuppressed,
        aliasesReturned,
        aliasesBackdated,
        Optional.empty());
  }
}
