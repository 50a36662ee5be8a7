package dev.canonid.cli.table.columns;

import dev.canonid.cli.table.source.Cell;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Text in which {@code {column}} stands for a cell. A doubled brace stands for itself.
 *
 * @param literals the text before, between and after the columns
 */
public record IdTemplate(List<String> literals, List<String> columns) {
  /** Fixed text, and what ends it: a column, a brace without a partner, or the template's end. */
  private static final Pattern PIECE = Pattern.compile("((?:[^{}]|\\{\\{|}})*+)(\\{([^{}]*)}|.?)");

  /** The cell and nothing else. */
  public static IdTemplate of(String column) {
    return new IdTemplate(List.of("", ""), List.of(column));
  }

  static IdTemplate constant(String text) {
    return new IdTemplate(List.of(text), List.of());
  }

  /**
   * Reads a template.
   *
   * @throws IllegalArgumentException if a brace has no partner
   */
  static IdTemplate parse(String text) {
    List<String> literals = new ArrayList<>();
    List<String> columns = new ArrayList<>();
    for (Matcher piece = PIECE.matcher(text); literals.size() == columns.size() && piece.find(); ) {
      literals.add(piece.group(1).replace("{{", "{").replace("}}", "}"));
      if (piece.group(3) != null) {
        columns.add(Header.name(piece.group(3)));
      } else if (!piece.group(2).isEmpty()) {
        throw new IllegalArgumentException(
            piece.group(2).equals("{")
                ? "a brace '{' is not closed"
                : "a brace '}' closes nothing");
      }
    }
    return new IdTemplate(literals, columns);
  }

  public boolean isBareCell() {
    return columns.size() == 1 && literals.get(0).isEmpty() && literals.get(1).isEmpty();
  }

  String fill(List<Cell> parts) {
    if (isBareCell()) {
      return parts.get(0).text();
    }
    StringBuilder text = new StringBuilder(literals.get(0));
    for (int i = 0; i < parts.size(); i++) {
      text.append(parts.get(i).text()).append(literals.get(i + 1));
    }
    return text.toString();
  }

  /**
   * Whether other cells would fill it to the same text. If any would, then some separator can move
   * within the two cells beside it, so it is enough to look at each pair.
   */
  public boolean isAmbiguous(List<Cell> parts) {
    for (int i = 1; i < parts.size(); i++) {
      String separator = literals.get(i);
      String pair = parts.get(i - 1).text() + separator + parts.get(i).text();
      int latest = pair.lastIndexOf(separator, pair.length() - separator.length() - 1);
      if (pair.indexOf(separator, 1) != latest) {
        return true;
      }
    }
    return false;
  }
}
