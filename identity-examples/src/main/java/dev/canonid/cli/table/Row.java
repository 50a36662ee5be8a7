package dev.canonid.cli.table;

import java.util.List;

/**
 * A row of a file.
 *
 * @param line where it starts, from 1
 * @param cells without the white space around them
 */
public record Row(long line, List<String> cells) {
  /** Returns the cell, or a blank if the row ends before it. */
  String cell(int column) {
    return column < cells.size() ? cells.get(column) : "";
  }

  long filledCells() {
    return cells.stream().filter(cell -> !cell.isEmpty()).count();
  }

  /** Drops what an ID would lose too. {@link String#strip} keeps no-break spaces. */
  public static String strip(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isSpace(text.charAt(start))) {
      start++;
    }
    while (start < end && isSpace(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  private static boolean isSpace(char c) {
    return Character.isSpaceChar(c) || (c >= '\t' && c <= '\r') || c == '\uFEFF';
  }
}
