package dev.canonid.cli.table;

import static java.util.stream.Collectors.joining;

import dev.canonid.cli.output.Failure;
import dev.canonid.cli.output.Words;
import dev.canonid.cli.table.Candidate.Part;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ExcelReaderException;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;

/** A sheet of an .xlsx workbook. Its rows are streamed; only the shared texts are held. */
record Worksheet(TextFile file, int index, Archive.Traits traits) implements Grid {
  /** Finds the sheet of that name, or the only one. */
  static Worksheet of(TextFile file, @Nullable String name) {
    List<Sheet> sheets;
    Archive.Traits traits;
    try {
      traits = Archive.check(file);
      try (ReadableWorkbook workbook = new ReadableWorkbook(file.path().toFile())) {
        sheets = workbook.getSheets().toList();
      }
    } catch (IOException | RuntimeException e) {
      throw broken(file, e);
    }
    List<Sheet> chosen =
        sheets.stream().filter(s -> name == null || name.equalsIgnoreCase(s.getName())).toList();
    if (chosen.size() != 1) {
      throw Failure.badInput(
          "%s has %s. Choose one with --sheet: %s."
              .formatted(
                  file,
                  name == null
                      ? Words.count(sheets.size(), "sheet")
                      : "no sheet " + Words.quote(name),
                  Words.shorten(
                      sheets.stream().map(s -> "'" + s.getName() + "'").collect(joining(", ")))));
    }
    return new Worksheet(file, chosen.get(0).getIndex(), traits);
  }

  @Override
  public Rows open(long firstLine, UnaryOperator<InputStream> meter) throws IOException {
    ReadableWorkbook workbook = null;
    try {
      workbook =
          new ReadableWorkbook(file.path().toFile(), new ReadingOptions(traits.hasStyles(), false));
      return new SheetRows(workbook, firstLine);
    } catch (IOException | RuntimeException e) {
      if (workbook != null) {
        workbook.close();
      }
      throw broken(file, e);
    }
  }

  /** The library meets a malformed workbook with whichever exception comes first. */
  private static Failure broken(TextFile file, Exception cause) {
    if (cause instanceof Failure failure) {
      return failure;
    }
    Throwable root =
        cause instanceof ExcelReaderException && cause.getCause() != null
            ? cause.getCause()
            : cause;
    return Failure.badInput(
        "%s cannot be read as an .xlsx workbook: %s. Save it again as .xlsx or CSV."
            .formatted(file, Words.quote(String.valueOf(root.getMessage()))));
  }

  private final class SheetRows implements Rows {
    private final ReadableWorkbook workbook;
    private final long firstLine;
    private final Iterator<org.dhatim.fastexcel.reader.Row> source;
    private final ShownCells shown = new ShownCells(traits.uncalculated());
    private long line;
    private int width;

    SheetRows(ReadableWorkbook workbook, long firstLine) throws IOException {
      this.workbook = workbook;
      this.firstLine = firstLine;
      this.source = workbook.getSheet(index).orElseThrow().openStream().iterator();
    }

    @Override
    public Stream<Row> stream() {
      return Stream.iterate(next(), Optional::isPresent, last -> next()).map(Optional::orElseThrow);
    }

    private Optional<Row> next() {
      try {
        while (source.hasNext()) {
          org.dhatim.fastexcel.reader.Row stored = source.next();
          line = Math.max(line + 1, stored.getRowNum());
          if (line >= firstLine) {
            Row row = read(stored);
            if (row.filledCells() > 0) {
              return Optional.of(row);
            }
          }
        }
        return Optional.empty();
      } catch (RuntimeException e) {
        throw broken(file, e);
      }
    }

    private Row read(Iterable<Cell> stored) {
      List<String> cells = new ArrayList<>();
      Map<Integer, Shape> shapes = new HashMap<>();
      long length = 0;
      for (Cell cell : stored) {
        Part part = cell == null ? ShownCells.BLANK : shown.of(cell);
        if (!part.text().isEmpty()) {
          length += part.text().length();
          refuseIfOversized(cell.getColumnIndex(), length);
          pad(cells, cell.getColumnIndex());
          cells.add(part.text());
          if (part.shape() != Shape.PLAIN) {
            shapes.put(cell.getColumnIndex(), part.shape());
          }
        }
      }
      // A sheet stores no blank cells, so a short row is not one that lacks its delimiters.
      width = Math.max(width, cells.size());
      pad(cells, width);
      return new Row(line, cells, shapes);
    }

    private void refuseIfOversized(int column, long length) {
      if (column >= MAX_COLUMNS || length > CheckedReader.MAX_LINE_LENGTH) {
        String limit =
            column >= MAX_COLUMNS
                ? Words.count(MAX_COLUMNS, "column")
                : Words.count(CheckedReader.MAX_LINE_LENGTH, "character");
        throw file.unreadable(line, "the row is over the limit of " + limit + ".");
      }
    }

    private static void pad(List<String> cells, int size) {
      while (cells.size() < size) {
        cells.add("");
      }
    }

    @Override
    public void close() throws IOException {
      workbook.close();
    }
  }
}
