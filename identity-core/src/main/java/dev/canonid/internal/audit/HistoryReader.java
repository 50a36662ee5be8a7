package dev.canonid.internal.audit;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.Change;
import dev.canonid.MergeTree;
import dev.canonid.Tenure;
import dev.canonid.internal.engine.EntityRows;
import dev.canonid.internal.engine.TenureRows;
import dev.canonid.internal.shortcuts.SnapshotShortcuts;
import dev.canonid.spi.Apart;
import dev.canonid.spi.EntityRow;
import dev.canonid.spi.JournalRow;
import dev.canonid.spi.RowReader;
import dev.canonid.spi.TenureRow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** The reads that explain the map: its past, its merges and its journal. */
public final class HistoryReader {
  private HistoryReader() {}

  public static Optional<EntityRow> entity(RowReader rows, CanonicalId id) {
    return rows.entities(List.of(id)).stream().findAny();
  }

  public static Optional<MergeTree> tree(RowReader rows, CanonicalId id) {
    return entity(rows, id)
        .filter(row -> !row.erased())
        .map(
            row -> {
              List<EntityRow> family = family(rows, row.survivor());
              Map<CanonicalId, List<Tenure>> tenures = new HashMap<>();
              for (TenureRow tenure :
                  rows.tenuresOf(List.of(row.survivor())).stream()
                      .sorted(TenureRows.LISTING)
                      .toList()) {
                tenures
                    .computeIfAbsent(tenure.holder(), any -> new ArrayList<>())
                    .add(TenureRows.asTenure(tenure));
              }
              return new MergeTree(
                  row.type(),
                  family.stream()
                      .map(member -> member(member, tenures.getOrDefault(member.id(), List.of())))
                      .toList(),
                  keptApartFrom(rows, family));
            });
  }

  public static List<Change> history(RowReader rows, CanonicalId id) {
    return entity(rows, id)
        .map(row -> changes(rows, rows.journalOf(EntityRows.ids(family(rows, row.survivor())))))
        .orElse(List.of());
  }

  public static List<Change> history(RowReader rows, CanonicalId id, long before, int limit) {
    return entity(rows, id)
        .map(row -> EntityRows.ids(family(rows, row.survivor())))
        .map(family -> changes(rows, rows.journalBefore(family, before, limit)))
        .orElse(List.of());
  }

  /** Fills in the aliases that entries refer to. Those that were erased stay empty. */
  public static List<Change> changes(RowReader rows, List<JournalRow> entries) {
    Set<UUID> named =
        entries.stream()
            .flatMap(entry -> entry.effects().stream())
            .map(JournalRow.Effect::tenure)
            .collect(toSet());
    Map<UUID, Alias> aliases =
        rows instanceof SnapshotShortcuts shortcuts
            ? shortcuts.aliasesOf(named)
            : rows.tenures(named).stream().collect(toMap(TenureRow::id, TenureRow::alias));
    return entries.stream().map(entry -> change(entry, aliases)).toList();
  }

  private static Change change(JournalRow entry, Map<UUID, Alias> aliases) {
    return new Change(
        entry.sequence(),
        entry.position(),
        entry.kind(),
        Optional.of(entry.entity()).filter(id -> !id.equals(JournalRow.NO_ENTITY)),
        Optional.ofNullable(entry.other()),
        entry.effects().stream()
            .map(
                effect ->
                    new Change.AliasState(
                        effect.tenure(),
                        Optional.ofNullable(aliases.get(effect.tenure())),
                        effect.survivor(),
                        effect.role()))
            .toList(),
        entry.redirects(),
        entry.actor(),
        Optional.ofNullable(entry.reason()),
        entry.at());
  }

  /** A pair with an erased ID can be neither broken nor lifted, so it is not worth showing. */
  private static Set<CanonicalId> keptApartFrom(RowReader rows, List<EntityRow> family) {
    Set<CanonicalId> others =
        rows.apart(EntityRows.ids(family)).stream().map(Apart::other).collect(toSet());
    return rows.entities(others).stream()
        .filter(row -> !row.erased())
        .map(EntityRow::id)
        .collect(toSet());
  }

  private static List<EntityRow> family(RowReader rows, CanonicalId survivor) {
    return Stream.concat(
            entity(rows, survivor).stream(),
            rows.members(List.of(survivor)).stream().sorted(EntityRows.MERGE_ORDER))
        .toList();
  }

  private static MergeTree.Member member(EntityRow row, List<Tenure> tenures) {
    EntityRow.Edge edge = row.edge();
    return edge == null
        ? new MergeTree.Member(row.id(), Optional.empty(), Optional.empty(), tenures)
        : new MergeTree.Member(
            row.id(), Optional.of(edge.parent()), Optional.of(edge.at()), tenures);
  }
}
