package dev.canonid.internal.load;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.canonid.AliasConflictException;
import dev.canonid.CanonicalId;
import dev.canonid.Change;
import dev.canonid.EntityType;
import dev.canonid.LoadOptions;
import dev.canonid.LoadProblem;
import dev.canonid.LoadRow;
import dev.canonid.RuleViolationException;
import dev.canonid.TypeMismatchException;
import dev.canonid.UnknownEntityException;
import dev.canonid.internal.engine.SurvivorLocks;
import dev.canonid.internal.engine.WriteDraft;
import dev.canonid.internal.load.ParsedRow.Cell;
import dev.canonid.internal.write.AddAlias;
import dev.canonid.internal.write.Merge;
import dev.canonid.spi.AliasKey;
import dev.canonid.spi.EntityRow;
import dev.canonid.spi.TenureRow;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one row of a cross-reference table means, in each mode of {@link LoadOptions}. */
final class RowLoader {
  private static final Comparator<EntityRow> OLDEST_FIRST =
      comparing(EntityRow::createdAt).thenComparing(EntityRow::id, SurvivorLocks.ID_ORDER);

  /**
   * A part of the row that names a stored entity.
   *
   * @param through the member that it names; the row's aliases follow that one in an unmerge
   */
  private record Link(LoadRow.Cell written, CanonicalId through, CanonicalId survivor) {}

  /** Leaves the row, or under a key one cell, out. */
  private static final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String column;
    private final String value;
    private transient List<LoadProblem.Claim> claims = List.of();

    Refusal(LoadRow.Cell cause, @Nullable String reason) {
      super(reason, null, false, false);
      this.column = cause.system();
      this.value = cause.value();
    }

    Refusal over(List<LoadProblem.Claim> conflicts) {
      claims = conflicts;
      return this;
    }

    LoadProblem toProblem(long line, boolean wholeRow) {
      return new LoadProblem(line, column, value, String.valueOf(getMessage()), wholeRow, claims);
    }
  }

  private final WriteDraft draft;
  private final ParsedRow row;
  private final LoadOptions options;
  private final PrimaryReplacements replacements;
  private final TenureHistory history;
  private final LoadCounts counts = new LoadCounts();

  RowLoader(
      WriteDraft draft,
      ParsedRow row,
      LoadOptions options,
      PrimaryReplacements replacements,
      TenureHistory history) {
    this.draft = draft;
    this.row = row;
    this.options = options;
    this.replacements = replacements;
    this.history = history;
  }

  LoadCounts run() {
    if (row.isLeftOut()) {
      return leftOut(row.problems());
    }
    if (row.isSuppressed(draft)) {
      counts.rows = 1;
      counts.rowsSuppressed = 1;
      return counts;
    }
    draft.checkpoint();
    counts.problems.addAll(row.problems());
    try {
      if (options.merges() && row.end() == null) {
        merge();
      } else {
        join(options.key().isPresent() ? Stream.ofNullable(row.key()).toList() : row.cells());
      }
    } catch (Refusal refusal) {
      draft.rollBack();
      return leftOut(List.of(refusal.toProblem(row.line(), true)));
    }
    counts.rows = 1;
    counts.placeholders = row.placeholders();
    counts.cellsLeftOut = counts.problems.size();
    return counts;
  }

  /** The deciding cells must all fit one entity. Any other cell that does not is left out alone. */
  private void join(List<Cell> deciding) {
    List<Link> links = links(deciding);
    Link first = links.isEmpty() ? null : links.get(0);
    if (options.key().isEmpty()) {
      links.forEach(this::refuseIfSplit);
    }
    if (links.size() > 1) {
      throw new Refusal(
              links.get(1).written(),
              "The row points to two entities: this ID belongs to %s, but %s '%s' to %s."
                  .formatted(
                      links.get(1).survivor(),
                      links.get(0).written().system(),
                      links.get(0).written().value(),
                      links.get(0).survivor()))
          .over(claims(links.get(0).through(), deciding));
    }
    if (first != null && hasNewCanonicalId()) {
      throw new Refusal(
          first.written(),
          "This ID belongs to %s, not to the row's canonical ID %s."
              .formatted(first.survivor(), row.canonicalId()));
    }
    Optional<CanonicalId> known =
        Optional.ofNullable(first).map(Link::through).or(() -> history.formerHolderOfKey(row));
    CanonicalId through = known.orElseGet(this::create);
    deciding.forEach(cell -> attach(through, cell));
    for (Cell cell : row.cells().subList(deciding.size(), row.cells().size())) {
      try {
        attach(through, cell);
      } catch (Refusal refusal) {
        counts.problems.add(refusal.toProblem(row.line(), false));
      }
    }
    counts.aliasesBackdated += history.backdate(row, through).size();
    counts.aliasesAdded += history.addEnded(row, through, counts.problems::add).size();
    if (known.isEmpty()) {
      draft.record(Change.Kind.CREATED, through, null);
    } else if (counts.aliasesAdded + counts.aliasesBackdated > 0) {
      AddAlias.recordAdded(draft, through);
    }
    applyIdLists(through, known.isEmpty());
  }

  /**
   * Refuses a row that reaches an entity only through IDs which another row has replaced already.
   * An ID with two successors was split, and to follow it would join the two.
   */
  private void refuseIfSplit(Link link) {
    Map<Cell, Cell> newIds = new HashMap<>();
    row.idLists().forEach(ids -> ids.stream().skip(1).forEach(old -> newIds.put(old, ids.get(0))));
    if (newIds.isEmpty() || link.through().equals(row.canonicalId())) {
      return;
    }
    List<Cell> ties = row.cells().stream().filter(cell -> isHeldBy(link, cell)).toList();
    List<TenureRow> successors =
        ties.stream()
            .filter(newIds::containsKey)
            .flatMap(cell -> draft.rows().live(cell.key()).stream())
            .flatMap(tenure -> replacements.successorOf(tenure).stream())
            .toList();
    if (successors.size() == ties.size()) {
      Cell newId = requireNonNull(newIds.get(ties.get(0)));
      throw new Refusal(
              link.written(),
              "This is a split: the ID was replaced by '%s', and this row replaces it by '%s'. Load the new ID without the old one, or merge if the two are one entity."
                  .formatted(successors.get(0).alias().externalId(), newId.alias().externalId()))
          .over(
              draft
                  .rows()
                  .live(newId.key())
                  .map(held -> claims(held.holder(), ties))
                  .orElse(List.of()));
    }
  }

  private boolean isHeldBy(Link link, Cell cell) {
    return draft
        .rows()
        .live(cell.key())
        .filter(held -> held.survivor().equals(link.survivor()))
        .isPresent();
  }

  private void applyIdLists(CanonicalId entity, boolean isNew) {
    for (List<Cell> ids : row.idLists()) {
      if (isNew) {
        replacements.created(ids, entity);
      } else {
        blaming(ids.get(0).written(), () -> replacements.apply(ids, entity));
      }
    }
  }

  private void merge() {
    List<Link> links = links(row.cells());
    refuseIfReused(links);
    boolean isNew = links.isEmpty();
    List<TenureRow> stewardsChoices = replacements.stewardsChoices(row);
    links.sort(comparing(link -> draft.rows().entity(link.survivor()), OLDEST_FIRST));
    List<Cell> unknown =
        row.cells().stream().filter(cell -> draft.rows().live(cell.key()).isEmpty()).toList();
    if (!unknown.isEmpty() || hasNewCanonicalId()) {
      CanonicalId created = create();
      unknown.forEach(cell -> attach(created, cell));
      draft.record(Change.Kind.CREATED, created, null);
      links.add(
          new Link(
              unknown.isEmpty() ? row.canonicalIdCell() : unknown.get(0).written(),
              created,
              created));
    }
    for (Link duplicate : links.subList(1, links.size())) {
      blaming(
          duplicate.written(),
          () -> Merge.ofLocked(draft, links.get(0).through(), duplicate.through()));
      counts.merges++;
    }
    int backdated = history.backdate(row, links.get(0).through()).size();
    if (backdated > 0) {
      counts.aliasesBackdated += backdated;
      AddAlias.recordAdded(draft, links.get(0).through());
    }
    for (TenureRow choice : stewardsChoices) {
      blaming(links.get(0).written(), () -> replacements.restore(choice));
    }
    applyIdLists(links.get(0).through(), isNew);
  }

  /**
   * Refuses to merge an ID's earlier holder with its present one. The row may well be from before
   * the ID was reused, as in an old list that is loaded again.
   */
  private void refuseIfReused(List<Link> links) {
    if (links.size() < 2) {
      return;
    }
    Set<CanonicalId> joined = links.stream().map(Link::survivor).collect(toSet());
    Map<AliasKey, Cell> cells =
        row.cells().stream().collect(toMap(Cell::key, cell -> cell, (first, second) -> first));
    for (TenureRow former : draft.store().tenuresWithKeys(cells.keySet())) {
      // An earlier row of this batch may have merged the former holder away.
      CanonicalId before = former.isLive() ? null : draft.rows().entity(former.holder()).survivor();
      CanonicalId now = draft.rows().live(former.key()).map(TenureRow::survivor).orElse(before);
      if (before != null && joined.contains(before) && !before.equals(now)) {
        throw new Refusal(
            requireNonNull(cells.get(former.key())).written(),
            "This ID was retired from %s, and has since been given to %s. If the two are one entity, merge them by hand."
                .formatted(before, now));
      }
    }
  }

  /** One link for each stored entity that the canonical ID or the cells point to. */
  private List<Link> links(List<Cell> cells) {
    Map<CanonicalId, Link> links = new LinkedHashMap<>();
    CanonicalId given = row.canonicalId();
    if (given != null && !hasNewCanonicalId()) {
      blaming(row.canonicalIdCell(), () -> AddAlias.survivorOfType(draft, given, type()));
      CanonicalId survivor = draft.rows().entity(given).survivor();
      links.put(survivor, new Link(row.canonicalIdCell(), given, survivor));
    }
    for (Cell cell : cells) {
      draft
          .rows()
          .live(cell.key())
          .ifPresent(
              tenure ->
                  links.putIfAbsent(
                      tenure.survivor(),
                      new Link(cell.written(), tenure.holder(), tenure.survivor())));
    }
    return new ArrayList<>(links.values());
  }

  private CanonicalId create() {
    boolean adopts = hasNewCanonicalId();
    CanonicalId id = adopts ? requireNonNull(row.canonicalId()) : CanonicalId.generate();
    blaming(
        adopts ? row.canonicalIdCell() : row.cells().get(0).written(),
        () -> AddAlias.create(draft, id, type(), row.start()));
    counts.entitiesCreated++;
    return id;
  }

  private void attach(CanonicalId through, Cell cell) {
    Optional<TenureRow> existing = draft.rows().live(cell.key());
    if (existing.isEmpty()) {
      List<LoadProblem> overlaps = new ArrayList<>();
      Instant start = history.startOf(row, cell, through, overlaps::add);
      blaming(
          cell.written(),
          () -> AddAlias.add(draft, through, cell.alias(), cell.key(), start, allowsSecond(cell)));
      counts.problems.addAll(overlaps);
      counts.aliasesAdded++;
      counts.aliasesReturned += isBroughtBack(cell) ? 1 : 0;
    } else if (!existing.get().survivor().equals(draft.rows().entity(through).survivor())) {
      throw new Refusal(
              cell.written(),
              "This ID belongs to another entity, " + existing.get().survivor() + ".")
          .over(claims(through, List.of(cell)));
    }
  }

  /** A tenure that is dated after the last one's end is the next in the ID's history. */
  private boolean isBroughtBack(Cell cell) {
    return history
        .lastEnded(cell.key())
        .filter(last -> !row.isDated() || row.start().isBefore(requireNonNull(last.end())))
        .isPresent();
  }

  private List<LoadProblem.Claim> claims(CanonicalId claimant, List<Cell> cells) {
    CanonicalId own = draft.rows().entity(claimant).survivor();
    return cells.stream()
        .filter(
            cell ->
                draft
                    .rows()
                    .live(cell.key())
                    .filter(held -> !held.survivor().equals(own))
                    .isPresent())
        .map(cell -> new LoadProblem.Claim(claimant, cell.alias()))
        .toList();
  }

  /**
   * A merge would put two IDs in one system anyway. Refusing them only while both are unknown would
   * let a second load take a row that the first left out.
   */
  private boolean allowsSecond(Cell cell) {
    return options.isMultiValued(cell.key().system())
        || (options.merges() && !draft.guard().of(cell.alias()).refusesMergeClash());
  }

  private boolean hasNewCanonicalId() {
    return row.canonicalId() != null && draft.rows().findEntity(row.canonicalId()).isEmpty();
  }

  private EntityType type() {
    return requireNonNull(row.type());
  }

  private static void blaming(LoadRow.Cell cell, Runnable step) {
    try {
      step.run();
    } catch (AliasConflictException e) {
      // The entity's ID is left unsaid: it may be one that this row would have created.
      throw new Refusal(
          cell,
          "It would be a second ID in %s, beside '%s', and that system is not multi-valued."
              .formatted(e.alias().systemName(), e.existing().externalId()));
    } catch (RuleViolationException | TypeMismatchException | UnknownEntityException e) {
      throw new Refusal(cell, e.getMessage());
    }
  }

  private LoadCounts leftOut(List<LoadProblem> problems) {
    LoadCounts none = new LoadCounts();
    none.rows = 1;
    none.rowsLeftOut = 1;
    none.placeholders = row.placeholders();
    none.problems.addAll(problems);
    return none;
  }
}
