package dev.canonid.internal.write;

import dev.canonid.Rules;
import dev.canonid.internal.engine.Draft;
import dev.canonid.internal.engine.Restart;
import dev.canonid.spi.StoredRules;
import dev.canonid.spi.SuppressionKey;
import dev.canonid.spi.SuppressionReader.State;
import dev.canonid.spi.SuppressionWriter;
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

  /** Has every write that was planned without this change start again. */
  void publish() {
    draft.store().replaceRules(new StoredRules(UUID.randomUUID(), rules.properties()));
  }
}
