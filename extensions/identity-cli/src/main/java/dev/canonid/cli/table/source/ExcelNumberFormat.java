package dev.canonid.cli.table.source;

import dev.canonid.internal.text.Text;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * As much of a cell's number format as bears on an ID: leading zeros, and fixed text as in {@code
 * 000-00-0000}. A format for amounts, with separators, decimals or an exponent, adds neither.
 *
 * @param mask the fixed text, with {@link #PLACE} for each digit
 * @param zeros the fewest digits that are shown
 */
record ExcelNumberFormat(String mask, int zeros, boolean isDate) {
  private static final String PLACE = "\0";

  /** Quoted text, an escaped character, padding, a colour or condition, or one character. */
  private static final Pattern TOKEN =
      Pattern.compile("(?s)\"([^\"]*)\"|\\\\(.)|[_*].|\\[[^]]*]|(?i:General|E[+-])|[^;]");

  private static final Pattern SECTION = Pattern.compile("(?:" + TOKEN + ")++");
  private static final Pattern CONDITION = Pattern.compile("\\[([<>=]+) *(-?\\d*\\.?\\d+) *]");

  /** The first section whose condition the number meets, as in {@code [<=999]000;000-000}. */
  static String sectionFor(double number, String format) {
    for (Matcher section = SECTION.matcher(format); section.find(); ) {
      Matcher condition = CONDITION.matcher(section.group());
      double bound = condition.find() ? Double.parseDouble(condition.group(2)) : Double.NaN;
      String sign = number < bound ? "<" : number > bound ? ">" : "=";
      if (Double.isNaN(bound) || condition.group(1).contains(sign)) {
        return section.group();
      }
    }
    return "";
  }

  static ExcelNumberFormat of(String section) {
    String mask = "";
    int zeros = 0;
    boolean isAmount = false;
    boolean inFraction = false;
    for (Matcher token = TOKEN.matcher(section); token.find(); ) {
      String code = token.group();
      if (token.group(1) != null || token.group(2) != null) {
        mask += token.group(token.group(1) != null ? 1 : 2);
      } else if (code.matches("(?i)[ymdhs]")) {
        return new ExcelNumberFormat(PLACE, 0, true);
      } else if (code.matches("(?i)[0#]|General")) {
        zeros += !inFraction && (zeros > 0 || code.equals("0")) ? 1 : 0;
        mask += PLACE;
      } else if (code.matches("(?i)[.,%?@]|E[+-]")) {
        isAmount = true;
        inFraction |= !code.equals(",");
      } else if (code.length() == 1) {
        mask += code;
      }
    }
    return new ExcelNumberFormat(isAmount || !mask.contains(PLACE) ? PLACE : mask, zeros, false);
  }

  String show(BigDecimal number) {
    String plain = number.toPlainString();
    if (number.signum() < 0 || number.scale() > 0) {
      return plain;
    }
    String digits = "0".repeat(Math.max(0, zeros - plain.length())) + plain;
    // The places fill from the right, and the first takes all the digits that are left.
    StringBuilder shown = new StringBuilder(mask);
    for (int end = digits.length(), place; (place = shown.lastIndexOf(PLACE)) >= 0; ) {
      int start = place == mask.indexOf(PLACE) ? 0 : Math.max(0, end - 1);
      shown.replace(place, place + 1, digits.substring(start, end));
      end = start;
    }
    return Text.strip(shown.toString());
  }
}
