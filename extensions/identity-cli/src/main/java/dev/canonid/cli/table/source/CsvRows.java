package dev.canonid.cli.table.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.canonid.cli.output.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.io.LineNumberReader;
import java.io.Reader;
import java.nio.CharBuffer;
import java.nio.file.Files;
import java.util.Iterator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Reads text whose cells are separated by this delimiter. */
public record CsvRows(InputFile file, char delimiter) implements RowSource {
  /** A header may be {@code [crm],[web]}, and an ID may be a GUID in braces. */
  private static final Pattern JSON =
      Pattern.compile("[\\[\\s]*\\{\\s*[\"}]|\\s*\\[\\s*([\\[\\]\"]|-?\\d+\\s*,)");

  private static final Pattern MARKUP = Pattern.compile("(?i)\\s*<(\\?xml|!doctype|html|table)\\b");
  private static final int OPENING = 200;

  /** How a comment among the rows starts. {@code #1001} and {@code # 1001} may be IDs. */
  private static final Pattern COMMENT =
      Pattern.compile("(?s)#|#+\\s+(?!\\d+$).*|(?i:#+(eof|end))");

  /** Refuses a file that begins like JSON, XML or HTML, whose lines would pass for rows. */
  public static void refuseOtherText(InputFile file) throws IOException {
    CharBuffer opening = CharBuffer.allocate(OPENING);
    try (Reader text = file.read()) {
      text.read(opening);
    }
    opening.flip();
    if (JSON.matcher(opening).lookingAt()) {
      throw Failure.badInput(
          file + " is JSON. Give --format json, or --format jsonl for an object on each line.");
    } else if (MARKUP.matcher(opening).lookingAt()) {
      throw Failure.badInput(file + " is XML or HTML, not a table. Convert it to CSV or .xlsx.");
    }
  }

  @Override
  public Stream<TableRow> open(long firstLine) throws IOException {
    RowHandler handler = new RowHandler();
    CsvReader<TableRow> csv =
        CsvReader.builder()
            .fieldSeparator(delimiter)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .trimWhitespacesAroundQuotes(true)
            .skipEmptyLines(false)
            .allowUnclosedQuote(false)
            .maxBufferSize(2 * TableRow.MAX_LENGTH)
            .build(handler, file.read());
    try {
      // What stands above the header need not be CSV, so it is not parsed.
      csv.skipLines(Math.toIntExact(firstLine - 1));
    } catch (CsvParseException tooFewLines) {
      // The stream is then empty.
    } catch (RuntimeException e) {
      csv.close();
      throw e;
    }
    Iterator<TableRow> rows = csv.iterator();
    return RowSource.streamOf(() -> next(rows, handler))
        .filter(row -> row.line() == firstLine || !handler.isComment)
        .onClose(() -> Uncheck.run(csv::close));
  }

  private @Nullable TableRow next(Iterator<TableRow> rows, RowHandler handler) {
    try {
      return rows.hasNext() ? rows.next() : null;
    } catch (CsvParseException e) {
      if (e.getCause() instanceof Failure failure) {
        throw failure;
      }
      // Long lines never reach the parser, so only a quote can have stopped it.
      throw brokenQuote(handler.row.line);
    }
  }

  @Override
  public long countLeading(String regex) throws IOException {
    long last = 0;
    try (LineNumberReader text = new LineNumberReader(file.read())) {
      for (String line;
          (line = text.readLine()) != null && (line.isBlank() || line.matches(regex)); ) {
        last = line.isBlank() ? last : text.getLineNumber();
      }
    }
    return last;
  }

  /** Two stray quotes make one valid cell of all the rows between them. */
  @Override
  public void check(TableRow row, int column) {
    String cell = row.cell(column);
    if ((cell.indexOf('\n') >= 0 || cell.indexOf('\r') >= 0) && cell.indexOf(delimiter) >= 0) {
      throw brokenQuote(row.line());
    }
  }

  private Failure brokenQuote(long line) {
    return file.unreadable(
        line,
        "a quote opens a cell and does not close at its end. Close it, and write a quote within a quoted cell twice.");
  }

  @Override
  public boolean lacksLastLineEnd() throws IOException {
    try (InputStream bytes = Files.newInputStream(file.path())) {
      // Whichever the byte order, a line end in UTF-16 or UTF-32 has only zeros beside it.
      bytes.skipNBytes(Math.max(0, file.size() - 4));
      return !new String(bytes.readAllBytes(), ISO_8859_1).matches("(?s).*[\r\n]\0*");
    }
  }

  @Override
  public String toString() {
    return delimiter == '\t' ? "tab" : "'" + delimiter + "'";
  }

  private final class RowHandler extends AbstractBaseCsvCallbackHandler<TableRow> {
    private boolean isComment;
    private TableRow.Builder row = new TableRow.Builder(file.toString(), 0);

    @Override
    protected void handleBegin(long startingLineNumber) {
      row = new TableRow.Builder(file.toString(), startingLineNumber);
    }

    @Override
    protected void handleField(int column, char[] buffer, int offset, int size, boolean quoted) {
      String text = new String(buffer, offset, size);
      if (column == 0) {
        isComment = !quoted && text.startsWith("#") && COMMENT.matcher(text).matches();
      }
      row.set(column, text, CellKind.PLAIN);
    }

    @Override
    protected TableRow buildRecord() {
      return row.build(getFieldCount());
    }
  }
}
