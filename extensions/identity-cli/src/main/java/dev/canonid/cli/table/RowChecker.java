package dev.canonid.cli.table;

import dev.canonid.CanonicalId;
import dev.canonid.LoadProblem;
import dev.canonid.LoadRow;
import dev.canonid.cli.output.Wording;
import dev.canonid.cli.table.IdChecker.Kind;
import dev.canonid.cli.table.IdChecker.Verdict;
import dev.canonid.cli.table.columns.CandidateId;
import dev.canonid.cli.table.columns.Header;
import dev.canonid.cli.table.columns.RowTranslator;
import dev.canonid.cli.table.columns.RowTranslator.LeftOut;
import dev.canonid.cli.table.source.CellKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides what of each row the loader gets, and reports the rest. */
record RowChecker(
    RowTranslator translator, IdChecker idChecker, @Nullable String key, SkipListener listener) {
  /**
   * Returns what is usable of the row. As in the loader, a faulty ID takes its row with it, unless
   * another system is the key.
   *
   * @throws LeftOut if the row cannot be read
   */
  Optional<LoadRow> admit(CandidateRow entry) {
    if (entry.label().isPresent() && leavesOutAsNonData(entry, entry.label().get())) {
      return Optional.empty();
    }
    LoadRow row = translator.frame(entry.row(), entry.ids()).withVerbatimIds();
    List<Verdict> verdicts = new ArrayList<>(entry.ids().size());
    List<Verdict> unusable = new ArrayList<>();
    for (CandidateId id : entry.ids()) {
      Verdict verdict = idChecker.judge(entry, id);
      verdicts.add(verdict);
      if (verdict.kind() == Kind.JUNK || verdict.kind() == Kind.FAULTY) {
        unusable.add(verdict);
      } else {
        row = row.with(verdict.system(), verdict.value());
      }
    }
    List<LoadProblem> fatal = unusable.isEmpty() ? List.of() : fatal(row, verdicts, unusable);
    fatal.forEach(listener::leftOut);
    for (Verdict lost : fatal.isEmpty() ? unusable : verdicts) {
      if (lost.kind() == Kind.JUNK) {
        listener.noValue(lost.value(), true);
      } else if (lost.kind() == Kind.FAULTY && fatal.isEmpty()) {
        listener.leftOut(problem(row, lost, lost.reason(), false));
      }
      if (idChecker.isPlaceholder(entry.type(), lost.system(), lost.value())) {
        listener.noValue(lost.value(), false);
      } else if (lost.kind() != Kind.NONE) {
        listener.unusable(row.line(), new LoadRow.Cell(lost.system(), lost.value()));
      }
    }
    return fatal.isEmpty() ? Optional.of(row) : Optional.empty();
  }

  /** Reports a row that reads like a heading or a total, unless its label is known to be an ID. */
  private boolean leavesOutAsNonData(CandidateRow entry, String label) {
    String reason =
        "The row reads like a total, a heading or a footer. Delete it; or if it holds IDs, give --as-is.";
    List<CandidateId> ids =
        entry.ids().stream()
            .filter(id -> id.parts().stream().anyMatch(part -> part.text().equals(label)))
            .toList();
    if (ids.isEmpty()) {
      // The map cannot be asked about the label, so a sync must not take the rest for gone.
      throw new LeftOut(entry.row(), "", label, reason);
    }
    if (ids.stream().anyMatch(id -> idChecker.knows(entry.type(), id))) {
      return false;
    }
    listener.leftOut(
        new LoadProblem(entry.row().line(), ids.get(0).system(), label, reason, true, List.of()));
    return true;
  }

  /** Takes note of a row that failed a {@code --where}. Nothing in it is an error. */
  void passOver(CandidateRow entry) {
    LoadRow row =
        LoadRow.of(entry.row().line(), entry.type())
            .withCanonicalId(canonicalKey(entry).orElse(""));
    for (CandidateId id : entry.ids().stream().limit(RowTranslator.MAX_IDS_IN_ROW).toList()) {
      row = row.with(id.system(), Wording.shorten(idChecker.meant(entry.type(), id).text()));
    }
    listener.passedOver(row.withVerbatimIds());
    if (!entry.ids().stream().allMatch(CandidateId::isPlain) && !hasSoundKey(entry)) {
      for (CandidateId id : entry.ids()) {
        Verdict verdict = idChecker.judge(entry, id);
        boolean isError = id.parts().stream().anyMatch(part -> part.kind() == CellKind.JUNK);
        if (verdict.kind() == Kind.FAULTY || (verdict.kind() == Kind.JUNK && isError)) {
          listener.passedOverIllegibly(problem(row, verdict, verdict.reason(), false));
        }
      }
    }
  }

  /** The row's canonical ID, if that is the key and is well formed. */
  private Optional<String> canonicalKey(CandidateRow entry) {
    try {
      return Header.CANONICAL_ID.equals(key)
          ? Optional.of(
              CanonicalId.parse(translator.field(entry.row(), Header.CANONICAL_ID)).toString())
          : Optional.empty();
    } catch (IllegalArgumentException malformed) {
      return Optional.empty();
    }
  }

  private boolean hasSoundKey(CandidateRow entry) {
    return canonicalKey(entry).isPresent()
        || entry.ids().stream()
            .filter(id -> id.system().equals(key))
            .limit(1)
            .map(id -> idChecker.judge(entry, id))
            .filter(id -> id.kind() == Kind.ID)
            .anyMatch(id -> !idChecker.isPlaceholder(entry.type(), id.system(), id.value()));
  }

  void leaveOut(CandidateRow entry, LoadProblem cause) {
    long line = cause.line();
    listener.leftOut(cause);
    // A row of another type says nothing about the one that is synced.
    canonicalKey(entry)
        .filter(id -> !cause.column().equals(Header.ENTITY_TYPE))
        .ifPresent(id -> listener.unusable(line, new LoadRow.Cell(Header.CANONICAL_ID, id)));
    entry.ids().stream()
        .filter(id -> !idChecker.isPlaceholder(entry.type(), id.system(), id.text()))
        .forEach(id -> listener.unusable(line, new LoadRow.Cell(id.system(), id.text())));
  }

  private List<LoadProblem> fatal(LoadRow usable, List<Verdict> all, List<Verdict> unusable) {
    List<LoadProblem> faults =
        unusable.stream()
            .filter(v -> v.kind() == Kind.FAULTY)
            .filter(v -> key == null || key.equals(v.system()) || isEmpty(usable))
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
    return isEmpty(usable)
        ? List.of(problem(usable, unusable.get(0), "The row holds only junk.", true))
        : List.of();
  }

  private boolean isEmpty(LoadRow usable) {
    return usable.cells().isEmpty() && !Header.CANONICAL_ID.equals(key);
  }

  private LoadProblem problem(LoadRow row, Verdict cause, String reason, boolean wholeRow) {
    String column = translator.columnOf(cause.system());
    return new LoadProblem(row.line(), column, cause.value(), reason, wholeRow, List.of());
  }
}
