package dev.canonid.cli.output;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Writes CSV in which no cell is a formula. A cell that a spreadsheet would evaluate gets an
 * apostrophe before it. So does one that already looks guarded, which makes the guard reversible.
 */
public final class Spreadsheet implements Closeable {
  private static final String STARTS_FORMULA = "=+-@\t\r";

  /** What a spreadsheet also makes of a long number. With its apostrophe, such an ID is real. */
  private static final Pattern SCIENTIFIC = Pattern.compile("\\d([.,]\\d+)?[eE]\\+\\d{2,3}");

  /** Other locales split on these, and would start a new cell in the middle of an ID. */
  private static final QuoteStrategy OTHER_DELIMITERS =
      new QuoteStrategy() {
        @Override
        public boolean quoteValue(int line, int column, String value) {
          return value.indexOf(';') >= 0 || value.indexOf('\t') >= 0;
        }
      };

  private final CsvWriter csv;
  private final int width;

  public Spreadsheet(Writer out, List<String> header) {
    csv =
        CsvWriter.builder()
            .lineDelimiter(LineDelimiter.LF)
            .quoteStrategy(OTHER_DELIMITERS)
            .build(out);
    csv.writeRecord(header);
    width = header.size();
  }

  /** Adds a row, which is blank in the columns that it does not reach. */
  public void add(Object... cells) {
    csv.writeRecord(
        IntStream.range(0, Math.max(width, cells.length))
            .mapToObj(i -> i < cells.length ? guard(cells[i].toString()) : "")
            .toList());
  }

  public void flush() {
    try {
      csv.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String guard(String cell) {
    return isEvaluatedAfterApostrophes(cell) ? "'" + cell : cell;
  }

  /** Gives back the text that {@link #add} was given. */
  public static String unguard(String cell) {
    return cell.startsWith("'") && isEvaluatedAfterApostrophes(cell) ? cell.substring(1) : cell;
  }

  private static boolean isEvaluatedAfterApostrophes(String cell) {
    int first = 0;
    while (first < cell.length() && cell.charAt(first) == '\'') {
      first++;
    }
    return first < cell.length()
        && (STARTS_FORMULA.indexOf(cell.charAt(first)) >= 0
            || SCIENTIFIC.matcher(cell).region(first, cell.length()).matches());
  }

  @Override
  public void close() throws IOException {
    csv.close();
  }
}
