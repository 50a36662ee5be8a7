package dev.canonid.spi;

import dev.canonid.Alias;
import dev.canonid.AliasNotHeldException;
import dev.canonid.CanonicalId;
import dev.canonid.Change;
import java.util.LinkedHashSet;
import java.util.Set;

/** Moves chosen aliases to a new entity. */
final class Split {
  private Split() {}

  static CanonicalId run(Draft draft, CanonicalId id, Set<Alias> leaving) {
    draft.rows().lock(id);
    EntityRow survivor = draft.rows().survivorOf(id);
    Set<TenureRow> tenures = new LinkedHashSet<>();
    for (Alias alias : leaving) {
      tenures.add(
          Holding.live(draft, alias).orElseThrow(() -> new AliasNotHeldException(id, alias)));
    }
    for (TenureRow tenure : tenures) {
      if (!tenure.survivor().equals(survivor.id())) {
        if (isResultOfSameSplit(draft.rows(), tenure.survivor(), survivor.id(), tenures)) {
          return tenure.survivor();
        }
        throw new AliasNotHeldException(id, tenure.alias());
      }
    }
    draft.guard().maySteward(survivor.type());

    CanonicalId created = CanonicalId.generate();
    draft.put(EntityRow.fresh(created, survivor.type(), draft.now(), survivor.id()));
    tenures.forEach(tenure -> draft.put(tenure.movedTo(created, created)));
    Primaries.restore(draft, survivor.id(), null);
    Primaries.restore(draft, created, null);
    draft.record(Change.Kind.SPLIT, survivor.id(), created);
    return created;
  }

  private static boolean isResultOfSameSplit(
      DraftRows rows, CanonicalId candidate, CanonicalId source, Set<TenureRow> leaving) {
    EntityRow row = rows.entity(candidate);
    return row.splitFrom() != null
        && rows.entity(row.splitFrom()).survivor().equals(source)
        && row.aliases() == leaving.size()
        && leaving.stream().allMatch(tenure -> tenure.survivor().equals(candidate));
  }
}
