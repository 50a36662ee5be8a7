package dev.canonid.cli.table;

import dev.canonid.cli.table.Candidate.Part;
import java.util.ArrayList;
import java.util.List;

/**
 * Text in which {@code {column}} stands for a cell. A doubled brace stands for itself.
 *
 * @param literals the text before, between and after the columns
 */
record Template(List<String> literals, List<String> columns) {
  /** The cell and nothing else. */
  static Template of(String column) {
    return new Template(List.of("", ""), List.of(column));
  }

  static Template constant(String text) {
    return new Template(List.of(text), List.of());
  }

  /**
   * Reads a template.
   *
   * @throws IllegalArgumentException if a brace has no partner
   */
  static Template parse(String text) {
    List<String> literals = new ArrayList<>();
    List<String> columns = new ArrayList<>();
    StringBuilder literal = new StringBuilder();
    for (int at = 0; at < text.length(); ) {
      char c = text.charAt(at);
      if (text.startsWith("{{", at) || text.startsWith("}}", at)) {
        literal.append(c);
        at += 2;
      } else if (c == '{') {
        int end = text.indexOf('}', at);
        if (end < 0 || text.lastIndexOf('{', end) != at) {
          throw new IllegalArgumentException("a brace '{' is not closed");
        }
        literals.add(literal.toString());
        literal.setLength(0);
        columns.add(Header.name(text.substring(at + 1, end)));
        at = end + 1;
      } else if (c == '}') {
        throw new IllegalArgumentException("a brace '}' closes nothing");
      } else {
        literal.append(c);
        at++;
      }
    }
    literals.add(literal.toString());
    return new Template(literals, columns);
  }

  boolean isBareCell() {
    return columns.size() == 1 && literals.get(0).isEmpty() && literals.get(1).isEmpty();
  }

  String fill(List<Part> parts) {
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
   * Whether other cells would fill it to the same text. The earliest and the latest places for the
   * separators enclose every other choice, so there is one choice only if those two agree.
   */
  boolean isAmbiguous(List<Part> parts) {
    if (parts.size() < 2) {
      return false;
    }
    String text = fill(parts);
    int[] earliest = new int[parts.size()];
    int start = literals.get(0).length();
    for (int i = 1; i < parts.size(); i++) {
      earliest[i] = text.indexOf(literals.get(i), start + 1);
      start = earliest[i] + literals.get(i).length();
    }
    int end = text.length() - literals.get(parts.size()).length();
    for (int i = parts.size() - 1; i > 0; i--) {
      end = text.lastIndexOf(literals.get(i), end - 1 - literals.get(i).length());
      if (end != earliest[i]) {
        return true;
      }
    }
    return false;
  }
}
