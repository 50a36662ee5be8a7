package dev.canonid.internal;

import static java.util.Objects.requireNonNull;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.Change;
import dev.canonid.EntityIdentity;
import dev.canonid.EntityStatus;
import dev.canonid.EntityType;
import dev.canonid.EraseResult;
import dev.canonid.ExternalId;
import dev.canonid.Findings;
import dev.canonid.LoadOptions;
import dev.canonid.LoadReport;
import dev.canonid.LoadRow;
import dev.canonid.MergeResult;
import dev.canonid.MergeTree;
import dev.canonid.RekeyResult;
import dev.canonid.Rules;
import dev.canonid.Stats;
import dev.canonid.Steward;
import dev.canonid.SystemName;
import dev.canonid.Tenure;
import dev.canonid.UnmergeResult;
import dev.canonid.Violation;
import dev.canonid.internal.audit.AliasExport;
import dev.canonid.internal.audit.ExternalIdSearch;
import dev.canonid.internal.audit.HistoryReader;
import dev.canonid.internal.audit.PastHolders;
import dev.canonid.internal.audit.SimilarSpellings;
import dev.canonid.internal.engine.AliasResolver;
import dev.canonid.internal.engine.ConsistentRead;
import dev.canonid.internal.engine.EngineContext;
import dev.canonid.internal.engine.EntityRows;
import dev.canonid.internal.engine.WriteDraft;
import dev.canonid.internal.load.BulkLoad;
import dev.canonid.internal.shortcuts.CachingLookups;
import dev.canonid.internal.sync.ExtractSync;
import dev.canonid.internal.verify.Verification;
import dev.canonid.internal.write.Erase;
import dev.canonid.internal.write.KeepApart;
import dev.canonid.internal.write.MakePrimary;
import dev.canonid.internal.write.Merge;
import dev.canonid.internal.write.Move;
import dev.canonid.internal.write.Retire;
import dev.canonid.internal.write.RuleChange;
import dev.canonid.internal.write.Split;
import dev.canonid.internal.write.Suppress;
import dev.canonid.internal.write.Unmerge;
import dev.canonid.internal.write.Unsuppress;
import dev.canonid.spi.EntityRow;
import dev.canonid.spi.IdentityStore;
import dev.canonid.spi.JournalRow;
import dev.canonid.spi.RowReader;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Checks a steward's arguments, and hands each call to the class that knows what it means. */
public final class EngineSteward implements Steward {
  private final EngineContext context;
  private final IdentityStore store;

  public EngineSteward(EngineContext context) {
    this.context = context;
    this.store = context.store();
  }

  @Override
  public EntityStatus status(CanonicalId id) {
    requireNonNull(id, "id");
    return store
        .snapshot(rows -> HistoryReader.entity(rows, id))
        .map(EntityRows::status)
        .orElse(EntityStatus.UNKNOWN);
  }

  @Override
  public Map<CanonicalId, EntityType> typesOf(Collection<CanonicalId> ids) {
    AliasResolver.checkBulk(ids);
    Set<CanonicalId> distinct = new HashSet<>(ids);
    Map<CanonicalId, EntityType> types = new HashMap<>();
    for (EntityRow row : store.snapshot(rows -> rows.entities(distinct))) {
      if (!row.erased()) {
        types.put(row.id(), row.type());
      }
    }
    return Collections.unmodifiableMap(types);
  }

  @Override
  public Optional<MergeTree> tree(CanonicalId id) {
    requireNonNull(id, "id");
    return read(Set.of(id), rows -> HistoryReader.tree(rows, id));
  }

  @Override
  public Map<CanonicalId, List<Tenure>> search(ExternalId id, int limit) {
    return search(Set.of(requireNonNull(id, "id")), Set.of(), limit);
  }

  @Override
  public Map<CanonicalId, List<Tenure>> searchSimilar(ExternalId id, int limit) {
    return search(SimilarSpellings.of(requireNonNull(id, "id")), Set.of(id), limit);
  }

  private Map<CanonicalId, List<Tenure>> search(
      Set<ExternalId> ids, Set<ExternalId> except, int limit) {
    checkLimit(limit);
    return read(
        Set.of(),
        rows ->
            ExternalIdSearch.run(
                rows, context.rulesCache().of(rows.rules()).rules(), ids, except, limit));
  }

  @Override
  public Optional<CanonicalId> resolveAt(Alias alias, Instant when) {
    return holders(alias, when).then();
  }

  @Override
  public Optional<CanonicalId> resolveAtOrAfter(Alias alias, Instant when) {
    return holders(alias, when).thenOrNext();
  }

  @Override
  public UnmergeResult unmerge(CanonicalId merged) {
    requireNonNull(merged, "merged");
    return writeOrForget(draft -> Unmerge.run(draft, merged), UnmergeResult::changed);
  }

  @Override
  public UnmergeResult unmergeAndKeepApart(CanonicalId merged) {
    requireNonNull(merged, "merged");
    return writeOrForget(draft -> Unmerge.forGood(draft, merged), UnmergeResult::changed);
  }

  @Override
  public CanonicalId split(CanonicalId id, Set<Alias> leaving) {
    requireNonNull(id, "id");
    AliasResolver.checkBulk(leaving);
    if (leaving.isEmpty()) {
      throw new IllegalArgumentException("a split needs at least one alias to move");
    }
    return context.write(draft -> Split.run(draft, id, leaving));
  }

  @Override
  public Optional<CanonicalId> move(Alias alias, CanonicalId to) {
    requireNonNull(alias, "alias");
    requireNonNull(to, "to");
    return writeOrForget(draft -> Move.run(draft, alias, to), Optional::isPresent);
  }

  @Override
  public void retire(CanonicalId holder, Alias alias) {
    requireNonNull(holder, "holder");
    requireNonNull(alias, "alias");
    context.execute(draft -> Retire.run(draft, holder, alias));
  }

  @Override
  public void makePrimary(CanonicalId holder, Alias alias) {
    requireNonNull(holder, "holder");
    requireNonNull(alias, "alias");
    context.execute(draft -> MakePrimary.run(draft, holder, alias));
  }

  @Override
  public void keepApart(CanonicalId one, CanonicalId other) {
    requireNonNull(one, "one");
    requireNonNull(other, "other");
    context.execute(draft -> KeepApart.declare(draft, one, other));
  }

  @Override
  public void allowMerge(CanonicalId one, CanonicalId other) {
    requireNonNull(one, "one");
    requireNonNull(other, "other");
    context.execute(draft -> KeepApart.lift(draft, one, other));
  }

  @Override
  public EraseResult erase(CanonicalId id) {
    requireNonNull(id, "id");
    return writeOrForget(draft -> Erase.run(draft, id), EraseResult::changed);
  }

  @Override
  public EraseResult eraseAndSuppress(CanonicalId id) {
    requireNonNull(id, "id");
    return writeOrForget(draft -> Suppress.run(draft, id), EraseResult::changed);
  }

  @Override
  public Set<Alias> suppressedAmong(Collection<Alias> aliases) {
    AliasResolver.checkBulk(aliases);
    Rules rules = rules();
    aliases.forEach(alias -> rules.requireSystem(alias.entityType(), alias.systemName()));
    return context.restarting(() -> context.suppressions().amongAliases(context, aliases));
  }

  @Override
  public void unsuppress(Alias alias) {
    requireNonNull(alias, "alias");
    context.execute(draft -> Unsuppress.one(draft, alias));
  }

  @Override
  public long unsuppressAll(EntityType type, SystemName system) {
    Rules.Scope scope =
        new Rules.Scope(requireNonNull(type, "type"), requireNonNull(system, "system"));
    return context.write(draft -> Unsuppress.system(draft, scope));
  }

  @Override
  public long unsuppressAll() {
    return context.write(Unsuppress::all);
  }

  @Override
  public MergeResult previewMerge(CanonicalId survivor, CanonicalId duplicate) {
    requireNonNull(survivor, "survivor");
    requireNonNull(duplicate, "duplicate");
    return context.rehearse(trial -> trial.write(draft -> Merge.run(draft, survivor, duplicate)));
  }

  @Override
  public UnmergeResult previewUnmerge(CanonicalId merged) {
    return context.rehearse(trial -> new EngineSteward(trial).unmerge(merged));
  }

  @Override
  public EraseResult previewErase(CanonicalId id) {
    return context.rehearse(trial -> new EngineSteward(trial).erase(id));
  }

  @Override
  public <T> T preview(Function<Steward, T> trial) {
    requireNonNull(trial, "trial");
    return context.rehearse(view -> trial.apply(new EngineSteward(view)));
  }

  @Override
  public List<Change> history(CanonicalId id) {
    requireNonNull(id, "id");
    return read(Set.of(id), rows -> HistoryReader.history(rows, id));
  }

  @Override
  public List<Change> history(CanonicalId id, long before, int limit) {
    requireNonNull(id, "id");
    checkLimit(limit);
    return read(Set.of(id), rows -> HistoryReader.history(rows, id, before, limit));
  }

  @Override
  public List<Change> latestChanges(int limit) {
    checkLimit(limit);
    return store.snapshot(rows -> HistoryReader.changes(rows, rows.latestJournal(limit)));
  }

  @Override
  public List<Change> changes(long after, int limit) {
    if (after < 0) {
      throw new IllegalArgumentException("position must not be negative, was " + after);
    }
    checkLimit(limit);
    List<JournalRow> entries = store.feed(after, limit);
    return entries.isEmpty()
        ? List.of()
        : store.snapshot(rows -> HistoryReader.changes(rows, entries));
  }

  @Override
  public LoadReport load(Stream<LoadRow> rows, LoadOptions options) {
    requireNonNull(rows, "rows");
    if (options.sync().isPresent()) {
      return ExtractSync.run(context, rows, options);
    }
    return options.isDryRun()
        ? context.rehearse(trial -> BulkLoad.run(trial, rows, options))
        : BulkLoad.run(context, rows, options);
  }

  @Override
  public void export(Consumer<? super EntityIdentity> sink) {
    AliasExport.run(store, any -> true, requireNonNull(sink, "sink"));
  }

  @Override
  public void export(EntityType type, Consumer<? super EntityIdentity> sink) {
    AliasExport.run(store, type::equals, requireNonNull(sink, "sink"));
  }

  @Override
  public Stats stats() {
    return store.snapshot(RowReader::stats);
  }

  @Override
  public Findings verify(Consumer<? super Violation> sink) {
    return new Verification(context, false, requireNonNull(sink, "sink")).run();
  }

  @Override
  public Findings repair(Consumer<? super Violation> sink) {
    return new Verification(context, true, requireNonNull(sink, "sink")).run();
  }

  @Override
  public Rules rules() {
    return context.rulesCache().of(store.rules()).rules();
  }

  @Override
  public void applyRules(Rules rules) {
    requireNonNull(rules, "rules");
    context.execute(draft -> RuleChange.apply(draft, stored -> rules));
    adopt(rules);
  }

  @Override
  public RekeyResult rekey(Rules rules) {
    requireNonNull(rules, "rules");
    RekeyResult result =
        context.write(draft -> RuleChange.refuseCollisions(RuleChange.rekey(draft, rules)));
    adopt(rules);
    return result;
  }

  @Override
  public RekeyResult previewRekey(Rules rules) {
    requireNonNull(rules, "rules");
    return context.rehearse(trial -> trial.write(draft -> RuleChange.rekey(draft, rules)));
  }

  private static void checkLimit(int limit) {
    if (limit < 1 || limit > AliasResolver.MAX_BULK) {
      throw new IllegalArgumentException(
          "limit must be from 1 to " + AliasResolver.MAX_BULK + ", was " + limit);
    }
  }

  private PastHolders holders(Alias alias, Instant when) {
    requireNonNull(alias, "alias");
    requireNonNull(when, "when");
    return read(
        Set.of(),
        rows -> PastHolders.read(rows, context.rulesCache().of(rows.rules()).rules(), alias, when));
  }

  /** Reads one state of the rules and of these entities. */
  private <T> T read(Set<CanonicalId> ids, Function<RowReader, T> work) {
    return store.snapshot(rows -> ConsistentRead.of(rows, ids, () -> work.apply(rows)));
  }

  private void adopt(Rules rules) {
    context.rulesCache().learnFunctions(rules);
    context.rulesCache().of(store.rules());
  }

  /**
   * Runs a write that takes aliases from an entity. If another node has done that already, the
   * write cannot tell which aliases those were, so a cache must forget them all.
   */
  private <T> T writeOrForget(Function<WriteDraft, T> plan, Predicate<T> changed) {
    T result = context.write(plan);
    if (!changed.test(result) && context.lookups() instanceof CachingLookups cache) {
      cache.forgetAnswers();
    }
    return result;
  }
}
