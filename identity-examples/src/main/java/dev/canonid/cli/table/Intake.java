package dev.canonid.cli.table;

import dev.canonid.LoadProblem;
import dev.canonid.LoadRow;
import dev.canonid.cli.output.Words;
import dev.canonid.cli.table.RowTranslator.LeftOut;
import dev.canonid.cli.table.Screen.Kind;
import dev.canonid.cli.table.Screen.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One reading's decisions: what of each row the loader gets, and who hears of the rest. */
final class Intake {
  final PassedOver passedOver = new PassedOver();

  private final RowTranslator translator;
  private final Screen screen;
  private final @Nullable String key;
  private final Consumer<LoadProblem> leftOut;
  private final Withheld withheld;

  Intake(
      RowTranslator translator,
      Screen screen,
      @Nullable String key,
      Consumer<LoadProblem> leftOut,
      Withheld withheld) {
    this.translator = translator;
    this.screen = screen;
    this.key = key;
    this.leftOut = leftOut;
    this.withheld = withheld;
  }

  /**
   * Returns what is usable of the row. As in the loader, a faulty ID takes its row with it, unless
   * another system is the key.
   *
   * @throws LeftOut if the row cannot be read
   */
  Optional<LoadRow> admit(Entry entry) {
    LoadRow row = translator.frame(entry.row()).withVerbatimIds();
    refuseIfOversized(entry.ids());
    List<Verdict> verdicts = new ArrayList<>();
    List<Verdict> unusable = new ArrayList<>();
    for (Candidate id : entry.ids()) {
      Verdict verdict = screen.judge(entry.type(), id);
      verdicts.add(verdict);
      if (verdict.kind() == Kind.JUNK || verdict.kind() == Kind.FAULTY) {
        unusable.add(verdict);
      } else {
        row = row.with(verdict.system(), verdict.value());
      }
    }
    if (unusable.isEmpty()) {
      return Optional.of(row);
    }
    unusable.stream().filter(v -> v.kind() == Kind.JUNK).forEach(v -> passedOver.junk(v.value()));
    List<LoadProblem> fatal = fatal(row, verdicts, unusable);
    if (fatal.isEmpty()) {
      for (Verdict verdict : unusable) {
        if (verdict.kind() == Kind.FAULTY) {
          leftOut.accept(problem(row, verdict, verdict.reason(), false));
        }
        withhold(row.line(), verdict.system(), verdict.value());
      }
      return Optional.of(row);
    }
    fatal.forEach(leftOut);
    for (Verdict verdict : verdicts) {
      if (screen.isPlaceholder(entry.type(), verdict.system(), verdict.value())) {
        passedOver.placeholders++;
      } else if (verdict.kind() != Kind.BLANK) {
        withhold(row.line(), verdict.system(), verdict.value());
      }
    }
    return Optional.empty();
  }

  /**
   * Like {@link #admit}, for a row that reads like totals. Its label may be vouched for as an ID.
   */
  Optional<LoadRow> admitUnlessTotals(Entry entry, String label) {
    String reason = "The last row reads like a total. Delete it; or if it holds IDs, give --as-is.";
    Candidate id =
        entry.ids().stream()
            .filter(each -> each.parts().stream().anyMatch(part -> part.text().equals(label)))
            .findFirst()
            // The map cannot be asked about the word, so a sync must not take the rest for gone.
            .orElseThrow(() -> new LeftOut("", label, reason));
    if (screen.knows(entry.type(), id)) {
      return admit(entry);
    }
    LoadRow row = LoadRow.of(entry.row().line(), entry.type());
    leftOut.accept(problem(row, new Verdict(Kind.FAULTY, id.system(), label, ""), reason, true));
    return Optional.empty();
  }

  /** Takes note of a row that failed a {@code --where}. Nothing in it is an error. */
  void passOver(Entry entry) {
    passedOver.rows++;
    LoadRow row = LoadRow.of(entry.row().line(), entry.type());
    for (Candidate id : entry.ids().stream().limit(RowTranslator.MAX_IDS_IN_ROW).toList()) {
      row = row.with(id.system(), Words.shorten(screen.meant(entry.type(), id).text()));
    }
    withheld.passedOver(row.withVerbatimIds());
    if (!entry.ids().stream().allMatch(Candidate::isPlain) && !hasSoundKey(entry)) {
      for (Candidate id : entry.ids()) {
        Verdict verdict = screen.judge(entry.type(), id);
        if (verdict.kind() == Kind.FAULTY) {
          withheld.passedOverIllegibly(problem(row, verdict, verdict.reason(), false));
        } else if (verdict.kind() == Kind.JUNK && id.has(Shape.JUNK)) {
          withheld.passedOverIllegibly(problem(row, verdict, "It is junk.", false));
        }
      }
    }
  }

  private boolean hasSoundKey(Entry entry) {
    return entry.ids().stream()
        .filter(id -> id.system().equals(key))
        .limit(1)
        .map(id -> screen.judge(entry.type(), id))
        .anyMatch(
            id ->
                id.kind() == Kind.ID
                    && !screen.isPlaceholder(entry.type(), id.system(), id.value()));
  }

  void leaveOut(Entry entry, LeftOut cause) {
    long line = entry.row().line();
    leftOut.accept(cause.at(line));
    entry.ids().stream()
        .filter(id -> !screen.isPlaceholder(entry.type(), id.system(), id.text()))
        .forEach(id -> withhold(line, id.system(), id.text()));
  }

  private List<LoadProblem> fatal(LoadRow usable, List<Verdict> all, List<Verdict> unusable) {
    List<LoadProblem> faults =
        unusable.stream()
            .filter(v -> v.kind() == Kind.FAULTY)
            .filter(v -> key == null || key.equals(v.system()) || usable.cells().isEmpty())
            .map(v -> problem(usable, v, v.reason(), true))
            .toList();
    if (!faults.isEmpty()) {
      return faults;
    }
    Optional<Verdict> junkKey =
        all.stream().filter(v -> v.system().equals(key)).findFirst().filter(unusable::contains);
    if (junkKey.isPresent()) {
      return List.of(problem(usable, junkKey.get(), "The row has no key: the cell is junk.", true));
    }
    return usable.cells().isEmpty()
        ? List.of(problem(usable, unusable.get(0), "The row holds only junk.", true))
        : List.of();
  }

  private LoadProblem problem(LoadRow row, Verdict cause, String reason, boolean wholeRow) {
    LoadProblem bySystem =
        new LoadProblem(row.line(), cause.system(), cause.value(), reason, wholeRow);
    return new LoadProblem(
        row.line(), translator.columnOf(bySystem), cause.value(), reason, wholeRow);
  }

  private void withhold(long line, String system, String value) {
    withheld.unusable(line, new LoadRow.Cell(system, value));
  }

  private static void refuseIfOversized(List<Candidate> ids) {
    if (ids.size() > RowTranslator.MAX_IDS_IN_ROW) {
      Candidate excess = ids.get(RowTranslator.MAX_IDS_IN_ROW);
      throw new LeftOut(
          excess.system(),
          excess.text(),
          "The row is over the limit of " + Words.count(RowTranslator.MAX_IDS_IN_ROW, "ID") + ".");
    }
    for (Candidate id : ids) {
      RowTranslator.bounded(RowTranslator.bounded("system", id.system()), id.text());
    }
  }
}
