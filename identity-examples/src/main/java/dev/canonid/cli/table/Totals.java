package dev.canonid.cli.table;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds a last row such as {@code Total,537}, which would pass for an entity. Total is also a
 * company, so the word alone proves nothing: the rows above must bear it out.
 */
final class Totals {
  /** Such a row, and the word that marks it. */
  record Found(long line, String label) {}

  private static final Pattern LABEL =
      Pattern.compile(
          "(?iu)((grand |sub-?)?totals?|sum|count|summe|gesamt(ergebnis)?|totale|totaal):?");
  private static final Pattern NUMBER = Pattern.compile("-?\\p{Sc}?\\d[\\d.,'\\h]*[\\p{Sc}%]?");

  /** The columns in which a row before the last has a value without a digit. */
  private final BitSet wordy = new BitSet();

  private @Nullable Row last;
  private long above;

  void add(Row row) {
    if (last != null) {
      above++;
      for (int column = 0; column < last.cells().size(); column++) {
        if (!wordy.get(column) && isWord(last.cell(column))) {
          wordy.set(column);
        }
      }
    }
    last = row;
  }

  /**
   * The last row, if it has the word and else only numbers; and one of those counts the rows, or
   * the word stands below IDs that all have digits.
   */
  Optional<Found> find(RowTranslator translator) {
    if (last == null || above == 0) {
      return Optional.empty();
    }
    List<String> filled = last.cells().stream().filter(cell -> !cell.isEmpty()).toList();
    if (filled.size() < 2 || !LABEL.matcher(filled.get(0)).matches()) {
      return Optional.empty();
    }
    List<String> numbers = filled.subList(1, filled.size());
    int column = last.cells().indexOf(filled.get(0));
    boolean counts =
        numbers.stream().anyMatch(cell -> cell.replaceAll("\\D", "").equals("" + above));
    boolean isOutOfPlace = translator.columns().containsValue(column) && !wordy.get(column);
    return numbers.stream().allMatch(NUMBER.asMatchPredicate()) && (counts || isOutOfPlace)
        ? Optional.of(new Found(last.line(), filled.get(0)))
        : Optional.empty();
  }

  private static boolean isWord(String cell) {
    for (int i = 0; i < cell.length(); i++) {
      if (Character.isDigit(cell.charAt(i))) {
        return false;
      }
    }
    return !cell.isEmpty() && !Header.isPlaceholder(cell) && !Shape.of(cell).mayBeJunk();
  }
}
