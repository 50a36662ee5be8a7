package dev.canonid.cli.table.source;

import dev.canonid.cli.output.SafeCsv;
import dev.canonid.internal.text.Text;

/** A cell, or one of the values in a cell that has several. */
public record Cell(String text, CellKind kind) {
  public static final Cell BLANK = new Cell("", CellKind.PLAIN);

  public static Cell of(String text) {
    return new Cell(text, CellKind.of(text));
  }

  /** Reads {@code ="00123"} as {@code 00123}, and {@code '-7} as {@code -7}. */
  public Cell unwrapped() {
    if (kind != CellKind.WRAPPED) {
      return this;
    }
    boolean isFormula = text.startsWith("=\"") && text.endsWith("\"");
    Cell inner =
        of(isFormula ? Text.strip(text.substring(2, text.length() - 1)) : SafeCsv.unguard(text));
    // No spreadsheet has taken it for a number or a date.
    return switch (inner.kind) {
      case AMOUNT, DATE, ROUNDED, WRAPPED -> new Cell(inner.text, CellKind.PLAIN);
      default -> inner;
    };
  }
}
