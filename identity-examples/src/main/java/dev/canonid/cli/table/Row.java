package dev.canonid.cli.table;

import java.util.List;
import java.util.Map;

/**
 * A row of a file.
 *
 * @param line where it starts, from 1
 * @param cells without the white space around them
 * @param shapes by column, what a workbook tells of a cell that its text does not
 */
record Row(long line, List<String> cells, Map<Integer, Shape> shapes) {
  Row(long line, List<String> cells) {
    this(line, cells, Map.of());
  }

  Candidate.Part part(int column) {
    Shape known = shapes.get(column);
    return known == null
        ? Candidate.Part.of(cell(column))
        : new Candidate.Part(cell(column), known);
  }

  int length() {
    int length = 0;
    for (String cell : cells) {
      length += cell.length();
    }
    return length;
  }

  /** Returns the cell, or a blank if the row ends before it. */
  String cell(int column) {
    return column < cells.size() ? cells.get(column) : "";
  }

  long filledCells() {
    return cells.stream().filter(cell -> !cell.isEmpty()).count();
  }

  /** Drops what an ID would lose too. {@link String#strip} keeps no-break spaces. */
  static String strip(String text) {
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
