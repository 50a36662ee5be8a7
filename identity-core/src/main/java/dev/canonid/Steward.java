package dev.canonid;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Finds, explains and undoes mistakes in the map. The promises of {@link Identities} on repeats,
 * refusals and threads hold here too, and this interface may likewise gain methods.
 * <!-- snippet: steward-unmerge -->
 *
 * <pre>{@code
 * identities.as("support").because("same address").merge(customer, duplicate);
 *
 * // Months later, they turn out to be two people.
 * identities.as("support").because("father and son").steward().unmerge(duplicate);
 * }</pre>
 *
 * <p>A write that names an unknown or erased ID throws {@link UnknownEntityException}. One by an
 * actor who lacks the right throws {@link RuleViolationException}. A preview makes the write and
 * rolls it back, so it is refused for the same causes.
 *
 * <p>A caller's transaction at READ COMMITTED has no snapshot, and nor has a {@link #preview}.
 * There {@link #tree}, {@link #history}, {@link #verify} and {@link #repair} read again if another
 * writer changes what they are reading. After 20 attempts they throw a retryable {@link
 * StoreException}.
 */
public interface Steward {
  /** Tells whether the ID is unknown, live, merged away or erased. */
  EntityStatus status(CanonicalId id);

  /**
   * Tells the types of many entities, merged away or not, from one snapshot.
   *
   * @param ids at most 100,000
   * @return the types, in no order; unknown and erased IDs are absent
   */
  Map<CanonicalId, EntityType> typesOf(Collection<CanonicalId> ids);

  /** Returns the entity with all that was merged into it. Empty if unknown or erased. */
  Optional<MergeTree> tree(CanonicalId id);

  /**
   * Finds an ID whose type and system are not known. Each system's own matching applies, and
   * retired IDs are found too. Where this process lacks a system's function, only its keys are
   * found. The cost grows with the number of systems, and not with the number of aliases.
   *
   * @param limit the most tenures to return, from 1 to 100,000
   * @return the tenures by today's survivor: live ones first, then those that ended last
   */
  Map<CanonicalId, List<Tenure>> search(ExternalId id, int limit);

  /**
   * Finds the IDs that {@link #search} misses only by their spelling, for a person to choose from.
   * It looks up a few hundred other spellings at most: in upper, lower and title case, with more or
   * fewer leading zeros, without spaces, and with or without an invisible character. So its cost
   * does not grow with the number of aliases either.
   *
   * @param limit the most tenures to return, from 1 to 100,000
   */
  Map<CanonicalId, List<Tenure>> searchSimilar(ExternalId id, int limit);

  /**
   * Tells a late message who held the alias at that time, followed to today's survivor. A tenure
   * includes its start and not its end. Split, move and unmerge correct the past: the whole tenure
   * moves.
   */
  Optional<CanonicalId> resolveAt(Alias alias, Instant when);

  /**
   * Like {@link #resolveAt}, but if nobody held the alias then, gives the first to hold it
   * afterwards. A system often tells of a record before its ID has been bound.
   */
  Optional<CanonicalId> resolveAtOrAfter(Alias alias, Instant when);

  /**
   * Cuts the ID's own merge edge, however old. What was merged into the ID or attached through it
   * goes with it. An ID that is not merged away is left as it is.
   */
  UnmergeResult unmerge(CanonicalId merged);

  /**
   * Does {@link #unmerge}, and in the same transaction {@link #keepApart keeps the ID apart} from
   * the one that it was merged into, so that no merging load joins them again. An ID that is not
   * merged away is left as it is, and kept apart from nothing.
   */
  UnmergeResult unmergeAndKeepApart(CanonicalId merged);

  /**
   * Moves live aliases to a new entity, and returns that. A repeat returns the same entity.
   *
   * @throws AliasNotHeldException if the entity does not hold one of them
   */
  CanonicalId split(CanonicalId id, Set<Alias> leaving);

  /**
   * Moves a live alias from whichever entity holds it to the one that should. Like {@link #split},
   * it corrects the past: {@link #resolveAt} then names {@code to} for the whole tenure. It makes
   * no entity, and the former holder stays, even if it has no alias left.
   *
   * <p>A repeat changes nothing, unless the alias has moved on since: then it is moved again. Both
   * entities are locked, so a racing write to either comes wholly before or after, and of two
   * racing moves the later one decides. The alias has a holder at every moment. A rollback leaves
   * it where it was, and nothing in the journal.
   *
   * @return the survivor that held the alias; empty if {@code to} holds it already
   * @throws AliasNotHeldException if no entity holds the alias
   * @throws AliasConflictException if {@code to} has an ID of its own in that system, and the
   *     system is not multi-valued. Beside an ID that a merge brought, the alias is secondary.
   * @throws TypeMismatchException if {@code to} is of another type
   */
  Optional<CanonicalId> move(Alias alias, CanonicalId to);

  /**
   * Ends the alias's tenure, so that its system may give the ID to another entity. If the alias is
   * not live, or is another's, nothing happens: a late repeat cannot take it from its next holder.
   */
  void retire(CanonicalId holder, Alias alias);

  /**
   * Makes the alias the one that outbound look-ups give for its system.
   *
   * @throws AliasNotHeldException if the entity does not hold it
   */
  void makePrimary(CanonicalId holder, Alias alias);

  /**
   * Records that two entities differ, so that no merge joins them, directly or through others. The
   * record stays with the IDs as passed if they are later unmerged.
   *
   * @throws RuleViolationException if they are one entity now
   * @throws TypeMismatchException if their types differ
   */
  void keepApart(CanonicalId one, CanonicalId other);

  /** Lifts every {@link #keepApart} between the two entities. */
  void allowMerge(CanonicalId one, CanonicalId other);

  /**
   * Removes every external ID of the entity and its members, retired ones too, and blanks the
   * reasons, payloads and errors filed under them. Their canonical IDs then resolve to nothing and
   * cannot be adopted. The erasure's own reason is kept unless it quotes an erased ID. This cannot
   * be undone. A repeat blanks what was filed under the IDs since, and reports that the map did not
   * change.
   *
   * <p>In other stored reasons and errors, each erased ID becomes {@code [erased]}. An ID of six
   * characters or more is found anywhere, in any letter case. A shorter one is found only as a
   * whole word, and not in other entities' journal entries, where it is more likely to be a count.
   */
  EraseResult erase(CanonicalId id);

  /**
   * Does {@link #erase}, and keeps a keyed digest of each ID that the entity held: retired ones
   * too, unless another entity has held them since. From the commit on, no write on any node can
   * add such an ID, and a load passes over its row. A repeat is like that of {@code erase}.
   *
   * <p>A write that races it for one of those IDs either comes first or is refused. Writers of
   * other IDs go on.
   *
   * @throws RuleViolationException if this process lacks the enrolled suppression key, or a plain
   *     {@code erase} has already removed the IDs
   * @throws UnsupportedOperationException if the store cannot keep suppressions
   */
  EraseResult eraseAndSuppress(CanonicalId id);

  /**
   * Returns those of the aliases that are suppressed. This always asks the store, never the cache.
   *
   * @throws RuleViolationException if one's system has suppressions and this process lacks the key
   */
  Set<Alias> suppressedAmong(Collection<Alias> aliases);

  /**
   * Lets an ID be used again, as when its system has given it to someone else. That is journalled
   * under the erased entity, which stays erased. If the ID is not suppressed, nothing happens.
   *
   * @throws RuleViolationException if this process lacks the enrolled suppression key
   */
  void unsuppress(Alias alias);

  /**
   * Lifts a system's suppressions, so that its matching can change. It needs no key, and cannot be
   * undone. It keeps other writers out as {@link #rekey} does.
   *
   * @return how many IDs were suppressed
   */
  long unsuppressAll(EntityType type, SystemName system);

  /**
   * Lifts every suppression and forgets the enrolled key: the way out when that is lost. It needs
   * no key, and cannot be undone. It keeps other writers out as {@link #rekey} does.
   *
   * @return how many IDs were suppressed
   */
  long unsuppressAll();

  /** Tells what {@link Identities#merge} would do now. */
  MergeResult previewMerge(CanonicalId survivor, CanonicalId duplicate);

  /** Tells what {@link #unmerge} would do now. */
  UnmergeResult previewUnmerge(CanonicalId merged);

  /** Tells what {@link #erase} would do now. */
  EraseResult previewErase(CanonicalId id);

  /**
   * Runs the function on a steward whose writes are all rolled back afterwards. Its reads see those
   * writes, and its locks are held until it returns, so keep it short and let no steward escape it.
   */
  <T> T preview(Function<Steward, T> trial);

  /**
   * Returns the journal entries of the entity and its members, oldest first. An erased entity keeps
   * its entries, without external IDs or reasons. Empty if the ID is unknown.
   */
  List<Change> history(CanonicalId id);

  /**
   * Returns a page of {@link #history(CanonicalId)}, newest first.
   *
   * @param before the {@link Change#sequence} that ended the last page, or {@link Long#MAX_VALUE}
   * @param limit from 1 to 100,000
   */
  List<Change> history(CanonicalId id, long before, int limit);

  /**
   * Returns the newest entries of the whole journal, newest first, for a person to look at. It
   * writes nothing. To follow the journal, use {@link #changes}.
   *
   * @param limit from 1 to 100,000
   * @throws UnsupportedOperationException on a store of your own that cannot tell
   */
  List<Change> latestChanges(int limit);

  /**
   * Reads the journal as a feed. No entry is skipped, and each entity's entries come in order.
   * Reading stamps positions on newly committed entries, so it needs write access; inside a
   * caller's transaction it makes other readers of new entries wait until that ends.
   *
   * @param after the {@link Change#position} last handled, or 0 to start at the beginning
   * @param limit the most entries to return, from 1 to 100,000
   */
  List<Change> changes(long after, int limit);

  /**
   * Loads a cross-reference table in constant memory. Each batch of rows is one transaction.
   * Loading the same rows again changes nothing, so a load that was interrupted is simply run
   * again. A bad row is reported and does not stop the others. A batch that loses a race with
   * another writer is cut in half, so a load finishes beside live traffic.
   *
   * <p>On a database server, batches of new rows are stored on two threads and two connections,
   * which end with the call. They commit in order, and the stream is read up to two batches ahead.
   * The stream and the options' callbacks are used only on the calling thread. In a caller's
   * transaction, or on a {@code DataSource} that wraps another, that thread does all the work.
   *
   * <p>A load only adds, unless it is {@link LoadOptions#withSync a sync}.
   *
   * @throws SyncRefusedException if it is a sync, and a guard refuses the table
   */
  LoadReport load(Stream<LoadRow> rows, LoadOptions options);

  /**
   * Streams every live mapping from one snapshot: entity by entity, with its primaries first. To
   * load one back, use {@link LoadRow#withVerbatimIds}.
   *
   * <p>In a caller's transaction or a preview, that snapshot is one statement's. H2 and MySQL's
   * driver then hold the whole result, so export a large map outside a transaction.
   */
  void export(Consumer<? super EntityIdentity> sink);

  /** Streams the live mappings of one type, as {@link #export(Consumer)} does. */
  void export(EntityType type, Consumer<? super EntityIdentity> sink);

  /**
   * Counts what the map holds. This reads every row. In a caller's transaction at READ COMMITTED,
   * the entities are counted a moment after the aliases.
   */
  Stats stats();

  /**
   * Checks every {@link Violation.Invariant} in constant memory, and passes on each violation as it
   * is found. It changes nothing, and others may write meanwhile.
   */
  Findings verify(Consumer<? super Violation> sink);

  /** Does {@link #verify(Consumer)} for a caller to whom the returned findings are enough. */
  default Findings verify() {
    return verify(violation -> {});
  }

  /**
   * Rebuilds what is derived from merge edges and tenures, and journals that. Each violation is
   * passed on, marked as repaired or left for a person to decide. Each repair is one transaction.
   */
  Findings repair(Consumer<? super Violation> sink);

  /** Does {@link #repair(Consumer)} for a caller to whom the returned findings are enough. */
  default Findings repair() {
    return repair(violation -> {});
  }

  /** Returns the stored rules, with the matching functions that this process has. */
  Rules rules();

  /**
   * Replaces the stored rules. Every node applies them to whatever it writes next. Existing aliases
   * are checked only against a type's list of systems. A change of matching or extraction, or a
   * list that shuts a system out, keeps other writers out as {@link #rekey} does.
   *
   * @throws RuleViolationException if that would change the matching or extraction of a system that
   *     has aliases, which takes {@link #rekey}; or if a list lacks a system that has live aliases
   */
  void applyRules(Rules rules);

  /**
   * Replaces the stored rules and, in the same transaction, recomputes the keys of each system
   * whose matching or extraction changes. It waits for open transactions that have written aliases,
   * and keeps new writers out until it commits. Every node then uses the new matching. While it
   * waits, it holds other writers up for at most 0.4 seconds at a time.
   *
   * <p>It must see every alias. So on PostgreSQL and H2, a transaction above READ COMMITTED gets a
   * {@link StoreException} that no retry cures. On MySQL and MariaDB it is told to retry if its
   * snapshot is out of date.
   *
   * @throws RuleViolationException if two live aliases would become one; see {@link #previewRekey}
   */
  RekeyResult rekey(Rules rules);

  /** Tells what {@link #rekey} would do now, and lists the collisions that would stop it. */
  RekeyResult previewRekey(Rules rules);
}
