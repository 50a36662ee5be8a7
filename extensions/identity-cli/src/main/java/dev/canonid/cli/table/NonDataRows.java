package dev.canonid.cli.table;

import dev.canonid.cli.table.columns.Header;
import dev.canonid.cli.table.source.CellKind;
import dev.canonid.cli.table.source.TableRow;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the headings, footers and totals that would pass for entities. A real row may have one ID
 * too, and Total is also a company. So its form only makes a row a suspect. It holds no data if its
 * first cell is also unlike all that the ordinary rows have in that column.
 */
final class NonDataRows {
  /** What words have, and the IDs of many systems lack. */
  private enum Trait {
    SPACE,
    TWO_WORDS,
    COLON,
    NO_DIGIT
  }

  private record ColumnTrait(int column, Trait trait) {}

  private static final Pattern WORD = Pattern.compile("\\p{L}{2,}");
  private static final Predicate<String> TOTAL =
      matching(
          "(?iu)((\\D{1,50} )?(sub-?)?totals?( \\D+)?|(record |row )?count|sum|trailer|trl|eof|(zwischen)?summe|gesamt(ergebnis)?|totale|totaal):?");
  private static final Predicate<String> NUMBER = matching("-?\\p{Sc}?\\d[\\d.,'\\h]*[\\p{Sc}%]?");
  private static final Predicate<String> LABEL = matching("(?i).*:|\\(?\\d+ (rows?|records?)\\)?");

  /** Text with a space, a label, a capitalised word that is no hex number, or a ruled line. */
  private static final Predicate<String> HEADING =
      matching(
          "(?s)(?=.*\\p{L}).*( .*|:)|(?!\\p{XDigit}+$|.*\\p{Ll}\\p{Lu})[\\p{Lu}\\p{Lo}][\\p{L}/&.-]*|[^\\p{L}\\d]+");

  private final Collection<Integer> read;

  /** By column, how many ordinary rows have a value. */
  private final long[] values;

  private final Set<ColumnTrait> ordinary = new HashSet<>();
  private final Map<ColumnTrait, Long> suspects = new HashMap<>();
  private long ordinaryRows;

  /** The line of a total that counts the rows above it, if no ordinary row follows. */
  private long countingLine;

  NonDataRows(int width, Collection<Integer> read) {
    this.read = read;
    values = new long[width];
  }

  /** Learns from a row in the first pass. */
  void add(TableRow row) {
    int first = suspectColumn(row);
    if (first >= 0) {
      traits(row, first).forEach(t -> suspects.merge(new ColumnTrait(first, t), 1L, Long::sum));
      Stream<String> digits = row.cells().stream().map(cell -> cell.replaceAll("\\D", ""));
      if (isTotal(row, first) && digits.anyMatch(String.valueOf(ordinaryRows)::equals)) {
        countingLine = row.line();
      }
      return;
    }
    ordinaryRows++;
    countingLine = 0;
    for (int column = 0; column < values.length; column++) {
      values[column] += row.cell(column).isEmpty() ? 0 : 1;
      for (Trait trait : traits(row, column)) {
        ordinary.add(new ColumnTrait(column, trait));
      }
    }
  }

  /** Returns the first cell of a row that holds no data, once every row has been added. */
  Optional<String> labelOf(TableRow row) {
    int first = suspectColumn(row);
    if (first < 0) {
      return Optional.empty();
    }
    List<Trait> foreign = traits(row, first).stream().filter(t -> lacks(first, t)).toList();
    boolean amongCodes = lacks(first, Trait.NO_DIGIT) && lacks(first, Trait.TWO_WORDS);
    boolean isUnlike =
        values[first] >= (isTotal(row, first) ? 1 : 2)
            && !foreign.isEmpty()
            && (isAlone(row) || amongCodes || foreign.contains(Trait.COLON));
    return Optional.of(row.cell(first)).filter(label -> isUnlike || row.line() == countingLine);
  }

  /** A trait that far more suspects have than the column has values is that of real IDs. */
  private boolean lacks(int column, Trait trait) {
    ColumnTrait key = new ColumnTrait(column, trait);
    return !ordinary.contains(key) && suspects.getOrDefault(key, 0L) <= values[column] + 10;
  }

  /** Returns the first filled column of a row that has the form of a total or a remark, or -1. */
  private int suspectColumn(TableRow row) {
    int first = 0;
    while (row.cell(first).isEmpty()) {
      first++;
    }
    if (first >= values.length || traits(row, first).isEmpty()) {
      return -1;
    }
    boolean isRemark =
        isAlone(row)
            ? HEADING.test(row.cell(first))
            : LABEL.test(row.cell(first))
                || row.filledCells().allMatch(c -> has(c, Trait.TWO_WORDS));
    return (isRemark && read.contains(first)) || isTotal(row, first) ? first : -1;
  }

  private boolean isAlone(TableRow row) {
    return values.length > 1 && row.filledCells().count() == 1;
  }

  private static boolean isTotal(TableRow row, int first) {
    return TOTAL.test(row.cell(first))
        && row.filledCells().count() > 1
        && row.filledCells().skip(1).allMatch(NUMBER);
  }

  /** Placeholders, junk and damage have none, since other checks deal with them. */
  private static List<Trait> traits(TableRow row, int column) {
    String cell = row.cell(column);
    if (cell.isEmpty() || CellKind.isCode(cell)) {
      return List.of();
    }
    return Stream.of(Trait.values())
        .filter(trait -> has(cell, trait))
        .filter(any -> row.typedCell(column).kind().isPlain() && !Header.isPlaceholder(cell))
        .toList();
  }

  private static boolean has(String cell, Trait trait) {
    return switch (trait) {
      case SPACE -> cell.contains(" ");
      case TWO_WORDS -> cell.contains(" ") && WORD.matcher(cell).results().limit(2).count() == 2;
      case COLON -> cell.endsWith(":") || cell.contains(": ");
      case NO_DIGIT -> !cell.isEmpty() && cell.chars().noneMatch(c -> c >= '0' && c <= '9');
    };
  }

  private static Predicate<String> matching(String regex) {
    return Pattern.compile(regex).asMatchPredicate();
  }
}
