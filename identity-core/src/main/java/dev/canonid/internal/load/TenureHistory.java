package dev.canonid.internal.load;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.canonid.AliasRole;
import dev.canonid.CanonicalId;
import dev.canonid.LoadProblem;
import dev.canonid.LoadRow;
import dev.canonid.RuleViolationException;
import dev.canonid.internal.engine.DraftRows;
import dev.canonid.internal.engine.TenureRows;
import dev.canonid.internal.engine.TimeOrderedUuids;
import dev.canonid.internal.engine.WriteDraft;
import dev.canonid.internal.load.ParsedRow.Cell;
import dev.canonid.spi.AliasKey;
import dev.canonid.spi.TenureRow;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The tenures that a batch's IDs have had, and what a row may add to them. An ID has one holder at
 * any time, so a row's dates must not reach into another tenure. One instance serves one draft.
 */
public final class TenureHistory {
  private static final Comparator<TenureRow> BY_END =
      comparing(TenureHistory::endOf).thenComparing(TenureRow::id);

  private final WriteDraft draft;
  private final DraftRows rows;
  private final Map<AliasKey, List<TenureRow>> stored;

  /** Takes the stored tenures of all IDs that will be asked about. Live ones are passed over. */
  public TenureHistory(WriteDraft draft, List<TenureRow> tenures) {
    this.draft = draft;
    this.rows = draft.rows();
    this.stored =
        tenures.stream().filter(held -> !held.isLive()).collect(groupingBy(TenureRow::key));
  }

  /** The IDs that the rows give a date, which may reach into their other tenures. */
  public static Set<AliasKey> datedIds(Stream<ParsedRow> rows) {
    return rows.filter(ParsedRow::isDated)
        .flatMap(row -> row.allCells().stream())
        .map(Cell::key)
        .collect(toSet());
  }

  /** The tenure that had ended last when the draft began. */
  public Optional<TenureRow> lastEnded(AliasKey id) {
    return stored.getOrDefault(id, List.of()).stream().max(BY_END);
  }

  /**
   * Returns the member to which a retired key goes back. The key alone may have been given to a
   * stranger, so its last holder must also hold another of the row's IDs, and have no new key.
   */
  public Optional<CanonicalId> formerHolderOfKey(ParsedRow row) {
    Cell key = row.key();
    TenureRow last = key == null ? null : lastEnded(key.key()).orElse(null);
    if (last == null || row.canonicalId() != null || rows.live(last.key()).isPresent()) {
      return Optional.empty();
    }
    boolean isConfirmed =
        row.cellsBesideKey().stream()
            .flatMap(cell -> rows.live(cell.key()).stream())
            .anyMatch(held -> held.survivor().equals(last.survivor()));
    boolean goesBack =
        isConfirmed
            && rows.liveTenures(last.survivor()).stream()
                .noneMatch(
                    held ->
                        held.system().equals(last.system()) && held.holder().equals(last.holder()));
    return goesBack ? Optional.of(last.holder()) : Optional.empty();
  }

  /**
   * Returns when a row's live ID starts. If its date reaches into the tenure of another entity, the
   * date is reported and the ID starts where that one ends: today's holder matters more.
   */
  public Instant startOf(
      ParsedRow row, Cell cell, CanonicalId member, Consumer<LoadProblem> problems) {
    if (!row.isDated() || cell.equals(row.key())) {
      return row.start();
    }
    CanonicalId survivor = rows.entity(member).survivor();
    Optional<TenureRow> earlier =
        ended(cell.key())
            .filter(held -> !held.survivor().equals(survivor) && endOf(held).isAfter(row.start()))
            .max(BY_END);
    earlier.ifPresent(
        other -> {
          String reason =
              "%s So %s '%s' starts then."
                  .formatted(overlap(other), cell.key().system(), cell.alias().externalId());
          LoadRow.Cell date = new LoadRow.Cell(ParsedRow.CREATED_AT, row.start().toString());
          problems.accept(row.problemOfCell(date, reason));
        });
    return earlier.map(TenureHistory::endOf).orElse(row.start());
  }

  /** Whether the row tells of a time at which the entity held an ID, and the map does not. */
  public boolean isNewTo(CanonicalId survivor, ParsedRow row) {
    return row.ended().stream().anyMatch(cell -> !has(survivor, row, cell))
        || row.allCells().stream().anyMatch(cell -> backdated(survivor, row, cell).isPresent());
  }

  /**
   * Moves the start of the entity's tenures back to the row's date, and returns the cells for which
   * it did. Whoever loads today's IDs first and their history later thus gets the same past.
   */
  public List<Cell> backdate(ParsedRow row, CanonicalId member) {
    List<Cell> changed = new ArrayList<>();
    for (Cell cell : row.isDated() ? row.allCells() : List.<Cell>of()) {
      Optional<TenureRow> earlier = backdated(rows.entity(member).survivor(), row, cell);
      if (earlier.isPresent()) {
        if (!earlier.get().isLive()) {
          // The draft would take a tenure that it has not read for a new one.
          rows.tenures(earlier.get().survivor());
        }
        draft.put(earlier.get());
        changed.add(cell);
      }
    }
    return changed;
  }

  /**
   * The entity's tenure that the cell speaks of, if it can start earlier. It starts at the row's
   * date, or else where the ID's previous tenure ends.
   */
  private Optional<TenureRow> backdated(CanonicalId survivor, ParsedRow row, Cell cell) {
    if (!row.isDated()) {
      return Optional.empty();
    }
    Optional<TenureRow> own =
        (row.ended().contains(cell) ? overlapping(row, cell) : rows.live(cell.key()).stream())
            .filter(held -> held.survivor().equals(survivor))
            .min(BY_END)
            .filter(held -> held.start().isAfter(row.start()) && ruleAgainst(cell).isEmpty());
    return own.flatMap(
        held -> {
          Instant start =
              ended(cell.key())
                  .filter(other -> BY_END.compare(other, held) < 0)
                  .map(TenureHistory::endOf)
                  .reduce(row.start(), BinaryOperator.maxBy(naturalOrder()));
          return Optional.of(TenureRows.withStart(held, start))
              .filter(any -> start.isBefore(held.start()));
        });
  }

  /**
   * Whether the entity has the row's ended tenure already. One that a sync has moved to the entity
   * cannot start before that move, so the same end is enough.
   */
  private boolean has(CanonicalId survivor, ParsedRow row, Cell cell) {
    Instant end = requireNonNull(row.end());
    return ended(cell.key())
        .filter(held -> held.survivor().equals(survivor))
        .anyMatch(
            held ->
                endOf(held).equals(end)
                    || (endOf(held).isAfter(end) && !held.start().isAfter(row.start())));
  }

  /** Adds those of the row's ended tenures that are new, and returns their cells. */
  public List<Cell> addEnded(ParsedRow row, CanonicalId member, Consumer<LoadProblem> problems) {
    List<Cell> added = new ArrayList<>();
    for (Cell cell : row.ended()) {
      CanonicalId survivor = rows.entity(member).survivor();
      if (has(survivor, row, cell)) {
        continue;
      }
      Optional<String> refusal = refusal(row, cell);
      if (refusal.isPresent()) {
        problems.accept(row.problemOfCell(cell.written(), refusal.get()));
      } else {
        draft.put(
            new TenureRow(
                TimeOrderedUuids.next(),
                cell.alias(),
                cell.key().key(),
                member,
                survivor,
                AliasRole.RETIRED,
                null,
                row.start(),
                row.end()));
        added.add(cell);
      }
    }
    return added;
  }

  private Optional<String> refusal(ParsedRow row, Cell cell) {
    return ruleAgainst(cell)
        .or(() -> overlapping(row, cell).min(BY_END).map(TenureHistory::overlap));
  }

  private Optional<String> ruleAgainst(Cell cell) {
    try {
      draft.guard().mayAdd(cell.alias());
      return Optional.empty();
    } catch (RuleViolationException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
  }

  /** The ID's tenures that share some time with the row's ended one. */
  private Stream<TenureRow> overlapping(ParsedRow row, Cell cell) {
    Instant end = requireNonNull(row.end());
    return Stream.concat(ended(cell.key()), rows.live(cell.key()).stream())
        .filter(held -> held.start().isBefore(end) && row.start().isBefore(endOf(held)));
  }

  /** The ID's ended tenures, with the draft's changes. */
  private Stream<TenureRow> ended(AliasKey id) {
    Map<UUID, TenureRow> byId = new HashMap<>();
    stored.getOrDefault(id, List.of()).forEach(held -> byId.put(held.id(), held));
    rows.endedInDraft(id).forEach(held -> byId.put(held.id(), held));
    return byId.values().stream();
  }

  private static String overlap(TenureRow other) {
    return other.isLive()
        ? "The tenure overlaps that of %s, which has held this ID since %s."
            .formatted(other.survivor(), other.start())
        : "The tenure overlaps that of %s, which held this ID from %s until %s."
            .formatted(other.survivor(), other.start(), other.end());
  }

  private static Instant endOf(TenureRow tenure) {
    return requireNonNullElse(tenure.end(), Instant.MAX);
  }
}
