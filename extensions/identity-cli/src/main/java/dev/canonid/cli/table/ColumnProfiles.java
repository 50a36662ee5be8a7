package dev.canonid.cli.table;

import dev.canonid.cli.table.columns.CandidateId;
import dev.canonid.cli.table.columns.Header;
import dev.canonid.cli.table.source.Cell;
import dev.canonid.cli.table.source.CellKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * What each system's cells are like throughout a file, in constant memory. {@code 2.0} is damage
 * among customer numbers and an ID among versions, so a cell cannot be judged alone.
 */
public final class ColumnProfiles {
  private static final int MAX_PROFILES = 10_000;
  private static final Pattern WORDS = Pattern.compile("[\\p{L} ]{2,}");

  private static final Pattern UUID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private final Map<String, Profile> profiles = new HashMap<>();
  private final Profile overflow = new Profile();

  void add(List<CandidateId> row) {
    for (CandidateId id : row) {
      for (int i = 0; i < id.parts().size(); i++) {
        of(id.system(), i).add(id.parts().get(i).unwrapped());
      }
    }
  }

  /** The cells that fill one part of a system's IDs. */
  Profile of(String system, int part) {
    String place = part == 0 ? system : system + "\0" + part;
    return profiles.size() < MAX_PROFILES
        ? profiles.computeIfAbsent(place, unseen -> new Profile())
        : profiles.getOrDefault(place, overflow);
  }

  public static boolean isWords(String value) {
    return WORDS.matcher(value).matches();
  }

  public static final class Profile {
    private static final int MAX_JUNK_VALUES = 100;
    private static final int MAX_FREQUENT = 8;
    private static final int SAMPLE = 10_000;

    private final Map<String, Boolean> junkRepeats = new HashMap<>();

    /** Misra and Gries's summary: no count is too high, and each frequent value has one. */
    private final Map<String, Long> frequent = new HashMap<>();

    private long values;
    private boolean hasOtherThanUuids;
    boolean hasDotted;
    boolean hasOtherThanDates;

    void add(Cell cell) {
      if (cell.kind().mayBeJunk()) {
        if (junkRepeats.size() < MAX_JUNK_VALUES || junkRepeats.containsKey(cell.text())) {
          junkRepeats.merge(cell.text(), false, (seen, again) -> true);
        }
      } else if (!cell.text().isEmpty() && !Header.isPlaceholder(cell.text())) {
        hasDotted |= cell.kind() == CellKind.DOTTED;
        hasOtherThanDates |= cell.kind() != CellKind.DATE;
        if (values < SAMPLE) {
          count(cell.text());
        }
      }
    }

    private void count(String value) {
      values++;
      hasOtherThanUuids = hasOtherThanUuids || !UUID.matcher(value).matches();
      if (frequent.size() < MAX_FREQUENT || frequent.containsKey(value)) {
        frequent.merge(value, 1L, Long::sum);
      } else {
        frequent.replaceAll((other, count) -> count - 1);
        frequent.values().removeIf(count -> count == 0);
      }
    }

    public boolean hasOnlyUuids() {
      return values > 0 && !hasOtherThanUuids;
    }

    boolean repeats(String junk) {
      return junkRepeats.getOrDefault(junk, true);
    }

    /** The few values that fill most of the first cells, with their counts. Empty for real IDs. */
    public Map<String, Long> dominantValues() {
      Map<String, Long> common = new HashMap<>(frequent);
      common.entrySet().removeIf(e -> e.getValue() < (isWords(e.getKey()) ? 2 : 3));
      long covered = common.values().stream().mapToLong(count -> count).sum();
      return 2 * covered > values ? common : Map.of();
    }
  }
}
