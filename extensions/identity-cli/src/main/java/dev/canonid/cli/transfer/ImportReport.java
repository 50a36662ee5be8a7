package dev.canonid.cli.transfer;

import static java.util.stream.Collectors.joining;

import dev.canonid.LoadProblem;
import dev.canonid.LoadReport;
import dev.canonid.LoadRow;
import dev.canonid.cli.command.WriteCommand;
import dev.canonid.cli.output.Failure;
import dev.canonid.cli.output.Json;
import dev.canonid.cli.output.ListPrinter;
import dev.canonid.cli.output.Output;
import dev.canonid.cli.output.SafeCsv;
import dev.canonid.cli.output.Wording;
import dev.canonid.cli.table.ColumnProfiles.Profile;
import dev.canonid.cli.table.SkipListener;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells what an import leaves out as that happens, and then what it did. */
final class ImportReport implements SkipListener, Closeable {
  private static final List<String> COLUMNS =
      List.of("line", "column", "value", "reason", "left_out");
  private static final int SHOWN_BESIDE_FILE = 10;
  private static final int MAX_NAMED_JUNK = 20;
  private static final int MAX_WAITING = 20_000;

  private final Output output;
  private final ImportedTable table;
  private final ListPrinter listing;
  private final @Nullable Path path;
  private final @Nullable SafeCsv file;

  /** The reader is a batch ahead of the loader. Its problems wait, to come out in line order. */
  private final Queue<LoadProblem> waiting = new ArrayDeque<>();

  private @Nullable ConflictReviews reviews;
  private final Json moreFields = new Json();
  private final List<String> moreLines = new ArrayList<>();
  private final Map<String, Long> junk = new LinkedHashMap<>();
  private long filteredRows;
  private long noValues;
  private long unreadRows;
  private long lastUnreadLine;
  private long unreadCells;
  private long problems;

  ImportReport(Output output, ImportedTable table, @Nullable Path path, List<String> moreColumns)
      throws IOException {
    this.output = output;
    this.table = table;
    this.listing = output.listing("problems");
    this.path = path;
    this.file =
        path == null
            ? null
            : new SafeCsv(
                Files.newBufferedWriter(path),
                Stream.concat(COLUMNS.stream(), moreColumns.stream()).toList());
    flush("Nothing was changed.");
  }

  void sendTo(ConflictReviews queue) {
    reviews = queue;
  }

  @Override
  public void noValue(String cell, boolean isJunk) {
    noValues++;
    if (isJunk && (junk.size() < MAX_NAMED_JUNK || junk.containsKey(cell))) {
      junk.merge(cell, 1L, Long::sum);
    }
  }

  @Override
  public void passedOver(LoadRow row) {
    filteredRows++;
  }

  @Override
  public void leftOut(LoadProblem problem) {
    if (!problem.wholeRow()) {
      unreadCells++;
    } else if (problem.line() != lastUnreadLine) {
      lastUnreadLine = problem.line();
      unreadRows++;
    }
    waiting.add(problem);
    if (waiting.size() > MAX_WAITING) {
      release(problem.line());
    }
  }

  void fromLoader(LoadProblem problem) {
    release(problem.line());
    print(problem, table.reader().translator().columnOf(problem.column()));
    if (reviews != null) {
      reviews.add(problem);
    }
  }

  /** Adds a row to the file, if there is one, at once: a kill must not hide what was done. */
  void addToFile(Object... cells) {
    if (file != null) {
      file.add(cells);
      flush(
          "The import has stopped. The batches that it had stored stay, and `changes` lists them. Run it again for the rest.");
    }
  }

  private void flush(String consequence) {
    try {
      if (file != null) {
        file.flush();
      }
    } catch (UncheckedIOException e) {
      throw Failure.badInput(
          "The report %s cannot be written: %s. %s"
              .formatted(path, Failure.from(e).getMessage(), consequence));
    }
  }

  /** Adds a field to the totals, and a line unless that is empty. */
  void also(String field, Object value, String line) {
    moreFields.and(field, value);
    if (!line.isEmpty()) {
      moreLines.add(line);
    }
  }

  /** Ends the list of problems, if there is one, for a load that changed nothing. */
  void endRefused() {
    release(Long.MAX_VALUE);
    if (problems > 0) {
      listing.end(Json.of("refused", true), path == null ? "" : path + " lists all the problems.");
    }
  }

  /** Prints the totals, and returns whether nothing was left out. */
  boolean end(LoadReport load, boolean dryRun) {
    release(Long.MAX_VALUE);
    long rows = load.rows() + unreadRows + filteredRows;
    long rowsLeftOut = load.rowsLeftOut() + unreadRows;
    long cellsLeftOut = load.cellsLeftOut() + unreadCells;
    long placeholders = load.placeholders() + noValues;
    StringJoiner text = new StringJoiner("\n");
    text.add(
        "Read %s: %s created, %s added, %s."
            .formatted(
                Wording.count(rows, "row"),
                Wording.count(load.entitiesCreated(), "entity"),
                Wording.count(load.aliasesAdded(), "alias"),
                Wording.count(load.merges(), "merge")));
    text.add("Columns: " + String.join(", ", table.reader().translator().columns().keySet()));
    if (load.aliasesBackdated() > 0) {
      text.add("Backdated " + Wording.count(load.aliasesBackdated(), "alias") + ".");
    }
    if (filteredRows > 0) {
      text.add("Passed over " + Wording.count(filteredRows, "row") + " by --where.");
    }
    if (load.rowsSuppressed() > 0) {
      text.add(
          "Passed over " + Wording.count(load.rowsSuppressed(), "row") + " with a suppressed ID.");
    }
    if (placeholders > 0) {
      text.add("Passed over " + Wording.count(placeholders, "placeholder") + ".");
    }
    if (!junk.isEmpty()) {
      text.add(
          junk.entrySet().stream()
              .map(
                  each ->
                      Wording.quote(each.getKey())
                          + " in "
                          + Wording.count(each.getValue(), "cell"))
              .collect(joining(", ", "Taken for placeholders: ", ". --as-is reads them as IDs.")));
    }
    if (problems > 0) {
      text.add(
          "Left out %s%s.%s"
              .formatted(
                  Wording.count(rowsLeftOut, "row"),
                  cellsLeftOut > 0 ? " and " + Wording.count(cellsLeftOut, "cell") : "",
                  path == null ? "" : " " + path + " lists them all."));
    }
    Json json =
        Json.of("rows", rows)
            .and("entities_created", load.entitiesCreated())
            .and("aliases_added", load.aliasesAdded())
            .and("aliases_backdated", load.aliasesBackdated())
            .and("merges", load.merges())
            .and("placeholders", placeholders)
            .and("rows_suppressed", load.rowsSuppressed())
            .and("rows_left_out", rowsLeftOut)
            .and("cells_left_out", cellsLeftOut)
            .and("header_line", table.reader().headerLine())
            .and("columns", List.copyOf(table.reader().translator().columns().keySet()))
            .and("dry_run", dryRun);
    moreLines.forEach(text::add);
    json.fields().putAll(moreFields.fields());
    explain(load, text, json);
    if (reviews != null) {
      json.and("sent_to_review", reviews.sent());
      text.add(reviews.summary());
    }
    listing.end(json, text + WriteCommand.dryRunRemark(dryRun));
    return problems == 0;
  }

  /** Adds what only some imports have to tell. */
  private void explain(LoadReport load, StringJoiner text, Json json) {

    if (filteredRows > 0) {
      json.and("rows_passed_over", filteredRows);
    }
    if (!junk.isEmpty()) {
      json.and("junk", junk);
    }
    if (load.sync().isEmpty() && load.aliasesReturned() > 0) {
      json.and("aliases_returned", load.aliasesReturned());
      text.add("Brought back " + Wording.count(load.aliasesReturned(), "retired ID") + ".");
    }
    Map<String, Profile> columns = table.reader().guessedSystems();
    List<String> causes =
        new ArrayList<>(ColumnAdvice.onRemarks(columns, table.key(), problems, load.merges()));
    causes.forEach(cause -> text.add((problems > 0 ? "Likely cause: " : "Check: ") + cause));
    if (load.entitiesCreated() > 0) {
      for (String advice : ColumnAdvice.onUuids(columns)) {
        causes.add(advice);
        text.add("Check: " + advice);
      }
    }
    if (!causes.isEmpty()) {
      json.and("likely_causes", causes);
    }
  }

  private void release(long upToLine) {
    while (!waiting.isEmpty() && waiting.element().line() <= upToLine) {
      LoadProblem problem = waiting.remove();
      print(problem, problem.column());
    }
  }

  private void print(LoadProblem problem, String column) {
    problems++;
    String leftOut = problem.wholeRow() ? "row" : "cell";
    addToFile(problem.line(), column, problem.value(), problem.reason(), leftOut);
    if (file == null || output.isJson() || problems <= SHOWN_BESIDE_FILE) {
      listing.add(
          Json.of("line", problem.line())
              .and("column", column)
              .and("value", problem.value())
              .and("reason", problem.reason())
              .and("left_out", leftOut),
          "line %s, column %s, value %s: %s left out. %s"
              .formatted(
                  problem.line(),
                  column,
                  Wording.quote(problem.value()),
                  leftOut,
                  problem.reason()));
    }
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }
}
