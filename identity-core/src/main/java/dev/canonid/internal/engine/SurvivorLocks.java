package dev.canonid.internal.engine;

import static java.util.Comparator.comparing;

import dev.canonid.CanonicalId;
import dev.canonid.StoreException;
import dev.canonid.internal.shortcuts.WriterShortcuts;
import dev.canonid.spi.EntityRow;
import dev.canonid.spi.RowReader;
import dev.canonid.spi.RowWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The locking protocol. A survivor's row guards all its members and tenures.
 *
 * <p>Survivors are locked in ID order, and never followed once they have moved: a writer that did
 * so would take locks out of order, and one that waited while holding a merged-away row would block
 * whoever next moves that row. Either deadlocks, so such a writer restarts.
 */
public final class SurvivorLocks {
  public static final Comparator<CanonicalId> ID_ORDER =
      comparing((CanonicalId id) -> id.value().getMostSignificantBits(), Long::compareUnsigned)
          .thenComparing(id -> id.value().getLeastSignificantBits(), Long::compareUnsigned);

  /** Beyond this, as in a load, one statement takes all locks and a rare deadlock is retried. */
  private static final int MAX_ONE_AT_A_TIME = 8;

  private SurvivorLocks() {}

  /** Locks the survivors of the IDs. Returns their rows, and those of the IDs that exist. */
  static List<EntityRow> acquire(RowWriter rows, Set<CanonicalId> ids) {
    // Most IDs are survivors, and need no look-up first.
    List<EntityRow> stable =
        ids.size() <= MAX_ONE_AT_A_TIME ? lockSurvivors(rows, inOrder(ids.stream())) : List.of();
    if (stable.isEmpty()) {
      stable = lookUpAndLock(rows, ids);
    } else {
      restartUnlessSurvivors(stable, ids.size());
    }
    if (rows.maySeeStaleTenures()) {
      refuseIfStale(rows, stable);
    }
    return stable;
  }

  private static List<EntityRow> lookUpAndLock(RowWriter rows, Set<CanonicalId> ids) {
    List<EntityRow> seen = rows.entities(ids);
    List<CanonicalId> survivors = inOrder(seen.stream().map(EntityRow::survivor));
    List<EntityRow> stable =
        new ArrayList<>(
            survivors.size() <= MAX_ONE_AT_A_TIME
                ? lockSurvivors(rows, survivors)
                : rows.lock(survivors));
    restartUnlessSurvivors(stable, survivors.size());
    Set<CanonicalId> held = Set.copyOf(survivors);
    for (EntityRow member :
        rows.entities(
            EntityRows.ids(seen.stream().filter(row -> !held.contains(row.id())).toList()))) {
      if (!held.contains(member.survivor())) {
        throw new RestartException();
      }
      stable.add(member);
    }
    return stable;
  }

  /** Does what {@link WriterShortcuts#lockSurvivors} describes, on any store. */
  private static List<EntityRow> lockSurvivors(RowWriter rows, List<CanonicalId> ids) {
    return ids.isEmpty()
        ? List.of()
        : WriterShortcuts.of(rows).lockSurvivors(ids).orElseGet(() -> lockInTurn(rows, ids));
  }

  private static List<EntityRow> lockInTurn(RowWriter rows, List<CanonicalId> ids) {
    List<EntityRow> locked = new ArrayList<>();
    if (rows.entities(ids).stream().filter(EntityRow::isSurvivor).count() == ids.size()) {
      for (int i = 0; i < ids.size() && locked.stream().allMatch(EntityRow::isSurvivor); i++) {
        locked.addAll(rows.lock(List.of(ids.get(i))));
      }
    }
    return locked;
  }

  private static List<CanonicalId> inOrder(Stream<CanonicalId> ids) {
    return ids.distinct().sorted(ID_ORDER).toList();
  }

  private static void restartUnlessSurvivors(List<EntityRow> locked, int wanted) {
    if (locked.stream().filter(EntityRow::isSurvivor).count() < wanted) {
      throw new RestartException();
    }
  }

  /** A restart would see the same snapshot, so only a new transaction helps. */
  private static void refuseIfStale(RowReader rows, List<EntityRow> locked) {
    if (!TablePager.survivorGroups(locked).stream()
        .allMatch(
            group ->
                SurvivorConsistency.read(rows, group).stream()
                    .allMatch(SurvivorConsistency::isSound))) {
      throw new StoreException(
          "Another writer changed this entity after the transaction's snapshot. Roll back and retry the whole transaction. If that does not help, run verify.",
          StoreException.Retry.TRANSACTION,
          null);
    }
  }
}
