package dev.canonid.internal;

import static java.util.Objects.requireNonNull;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.EntityIdentity;
import dev.canonid.ExternalId;
import dev.canonid.Identities;
import dev.canonid.MergeResult;
import dev.canonid.Rules;
import dev.canonid.Steward;
import dev.canonid.SystemName;
import dev.canonid.internal.engine.AliasResolver;
import dev.canonid.internal.engine.Author;
import dev.canonid.internal.engine.EngineContext;
import dev.canonid.internal.engine.NewAliasPredictor;
import dev.canonid.internal.engine.OutboundSystemCheck;
import dev.canonid.internal.engine.RulesCache;
import dev.canonid.internal.engine.SuppressionGuard;
import dev.canonid.internal.engine.TenureRows;
import dev.canonid.internal.shortcuts.CachingLookups;
import dev.canonid.internal.write.AddAlias;
import dev.canonid.internal.write.AliasAll;
import dev.canonid.internal.write.Merge;
import dev.canonid.internal.write.Register;
import dev.canonid.internal.write.RegisterAll;
import dev.canonid.internal.write.RuleChange;
import dev.canonid.internal.write.Suppress;
import dev.canonid.spi.IdentityStore;
import dev.canonid.spi.Lookups;
import dev.canonid.spi.SuppressionKey;
import dev.canonid.spi.SuppressionReader;
import dev.canonid.spi.TenureRow;
import java.time.Clock;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Checks the arguments of the everyday API, and hands each call to the class that knows what it
 * means. Immutable and thread-safe.
 */
public final class EngineIdentities implements Identities {
  private final EngineContext context;
  private final AliasResolver resolver;

  private EngineIdentities(EngineContext context) {
    this.context = context;
    this.resolver = new AliasResolver(context.lookups(), context.rulesCache());
  }

  /**
   * Opens a store, and stores the rules that are declared.
   *
   * @param enrol whether a store that has no suppression key is to enrol this one
   */
  public static EngineIdentities open(
      IdentityStore store,
      Rules rules,
      Clock clock,
      @Nullable String actor,
      @Nullable SuppressionKey key,
      boolean enrol) {
    Author author = actor == null ? Author.ANONYMOUS : Author.ANONYMOUS.as(actor);
    SuppressionGuard suppressions = new SuppressionGuard(key);
    RulesCache rulesCache = new RulesCache(store.rules(), rules);
    EngineContext context =
        new EngineContext(
            store,
            store,
            rulesCache,
            new NewAliasPredictor(),
            suppressions,
            requireNonNull(clock, "clock"),
            author);
    Optional<SuppressionReader.State> state = store.suppressions().map(suppressions::read);
    state.ifPresent(suppressions::refuseAnotherKey);
    Rules stored = rulesCache.current().rules();
    boolean declaresAny = !rules.types().isEmpty() || !rules.scopes().isEmpty();
    if (declaresAny && !stored.with(rules).equals(stored)) {
      context.execute(draft -> RuleChange.apply(draft, latest -> latest.with(rules)));
      rulesCache.of(store.rules());
    }
    if (key != null && enrol && state.filter(suppressions::hasKeyOf).isEmpty()) {
      context.execute(draft -> Suppress.enrol(draft, key));
      rulesCache.of(store.rules());
      store.suppressions().ifPresent(suppressions::read);
    }
    return new EngineIdentities(context);
  }

  /**
   * Returns this map over another view of the same store, such as one inside a transaction.
   *
   * @param lookups answers the reads of {@link Identities}: the view itself, or a cache of it
   */
  public EngineIdentities on(IdentityStore view, Lookups lookups) {
    return new EngineIdentities(context.on(view, lookups));
  }

  /** For the library's other modules, whose writes go beyond {@link Identities}. */
  public EngineContext context() {
    return context;
  }

  @Override
  public CanonicalId register(Alias alias) {
    return Register.one(context, requireNonNull(alias, "alias"));
  }

  @Override
  public Map<Alias, CanonicalId> registerAll(Collection<Alias> aliases) {
    return RegisterAll.run(context, aliases);
  }

  @Override
  public Optional<CanonicalId> resolve(Alias alias) {
    return resolver.resolve(requireNonNull(alias, "alias"));
  }

  @Override
  public Optional<CanonicalId> resolve(CanonicalId id) {
    return context.lookups().survivor(requireNonNull(id, "id"));
  }

  @Override
  public Map<Alias, CanonicalId> resolveAll(Collection<Alias> aliases) {
    return resolver.resolveAll(aliases);
  }

  @Override
  public Map<CanonicalId, CanonicalId> survivorsOf(Collection<CanonicalId> ids) {
    AliasResolver.checkBulk(ids);
    List<CanonicalId> asked = List.copyOf(ids);
    return inOrder(asked, context.lookups().survivors(asked), survivor -> survivor);
  }

  @Override
  public EntityIdentity alias(CanonicalId id, Alias alias) {
    requireNonNull(id, "id");
    requireNonNull(alias, "alias");
    return AddAlias.run(context, id, alias);
  }

  @Override
  public List<EntityIdentity> aliasAll(Map<Alias, CanonicalId> holders) {
    return AliasAll.run(context, holders);
  }

  @Override
  public Optional<ExternalId> externalId(CanonicalId id, SystemName system) {
    return identityOf(id, system).map(EntityIdentity::externalId);
  }

  @Override
  public Map<CanonicalId, ExternalId> externalIds(Collection<CanonicalId> ids, SystemName system) {
    return inOrder(ids, primaries(ids, system), EntityIdentity::externalId);
  }

  @Override
  public Map<CanonicalId, EntityIdentity> identitiesIn(
      Collection<CanonicalId> ids, SystemName system) {
    return inOrder(ids, primaries(ids, system), identity -> identity);
  }

  @Override
  public Map<Alias, ExternalId> translateAll(Collection<Alias> from, SystemName to) {
    return resolver.translateAll(from, requireNonNull(to, "to"));
  }

  @Override
  public Optional<ExternalId> translate(Alias from, SystemName to) {
    return resolver.translate(requireNonNull(from, "from"), requireNonNull(to, "to"));
  }

  @Override
  public Optional<EntityIdentity> identityOf(CanonicalId id, SystemName system) {
    Optional<EntityIdentity> primary =
        context.lookups().primary(requireNonNull(id, "id"), requireNonNull(system, "system"));
    if (primary.isEmpty()) {
      OutboundSystemCheck.afterMiss(context, List.of(id), system);
    }
    return primary;
  }

  @Override
  public List<EntityIdentity> identitiesOf(CanonicalId id) {
    requireNonNull(id, "id");
    return context.lookups() instanceof CachingLookups cache
        ? cache.identities(id, this::storedIdentitiesOf)
        : storedIdentitiesOf(id);
  }

  private List<EntityIdentity> storedIdentitiesOf(CanonicalId id) {
    return context.lookups().liveTenures(id).stream()
        .sorted(TenureRows.LISTING)
        .map(TenureRow::identity)
        .toList();
  }

  @Override
  public MergeResult merge(CanonicalId survivor, CanonicalId duplicate) {
    requireNonNull(survivor, "survivor");
    requireNonNull(duplicate, "duplicate");
    return context.write(draft -> Merge.run(draft, survivor, duplicate));
  }

  @Override
  public EngineIdentities as(String actor) {
    return new EngineIdentities(context.by(context.author().as(actor)));
  }

  @Override
  public EngineIdentities because(String reason) {
    return new EngineIdentities(context.by(context.author().because(reason)));
  }

  @Override
  public Steward steward() {
    return new EngineSteward(context);
  }

  private Map<CanonicalId, EntityIdentity> primaries(
      Collection<CanonicalId> ids, SystemName system) {
    AliasResolver.checkBulk(ids);
    Map<CanonicalId, EntityIdentity> primaries =
        context.lookups().primaries(List.copyOf(ids), requireNonNull(system, "system"));
    List<CanonicalId> missed = ids.stream().filter(id -> !primaries.containsKey(id)).toList();
    if (!missed.isEmpty()) {
      OutboundSystemCheck.afterMiss(context, missed, system);
    }
    return primaries;
  }

  private static <T, V> Map<CanonicalId, V> inOrder(
      Collection<CanonicalId> asked, Map<CanonicalId, T> found, Function<T, V> answer) {
    Map<CanonicalId, V> answers = new LinkedHashMap<>(found.size() * 2);
    for (CanonicalId id : asked) {
      T row = found.get(id);
      if (row != null) {
        answers.put(id, answer.apply(row));
      }
    }
    return Collections.unmodifiableMap(answers);
  }
}
