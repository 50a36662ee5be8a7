package dev.canonid;

import static java.util.stream.Collectors.joining;

import dev.canonid.RuleViolationException.Rule;
import dev.canonid.internal.text.Text;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What counts as the same ID, and who may write what. Immutable. Rules are kept in the store, so
 * that every node applies the same ones; only matching functions stay in the process. Here only the
 * portal may create orders, and only billing's adapter may give them billing IDs:
 * <!-- snippet: rules-in-code -->
 *
 * <pre>{@code
 * Rules rules =
 *     Rules.defaults()
 *         .withType(
 *             "order", type -> type.withCreators("portal").withStewards("support", "finance"))
 *         .withSystem(
 *             "order",
 *             "billing",
 *             system -> system.withPattern("B-\\d+").withWriters("billing-adapter"));
 * }</pre>
 *
 * <p>Actors guard cooperating services against mistakes. Any caller can name any actor, so the
 * security boundary is the database's own grants.
 */
public final class Rules {
  /** One system's IDs of one entity type: what a {@link SystemRules} applies to. */
  public record Scope(EntityType entityType, SystemName systemName) {
    @Override
    public String toString() {
      return entityType + " " + systemName;
    }
  }

  private static final Rules DEFAULTS = new Rules(Map.of(), Map.of(), Map.of());

  private final Map<EntityType, TypeRules> types;
  private final Map<Scope, SystemRules> systems;
  private final Map<Matching, UnaryOperator<String>> functions;

  private Rules(
      Map<EntityType, TypeRules> types,
      Map<Scope, SystemRules> systems,
      Map<Matching, UnaryOperator<String>> functions) {
    this.types = types;
    this.systems = systems;
    this.functions = functions;
  }

  /**
   * Rules that declare nothing. Each default is stated in {@link SystemRules} or {@link TypeRules}.
   */
  public static Rules defaults() {
    return DEFAULTS;
  }

  /**
   * Reads the text of a properties file. Its keys are {@code TYPE.creators}, {@code .stewards},
   * {@code .systems} and {@code .cap}; and {@code TYPE.SYSTEM.extract}, {@code .matching}, {@code
   * .placeholders}, {@code .pattern}, {@code .multi-valued}, {@code .refuse-merge-clash} and {@code
   * .writers}. Lists are comma-separated. Write a dot in a name as {@code %2E}, a comma in a list
   * item as {@code %2C}, and a percent sign in either as {@code %25}. Write a backslash twice.
   *
   * @throws IllegalArgumentException naming the key, if it is unknown or its value is bad
   */
  public static Rules parse(String properties) {
    return RulesProperties.parse(properties);
  }

  /** Returns these rules with a type's own changed. */
  public Rules withType(String type, UnaryOperator<TypeRules> change) {
    EntityType key = EntityType.of(type);
    return new Rules(plus(types, Map.of(key, change.apply(of(key)))), systems, functions);
  }

  /** Returns these rules with those for one system's IDs of a type changed. */
  public Rules withSystem(String type, String system, UnaryOperator<SystemRules> change) {
    Scope scope = new Scope(EntityType.of(type), SystemName.of(system));
    SystemRules changed = change.apply(of(scope.entityType(), scope.systemName()));
    return new Rules(types, plus(systems, Map.of(scope, changed)), functions);
  }

  /**
   * Supplies the function that {@link Matching#function} names. It turns an ID into a key of 1 to
   * 255 characters, or rejects it with an {@link IllegalArgumentException}. It must be thread-safe
   * and give the same key in every process, for ever: to change it, use a new name and re-key. A
   * process that lacks the function cannot use that system's IDs, but can use the others.
   */
  public Rules withFunction(String name, UnaryOperator<String> toKey) {
    return new Rules(types, systems, plus(functions, Map.of(Matching.function(name), toKey)));
  }

  /**
   * Returns these rules, with each type, system and function that {@code other} declares replaced.
   */
  public Rules with(Rules other) {
    return new Rules(
        plus(types, other.types), plus(systems, other.systems), plus(functions, other.functions));
  }

  /**
   * Returns these rules with the functions of {@code other} added, and nothing else of it. The
   * engine calls it by name, from another package.
   */
  Rules withFunctionsOf(Rules other) {
    return new Rules(types, systems, plus(other.functions, functions));
  }

  /** The rules in force for a type. */
  public TypeRules of(EntityType type) {
    return types.getOrDefault(type, TypeRules.DEFAULTS);
  }

  /** The rules in force for one system's IDs of a type. */
  public SystemRules of(EntityType type, SystemName system) {
    return systems.getOrDefault(new Scope(type, system), SystemRules.DEFAULTS);
  }

  /** The types for which something is declared that is not one system's. */
  public Set<EntityType> types() {
    return types.keySet();
  }

  /** The systems for which something is declared. */
  public Set<Scope> scopes() {
    return systems.keySet();
  }

  /**
   * Does nothing unless the type {@linkplain TypeRules#withSystems lists its systems} and this is
   * not one of them.
   *
   * @throws RuleViolationException in that case, with the names that are listed
   */
  public void requireSystem(EntityType type, SystemName system) {
    if (!of(type).allows(system)) {
      throw new RuleViolationException(
          Rule.UNKNOWN_SYSTEM,
          null,
          "%s has no system '%s'. Its systems are: %s."
              .formatted(
                  type,
                  system,
                  of(type).systems().stream()
                      .map(SystemName::value)
                      .sorted()
                      .collect(joining(", "))));
    }
  }

  /**
   * Returns the key by which the alias is matched within its type and system.
   *
   * @throws RuleViolationException if the system's function is missing or rejects the ID
   */
  public String matchKey(Alias alias) {
    SystemRules system = of(alias.entityType(), alias.systemName());
    if (system.comparesExactly()) {
      return alias.externalId().value();
    }
    String key = system.extracted(alias.externalId().value());
    for (Matching matching : system.matching()) {
      String next = matching.builtInKey(key);
      key = next != null ? next : applyFunction(matching, key, alias);
    }
    return Matching.fitted(key);
  }

  private String applyFunction(Matching matching, String text, Alias alias) {
    UnaryOperator<String> function = functions.get(matching);
    if (function == null) {
      throw new RuleViolationException(
          Rule.MISSING_FUNCTION,
          alias,
          "%s %s is matched by %s, which this process lacks. Supply it with Rules.withFunction."
              .formatted(alias.entityType(), alias.systemName(), matching));
    }
    try {
      return Text.checked("its key", function.apply(text), ExternalId.MAX_LENGTH);
    } catch (IllegalArgumentException e) {
      throw new RuleViolationException(
          Rule.PATTERN,
          alias,
          "%s is rejected by %s: %s".formatted(alias, matching, e.getMessage()));
    }
  }

  /** Returns what differs from the defaults, sorted, in the form that {@link #parse} reads. */
  public String toProperties() {
    return RulesProperties.format(types, systems);
  }

  /** Rules are equal if they have the same effect; functions are not compared. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Rules rules && toProperties().equals(rules.toProperties());
  }

  @Override
  public int hashCode() {
    return toProperties().hashCode();
  }

  @Override
  public String toString() {
    return toProperties();
  }

  private static <K, V> Map<K, V> plus(Map<K, V> base, Map<K, V> overrides) {
    Map<K, V> both = new HashMap<>(base);
    both.putAll(overrides);
    return Map.copyOf(both);
  }
}
