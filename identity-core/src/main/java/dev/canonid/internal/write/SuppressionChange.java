package dev.canonid.internal.write;

import dev.canonid.CanonicalId;
import dev.canonid.Change;
import dev.canonid.Rules;
import dev.canonid.internal.engine.Draft;
import dev.canonid.internal.engine.Restart;
import dev.canonid.internal.engine.Suppressions;
import dev.canonid.spi.AliasKey;
import dev.canonid.spi.StoredRules;
import dev.canonid.spi.SuppressionKey;
import dev.canonid.spi.SuppressionReader.Row;
import dev.canonid.spi.SuppressionReader.State;
import dev.canonid.spi.SuppressionWriter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/**
 * A change to the suppressions under way. It holds the lock of the rules, so such changes take
 * turns with each other and with a change of matching.
 */
record SuppressionChange(Draft draft, StoredRules rules, SuppressionWriter store, State state) {
  /** Comes before any other lock of the write. */
  static SuppressionChange begin(Draft draft) {
    SuppressionWriter store =
        draft
            .store()
            .suppressions()
            .orElseThrow(
                () ->
                    new UnsupportedOperationException(
                        draft.store().getClass().getName()
                            + " lacks suppressions, so its store cannot suppress an ID"));
    StoredRules rules = draft.store().lockRules();
    if (!Rules.parse(rules.properties())
        .toProperties()
        .equals(draft.guard().rules().toProperties())) {
      throw new Restart();
    }
    return new SuppressionChange(draft, rules, store, store.state());
  }

  SuppressionKey key(String need) {
    return draft.suppressions().key(state, need);
  }

  /** Suppresses the keys and the canonical IDs, and journals that under the survivor. */
  void add(
      SuppressionKey secret, List<AliasKey> keys, CanonicalId survivor, List<CanonicalId> ids) {
    Map<UUID, Row> rows = new HashMap<>();
    Set<Rules.Scope> scopes = new HashSet<>(state.scopes());
    for (AliasKey key : keys) {
      Row row = new Row(secret.digest(key), Suppressions.scopeOf(key), survivor);
      rows.put(row.digest(), row);
      scopes.add(row.scope());
    }
    store.find(rows.keySet()).forEach(known -> rows.remove(known.digest()));
    store.add(rows.values(), ids);
    store.setScopes(scopes);
    draft.record(Change.Kind.SUPPRESSED, survivor, null, null);
  }

  /** Has every write that was planned without this change start again. */
  void publish() {
    draft.store().replaceRules(new StoredRules(UUID.randomUUID(), rules.properties()));
  }
}
