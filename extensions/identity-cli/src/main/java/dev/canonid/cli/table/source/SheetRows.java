package dev.canonid.cli.table.source;

import static java.util.stream.Collectors.joining;

import dev.canonid.cli.output.Failure;
import dev.canonid.cli.output.Wording;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.function.Uncheck;
import org.dhatim.fastexcel.reader.ExcelReaderException;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;

/** A sheet of an .xlsx workbook. Its rows are streamed; only the shared texts are held. */
public record SheetRows(InputFile file, int index, WorkbookArchive archive) implements RowSource {
  /** Finds the sheet of that name, or the only one. */
  public static SheetRows of(InputFile file, @Nullable String name) throws IOException {
    WorkbookArchive archive = parse(file, () -> new WorkbookArchive(file));
    try (ReadableWorkbook workbook = open(file, archive)) {
      List<String> names = workbook.getSheets().map(Sheet::getName).toList();
      List<String> chosen =
          names.stream().filter(n -> name == null || name.equalsIgnoreCase(n)).toList();
      if (chosen.size() == 1) {
        return new SheetRows(file, names.indexOf(chosen.get(0)), archive);
      }
      String has =
          name == null ? Wording.count(names.size(), "sheet") : "no sheet " + Wording.quote(name);
      String all = Wording.shorten(names.stream().collect(joining("', '", "'", "'")));
      throw Failure.badInput(file + " has " + has + ". Choose one with --sheet: " + all + ".");
    }
  }

  @Override
  public Stream<TableRow> open(long firstLine) {
    ReadableWorkbook workbook = open(file, archive);
    WorkbookCells cells = new WorkbookCells(file, firstLine, archive.uncalculated);
    var stored = parse(file, () -> workbook.getSheet(index).orElseThrow().openStream());
    var rows = stored.flatMap(cells::upTo).iterator();
    return RowSource.streamOf(() -> parse(file, () -> rows.hasNext() ? rows.next() : null))
        .filter(row -> row.line() >= firstLine)
        .onClose(() -> Uncheck.run(workbook::close));
  }

  private static ReadableWorkbook open(InputFile file, WorkbookArchive archive) {
    ReadingOptions options = new ReadingOptions(archive.hasStyles, false);
    return parse(file, () -> new ReadableWorkbook(file.path().toFile(), options));
  }

  /** FastExcel meets a malformed workbook with whichever exception comes first. */
  private static <T extends @Nullable Object> T parse(InputFile file, IOSupplier<T> step) {
    try {
      return step.get();
    } catch (Failure e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      Throwable cause =
          e instanceof ExcelReaderException && e.getCause() != null ? e.getCause() : e;
      throw Failure.badInput(
          "%s cannot be read as an .xlsx workbook: %s. Save it again as .xlsx or CSV."
              .formatted(file, Wording.quote(String.valueOf(cause.getMessage()))));
    }
  }
}
