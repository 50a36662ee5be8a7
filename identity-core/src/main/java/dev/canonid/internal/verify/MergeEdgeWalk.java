package dev.canonid.internal.verify;

import static java.util.Objects.requireNonNull;

import dev.canonid.CanonicalId;
import dev.canonid.spi.EntityRow;
import dev.canonid.spi.RowReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Follows merge edges to their end, trusting no stored survivor. It holds two rows for each that it
 * starts from, however long the chains are.
 */
final class MergeEdgeWalk {
  /**
   * A walk up the edges.
   *
   * @param mark an ID passed on the way. It moves up after 1, 2, 4... steps, so a circle meets it.
   */
  private record Climb(CanonicalId from, EntityRow at, CanonicalId mark) {}

  private final Map<CanonicalId, EntityRow> starts = new HashMap<>();

  /** Where each walk ended: at its root, or at another start. */
  private final Map<CanonicalId, EntityRow> ends = new HashMap<>();

  private MergeEdgeWalk() {}

  /** Reads the ancestors of the rows, a level to a statement. */
  static MergeEdgeWalk above(RowReader store, List<EntityRow> rows) {
    MergeEdgeWalk roots = new MergeEdgeWalk();
    rows.forEach(row -> roots.starts.put(row.id(), row));
    List<Climb> open = rows.stream().map(row -> new Climb(row.id(), row, row.id())).toList();
    for (long step = 1; !open.isEmpty(); step++) {
      open = roots.climb(store, open, Long.bitCount(step) == 1);
    }
    return roots;
  }

  /** One of the rows that it started from. */
  Optional<EntityRow> row(CanonicalId id) {
    return Optional.ofNullable(starts.get(id));
  }

  /** Empty if the edges run in a circle, or to an ID that has no row. */
  Optional<EntityRow> rootOf(CanonicalId id) {
    EntityRow row = starts.get(id);
    for (int steps = 0; row != null && steps <= starts.size(); steps++) {
      if (row.edge() == null) {
        return Optional.of(row);
      }
      row = ends.get(row.id());
    }
    return Optional.empty();
  }

  /** Takes each walk one edge up, and returns those that go on. */
  private List<Climb> climb(RowReader store, List<Climb> open, boolean moveMarks) {
    Map<CanonicalId, List<Climb>> byParent = new HashMap<>();
    for (Climb climb : open) {
      EntityRow.Edge edge = climb.at().edge();
      EntityRow end = edge == null ? climb.at() : starts.get(edge.parent());
      if (end != null) {
        ends.put(climb.from(), end);
      } else if (edge != null && !edge.parent().equals(climb.mark())) {
        byParent.computeIfAbsent(edge.parent(), any -> new ArrayList<>()).add(climb);
      }
    }
    List<Climb> next = new ArrayList<>();
    for (EntityRow parent : store.entities(byParent.keySet())) {
      for (Climb climb : requireNonNull(byParent.get(parent.id()))) {
        next.add(new Climb(climb.from(), parent, moveMarks ? parent.id() : climb.mark()));
      }
    }
    return next;
  }
}
