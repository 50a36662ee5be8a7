package dev.canonid.cli.table;

import java.util.OptionalInt;
import java.util.regex.Pattern;

/** What a cell looks like by itself. Its column and the map decide whether that is a fault. */
enum Shape {
  PLAIN,
  /** An error value, or a program's mark for "no value" that nobody would choose for an ID. */
  JUNK,
  /** A sign for "no value", such as {@code n/a} or a dash, which a system's rules may vouch for. */
  NO_VALUE,
  /** A word for "no value" that may also be a code: {@code nan} is a language. */
  JUNK_IF_REPEATED,
  /** A whole number that has been a floating-point one, such as {@code 5616.0}. */
  FLOAT,
  /** Any other text with a point or a comma between digits, such as a version. */
  DOTTED,
  DATE,
  /** A long number in scientific notation. */
  ROUNDED,
  INVISIBLE,
  /** {@code ="00123"}, which is how an exporter keeps a spreadsheet from dropping zeros. */
  WRAPPED,
  /** A workbook's number with more digits than Excel keeps. */
  TOO_MANY_DIGITS,
  /** A workbook's formula that was saved without its result. */
  UNCALCULATED;

  private static final String MONTH =
      "(Jan|Feb|Mar|Mrz|Mär|Apr|May|Mai|Jun|Jul|Aug|Sept?|Oct|Okt|Nov|Dec|Dez)";

  private static final Pattern ERROR =
      Pattern.compile(
          "#(N/A( N/A)?|NA|NV|N/D|DIV/0!|¡?\\p{Lu}{3,12}!|¿?\\p{Lu}{3,12}\\?|GETTING_DATA|Error|##+)|Err:\\d{3}"
              + "|\\?{2,}|(?i:<(na|null|nil|none)>|\\((null|blank|none|empty)\\)|\\[null])");
  private static final Pattern NO_VALUE_WORD =
      Pattern.compile("NaT|(?i:nan|none|nil|null|unknown|missing|tbd)");
  private static final Pattern NO_VALUE_SIGN = Pattern.compile("(?i:n/a|n\\.a\\.)|[-–—._?*]+");
  private static final Pattern WHOLE_FLOAT = Pattern.compile("-?(0|[1-9]\\d*)[.,]00?");
  private static final Pattern POINT = Pattern.compile("\\d[.,]\\d");
  private static final Pattern SCIENTIFIC = Pattern.compile("-?\\d([.,]\\d+)?[eE]\\+\\d{2,3}");

  /** Only as a spreadsheet spells the month: {@code MAR-1} may well be a ticket. */
  private static final Pattern DAY =
      Pattern.compile(
          "\\d{1,2}(-|\\. )%1$s(-\\d{2}|-\\d{4})?|%1$s-\\d{2}|\\d{4}-\\d{2}-\\d{2} 00:00:00"
              .formatted(MONTH));

  private static final int LONGEST_WORD = 7;

  boolean mayBeJunk() {
    return this == JUNK || this == NO_VALUE || this == JUNK_IF_REPEATED;
  }

  static Shape of(String cell) {
    if (isAlphanumeric(cell)) {
      boolean mayBeWord = !cell.isEmpty() && cell.length() <= LONGEST_WORD && cell.charAt(0) > '9';
      return mayBeWord && NO_VALUE_WORD.matcher(cell).matches() ? JUNK_IF_REPEATED : PLAIN;
    } else if (isCode(cell)) {
      return PLAIN;
    } else if (cell.length() > 2
        && cell.startsWith("=\"")
        && cell.indexOf('"', 2) == cell.length() - 1) {
      return WRAPPED;
    } else if (invisibleIn(cell).isPresent()) {
      return INVISIBLE;
    } else if (cell.indexOf('@') >= 0) {
      return PLAIN;
    } else if (ERROR.matcher(cell).matches()) {
      return JUNK;
    } else if (NO_VALUE_SIGN.matcher(cell).matches()) {
      return NO_VALUE;
    } else if (SCIENTIFIC.matcher(cell).matches()) {
      return ROUNDED;
    } else if (WHOLE_FLOAT.matcher(cell).matches()) {
      return FLOAT;
    } else if (DAY.matcher(cell).matches()) {
      return DATE;
    }
    return POINT.matcher(cell).find() ? DOTTED : PLAIN;
  }

  /** Returns the first character that cannot be seen, or that stands for a lost one. */
  static OptionalInt invisibleIn(String cell) {
    for (int i = 0; i < cell.length(); i++) {
      if (cell.charAt(i) > '~' && isInvisible(cell, i)) {
        return OptionalInt.of(cell.codePointAt(i));
      }
    }
    return OptionalInt.empty();
  }

  private static boolean isInvisible(String cell, int i) {
    int character = cell.codePointAt(i);
    if (character == 0x200C || character == 0x200D) {
      // Joiners are part of the spelling in Persian, in Indic scripts and in emoji.
      return i == 0 || cell.charAt(i - 1) < 0x0600;
    }
    return character == 0xFFFD || Character.getType(character) == Character.FORMAT;
  }

  private static boolean isAlphanumeric(String cell) {
    for (int i = 0; i < cell.length(); i++) {
      if (!isAlphanumeric(cell.charAt(i))) {
        return false;
      }
    }
    return true;
  }

  private static boolean isAlphanumeric(char c) {
    return c <= 'z' && Character.isLetterOrDigit(c);
  }

  /**
   * Spares IDs such as {@code B-7791} and UUIDs the patterns. A digit rules out the words, and a
   * date has a month: a capital before a small letter.
   */
  private static boolean isCode(String cell) {
    boolean hasDigit = false;
    for (int i = 0; i < cell.length(); i++) {
      char c = cell.charAt(i);
      boolean mayBeMonth = i > 0 && c >= 'a' && Character.isUpperCase(cell.charAt(i - 1));
      if (mayBeMonth || !(isAlphanumeric(c) || c == '-' || c == '_' || c == '/')) {
        return false;
      }
      hasDigit |= Character.isDigit(c);
    }
    return hasDigit;
  }
}
