package dev.canonid.cli.table;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.canonid.cli.output.Failure;
import dev.canonid.cli.output.Words;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Splits a file into rows, within the limits on their size. Blank rows are passed over. */
final class CsvRows implements Rows {
  private final TextFile file;
  private final long firstLine;
  private final Collector collector = new Collector();
  private final CsvReader<Row> reader;
  private final Iterator<Row> rows;

  CsvRows(TextFile file, char delimiter, long firstLine, UnaryOperator<InputStream> meter)
      throws IOException {
    this.file = file;
    this.firstLine = firstLine;
    BufferedReader text = new BufferedReader(file.read(meter));
    try {
      // What stands above the header need not be CSV, so the parser never sees it.
      text.lines().limit(firstLine - 1).forEach(title -> {});
    } catch (RuntimeException e) {
      text.close();
      throw e;
    }
    reader =
        CsvReader.builder()
            .fieldSeparator(delimiter)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .trimWhitespacesAroundQuotes(true)
            .allowUnclosedQuote(false)
            .maxBufferSize(2 * CheckedReader.MAX_LINE_LENGTH)
            .build(collector, text);
    rows = reader.iterator();
  }

  @Override
  public Stream<Row> stream() {
    return Stream.iterate(next(), Optional::isPresent, last -> next()).map(Optional::orElseThrow);
  }

  private Optional<Row> next() {
    try {
      while (rows.hasNext()) {
        Row row = rows.next();
        if (collector.length > 0) {
          return Optional.of(row);
        }
      }
      return Optional.empty();
    } catch (CsvParseException e) {
      for (Throwable cause = e; cause != null; cause = cause.getCause()) {
        if (cause instanceof Failure failure) {
          throw failure;
        }
      }
      // Long lines never reach the parser, so only a quote can have stopped it.
      throw brokenQuote(file, collector.line());
    }
  }

  static Failure brokenQuote(TextFile file, long line) {
    return file.unreadable(
        line,
        "a quote opens a cell and does not close at its end. Close it, and write a quote within a quoted cell twice.");
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }

  private final class Collector extends AbstractBaseCsvCallbackHandler<Row> {
    private List<String> cells = new ArrayList<>();
    private int length;

    long line() {
      return getStartingLineNumber() + firstLine - 1;
    }

    @Override
    protected void handleBegin(long startingLineNumber) {
      cells = new ArrayList<>();
      length = 0;
    }

    @Override
    protected void handleField(int column, char[] buffer, int offset, int size, boolean quoted) {
      String cell = Row.strip(new String(buffer, offset, size));
      length += cell.length();
      if (length > CheckedReader.MAX_LINE_LENGTH) {
        throw file.unreadable(
            line(),
            "the row is over the limit of %s. Is a quote left open?"
                .formatted(Words.count(CheckedReader.MAX_LINE_LENGTH, "character")));
      }
      // A spreadsheet may pad each row with thousands of empty cells, which do not count.
      if (column < MAX_COLUMNS) {
        cells.add(cell);
      } else if (!cell.isEmpty()) {
        throw file.unreadable(
            line(), "the row is over the limit of " + Words.count(MAX_COLUMNS, "column") + ".");
      }
    }

    @Override
    protected Row buildRecord() {
      return new Row(line(), cells);
    }
  }
}
