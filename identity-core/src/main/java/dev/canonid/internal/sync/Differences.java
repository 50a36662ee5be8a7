package dev.canonid.internal.sync;

import dev.canonid.LoadProblem;
import dev.canonid.LoadRow;
import dev.canonid.SystemName;
import dev.canonid.internal.sync.Finding.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gathers what was filed under each entity, and keeps the entities that may have to change. */
final class Differences {
  /** An entity is settled in memory. So many IDs on one are a column mistaken for the key. */
  private static final long MIN_MAX_WEIGHT = 50_000;

  private final Terms terms;
  private final long maxWeight;
  private final Problems problems;
  private final Consumer<Dossier> sink;

  // What has been gathered for one entity.
  private @Nullable Owner owner;
  private final List<LoadRow> rows = new ArrayList<>();
  private final List<Finding> findings = new ArrayList<>();
  private final Set<SystemName> passedOver = new HashSet<>();
  private boolean lacksIds;
  private long weight;
  private long lastLine;

  private Differences(Terms terms, int cap, Problems problems, Consumer<Dossier> sink) {
    this.terms = terms;
    this.maxWeight = Math.max(MIN_MAX_WEIGHT, 4L * cap);
    this.problems = problems;
    this.sink = sink;
  }

  /**
   * Passes on one dossier for each such entity, with all of its rows.
   *
   * @param cap the most aliases that the rules allow an entity
   */
  static void gather(
      Terms terms, int cap, Spool<Dossier> filed, Problems problems, Consumer<Dossier> sink) {
    Differences differences = new Differences(terms, cap, problems, sink);
    filed.forEach(differences::next);
    differences.endOfEntity();
  }

  private void next(Dossier part) {
    if (!part.owner().equals(owner)) {
      endOfEntity();
      owner = part.owner();
    }
    for (Finding finding : part.findings()) {
      if (finding.kind() == Kind.MISSING) {
        lacksIds = true;
      } else if (hasRoomFor(1)) {
        findings.add(finding);
      }
    }
    for (LoadRow row : part.rows()) {
      lastLine = row.line();
      if (row.isPassedOver()) {
        passedOver.addAll(systemsOf(row));
      } else if (hasRoomFor(row.cells().size())) {
        rows.add(row);
      }
    }
  }

  private boolean hasRoomFor(int more) {
    weight += more;
    return weight <= maxWeight;
  }

  private void endOfEntity() {
    spareWhatRowsPassedOverSpeakFor();
    if (owner != null
        && (lacksIds || findings.stream().anyMatch(found -> found.kind() != Kind.WITHHELD))) {
      if (weight > maxWeight) {
        String reason =
            "The rows with this key have more than %s IDs between them.".formatted(maxWeight);
        problems.add(
            new Problems.Snag(
                new LoadProblem(lastLine, terms.key().value(), owner.newKey(), reason, true),
                true));
      } else {
        sink.accept(new Dossier(owner, List.copyOf(rows), List.copyOf(findings)));
      }
    }
    rows.clear();
    findings.clear();
    passedOver.clear();
    lacksIds = false;
    weight = 0;
  }

  /**
   * If only a row that was passed over has a cell in some system, the entity keeps what it has
   * there. That cell may be a new ID, which is not added, or a damaged one.
   */
  private void spareWhatRowsPassedOverSpeakFor() {
    if (!passedOver.isEmpty()) {
      passedOver.remove(terms.key());
      rows.forEach(row -> passedOver.removeAll(systemsOf(row)));
      findings.removeIf(
          found ->
              found.kind() == Kind.VANISHED
                  && passedOver.contains(SystemName.of(found.subject().system())));
    }
  }

  private static Set<SystemName> systemsOf(LoadRow row) {
    Set<SystemName> systems = new HashSet<>();
    row.cells().forEach(cell -> Terms.systemNamed(cell.system()).ifPresent(systems::add));
    return systems;
  }
}
