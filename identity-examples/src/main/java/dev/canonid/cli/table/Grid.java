package dev.canonid.cli.table;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.UnaryOperator;

/** A way to cut a file into rows and cells. */
interface Grid {
  /** Starts a reading at that line. The file's bytes may pass through {@code meter}. */
  Rows open(long firstLine, UnaryOperator<InputStream> meter) throws IOException;

  /** Refuses the file if this cell shows that it was cut wrongly. */
  default void check(Row row, int column) {}

  /** Whether the last row has no end mark, so that the file may break off within it. */
  default boolean endsOpen() throws IOException {
    return false;
  }

  /** Text whose cells a character separates. */
  record Delimited(TextFile file, char delimiter) implements Grid {
    @Override
    public Rows open(long firstLine, UnaryOperator<InputStream> meter) throws IOException {
      return new CsvRows(file, delimiter, firstLine, meter);
    }

    /** Two stray quotes make one valid cell of all the rows between them. */
    @Override
    public void check(Row row, int column) {
      String cell = row.cell(column);
      if ((cell.indexOf('\n') >= 0 || cell.indexOf('\r') >= 0) && cell.indexOf(delimiter) >= 0) {
        throw CsvRows.brokenQuote(file, row.line());
      }
    }

    @Override
    public boolean endsOpen() throws IOException {
      return !file.endsWithLineEnd();
    }

    @Override
    public String toString() {
      return delimiter == '\t' ? "tab" : "'" + delimiter + "'";
    }
  }
}
