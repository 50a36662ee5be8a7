package dev.canonid.internal.sync;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.LoadProblem;
import dev.canonid.SyncRefusedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a sync leaves out. It meets rows entity by entity, and reports them in the table's order.
 */
final class ProblemLog implements AutoCloseable {
  private static final int MAX_REPORTED = 1_000;

  /**
   * A problem.
   *
   * @param blocks whether it leaves out a cell of a synced system
   */
  record Entry(LoadProblem problem, boolean blocks) {}

  private final ExternalSorter<LoadProblem> all =
      new ExternalSorter<>(ProblemLog::pack, ProblemLog::unpack);
  private final Consumer<? super LoadProblem> sink;
  private long blocking;
  private @Nullable LoadProblem firstBlocking;
  private long lastLineLeftOut = Long.MIN_VALUE;

  final List<LoadProblem> reported = new ArrayList<>();
  long rowsLeftOut;
  long cellsLeftOut;

  ProblemLog(Consumer<? super LoadProblem> sink) {
    this.sink = sink;
  }

  void add(Entry entry) {
    all.add(entry.problem());
    if (entry.blocks()) {
      blocking++;
      if (firstBlocking == null || entry.problem().line() < firstBlocking.line()) {
        firstBlocking = entry.problem();
      }
    }
  }

  void refuseIfBlocked() {
    if (firstBlocking != null) {
      report();
      throw new SyncRefusedException(
          SyncRefusedException.Guard.LEFT_OUT,
          blocking,
          String.format(
              Locale.ROOT,
              "Nothing was changed, because some IDs cannot be loaded and the sync would take them for removed. Problems to mend: %,d. The first is at %s",
              blocking,
              firstBlocking));
    }
  }

  /** Counts the problems and passes them on. It is called once. */
  void report() {
    all.forEach(
        problem -> {
          if (!problem.wholeRow()) {
            cellsLeftOut++;
          } else if (problem.line() != lastLineLeftOut) {
            rowsLeftOut++;
            lastLineLeftOut = problem.line();
          }
          if (reported.size() < MAX_REPORTED) {
            reported.add(problem);
          }
          sink.accept(problem);
        });
  }

  @Override
  public void close() {
    all.close();
  }

  private static void pack(LoadProblem problem, SortableBytes out) {
    out.put(problem.line())
        .put(problem.column())
        .put(problem.value())
        .put(problem.reason())
        .put(problem.wholeRow())
        .put(problem.claims(), ProblemLog::packClaim);
  }

  private static LoadProblem unpack(SortableBytes in) {
    return new LoadProblem(
        in.number(), in.text(), in.text(), in.text(), in.flag(), in.list(ProblemLog::unpackClaim));
  }

  private static void packClaim(LoadProblem.Claim claim, SortableBytes out) {
    Alias alias = claim.alias();
    out.put(claim.claimant().value())
        .put(alias.entityType().value())
        .put(alias.systemName().value())
        .put(alias.externalId().value());
  }

  private static LoadProblem.Claim unpackClaim(SortableBytes in) {
    return new LoadProblem.Claim(
        new CanonicalId(in.uuid()), Alias.of(in.text(), in.text(), in.text()));
  }
}
