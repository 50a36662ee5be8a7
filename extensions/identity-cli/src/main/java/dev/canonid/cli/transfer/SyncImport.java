package dev.canonid.cli.transfer;

import dev.canonid.EntityType;
import dev.canonid.Identities;
import dev.canonid.LoadOptions;
import dev.canonid.LoadProblem;
import dev.canonid.LoadReport;
import dev.canonid.LoadRow;
import dev.canonid.Rules;
import dev.canonid.SyncOptions;
import dev.canonid.SyncRefusedException;
import dev.canonid.SystemName;
import dev.canonid.cli.output.Failure;
import dev.canonid.cli.output.Wording;
import dev.canonid.cli.table.SkipListener;
import dev.canonid.cli.table.TableReader;
import dev.canonid.cli.table.columns.CandidateId;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * Feeds a table to a sync. What the reader holds back must not pass for vanished: a row that fails
 * a {@code --where} goes on as passed over, and a synced cell that it cannot use stops the sync.
 */
final class SyncImport implements SkipListener {
  private final ImportedTable table;
  private final ImportReport report;
  private final SyncReport changes;
  private final LoadOptions options;
  private final Set<String> synced;
  private Consumer<LoadRow> loader = row -> {};
  private @Nullable LoadProblem lastProblem;
  private long unusableCells;
  private @Nullable String firstUnusable;

  SyncImport(ImportedTable table, ImportReport report, SyncReport changes, LoadOptions options) {
    SyncOptions truth = options.sync().orElseThrow();
    this.table = table;
    this.report = report;
    this.changes = changes;
    this.options =
        options.withSync(truth.withPlanSink(changes::planned).withChangeSink(changes::changed));
    this.synced = truth.systems().stream().map(SystemName::value).collect(Collectors.toSet());
  }

  /** A mistyped system, or one whose column is not read, would lose all its IDs. */
  static void refuseUnreadSystems(TableReader table, SyncOptions truth) {
    for (SystemName system : truth.systems()) {
      if (!table.translator().mayGive(system.value())) {
        throw Failure.badInput(
            "--sync names %s, and no column that is read holds that system's IDs. The columns are: %s."
                .formatted(
                    Wording.quote(system.value()),
                    String.join(", ", table.translator().columns().keySet())));
      }
    }
  }

  LoadReport into(Identities map) {
    // The table is opened when the sync draws its first row.
    Stream<LoadRow> rows =
        Stream.of(table)
            .mapMulti((opened, next) -> Uncheck.run(() -> read(opened.reader(), map, next)));
    try {
      LoadReport loaded = map.steward().load(rows, options);
      changes.done(loaded.sync().orElseThrow(), options.isDryRun());
      return loaded;
    } catch (SyncRefusedException refusal) {
      report.endRefused();
      throw Failure.refused(refusal.getMessage() + advice(refusal));
    }
  }

  @Override
  public void passedOver(LoadRow row) {
    report.passedOver(row);
    loader.accept(row.passedOver());
  }

  @Override
  public void noValue(String cell, boolean isJunk) {
    report.noValue(cell, isJunk);
  }

  @Override
  public void passedOverIllegibly(LoadProblem cell) {
    if (synced.contains(cell.column())) {
      report.leftOut(cell);
      countUnusable(cell.line(), cell.value());
    }
  }

  @Override
  public void unusable(long line, LoadRow.Cell cell) {
    Optional<LoadProblem> cause =
        Optional.ofNullable(lastProblem)
            .filter(
                last ->
                    last.line() == line && (last.wholeRow() || last.value().equals(cell.value())));
    // A row with a sound key is left out if its cells have shifted, and a blank there proves
    // nothing.
    boolean isSoundKey =
        options.key().orElseThrow().value().equals(cell.system())
            && cause.filter(fault -> !fault.value().equals(cell.value())).isPresent();
    if (!synced.contains(cell.system())
        && !cell.system().equals(CandidateId.UNKNOWN_SYSTEM)
        && !isSoundKey) {
      return;
    }
    if (cause.isEmpty()) {
      report.leftOut(
          new LoadProblem(
              line,
              cell.system(),
              cell.value(),
              "It is junk. Mend it, or leave it blank if the entity has no such ID.",
              false,
              List.of()));
    }
    countUnusable(line, cell.value());
  }

  private void countUnusable(long line, String value) {
    if (unusableCells++ == 0) {
      firstUnusable = "line %s: %s".formatted(line, Wording.quote(value));
    }
  }

  @Override
  public void leftOut(LoadProblem problem) {
    lastProblem = problem;
    report.leftOut(problem);
  }

  /** A sync reads to the end before it writes, so a refusal there changes nothing. */
  private void read(TableReader reader, Identities map, Consumer<LoadRow> next) throws IOException {
    refuseUnreadSystems(reader, options.sync().orElseThrow());
    TruncationCheck cutOff = new TruncationCheck(reader, map, options);
    Set<String> unseen = new TreeSet<>(synced);
    loader = next.andThen(row -> row.cells().forEach(cell -> unseen.remove(cell.system())));
    try (Stream<LoadRow> rows = reader.rows(map, this)) {
      rows.forEachOrdered(loader.andThen(cutOff::see));
    }
    cutOff.refuseIfLikely();
    if (unusableCells > 0) {
      throw new SyncRefusedException(
          SyncRefusedException.Guard.LEFT_OUT,
          unusableCells,
          "Nothing was changed, because some IDs cannot be loaded and the sync would take them for removed. Cells to mend: %s. The first is at %s."
              .formatted(Wording.number(unusableCells), firstUnusable));
    }
    // Where each row names its system, the header could not show that one is mistyped.
    if (reader.translator().mayGive(CandidateId.UNKNOWN_SYSTEM) && !unseen.isEmpty()) {
      refuseUnknownSystems(unseen, map);
    }
  }

  /** A system that no row names may have lost its last IDs, unless the map has none either. */
  private void refuseUnknownSystems(Set<String> unseen, Identities map) {
    EntityType type = options.sync().orElseThrow().type();
    Map<Rules.Scope, Long> live = map.steward().stats().aliasesBySystem();
    for (String system : unseen) {
      if (live.getOrDefault(new Rules.Scope(type, SystemName.of(system)), 0L) == 0) {
        throw Failure.badInput(
            "Nothing was changed: --sync names %s, but neither the table nor the map has a %s ID in that system. Is it mistyped?"
                .formatted(Wording.quote(system), type));
      }
    }
  }

  private static String advice(SyncRefusedException refusal) {
    return refusal.guard() == SyncRefusedException.Guard.MAX_RETIRE
        ? " If so, raise --max-retire. To see the changes first, add --dry-run --max-retire 100% --report FILE."
        : "";
  }
}
