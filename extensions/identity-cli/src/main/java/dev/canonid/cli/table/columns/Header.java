package dev.canonid.cli.table.columns;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.canonid.EntityType;
import dev.canonid.Rules;
import dev.canonid.SystemName;
import dev.canonid.cli.output.Failure;
import dev.canonid.cli.output.Wording;
import dev.canonid.cli.table.source.InputFile;
import dev.canonid.cli.table.source.TableRow;
import dev.canonid.internal.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The row that names a table's columns. Names are case-blind.
 *
 * @param line the last line above the rows, or 0 if there is none
 * @param written the row's cells as they are written, or else the spellings
 * @param spellings the names as the file or {@code --header} spells them
 * @param names in the file's order, with a blank for each column that has none
 */
public record Header(
    String source, long line, List<String> written, List<String> spellings, List<String> names) {
  public static final String CANONICAL_ID = "canonical_id";
  public static final String ENTITY_TYPE = "entity_type";
  public static final String SYSTEM_NAME = "system_name";
  public static final String EXTERNAL_ID = "external_id";
  static final String CREATED_AT = "created_at";
  static final String ENDED_AT = "ended_at";

  /** The columns of the {@code entity_identity} view. */
  public static final List<String> VIEW =
      List.of(CANONICAL_ID, ENTITY_TYPE, SYSTEM_NAME, EXTERNAL_ID);

  private static final Map<String, String> RESERVED =
      Stream.concat(VIEW.stream(), Stream.of(CREATED_AT, ENDED_AT))
          .collect(toMap(name -> name.replace("_", ""), name -> name));

  private static final Set<String> PLACEHOLDERS =
      Rules.defaults().of(EntityType.of("any"), SystemName.of("any")).placeholders();

  /** Takes names that are given apart from the rows, which start below that line. */
  Header(String source, long line, List<String> spellings) {
    this(source, line, spellings, spellings, spellings.stream().map(Header::name).toList());
  }

  static Header of(InputFile file, TableRow row) {
    List<String> cells = new ArrayList<>(row.cells());
    cells.set(0, uncommented(cells.get(0)));
    return new Header(
        file.toString(),
        row.line(),
        row.written(),
        cells,
        cells.stream().map(Header::name).toList());
  }

  /** A header may be the last of some comment lines. A sign alone is a column's name. */
  static String uncommented(String first) {
    return first.startsWith("#") ? first.replaceFirst("^#++\\s*+(?=.)", "") : first;
  }

  /** Spells a column's name in the one way that is compared: {@code CanonicalId} has several. */
  public static String name(String written) {
    String name = Text.strip(written).toLowerCase(Locale.ROOT);
    return RESERVED.getOrDefault(name.replace(" ", "").replace("_", "").replace("-", ""), name);
  }

  /** Whether the default rules take this for "no value", so that it can be no system's name. */
  public static boolean isPlaceholder(String text) {
    return PLACEHOLDERS.contains(text);
  }

  public boolean has(String name) {
    return names.contains(name);
  }

  /** Whether this is meant to be the view's form, even if one of its columns is missing. */
  public boolean listsAliases() {
    return (has(SYSTEM_NAME) && has(EXTERNAL_ID))
        || VIEW.stream().filter(this::has).count() == VIEW.size() - 1;
  }

  /** Returns the column's position, and refuses a name that is missing or there twice. */
  public int column(String name) {
    int column = name.isEmpty() ? -1 : names.indexOf(name);
    if (column < 0) {
      throw unreadable(
          "the header has no column %s. It has: %s.%s"
              .formatted(
                  Wording.quote(name),
                  Wording.shorten(names.stream().filter(n -> !n.isEmpty()).collect(joining(", "))),
                  line == 0
                      ? ""
                      : " If this line is no header, give --header-line, or name the columns with --header."));
    }
    if (names.lastIndexOf(name) != column) {
      throw unreadable(
          "two columns are named %s. Rename one; an import can also leave both out with --ignore."
              .formatted(Wording.quote(name)));
    }
    return column;
  }

  /** Returns the first column with a value and no name. Some tables may pass over a blank name. */
  public OptionalInt unnamedValue(TableRow row, boolean readsEveryColumn) {
    for (int i = readsEveryColumn ? 0 : names.size(); i < row.cells().size(); i++) {
      if (!row.cell(i).isEmpty() && (i >= names.size() || names.get(i).isEmpty())) {
        return OptionalInt.of(i);
      }
    }
    return OptionalInt.empty();
  }

  /** Whether the row is this header again, as where two files were joined. */
  public boolean isRepeatedBy(TableRow row) {
    // In a table of one column, an ID may well equal the name.
    return names.size() > 1
        && name(uncommented(row.cell(0))).equals(uncommented(names.get(0)))
        && IntStream.range(1, names.size())
            .allMatch(column -> names.get(column).equals(name(row.cell(column))));
  }

  Failure unreadable(String cause) {
    return line == 0
        ? Failure.badInput(source + ": " + cause)
        : Failure.unreadable(source, line, cause);
  }
}
