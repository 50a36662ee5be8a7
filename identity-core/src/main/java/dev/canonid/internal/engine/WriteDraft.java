package dev.canonid.internal.engine;

import static dev.canonid.internal.engine.EntityRows.withCounts;
import static dev.canonid.internal.engine.EntityRows.withVersion;
import static java.util.stream.Collectors.toSet;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.Change;
import dev.canonid.Rules;
import dev.canonid.spi.AliasKey;
import dev.canonid.spi.Batch;
import dev.canonid.spi.EntityRow;
import dev.canonid.spi.JournalRow;
import dev.canonid.spi.JournalRow.Effect;
import dev.canonid.spi.RowWriter;
import dev.canonid.spi.StoredRules;
import dev.canonid.spi.SuppressionCheck;
import dev.canonid.spi.TenureRow;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A write being planned. Operations say which rows change; the draft keeps the survivors' counts
 * and versions, and derives each journal entry from the changes, so that the two cannot disagree.
 */
public final class WriteDraft {
  private final RowWriter store;
  private final DraftRows rows;
  private final RulesCache.Edition edition;
  private final SuppressionGuard suppressions;
  private final Map<AliasKey, Boolean> suppressed = new HashMap<>();
  private final Author author;
  private final Instant now;
  private final List<JournalRow> journal = new ArrayList<>();
  private final Map<UUID, Effect> effects = new LinkedHashMap<>();
  private final Map<CanonicalId, CanonicalId> redirects = new LinkedHashMap<>();
  private final Deque<Runnable> undo = new ArrayDeque<>();
  private final List<Runnable> sequels = new ArrayList<>();
  private @Nullable Runnable beforeEntries;
  private long stated;

  WriteDraft(
      RowWriter store,
      RulesCache.Edition edition,
      SuppressionGuard suppressions,
      Author author,
      Instant now) {
    this.suppressions = suppressions;
    this.store = store;
    this.rows = new DraftRows(store);
    this.edition = edition;
    this.author = author;
    this.now = now;
  }

  /** For what a {@link Batch} does not carry. Writes through it take effect at once. */
  public RowWriter store() {
    return store;
  }

  public DraftRows rows() {
    return rows;
  }

  public RuleGuard guard() {
    return new RuleGuard(edition.rules(), author.actor());
  }

  public Author author() {
    return author;
  }

  public Instant now() {
    return now;
  }

  public SuppressionGuard suppressions() {
    return suppressions;
  }

  /** Reads ahead for {@link #isSuppressed}, in one statement or none. */
  public void readSuppressions(Collection<AliasKey> keys) {
    List<AliasKey> unread = keys.stream().filter(key -> !suppressed.containsKey(key)).toList();
    if (!unread.isEmpty()) {
      Set<AliasKey> found =
          store
              .suppressions()
              .map(stored -> suppressions.among(stored, edition, unread))
              .orElse(Set.of());
      unread.forEach(key -> suppressed.put(key, found.contains(key)));
    }
  }

  /** Whether a key that nobody holds is suppressed. */
  public boolean isSuppressed(AliasKey key) {
    if (!suppressed.containsKey(key)) {
      readSuppressions(List.of(key));
    }
    return suppressed.getOrDefault(key, false);
  }

  /**
   * Keeps other changes of the rules out until the transaction ends. It comes before any other lock
   * of the write.
   */
  public void lockRules() {
    if (!store.lockRules().revision().equals(edition.revision())) {
      throw new RestartException();
    }
  }

  /**
   * Stores rules under a new revision, once the draft is saved. Every write that was planned under
   * the old one then starts again. It needs {@link #lockRules}.
   */
  public void reviseRules(Rules rules) {
    afterSave(() -> store.replaceRules(new StoredRules(UUID.randomUUID(), rules.toProperties())));
  }

  /** The live tenure of an alias, whoever holds it. */
  public Optional<TenureRow> liveTenure(Alias alias) {
    guard().requireSystemOf(alias);
    return Optional.ofNullable(AliasResolver.storedKeyOrNull(alias, edition.rules()))
        .flatMap(rows::live);
  }

  /** The live tenure of an alias, if the holder's survivor has it. */
  public Optional<TenureRow> liveTenureOf(CanonicalId holder, Alias alias) {
    CanonicalId survivor = rows.survivorOf(holder).id();
    return liveTenure(alias).filter(tenure -> tenure.survivor().equals(survivor));
  }

  /** Adds, moves or erases a canonical ID. */
  public void put(EntityRow row) {
    EntityRow before = set(row);
    redirects.put(row.id(), row.survivor());
    if (before != null && !before.survivor().equals(row.survivor())) {
      count(before.survivor(), 0, -1);
      count(row.survivor(), 0, 1);
    }
  }

  /** Adds or changes a tenure. */
  public void put(TenureRow row) {
    TenureRow before = set(row);
    if (before != null && before.isLive()) {
      count(before.survivor(), -1, 0);
    }
    if (row.isLive()) {
      count(row.survivor(), 1, 0);
    }
  }

  /** Sets a row and leaves the counts alone. */
  public @Nullable EntityRow set(EntityRow row) {
    EntityRow before = rows.set(row.id(), row);
    undo.push(() -> rows.set(row.id(), before));
    return before;
  }

  /** Sets a row and leaves the counts alone. */
  public @Nullable TenureRow set(TenureRow row) {
    TenureRow before = rows.set(row.id(), row);
    undo.push(() -> rows.set(row.id(), before));
    state(TenureRows.effectOf(row));
    return before;
  }

  /** Notes in a retired tenure to which its ID has moved. The journal has both changes already. */
  public void link(TenureRow retired, TenureRow successor) {
    TenureRow before = rows.set(retired.id(), TenureRows.succeededBy(retired, successor.id()));
    undo.push(() -> rows.set(retired.id(), before));
  }

  /** Has the next entry state something, changed or not. */
  public void state(Effect effect) {
    effects.put(effect.tenure(), effect);
  }

  /** Has the next entry state something, changed or not. */
  public void state(EntityRow row) {
    redirects.put(row.id(), row.survivor());
  }

  /** Journals all changes since the last entry. */
  public void record(Change.Kind kind, CanonicalId entity, @Nullable CanonicalId other) {
    record(kind, entity, other, author.reason());
  }

  public void record(
      Change.Kind kind, CanonicalId entity, @Nullable CanonicalId other, @Nullable String reason) {
    JournalRow entry =
        addEntry(kind, entity, other, List.copyOf(effects.values()), Map.copyOf(redirects), reason);
    effects.clear();
    redirects.clear();
    undo.push(() -> journal.remove(journal.size() - 1));
    // A lock alone would let a rival at REPEATABLE READ go on with its older view of the entity.
    for (CanonicalId named : entry.named()) {
      if (!named.equals(JournalRow.NO_ENTITY)) {
        EntityRow row = rows.entity(named);
        set(withVersion(row, row.version() + 1));
      }
    }
  }

  /**
   * Adds a new entity with its live tenures, and journals that. The rest of the write will not find
   * these rows, and {@link #rollBack} does not take them back.
   */
  public void createUntracked(EntityRow fresh, List<TenureRow> tenures) {
    CanonicalId id = fresh.id();
    rows.addUntracked(withVersion(withCounts(fresh, tenures.size(), 1), 1), tenures);
    List<Effect> added = new ArrayList<>(tenures.size());
    tenures.forEach(tenure -> added.add(TenureRows.effectOf(tenure)));
    addEntry(Change.Kind.CREATED, id, null, List.copyOf(added), Map.of(id, id), author.reason());
  }

  private JournalRow addEntry(
      Change.Kind kind,
      CanonicalId entity,
      @Nullable CanonicalId other,
      List<Effect> changed,
      Map<CanonicalId, CanonicalId> moved,
      @Nullable String reason) {
    JournalRow entry =
        new JournalRow(0, 0, kind, entity, other, changed, moved, author.actor(), reason, now);
    stated += changed.size() + moved.size();
    journal.add(entry);
    return entry;
  }

  /** How many tenures and IDs the entries have stated so far: a measure of the draft's memory. */
  public long stated() {
    return stated;
  }

  /** Starts a part of the write that {@link #rollBack} can take back. */
  public void checkpoint() {
    undo.clear();
  }

  public void rollBack() {
    while (!undo.isEmpty()) {
      undo.pop().run();
    }
    effects.clear();
    redirects.clear();
  }

  /** Runs a step in the same transaction, once the draft's rows are stored. */
  public void afterSave(Runnable step) {
    sequels.add(step);
  }

  /**
   * Has the entries stored apart from the other rows, and runs a step between the two. Nothing but
   * the commit may follow, since a store may lock its feed for such entries.
   */
  public void saveEntriesLast(Runnable stepBefore) {
    beforeEntries = stepBefore;
  }

  /** Has the write end without storing anything. */
  public void discard() {
    journal.clear();
    sequels.clear();
  }

  void save() {
    if (!journal.isEmpty()) {
      List<AliasKey> added = rows.newTenures().map(TenureRow::key).toList();
      SuppressionCheck check =
          store
              .suppressions()
              .map(stored -> suppressions.checkOf(stored, edition, added))
              .orElse(SuppressionCheck.NONE);
      UUID revision = edition.revision();
      if (beforeEntries == null) {
        inSteps(rows.toBatch(journal, revision, check)).forEach(this::apply);
      } else {
        inSteps(rows.toBatch(List.of(), revision, SuppressionCheck.NONE)).forEach(this::apply);
        beforeEntries.run();
        apply(new Batch(List.of(), List.of(), List.of(), List.of(), journal, revision, check));
      }
    }
    sequels.forEach(Runnable::run);
  }

  private void apply(Batch batch) {
    if (!store.apply(batch)) {
      throw new RestartException();
    }
  }

  /**
   * A store may check all of a batch's new keys first, so no batch both frees a key and takes it.
   */
  private static List<Batch> inSteps(Batch batch) {
    Set<AliasKey> changed = batch.changedTenures().stream().map(TenureRow::key).collect(toSet());
    if (changed.isEmpty()
        || batch.newTenures().stream().map(TenureRow::key).noneMatch(changed::contains)) {
      return List.of(batch);
    }
    UUID revision = batch.rulesRevision();
    return List.of(
        new Batch(
            batch.newEntities(),
            batch.changedEntities(),
            batch.changedTenures(),
            List.of(),
            List.of(),
            revision,
            SuppressionCheck.NONE),
        new Batch(
            List.of(),
            List.of(),
            List.of(),
            batch.newTenures(),
            batch.journal(),
            revision,
            batch.suppressionCheck()));
  }

  private void count(CanonicalId survivor, int aliases, int members) {
    EntityRow row = rows.entity(survivor);
    set(withCounts(row, row.aliases() + aliases, row.members() + members));
  }
}
