package dev.canonid.cli.table;

import dev.canonid.LoadProblem;
import dev.canonid.LoadRow;
import dev.canonid.SystemName;
import dev.canonid.cli.output.Words;
import java.util.List;
import java.util.Map;

/** Turns a file's rows into the loader's, by what the columns mean. */
public sealed interface RowTranslator permits EntityPerRow, AliasPerRow {
  /** A row that the loader never gets to see. */
  final class LeftOut extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String column;
    private final String value;

    LeftOut(String column, String value, String reason) {
      super(reason, null, false, false);
      this.column = column;
      this.value = Words.shorten(value);
    }

    LoadProblem at(long line) {
      return new LoadProblem(line, column, value, String.valueOf(getMessage()), true);
    }
  }

  /** The loader holds a batch of cells and quotes the bad ones, so huge ones must stop here. */
  int MAX_VALUE_LENGTH = 1_000;

  static RowTranslator of(Header header, TableOptions options) {
    options.ignored().stream().filter(name -> !header.has(name)).forEach(header::column);
    return header.listsAliases()
        ? new AliasPerRow(header, options)
        : new EntityPerRow(header, options);
  }

  /** The positions of the columns that are read, by name, in the file's order. */
  Map<String, Integer> columns();

  /** Whether the file may give an entity several IDs in this system. */
  boolean isMultiValued(SystemName system);

  /** What the row holds for each system, even if it cannot be read. */
  List<LoadRow.Cell> cells(Row row);

  /**
   * Translates a row for the loader.
   *
   * @throws LeftOut if it cannot be
   */
  LoadRow read(Row row);

  /** Returns the file's name for the column that the loader blames. */
  default String columnOf(LoadProblem problem) {
    return problem.column();
  }

  /** Returns the row's cell in the column of that name, or a blank if that is not read. */
  default String cell(Row row, String name) {
    return bounded(name, raw(row, name));
  }

  /** Like {@link #cell}, at any length. */
  default String raw(Row row, String name) {
    Integer column = columns().get(name);
    return column == null ? "" : row.cell(column);
  }

  static String bounded(String column, String value) {
    if (value.length() > MAX_VALUE_LENGTH) {
      throw new LeftOut(
          column,
          value,
          "The value has "
              + Words.count(value.length(), "character")
              + "; the limit for an ID is 255.");
    }
    return value;
  }
}
