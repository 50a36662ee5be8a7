package dev.canonid.spi;

import dev.canonid.Alias;
import dev.canonid.AliasNotHeldException;
import dev.canonid.AliasRole;
import dev.canonid.CanonicalId;
import dev.canonid.Change;
import java.util.Optional;

/** Changes to one alias of an entity: its retirement, and its promotion. */
final class Holding {
  private Holding() {}

  static void retire(Draft draft, CanonicalId holder, Alias alias) {
    find(draft, holder, alias)
        .ifPresent(
            tenure -> {
              draft.guard().mayWrite(alias);
              draft.put(tenure.retired(draft.now()));
              Primaries.restore(draft, tenure.survivor(), null);
              draft.record(Change.Kind.RETIRED, tenure.survivor(), null);
            });
  }

  static void makePrimary(Draft draft, CanonicalId holder, Alias alias) {
    TenureRow tenure =
        find(draft, holder, alias).orElseThrow(() -> new AliasNotHeldException(holder, alias));
    if (tenure.isPrimary()) {
      return;
    }
    draft.guard().mayWrite(alias);
    draft
        .rows()
        .primary(tenure.survivor(), tenure.system())
        .ifPresent(former -> draft.put(former.demoted(Stamps.next())));
    draft.put(tenure.withRole(AliasRole.PRIMARY));
    draft.record(Change.Kind.MADE_PRIMARY, tenure.survivor(), null);
  }

  /** The live tenure of an alias, whoever holds it. */
  static Optional<TenureRow> live(Draft draft, Alias alias) {
    return Optional.ofNullable(Resolver.storedKeyOrNull(alias, draft.guard().rules()))
        .flatMap(draft.rows()::live);
  }

  private static Optional<TenureRow> find(Draft draft, CanonicalId holder, Alias alias) {
    draft.rows().lock(holder);
    CanonicalId survivor = draft.rows().survivorOf(holder).id();
    return live(draft, alias).filter(tenure -> tenure.survivor().equals(survivor));
  }
}
