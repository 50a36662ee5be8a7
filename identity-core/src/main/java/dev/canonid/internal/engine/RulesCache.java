package dev.canonid.internal.engine;

import dev.canonid.Rules;
import dev.canonid.spi.StoredRules;
import java.lang.reflect.Method;
import java.util.UUID;

/** This process's copy of the stored rules, joined with its matching functions. Thread-safe. */
public final class RulesCache {
  public record Edition(UUID revision, Rules rules) {}

  private volatile Edition current;

  public RulesCache(StoredRules stored, Rules functions) {
    current = edition(stored, functions);
  }

  /** The rules as last seen, which another node may have replaced since. */
  public Edition current() {
    return current;
  }

  /** Returns the edition of rules that were just read from the store. */
  public Edition of(StoredRules stored) {
    Edition seen = current;
    return seen.revision().equals(stored.revision()) ? seen : replace(stored);
  }

  public synchronized void learnFunctions(Rules functions) {
    Edition seen = current;
    current = new Edition(seen.revision(), withFunctions(seen.rules(), functions));
  }

  /**
   * Returns the rules with the other's matching functions added. The public API has no need of
   * that, so the method is looked up.
   */
  public static Rules withFunctions(Rules rules, Rules other) {
    try {
      Method method = Rules.class.getDeclaredMethod("withFunctionsOf", Rules.class);
      method.setAccessible(true);
      return (Rules) method.invoke(rules, other);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Rules has lost a method", e);
    }
  }

  private synchronized Edition replace(StoredRules stored) {
    Edition next = edition(stored, current.rules());
    current = next;
    return next;
  }

  private static Edition edition(StoredRules stored, Rules functions) {
    // Many maps have no rules, and start sooner without loading the parser.
    Rules rules =
        stored.properties().isEmpty() ? Rules.defaults() : Rules.parse(stored.properties());
    return new Edition(stored.revision(), withFunctions(rules, functions));
  }
}
