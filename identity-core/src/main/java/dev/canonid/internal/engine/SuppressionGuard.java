package dev.canonid.internal.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.canonid.Alias;
import dev.canonid.RuleViolationException;
import dev.canonid.RuleViolationException.Rule;
import dev.canonid.Rules;
import dev.canonid.spi.AliasKey;
import dev.canonid.spi.SuppressionCheck;
import dev.canonid.spi.SuppressionKey;
import dev.canonid.spi.SuppressionReader;
import dev.canonid.spi.SuppressionReader.State;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * This process's suppression key, and the questions that a write asks with it. Thread-safe.
 *
 * <p>All that it remembers of the store is which key is enrolled, since that changes only with the
 * rules' revision. So a map without a key costs its writers no read and no check.
 */
public final class SuppressionGuard {
  private static final String HOW_TO_GIVE_IT =
      "Give it to the builder's suppressionKey, or to the command line in CANONID_SUPPRESSION_KEY.";

  private final @Nullable SuppressionKey key;
  private volatile @Nullable State seen;

  public SuppressionGuard(@Nullable SuppressionKey key) {
    this.key = key;
  }

  public boolean hasKey() {
    return key != null;
  }

  /** What a write that would add a suppressed ID throws. It must not quote the ID. */
  public static RuleViolationException refusal(AliasKey of) {
    return new RuleViolationException(
        Rule.SUPPRESSED,
        null,
        "This %s ID in %s is suppressed: its entity was erased, and must not come back. If the system has given the ID to someone else, unsuppress it."
            .formatted(of.type(), of.system()));
  }

  public static Rules.Scope scopeOf(AliasKey key) {
    return new Rules.Scope(key.type(), key.system());
  }

  /** Reads the state afresh. */
  public State read(SuppressionReader store) {
    State state = store.state();
    seen = state;
    return state;
  }

  /**
   * Returns what the store must check once it has added the keys.
   *
   * @throws RestartException if the store has another revision than the edition
   */
  public SuppressionCheck checkOf(
      SuppressionReader store, RulesCache.Edition edition, Collection<AliasKey> keys) {
    if (keys.isEmpty()) {
      return SuppressionCheck.NONE;
    }
    State state = seen;
    if (state == null || !state.rulesRevision().equals(edition.revision())) {
      state = read(store, edition);
    }
    if (key != null && hasKeyOf(state)) {
      return new SuppressionCheck(keys.stream().map(key::digest).toList(), List.of());
    }
    if (state.keyCheck() == null && state.scopes().isEmpty()) {
      return SuppressionCheck.NONE;
    }
    return new SuppressionCheck(
        List.of(), keys.stream().map(SuppressionGuard::scopeOf).distinct().toList());
  }

  /**
   * Returns the keys that are suppressed.
   *
   * @throws RestartException if the store has another revision than the edition
   * @throws RuleViolationException if that takes the suppression key, and this process lacks it
   */
  public Set<AliasKey> among(
      SuppressionReader store, RulesCache.Edition edition, List<AliasKey> keys) {
    SuppressionCheck check = checkOf(store, edition, keys);
    if (!check.scopes().isEmpty()) {
      State state = read(store, edition);
      check.scopes().stream()
          .filter(state.scopes()::contains)
          .forEach(listed -> key(state, "IDs of " + listed + " have been suppressed"));
    }
    Map<UUID, AliasKey> byDigest = new HashMap<>();
    for (int i = 0; i < check.digests().size(); i++) {
      byDigest.put(check.digests().get(i), keys.get(i));
    }
    return store.find(byDigest.keySet()).stream()
        .map(row -> requireNonNull(byDigest.get(row.digest())))
        .collect(toSet());
  }

  /** Returns the aliases that are suppressed now, for a caller that goes on to write nothing. */
  public Set<Alias> amongAliases(EngineContext context, Collection<Alias> aliases) {
    SuppressionReader store = context.store().suppressions().orElse(null);
    if (store == null) {
      return Set.of();
    }
    RulesCache.Edition edition = context.rulesCache().of(context.store().rules());
    Map<Alias, AliasKey> keys = new LinkedHashMap<>();
    for (Alias alias : aliases) {
      AliasKey found = AliasResolver.storedKeyOrNull(alias, edition.rules());
      if (found != null) {
        keys.put(alias, found);
      }
    }
    Set<AliasKey> suppressed = among(store, edition, List.copyOf(keys.values()));
    keys.values().removeIf(found -> !suppressed.contains(found));
    return Collections.unmodifiableSet(keys.keySet());
  }

  /** Whether this process has the key that is enrolled. */
  public boolean hasKeyOf(State state) {
    return key != null && key.check().equals(state.keyCheck());
  }

  /**
   * Returns this process's key, and refuses unless it is the enrolled one.
   *
   * @param need why it is needed, as the start of a sentence
   */
  public SuppressionKey key(State state, String need) {
    if (key == null) {
      throw keyRefusal(need + ", and this process has no suppression key. " + HOW_TO_GIVE_IT);
    }
    if (state.keyCheck() == null) {
      throw keyRefusal(
          need
              + ", and this map has no suppression key enrolled. Enrol it with the builder's suppressionKey, or by a first `canonid erase --suppress`.");
    }
    refuseAnotherKey(state);
    return key;
  }

  public void refuseAnotherKey(State state) {
    if (key != null && state.keyCheck() != null && !hasKeyOf(state)) {
      throw keyRefusal(
          "The suppression key is wrong: this map has another enrolled. If that one is lost, Steward.unsuppressAll or `canonid unsuppress --all` lifts every suppression and forgets it.");
    }
  }

  private State read(SuppressionReader store, RulesCache.Edition edition) {
    State state = read(store);
    if (!state.rulesRevision().equals(edition.revision())) {
      throw new RestartException();
    }
    return state;
  }

  private static RuleViolationException keyRefusal(String message) {
    return new RuleViolationException(Rule.SUPPRESSION_KEY, null, message);
  }
}
