package dev.canonid.spi;

import static java.util.stream.Collectors.toSet;

import dev.canonid.CanonicalId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Follows merge edges to their end, trusting no stored survivor. */
final class Roots {
  private final Map<CanonicalId, EntityRow> rows = new HashMap<>();

  private Roots() {}

  /** Reads all ancestors of the rows, a level to a statement. */
  static Roots above(RowReader store, List<EntityRow> rows) {
    Roots roots = new Roots();
    roots.climb(store, rows);
    return roots;
  }

  Optional<EntityRow> row(CanonicalId id) {
    return Optional.ofNullable(rows.get(id));
  }

  /** Empty if the edges run in a circle, or to an ID that has no row. */
  Optional<EntityRow> rootOf(CanonicalId id) {
    EntityRow row = rows.get(id);
    for (int steps = 0; row != null && steps <= rows.size(); steps++) {
      if (row.edge() == null) {
        return Optional.of(row);
      }
      row = rows.get(row.edge().parent());
    }
    return Optional.empty();
  }

  private void climb(RowReader store, List<EntityRow> start) {
    List<EntityRow> level = start;
    while (!level.isEmpty()) {
      level.forEach(row -> rows.put(row.id(), row));
      level =
          store.entities(
              level.stream()
                  .map(EntityRow::edge)
                  .filter(Objects::nonNull)
                  .map(EntityRow.Edge::parent)
                  .filter(parent -> !rows.containsKey(parent))
                  .collect(toSet()));
    }
  }
}
