package dev.canonid.internal.load;

import static java.util.Objects.requireNonNull;

import dev.canonid.AliasRole;
import dev.canonid.CanonicalId;
import dev.canonid.EntityType;
import dev.canonid.RuleViolationException;
import dev.canonid.internal.engine.EntityRows;
import dev.canonid.internal.engine.RuleGuard;
import dev.canonid.internal.engine.TimeOrderedUuids;
import dev.canonid.internal.engine.WriteDraft;
import dev.canonid.internal.load.ParsedRow.Cell;
import dev.canonid.spi.EntityRow;
import dev.canonid.spi.JournalRow;
import dev.canonid.spi.TenureRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Plans the usual row of a first load, which makes an entity that has nothing to do with any other
 * row, stored or in the batch. It gives what {@link RowLoader} would in any mode, several times as
 * fast, since the draft need not keep track of such an entity.
 *
 * @param repeated the keys and canonical IDs that more than one of the batch's rows have
 */
record StandaloneRows(WriteDraft draft, TenureHistory history, Set<Object> repeated) {
  /** Returns empty, with the draft as it was, for any other row and for one that is refused. */
  Optional<LoadCounts> tryLoad(ParsedRow row) {
    if (!standsAlone(row)) {
      return Optional.empty();
    }
    EntityType type = requireNonNull(row.type());
    CanonicalId id = row.canonicalId() != null ? row.canonicalId() : CanonicalId.generate();
    EntityRow entity = EntityRows.fresh(id, type, row.start(), null);
    RuleGuard guard = draft.guard();
    List<TenureRow> tenures = new ArrayList<>(row.cells().size());
    try {
      guard.mayCreate(type);
      guard.withinCap(entity, row.cells().size(), "aliases");
      for (Cell cell : row.cells()) {
        guard.mayAdd(cell.alias());
        tenures.add(primary(cell, entity));
      }
    } catch (RuleViolationException reportedByRowLoader) {
      return Optional.empty();
    }
    draft.createUntracked(entity, tenures);
    LoadCounts counts = new LoadCounts();
    counts.rows = 1;
    counts.entitiesCreated = 1;
    counts.aliasesAdded = tenures.size();
    counts.placeholders = row.placeholders();
    return Optional.of(counts);
  }

  private boolean standsAlone(ParsedRow row) {
    if (row.cells().isEmpty()
        || row.end() != null
        || !row.problems().isEmpty()
        || !row.idLists().isEmpty()) {
      return false;
    }
    for (Cell cell : row.cells()) {
      if (repeated.contains(cell.key())
          || draft.rows().live(cell.key()).isPresent()
          || draft.isSuppressed(cell.key())
          || history.lastEnded(cell.key()).isPresent()) {
        return false;
      }
    }
    CanonicalId given = row.canonicalId();
    return given == null
        || !(given.equals(JournalRow.NO_ENTITY)
            || repeated.contains(given)
            || draft.rows().findEntity(given).isPresent());
  }

  private static TenureRow primary(Cell cell, EntityRow holder) {
    return new TenureRow(
        TimeOrderedUuids.next(),
        cell.alias(),
        cell.key().key(),
        holder.id(),
        holder.id(),
        AliasRole.PRIMARY,
        null,
        holder.createdAt(),
        null);
  }
}
