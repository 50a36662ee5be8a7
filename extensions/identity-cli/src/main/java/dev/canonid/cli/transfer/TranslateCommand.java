package dev.canonid.cli.transfer;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.canonid.EntityType;
import dev.canonid.ExternalId;
import dev.canonid.Rules;
import dev.canonid.SystemName;
import dev.canonid.cli.command.StoreCommand;
import dev.canonid.cli.output.ExitCode;
import dev.canonid.cli.output.Failure;
import dev.canonid.cli.output.Wording;
import dev.canonid.cli.table.IdColumnReader;
import dev.canonid.cli.table.IdColumnReader.Row;
import dev.canonid.cli.table.columns.Header;
import dev.canonid.cli.table.columns.LayoutOptions;
import dev.canonid.cli.table.source.InputFile;
import dev.canonid.cli.transfer.IdTranslation.Answer;
import dev.canonid.jdbc.JdbcIdentities;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "translate",
    description = {
      "Print a table as CSV, with another system's IDs in a last column.",
      "Every row is kept, in order. An ID without an answer gets a blank cell, and the exit code is then 1. The map is not changed."
    })
public final class TranslateCommand extends StoreCommand {
  @Parameters(
      paramLabel = "FILE",
      description = "A file that import reads, or - for standard input.")
  @Nullable Path path;

  @Option(
      names = "--type",
      required = true,
      paramLabel = "TYPE",
      description = "The type of the entities, such as order.")
  @Nullable EntityType type;

  @Option(
      names = "--from",
      required = true,
      paramLabel = "SYSTEM",
      description = "The system of the column's IDs, or canonical_id.")
  @Nullable SystemName from;

  @Option(
      names = "--to",
      required = true,
      paramLabel = "SYSTEM",
      description = "The system whose IDs to add, or canonical_id. It names the new column.")
  @Nullable SystemName to;

  @Option(
      names = "--column",
      required = true,
      paramLabel = "NAME",
      description = "The column that holds the IDs.")
  @Nullable String column;

  @Mixin LayoutOptions reading = new LayoutOptions();

  @Override
  public Integer call() throws IOException {
    Rules.Scope source = new Rules.Scope(requireNonNull(type), systemOrCanonical(from));
    SystemName target = systemOrCanonical(to);
    try (InputFile file = reading.open(requireNonNull(path))) {
      IdColumnReader reader = new IdColumnReader(file, reading, requireNonNull(column), source);
      // Checking a large file and opening the map each take seconds, so they run side by side.
      CompletableFuture<Integer> widest =
          CompletableFuture.supplyAsync(() -> Uncheck.get(reader::check));
      try (JdbcIdentities store = openExisting()) {
        IdTranslation translation = new IdTranslation(store, type, source.systemName(), target);
        translation.requireSystems();
        int width = await(widest);
        remarkOn(reader.header(), target);
        TranslatedTable table =
            new TranslatedTable(output(), reader.header().written(), width, target.value());
        try (Stream<List<Row>> chunks = reader.read(store)) {
          translate(chunks.iterator(), translation, table);
        }
        table.end(table.hasOnlyMisses() ? translation.likelyTypo() : Optional.empty());
        return ExitCode.doneIf(table.isComplete());
      }
    }
  }

  /** Takes {@code CanonicalId} and the other spellings that a header may have. */
  private static SystemName systemOrCanonical(@Nullable SystemName given) {
    boolean canonical = Header.name(requireNonNull(given).value()).equals(Header.CANONICAL_ID);
    return canonical ? SystemName.of(Header.CANONICAL_ID) : given;
  }

  private void remarkOn(Header header, SystemName target) {
    if (header.line() > 1 && reading.headerLine == null && reading.header == null) {
      output()
          .note("Line " + header.line() + " is read as the header. What is above it is left out.");
    }
    if (header.line() > 0 && reading.headerLine == null && reading.header != null) {
      output().note("What is above line " + (header.line() + 1) + " is left out as comments.");
    }
    if (header.has(Header.name(target.value()))) {
      output()
          .note(
              "The table has a column %s already. It is kept, and the new one is the last."
                  .formatted(Wording.quote(target.value())));
    }
  }

  /** Has the database look one chunk up while this thread prints the last and reads the next. */
  private static void translate(
      Iterator<List<Row>> chunks, IdTranslation translation, TranslatedTable table) {
    Runnable printLast = () -> {};
    while (chunks.hasNext()) {
      List<Row> rows = chunks.next();
      List<ExternalId> ids = rows.stream().map(Row::id).filter(Objects::nonNull).toList();
      CompletableFuture<List<Answer>> answers =
          CompletableFuture.supplyAsync(() -> translation.of(ids));
      printLast.run();
      printLast = () -> print(rows, await(answers).iterator(), translation.to(), table);
    }
    printLast.run();
  }

  private static <T> T await(CompletableFuture<T> result) {
    try {
      return result.join();
    } catch (CompletionException e) {
      throw Failure.from(requireNonNullElse(e.getCause(), e));
    }
  }

  private static void print(
      List<Row> rows, Iterator<Answer> answers, SystemName to, TranslatedTable table) {
    for (Row row : rows) {
      List<String> cells = row.source().written();
      if (row.id() == null && row.flaw() == null) {
        table.add(cells, row.repeatsHeader() ? to.value() : "");
        continue;
      }
      Answer answer = row.flaw() == null ? answers.next() : Answer.none(row.flaw());
      if (answer.found()) {
        table.addTranslated(cells, answer.text());
      } else {
        table.addUnanswered(cells, row.source().line(), row.cell(), answer.text());
      }
    }
  }
}
