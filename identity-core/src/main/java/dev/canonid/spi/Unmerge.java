package dev.canonid.spi;

import dev.canonid.CanonicalId;
import dev.canonid.Change;
import dev.canonid.UnmergeResult;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Cuts one merge edge. Whatever hangs below it goes with its lower end. */
final class Unmerge {
  private Unmerge() {}

  static UnmergeResult run(Draft draft, CanonicalId merged) {
    DraftRows rows = draft.rows();
    rows.lock(merged);
    EntityRow survivor = rows.survivorOf(merged);
    EntityRow.Edge edge = rows.entity(merged).edge();
    if (edge == null) {
      return new UnmergeResult(merged, null, List.of(), List.of());
    }
    draft.guard().maySteward(survivor.type());

    Set<CanonicalId> leaving = subtree(merged, rows.members(survivor.id()));
    draft.put(rows.entity(merged).withEdge(null));
    leaving.forEach(id -> draft.put(rows.entity(id).withSurvivor(merged)));
    for (TenureRow tenure : rows.tenures(survivor.id())) {
      if (leaving.contains(tenure.holder())) {
        draft.put(tenure.withSurvivor(merged));
      }
    }
    Primaries.restore(draft, survivor.id(), edge.stamp());
    Primaries.restore(draft, merged, edge.stamp());
    draft.record(Change.Kind.UNMERGED, survivor.id(), merged);

    List<TenureRow> attachedSince =
        rows.tenures(survivor.id()).stream()
            .filter(tenure -> tenure.id().compareTo(edge.stamp()) > 0)
            .toList();
    return new UnmergeResult(
        merged,
        survivor.id(),
        TenureRow.liveAliases(rows.tenures(merged)),
        TenureRow.liveAliases(attachedSince));
  }

  private static Set<CanonicalId> subtree(CanonicalId top, List<EntityRow> family) {
    Map<CanonicalId, List<CanonicalId>> children = new HashMap<>();
    for (EntityRow member : family) {
      if (member.edge() != null) {
        children.computeIfAbsent(member.edge().parent(), any -> new ArrayList<>()).add(member.id());
      }
    }
    Set<CanonicalId> subtree = new LinkedHashSet<>();
    Deque<CanonicalId> open = new ArrayDeque<>(List.of(top));
    while (!open.isEmpty()) {
      CanonicalId id = open.pop();
      if (subtree.add(id)) {
        open.addAll(children.getOrDefault(id, List.of()));
      }
    }
    return subtree;
  }
}
