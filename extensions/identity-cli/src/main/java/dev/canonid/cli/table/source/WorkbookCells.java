package dev.canonid.cli.table.source;

import static java.lang.Integer.parseInt;
import static java.util.Objects.requireNonNullElse;
import static java.util.regex.Matcher.quoteReplacement;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Row;
import org.jspecify.annotations.Nullable;

/** Turns the cells of a sheet into text, row by row. */
final class WorkbookCells {
  private static final MathContext EXCEL = new MathContext(15);
  private static final int MAX_SPELLED_OUT = 255;
  private static final int MAX_ROWS = 1_048_576;
  private static final BigDecimal YEAR_10000 = BigDecimal.valueOf(2_958_466);

  /** How a workbook writes a character that XML cannot hold. */
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

  private final Map<String, ExcelNumberFormat> formats = new HashMap<>();
  private final InputFile file;
  private final long firstLine;
  private final boolean uncalculated;

  private long line;
  private int width;

  WorkbookCells(InputFile file, long firstLine, boolean uncalculated) {
    this.file = file;
    this.firstLine = firstLine;
    this.uncalculated = uncalculated;
  }

  /** Returns a stored row after the blank ones above it, which a sheet need not store. */
  Stream<TableRow> upTo(Row stored) {
    LongStream blanks = LongStream.range(line + 1, Math.min(stored.getRowNum(), MAX_ROWS));
    return Stream.concat(
        blanks.mapToObj(at -> new TableRow.Builder(file.toString(), at).build(0)),
        Stream.of(read(stored)));
  }

  /** A row above the first line comes out blank. */
  private TableRow read(Row stored) {
    line = Math.max(line + 1, stored.getRowNum());
    TableRow.Builder cells = new TableRow.Builder(file.toString(), line);
    for (var cell : stored) {
      if (cell != null && line >= firstLine) {
        Cell shown = shown(cell);
        cells.set(cell.getColumnIndex(), shown.text(), shown.kind());
      }
    }
    // A sheet stores no blank cells, so a short row is not one that lacks its delimiters.
    TableRow row = cells.build(width);
    width = row.cells().size();
    return row;
  }

  /** Returns the cell's text, with a kind only if the workbook tells more than the text does. */
  private Cell shown(org.dhatim.fastexcel.reader.Cell cell) {
    Object value = cell.getValue();
    String result = cell.getRawValue();
    // Libraries that write workbooks put a blank or a zero where a formula's result belongs.
    if (cell.getFormula() != null && (result == null || (uncalculated && result.matches("0?")))) {
      return new Cell("=" + cell.getFormula(), CellKind.UNCALCULATED);
    } else if (value instanceof BigDecimal number) {
      return number(cell, number);
    } else if (value instanceof Boolean truth) {
      return new Cell(truth ? "TRUE" : "FALSE", CellKind.PLAIN);
    } else if (cell.getText().startsWith(WorkbookArchive.DATE_MARK)) {
      return new Cell(isoDate(cell.getText().substring(1)), CellKind.DATE);
    }
    return new Cell(unescape(cell.getText()), CellKind.PLAIN);
  }

  private Cell number(org.dhatim.fastexcel.reader.Cell cell, BigDecimal stored) {
    if (Math.abs((long) stored.scale()) > MAX_SPELLED_OUT) {
      return new Cell(stored.toString(), CellKind.TOO_MANY_DIGITS);
    }
    if (stored.precision() - stored.scale() > EXCEL.getPrecision()) {
      return new Cell(stored.stripTrailingZeros().toPlainString(), CellKind.TOO_MANY_DIGITS);
    }
    String code = requireNonNullElse(cell.getDataFormatString(), "");
    String section = ExcelNumberFormat.sectionFor(stored.doubleValue(), code);
    ExcelNumberFormat format = formats.computeIfAbsent(section, ExcelNumberFormat::of);
    boolean isDate = format.isDate() || isLocalDateFormat(cell.getDataFormatId());
    if (isDate && stored.signum() >= 0 && stored.compareTo(YEAR_10000) < 0) {
      return new Cell(date(cell.asDate(), stored.intValue() == 0), CellKind.DATE);
    }
    return new Cell(format.show(stored.round(EXCEL).stripTrailingZeros()), CellKind.PLAIN);
  }

  /** East Asian editions have date formats that a workbook names only by their number. */
  private static boolean isLocalDateFormat(@Nullable Integer id) {
    return id != null && ((id >= 27 && id <= 36) || (id >= 50 && id <= 58));
  }

  /** How a date is shown depends on the viewer's locale, so it is given in ISO 8601. */
  private static String date(LocalDateTime exact, boolean timeOnly) {
    LocalDateTime time = exact.plusNanos(500_000_000).truncatedTo(ChronoUnit.SECONDS);
    if (timeOnly) {
      return time.toLocalTime().toString();
    }
    return (time.toLocalTime().equals(LocalTime.MIDNIGHT) ? time.toLocalDate() : time).toString();
  }

  /** Spells a date that is stored in ISO 8601 like one that is stored as a number. */
  private static String isoDate(String stored) {
    try {
      return date(LocalDateTime.parse(stored.replace("Z", "")), false);
    } catch (DateTimeParseException dateOrTimeAlone) {
      return stored;
    }
  }

  private static String unescape(String text) {
    return ESCAPE
        .matcher(text)
        .replaceAll(code -> quoteReplacement(Character.toString(parseInt(code.group(1), 16))));
  }
}
