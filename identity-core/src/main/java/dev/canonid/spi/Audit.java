package dev.canonid.spi;

import static java.util.Comparator.comparing;
import static java.util.Comparator.nullsFirst;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.Change;
import dev.canonid.MergeTree;
import dev.canonid.Tenure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** The reads that explain the map: its past, its merges and its journal. */
final class Audit {
  /** The survivor, then its members as they were merged. */
  static final Comparator<EntityRow> MERGE_ORDER =
      comparing(EntityRow::edge, nullsFirst(comparing(EntityRow.Edge::stamp)));

  private Audit() {}

  static Optional<EntityRow> entity(RowReader rows, CanonicalId id) {
    return rows.entities(List.of(id)).stream().findAny();
  }

  static Optional<MergeTree> tree(RowReader rows, CanonicalId id) {
    return entity(rows, id)
        .filter(row -> !row.erased())
        .map(
            row -> {
              List<EntityRow> family = family(rows, row.survivor());
              Map<CanonicalId, List<Tenure>> tenures = new HashMap<>();
              for (TenureRow tenure :
                  rows.tenuresOf(List.of(row.survivor())).stream()
                      .sorted(TenureRow.LISTING)
                      .toList()) {
                tenures
                    .computeIfAbsent(tenure.holder(), any -> new ArrayList<>())
                    .add(new Tenure(tenure.alias(), tenure.role(), tenure.start(), tenure.end()));
              }
              return new MergeTree(
                  row.type(),
                  family.stream()
                      .map(member -> member(member, tenures.getOrDefault(member.id(), List.of())))
                      .toList(),
                  keptApartFrom(rows, family));
            });
  }

  static List<Change> history(RowReader rows, CanonicalId id) {
    return entity(rows, id)
        .map(row -> changes(rows, rows.journalOf(Locks.ids(family(rows, row.survivor())))))
        .orElse(List.of());
  }

  /** Fills in the aliases that entries refer to. Those that were erased stay empty. */
  static List<Change> changes(RowReader rows, List<JournalRow> entries) {
    Set<UUID> named =
        entries.stream()
            .flatMap(entry -> entry.effects().stream())
            .map(JournalRow.Effect::tenure)
            .collect(toSet());
    Map<UUID, Alias> aliases =
        rows.tenures(named).stream().collect(toMap(TenureRow::id, TenureRow::alias));
    return entries.stream().map(entry -> change(entry, aliases)).toList();
  }

  private static Change change(JournalRow entry, Map<UUID, Alias> aliases) {
    return new Change(
        entry.position(),
        entry.kind(),
        entry.entity().equals(JournalRow.NO_ENTITY) ? null : entry.entity(),
        entry.other(),
        entry.effects().stream()
            .map(
                effect ->
                    new Change.AliasState(
                        effect.tenure(),
                        aliases.get(effect.tenure()),
                        effect.survivor(),
                        effect.role()))
            .toList(),
        entry.redirects(),
        entry.actor(),
        entry.reason(),
        entry.at());
  }

  /** A pair with an erased ID can be neither broken nor lifted, so it is not worth showing. */
  private static Set<CanonicalId> keptApartFrom(RowReader rows, List<EntityRow> family) {
    Set<CanonicalId> others =
        rows.apart(Locks.ids(family)).stream().map(Apart::other).collect(toSet());
    return rows.entities(others).stream()
        .filter(row -> !row.erased())
        .map(EntityRow::id)
        .collect(toSet());
  }

  private static List<EntityRow> family(RowReader rows, CanonicalId survivor) {
    return Stream.concat(
            entity(rows, survivor).stream(),
            rows.members(List.of(survivor)).stream().sorted(MERGE_ORDER))
        .toList();
  }

  private static MergeTree.Member member(EntityRow row, List<Tenure> tenures) {
    EntityRow.Edge edge = row.edge();
    return edge == null
        ? new MergeTree.Member(row.id(), null, null, tenures)
        : new MergeTree.Member(row.id(), edge.parent(), edge.at(), tenures);
  }
}
