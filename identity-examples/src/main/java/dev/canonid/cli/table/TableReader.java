package dev.canonid.cli.table;

import dev.canonid.Identities;
import dev.canonid.LoadProblem;
import dev.canonid.LoadRow;
import java.io.IOException;
import java.io.InputStream;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Reads a file to import, once its delimiter, header and the meaning of its columns are settled.
 */
public final class TableReader {
  private final TextFile file;
  private final DelimiterAndHeader delimiterAndHeader;
  private final RowTranslator translator;
  private final RowFilter filter;
  private long rowsPassedOver;

  /** Where a value without a column name begins to be a fault: columns may be passed over. */
  private final int strictFrom;

  public TableReader(TextFile file, TableOptions options) throws IOException {
    this.file = file;
    this.delimiterAndHeader = DelimiterAndHeader.of(file, options);
    this.translator = RowTranslator.of(delimiterAndHeader.header(), options);
    this.filter = new RowFilter(delimiterAndHeader.header(), options);
    this.strictFrom = options.columns.isEmpty() ? 0 : delimiterAndHeader.header().names().size();
  }

  public RowTranslator translator() {
    return translator;
  }

  public long headerLine() {
    return delimiterAndHeader.header().line();
  }

  /** Reads the whole file, so that a fault deep in it is found before anything is written. */
  public void check(UnaryOperator<InputStream> meter) throws IOException {
    try (CsvRows rows = open(meter)) {
      rows.stream().skip(1).forEach(this::refuseSwallowedRows);
    }
  }

  /**
   * Hands the rows to the loader. It may be called again, and reads the file anew.
   *
   * @param map whose IDs and rules vouch for cells that look damaged
   * @param leftOut gets the problems that the reader finds itself
   */
  public <T> T load(
      Identities map,
      UnaryOperator<InputStream> meter,
      Function<Stream<LoadRow>, T> loader,
      Consumer<LoadProblem> leftOut,
      Withheld withheld)
      throws IOException {
    rowsPassedOver = 0;
    try (CsvRows rows = open(meter)) {
      return loader.apply(
          rows.stream()
              .skip(1)
              .filter(row -> !delimiterAndHeader.header().isRepeatedBy(row))
              .mapMulti(
                  (row, next) -> {
                    try {
                      LoadRow read = read(row);
                      if (filter.accepts(row)) {
                        next.accept(read);
                      } else {
                        rowsPassedOver++;
                        withheld.passedOver(read);
                      }
                    } catch (RowTranslator.LeftOut problem) {
                      leftOut.accept(problem.at(row.line()));
                      translator.cells(row).forEach(cell -> withheld.unusable(row.line(), cell));
                    }
                  }));
    }
  }

  /** How many rows of the last load failed a {@code --where}. */
  public long rowsPassedOver() {
    return rowsPassedOver;
  }

  private LoadRow read(Row row) {
    OptionalInt stray = delimiterAndHeader.header().unnamedValue(row, strictFrom);
    if (stray.isPresent()) {
      throw new RowTranslator.LeftOut(
          String.valueOf(stray.getAsInt() + 1),
          row.cell(stray.getAsInt()),
          "The header names no such column, so the row's cells may have shifted. Quote a cell that holds the delimiter.");
    }
    if (isRemark(row)) {
      throw new RowTranslator.LeftOut(
          delimiterAndHeader.header().names().get(0),
          row.cell(0),
          "The line has no delimiter and reads like a remark or a footer. If it is an ID, end it with the delimiter.");
    }
    return translator.read(row);
  }

  /** Recognizes lines such as "(537 rows)" and "-----", which would pass for IDs. */
  private boolean isRemark(Row row) {
    return row.cells().size() == 1
        && delimiterAndHeader.header().names().size() > 1
        && (row.cell(0).contains(" ") || row.cell(0).chars().noneMatch(Character::isLetterOrDigit));
  }

  /** Two stray quotes make one valid cell of all the rows between them. */
  private void refuseSwallowedRows(Row row) {
    for (int column : translator.columns().values()) {
      String cell = row.cell(column);
      if ((cell.indexOf('\n') >= 0 || cell.indexOf('\r') >= 0)
          && cell.indexOf(delimiterAndHeader.delimiter()) >= 0) {
        throw CsvRows.brokenQuote(file, row.line());
      }
    }
  }

  private CsvRows open(UnaryOperator<InputStream> meter) throws IOException {
    return new CsvRows(file, delimiterAndHeader.delimiter(), headerLine(), meter);
  }
}
