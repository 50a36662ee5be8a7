package dev.canonid.cli.table;

import static java.util.Objects.requireNonNullElse;

import dev.canonid.cli.table.Candidate.Part;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.jspecify.annotations.Nullable;

/** Turns a workbook's cells into text. */
final class ShownCells {
  static final Part BLANK = new Part("", Shape.PLAIN);

  private static final MathContext EXCEL = new MathContext(15);
  private static final int MAX_SPELLED_OUT = 255;
  private static final BigDecimal YEAR_10000 = BigDecimal.valueOf(2_958_466);

  /** How a workbook writes a character that XML cannot hold. */
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

  private final Map<String, NumberStyle> styles = new HashMap<>();
  private final boolean uncalculated;

  ShownCells(boolean uncalculated) {
    this.uncalculated = uncalculated;
  }

  /** Returns the cell's text, with a shape only if the workbook tells more than the text does. */
  Part of(Cell cell) {
    Object value = cell.getValue();
    if (cell.getFormula() != null && lacksResult(cell.getRawValue())) {
      return new Part("=" + cell.getFormula(), Shape.UNCALCULATED);
    } else if (value instanceof BigDecimal number) {
      return number(cell, number);
    } else if (value instanceof Boolean truth) {
      return new Part(truth ? "TRUE" : "FALSE", Shape.PLAIN);
    }
    return new Part(Row.strip(unescape(cell.getText())), Shape.PLAIN);
  }

  /** Libraries that write workbooks put a blank or a zero where the result belongs. */
  private boolean lacksResult(@Nullable String result) {
    return result == null || (uncalculated && (result.isEmpty() || result.equals("0")));
  }

  private Part number(Cell cell, BigDecimal stored) {
    if (Math.abs((long) stored.scale()) > MAX_SPELLED_OUT) {
      return new Part(stored.toString(), Shape.TOO_MANY_DIGITS);
    }
    if (stored.precision() - stored.scale() > EXCEL.getPrecision()) {
      return new Part(stored.stripTrailingZeros().toPlainString(), Shape.TOO_MANY_DIGITS);
    }
    NumberStyle style =
        styles.computeIfAbsent(requireNonNullElse(cell.getDataFormatString(), ""), NumberStyle::of);
    boolean isDate = style.isDate() || isLocalDateFormat(cell.getDataFormatId());
    if (isDate && stored.signum() >= 0 && stored.compareTo(YEAR_10000) < 0) {
      return new Part(date(cell.asDate(), stored.intValue() == 0), Shape.DATE);
    }
    return new Part(style.show(stored.round(EXCEL).stripTrailingZeros()), Shape.PLAIN);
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

  private static String unescape(String text) {
    return !text.contains("_x")
        ? text
        : ESCAPE
            .matcher(text)
            .replaceAll(
                code ->
                    Matcher.quoteReplacement(
                        Character.toString(Integer.parseInt(code.group(1), 16))));
  }
}
