package dev.canonid;

import java.util.List;
import java.util.Optional;

/**
 * What a load did, or in a dry run would do.
 *
 * @param rows rows read, not counting blank ones
 * @param entitiesCreated canonical IDs issued or adopted, including those that were then merged
 * @param aliasesAdded aliases that were new, and tenures that were loaded as ended
 * @param merges merge edges made
 * @param placeholders cells passed over because they held a placeholder
 * @param rowsLeftOut rows left out whole
 * @param cellsLeftOut cells left out of rows that were otherwise loaded
 * @param problems the first 1,000 problems. {@link LoadOptions#withProblemSink} gets them all.
 * @param rowsSuppressed rows passed over whole because they hold a {@linkplain
 *     Steward#eraseAndSuppress suppressed} ID, or the canonical ID of a suppressed entity. They are
 *     no problem and do not count as left out: the next file will hold them again.
 * @param aliasesReturned those of {@link #aliasesAdded} that had been retired, and were brought
 *     back
 * @param aliasesBackdated how often a row moved the start of a held ID to an earlier date. A sync
 *     counts those as added instead.
 * @param sync what was added, retired and moved, if the load was {@link LoadOptions#withSync a
 *     sync}
 */
public record LoadReport(
    long rows,
    long entitiesCreated,
    long aliasesAdded,
    long merges,
    long placeholders,
    long rowsLeftOut,
    long cellsLeftOut,
    List<LoadProblem> problems,
    long rowsSuppressed,
    long aliasesReturned,
    long aliasesBackdated,
    Optional<SyncCounts> sync) {

  public LoadReport {
    problems = List.copyOf(problems);
  }

  /** Whether nothing was left out. */
  public boolean isComplete() {
    return rowsLeftOut == 0 && cellsLeftOut == 0;
  }
}
