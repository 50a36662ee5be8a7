package dev.canonid.internal.write;

import static dev.canonid.internal.engine.EntityRows.asErased;
import static dev.canonid.internal.engine.TenureRows.withRole;
import static java.util.stream.Collectors.toSet;

import dev.canonid.AliasRole;
import dev.canonid.CanonicalId;
import dev.canonid.Change;
import dev.canonid.EraseResult;
import dev.canonid.internal.engine.Draft;
import dev.canonid.internal.engine.DraftRows;
import dev.canonid.internal.engine.EntityRows;
import dev.canonid.internal.engine.TenureRows;
import dev.canonid.spi.EntityRow;
import dev.canonid.spi.RowReader;
import dev.canonid.spi.TenureRow;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Removes an entity's external IDs, and the free text that might quote them. */
public final class Erase {
  private Erase() {}

  public static EraseResult run(Draft draft, CanonicalId id) {
    draft.rows().lock(id);
    return ofLocked(draft, id);
  }

  static EraseResult ofLocked(Draft draft, CanonicalId id) {
    DraftRows rows = draft.rows();
    if (rows.entity(id).erased()) {
      // The store may have filed more under these IDs since.
      draft.store().erase(family(rows, rows.entity(id).survivor()), List.of(), List.of());
      return new EraseResult(List.of(), List.of());
    }
    EntityRow survivor = rows.survivorOf(id);
    draft.guard().maySteward(survivor.type());

    List<CanonicalId> ids = family(rows, survivor.id());
    List<TenureRow> tenures =
        rows.tenures(survivor.id()).stream().sorted(TenureRows.LISTING).toList();
    SortedMap<Long, CanonicalId> withReasons = entriesWithReasons(draft.store(), ids, tenures);
    draft.store().erase(ids, tenures, List.of());
    if (!withReasons.isEmpty()) {
      draft.store().blankReasons(withReasons);
    }
    tenures.forEach(tenure -> draft.put(withRole(tenure, AliasRole.ERASED)));
    ids.forEach(member -> draft.put(asErased(rows.entity(member))));

    draft.record(
        Change.Kind.ERASED,
        survivor.id(),
        null,
        reasonUnlessItQuotes(
            draft,
            tenures.stream()
                .flatMap(held -> Stream.of(held.alias().externalId().value(), held.matchKey()))));
    return new EraseResult(ids, tenures.stream().map(TenureRow::alias).distinct().toList());
  }

  private static List<CanonicalId> family(DraftRows rows, CanonicalId survivor) {
    return EntityRows.ids(rows.members(survivor).stream().sorted(EntityRows.MERGE_ORDER).toList());
  }

  /**
   * Finds the entries filed under the IDs, and those about their tenures. A tenure that came by a
   * split or an unmerge has entries under its former entity, so the search follows it there.
   */
  private static SortedMap<Long, CanonicalId> entriesWithReasons(
      RowReader store, List<CanonicalId> ids, List<TenureRow> tenures) {
    Set<CanonicalId> own = Set.copyOf(ids);
    Set<UUID> erased = tenures.stream().map(TenureRow::id).collect(toSet());
    Set<CanonicalId> searched = new HashSet<>(ids);
    SortedMap<Long, CanonicalId> found = new TreeMap<>();
    List<CanonicalId> next = new ArrayList<>(ids);
    while (!next.isEmpty()) {
      List<CanonicalId> current = List.copyOf(next);
      next.clear();
      store.scanJournalOf(
          current,
          entry -> {
            boolean aboutTenure =
                entry.effects().stream().anyMatch(effect -> erased.contains(effect.tenure()));
            for (CanonicalId named : entry.named()) {
              if (aboutTenure && searched.add(named)) {
                next.add(named);
              }
              if (entry.reason() != null && (aboutTenure || own.contains(named))) {
                found.put(entry.sequence(), entry.entity());
              }
            }
          });
    }
    return found;
  }

  /** An ID counts where it stands as a word: "ticket 4711" does not quote customer 7. */
  static @Nullable String reasonUnlessItQuotes(Draft draft, Stream<String> ids) {
    String reason = draft.author().reason();
    return reason == null || ids.anyMatch(id -> asWord(id).matcher(reason).find()) ? null : reason;
  }

  private static Pattern asWord(String id) {
    return Pattern.compile("(?iu)(?<![\\p{L}\\p{N}])" + Pattern.quote(id) + "(?![\\p{L}\\p{N}])");
  }
}
