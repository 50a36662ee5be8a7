package dev.canonid.internal.engine;

import static java.util.Comparator.comparing;

import dev.canonid.CanonicalId;
import dev.canonid.StoreException;
import dev.canonid.spi.EntityRow;
import dev.canonid.spi.RowReader;
import dev.canonid.spi.RowWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * The locking protocol. A survivor's row guards all its members and tenures.
 *
 * <p>Survivors are locked in ID order, and never followed once they have moved: a writer that did
 * so would take locks out of order, and one that waited while holding a merged-away row would block
 * whoever next moves that row. Either deadlocks, so such a writer restarts.
 */
public final class Locks {
  public static final Comparator<CanonicalId> ID_ORDER =
      comparing((CanonicalId id) -> id.value().getMostSignificantBits(), Long::compareUnsigned)
          .thenComparing(id -> id.value().getLeastSignificantBits(), Long::compareUnsigned);

  /** Beyond this, as in a load, one statement takes all locks and a rare deadlock is retried. */
  private static final int MAX_ONE_AT_A_TIME = 8;

  private Locks() {}

  /** Locks the survivors of the IDs. Returns their rows, and those of the IDs that exist. */
  static List<EntityRow> acquire(RowWriter rows, Set<CanonicalId> ids) {
    List<EntityRow> seen = rows.entities(ids);
    List<CanonicalId> survivors =
        seen.stream().map(EntityRow::survivor).distinct().sorted(ID_ORDER).toList();
    List<EntityRow> stable = new ArrayList<>();
    int step = survivors.size() <= MAX_ONE_AT_A_TIME ? 1 : survivors.size();
    for (int i = 0; i < survivors.size(); i += step) {
      List<EntityRow> locked = rows.lock(survivors.subList(i, i + step));
      if (locked.size() < step || !locked.stream().allMatch(EntityRow::isSurvivor)) {
        throw new Restart();
      }
      stable.addAll(locked);
    }
    Set<CanonicalId> held = Set.copyOf(survivors);
    for (EntityRow member :
        rows.entities(
            EntityRows.ids(seen.stream().filter(row -> !held.contains(row.id())).toList()))) {
      if (!held.contains(member.survivor())) {
        throw new Restart();
      }
      stable.add(member);
    }
    if (rows.maySeeStaleTenures()) {
      refuseIfStale(rows, stable);
    }
    return stable;
  }

  /** A restart would see the same snapshot, so only a new transaction helps. */
  private static void refuseIfStale(RowReader rows, List<EntityRow> locked) {
    if (!Pages.survivorGroups(locked).stream()
        .allMatch(
            group ->
                FamilyConsistency.read(rows, group).stream()
                    .allMatch(FamilyConsistency::isSound))) {
      throw new StoreException(
          "Another writer changed this entity after the transaction's snapshot. Roll back and retry the whole transaction. If that does not help, run verify.",
          StoreException.Retry.TRANSACTION,
          null);
    }
  }
}
