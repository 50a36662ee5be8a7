package dev.canonid.cli.table;

import dev.canonid.LoadProblem;
import dev.canonid.LoadRow;
import dev.canonid.SystemName;
import dev.canonid.cli.output.Words;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Turns a file's rows into the loader's, by what the columns mean. */
public abstract sealed class RowTranslator permits EntityPerRow, AliasPerRow {
  /** A row that the loader never gets to see. */
  static final class LeftOut extends RuntimeException {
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
  private static final int MAX_VALUE_LENGTH = 1_000;

  static final int MAX_IDS_IN_ROW = 10_000;

  static RowTranslator of(Header header, TableOptions options) {
    options.ignored().stream().filter(name -> !header.has(name)).forEach(header::column);
    return header.listsAliases() && !options.maps()
        ? new AliasPerRow(header, options)
        : new EntityPerRow(header, options);
  }

  /** The positions of the columns that are read, by name, in the file's order. */
  public abstract Map<String, Integer> columns();

  /** Whether a row could have an ID in the system of this name, in lower case. */
  public abstract boolean mayGive(String system);

  /** Whether the file may give an entity several IDs in this system. */
  public abstract boolean isMultiValued(SystemName system);

  /** The type of the row's entity, unchecked. */
  abstract String type(Row row);

  /** The IDs that the row seems to give, even if it cannot be read. */
  abstract List<Candidate> ids(Row row);

  /**
   * Translates all but the row's IDs for the loader.
   *
   * @throws LeftOut if that cannot be done
   */
  abstract LoadRow frame(Row row);

  /** Returns the file's name for the column that the loader blames. */
  public String columnOf(LoadProblem problem) {
    return problem.column();
  }

  /** Returns the row's cell in the column of that name, or a blank if that is not read. */
  final String cell(Row row, String name) {
    return bounded(name, raw(row, name));
  }

  /** Like {@link #cell}, at any length. */
  final String raw(Row row, String name) {
    Integer column = columns().get(name);
    return column == null ? "" : row.cell(column);
  }

  final Candidate.Part part(Row row, String name) {
    return row.part(Objects.requireNonNull(columns().get(name)));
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
