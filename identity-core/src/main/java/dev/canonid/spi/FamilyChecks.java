package dev.canonid.spi;

import static java.util.Objects.requireNonNull;

import dev.canonid.AliasRole;
import dev.canonid.CanonicalId;
import dev.canonid.Violation.Invariant;
import dev.canonid.spi.JournalRow.Effect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Checks one survivor with all that points to it.
 *
 * @param members the survivor's own row too
 * @param journal the entries that name any member, by sequence
 */
record FamilyChecks(
    EntityRow survivor,
    List<EntityRow> members,
    List<TenureRow> tenures,
    List<JournalRow> journal) {

  static List<Fault> ofPage(RowReader rows, List<EntityRow> page) {
    List<Fault> faults = new ArrayList<>();
    for (List<EntityRow> group : Pages.survivorGroups(page)) {
      read(rows, group).forEach(family -> faults.addAll(family.faults()));
    }
    return faults;
  }

  static List<FamilyChecks> read(RowReader rows, List<EntityRow> survivors) {
    List<CanonicalId> ids = Locks.ids(survivors);
    Map<CanonicalId, CanonicalId> survivorOf = new HashMap<>();
    Map<CanonicalId, FamilyChecks> families = new LinkedHashMap<>();
    survivors.forEach(
        row ->
            families.put(
                row.id(),
                new FamilyChecks(row, new ArrayList<>(), new ArrayList<>(), new ArrayList<>())));
    for (EntityRow member :
        Stream.concat(survivors.stream(), rows.members(ids).stream()).toList()) {
      survivorOf.put(member.id(), member.survivor());
      requireNonNull(families.get(member.survivor())).members().add(member);
    }
    rows.tenuresOf(ids)
        .forEach(tenure -> requireNonNull(families.get(tenure.survivor())).tenures().add(tenure));
    for (JournalRow entry : rows.journalOf(survivorOf.keySet())) {
      entry.named().stream()
          .map(survivorOf::get)
          .filter(Objects::nonNull)
          .distinct()
          .forEach(id -> requireNonNull(families.get(id)).journal().add(entry));
    }
    return List.copyOf(families.values());
  }

  List<Fault> faults() {
    List<Fault> faults = new ArrayList<>();
    for (List<TenureRow> system : Primaries.liveBySystem(tenures)) {
      long primaries = system.stream().filter(TenureRow::isPrimary).count();
      if (primaries != 1) {
        faults.add(
            fault(
                Invariant.ONE_PRIMARY,
                "has %s primary aliases in %s.".formatted(primaries, system.get(0).system()),
                List.of(survivor.id()),
                system.stream().map(TenureRow::id).toList()));
      }
    }
    if (survivor.aliases() != liveAliases() || survivor.members() != members.size()) {
      faults.add(
          fault(
              Invariant.COUNTED,
              "counts %s aliases and %s canonical IDs, but has %s and %s."
                  .formatted(survivor.aliases(), survivor.members(), liveAliases(), members.size()),
              List.of(survivor.id()),
              List.of()));
    }
    List<CanonicalId> ids = unjournalledIds();
    List<UUID> unjournalled = unjournalledTenures();
    if (!ids.isEmpty() || !unjournalled.isEmpty()) {
      faults.add(
          fault(
              Invariant.JOURNALLED,
              "differs from its journal in %s canonical IDs and %s aliases: a row or an entry was added, changed or deleted."
                  .formatted(ids.size(), unjournalled.size()),
              ids.isEmpty() ? List.of(survivor.id()) : ids,
              unjournalled));
    }
    return faults;
  }

  int liveAliases() {
    return (int) tenures.stream().filter(TenureRow::isLive).count();
  }

  /** How many entries name each ID. */
  Map<CanonicalId, Long> entryCounts() {
    Map<CanonicalId, Long> counts = new HashMap<>();
    journal.forEach(entry -> entry.named().forEach(id -> counts.merge(id, 1L, Long::sum)));
    return counts;
  }

  /** Tenures that are not as the last entry about them left them, or are gone without one. */
  List<UUID> unjournalledTenures() {
    Map<UUID, Effect> told = new LinkedHashMap<>();
    ownEntries()
        .forEach(entry -> entry.effects().forEach(effect -> told.put(effect.tenure(), effect)));
    List<UUID> differing = new ArrayList<>();
    for (TenureRow tenure : tenures) {
      if (!Effect.of(tenure).equals(told.remove(tenure.id()))) {
        differing.add(tenure.id());
      }
    }
    told.values().stream()
        .filter(
            effect -> effect.survivor().equals(survivor.id()) && effect.role() != AliasRole.ERASED)
        .forEach(effect -> differing.add(effect.tenure()));
    return differing;
  }

  private List<CanonicalId> unjournalledIds() {
    Map<CanonicalId, CanonicalId> told = new HashMap<>();
    ownEntries().forEach(entry -> told.putAll(entry.redirects()));
    Map<CanonicalId, Long> entries = entryCounts();
    return members.stream()
        .filter(
            member ->
                !survivor.id().equals(told.get(member.id()))
                    || member.version() != entries.getOrDefault(member.id(), 0L))
        .map(EntityRow::id)
        .toList();
  }

  /** Whatever joins or leaves a survivor does so in an entry that names it. */
  private Stream<JournalRow> ownEntries() {
    return journal.stream().filter(entry -> entry.named().contains(survivor.id()));
  }

  private Fault fault(
      Invariant invariant, String what, List<CanonicalId> entities, List<UUID> concerned) {
    CanonicalId id = survivor.id();
    return new Fault(
        invariant, id + " " + what, entities, concerned, draft -> Repair.family(draft, id));
  }
}
