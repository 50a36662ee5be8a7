package dev.canonid.cli.table.source;

import dev.canonid.cli.output.Failure;
import dev.canonid.cli.output.SafeCsv;
import dev.canonid.cli.output.Wording;
import dev.canonid.internal.text.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A row of a table.
 *
 * @param line where it starts, from 1
 * @param cells without the white space around them
 * @param written the cells as they are written
 * @param kinds by column, what a workbook or a query tells of a cell that its text does not
 */
public record TableRow(
    long line, List<String> cells, List<String> written, Map<Integer, CellKind> kinds) {
  static final int MAX_LENGTH = 1_000_000;
  static final int MAX_COLUMNS = 1_000;

  /** Returns the cell with its kind, which costs more to find than its text. */
  public Cell typedCell(int column) {
    CellKind known = kinds.get(column);
    return known == null ? Cell.of(cell(column)) : new Cell(cell(column), known);
  }

  /**
   * Returns an export's ID, which is the map's own, however odd. Only a number shows that a
   * spreadsheet has had the file since, because an export guards one that looks rounded.
   */
  public Cell exportedId(int column) {
    Cell cell = typedCell(column);
    boolean touched = cell.kind() == CellKind.ROUNDED || kinds.containsKey(column);
    return touched ? cell : new Cell(unguarded(column), CellKind.PLAIN);
  }

  /** Returns an export's cell without the apostrophe that keeps a spreadsheet off it. */
  public String unguarded(int column) {
    return kinds.containsKey(column) ? cell(column) : SafeCsv.unguard(cell(column));
  }

  public boolean isBlank() {
    return Collections.frequency(cells, "") == cells.size();
  }

  /** Counts the characters as they are written, and one more for each cell. */
  public int size() {
    int size = written.size();
    for (String cell : written) {
      size += cell.length();
    }
    return size;
  }

  /** Returns the cell, or a blank if the row ends before it. */
  public String cell(int column) {
    return column < cells.size() ? cells.get(column) : "";
  }

  public Stream<String> filledCells() {
    return cells.stream().filter(cell -> !cell.isEmpty());
  }

  /** Collects a row's cells, and refuses the file once they pass a limit. */
  static final class Builder {
    private final String source;
    final long line;
    private final List<String> cells = new ArrayList<>();
    private final Map<Integer, CellKind> kinds = new HashMap<>();
    private long length;

    Builder(String source, long line) {
      this.source = source;
      this.line = line;
    }

    /** Blank cells do not count, since a spreadsheet may pad each row with thousands. */
    void set(int column, @Nullable String text, CellKind kind) {
      if (text == null || text.isEmpty() || (column >= MAX_COLUMNS && Text.strip(text).isEmpty())) {
        return;
      }
      length += text.length();
      if (column >= MAX_COLUMNS || length > MAX_LENGTH) {
        String limit =
            length > MAX_LENGTH
                ? Wording.count(MAX_LENGTH, "character")
                : Wording.count(MAX_COLUMNS, "column");
        throw Failure.unreadable(source, line, "the row is over the limit of " + limit + ".");
      }
      padTo(column + 1);
      cells.set(column, text);
      if (kind != CellKind.PLAIN) {
        kinds.put(column, kind);
      }
    }

    TableRow build(int leastWidth) {
      padTo(Math.min(leastWidth, MAX_COLUMNS));
      List<String> bare = new ArrayList<>(cells);
      bare.replaceAll(Text::strip);
      return new TableRow(line, bare, cells, kinds);
    }

    private void padTo(int size) {
      while (cells.size() < size) {
        cells.add("");
      }
    }
  }
}
