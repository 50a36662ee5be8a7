package dev.canonid.cli.transfer;

import dev.canonid.LoadOptions;
import dev.canonid.LoadReport;
import dev.canonid.LoadRow;
import dev.canonid.SyncOptions;
import dev.canonid.SystemName;
import dev.canonid.cli.command.WriteCommand;
import dev.canonid.cli.output.ExitCode;
import dev.canonid.cli.output.Failure;
import dev.canonid.cli.table.TableReader;
import dev.canonid.cli.table.columns.TableOptions;
import dev.canonid.jdbc.JdbcIdentities;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "import",
    description = {
      "Load a cross-reference table or an export, from a file or a query.",
      "The table has a header, a row for each entity and a column for each system. A row joins the one entity that its known IDs point to, or makes a new one. Importing again changes nothing, so an import that was interrupted is simply run again."
    },
    footerHeading = "%nFiner rules:%n",
    footer = {
      "A system that is mapped twice, or from a --multi column, may have several IDs in an entity. The first is primary. A column in a --where is no system, unless it must only be filled or another option names it.",
      "A query's transaction is rolled back. PostgreSQL, MySQL and MariaDB enforce that it is read-only; other drivers are only asked. A BINARY(16) is read in its stored byte order, and other bytes are refused. For a query or a .json file, a report's line is the row's number.",
      "The last comment at the top is the header if it has the columns that the options name. Otherwise it needs as many cells as the next line, and must not read like a phrase. Among the rows, a quoted cell or a number after the # is no comment.",
      "Without --key any ID can lead a row to an entity. So only a pattern vouches for junk that repeats, or that the map holds for an entity to which nothing else in the row leads.",
      "A heading or a total does not stop a sync, unless its label is in a column that is not read. Damage in a row that fails a --where stops a sync only if the row has no sound key. A file counts as cut off if its last line has no line end, and is the only short row or has just the start of a stored ID."
    })
public final class ImportCommand extends WriteCommand {
  @Mixin ImportSource source = new ImportSource();

  @Mixin TableOptions reading = new TableOptions();

  @Mixin SyncFlags sync = new SyncFlags();

  @Option(
      names = "--review",
      description =
          "Open a review for each ID that is left out because another entity holds it, and for each key that returns in a sync.")
  boolean review;

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Write what is left out, and each change of a sync, to this CSV file.")
  @Nullable Path reportPath;

  @Option(
      names = "--batch-size",
      paramLabel = "ROWS",
      description = "The most rows in a transaction, up to 10000. Default: ${DEFAULT-VALUE}.")
  int batchSize = 5_000;

  @Option(names = "--dry-run", description = DRY_RUN)
  boolean dryRun;

  @Override
  public Integer call() throws IOException {
    source.refuseContradictions(reportPath);
    Optional<SyncOptions> truth = sync.parse(reading, source.isQuery());
    LoadOptions mode = mode().withBatchSize(batchSize).withDryRun(dryRun);
    if (source.url != null) {
      requireDriverFor(source.url);
    }
    try (ImportedTable table = new ImportedTable(source, reading, environment(), output())) {
      // A table that cannot be read creates no map. Only a sync's query has to wait for the sync.
      if (truth.isEmpty() || !source.isQuery()) {
        TableReader reader = table.reader();
        truth.ifPresent(given -> SyncImport.refuseUnreadSystems(reader, given));
      }
      try (JdbcIdentities store = openAndTellIfNew();
          ImportReport report =
              new ImportReport(
                  output(),
                  table,
                  reportPath,
                  truth.isPresent() ? SyncReport.COLUMNS : List.of())) {
        return ExitCode.doneIf(report.end(load(table, signed(store), mode, report), dryRun));
      }
    }
  }

  private LoadReport load(
      ImportedTable table, JdbcIdentities map, LoadOptions mode, ImportReport report)
      throws IOException {
    if (review && !dryRun) {
      installKit(map);
    }
    ConflictReviews reviews = review ? new ConflictReviews(map, source.name(), dryRun) : null;
    if (reviews != null) {
      report.sendTo(reviews);
    }
    LoadOptions options =
        mode.withMultiValued(system -> table.reader().translator().isMultiValued(system))
            .withProblemSink(report::fromLoader);
    SyncOptions truth = sync.parse(reading, source.isQuery()).orElse(null);
    if (truth == null) {
      try (Stream<LoadRow> rows = table.reader().rows(map, report)) {
        return map.steward().load(rows, options);
      }
    }
    LoadOptions syncing = options.withSync(reviews == null ? truth : reviews.askedOf(truth));
    return new SyncImport(table, report, new SyncReport(output(), report, reviews), syncing)
        .into(map);
  }

  private LoadOptions mode() {
    if (reading.merge && review) {
      throw Failure.badInput("--merge merges what --review would ask about: give one of the two.");
    }
    if (reading.merge && reading.key().isPresent()) {
      throw Failure.badInput(
          "--key leaves clashing cells out and --merge merges them: give one of the two.");
    }
    return reading
        .key()
        .map(key -> LoadOptions.keyedBy(SystemName.of(key)))
        .orElse(reading.merge ? LoadOptions.merging() : LoadOptions.joining());
  }
}
