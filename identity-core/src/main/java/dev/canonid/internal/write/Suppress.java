package dev.canonid.internal.write;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.Change;
import dev.canonid.EraseResult;
import dev.canonid.RuleViolationException;
import dev.canonid.RuleViolationException.Rule;
import dev.canonid.internal.engine.AliasResolver;
import dev.canonid.internal.engine.Draft;
import dev.canonid.internal.engine.EntityRows;
import dev.canonid.internal.engine.Restart;
import dev.canonid.internal.engine.TenureRows;
import dev.canonid.spi.AliasKey;
import dev.canonid.spi.Batch;
import dev.canonid.spi.EntityRow;
import dev.canonid.spi.JournalRow;
import dev.canonid.spi.StoredRules;
import dev.canonid.spi.SuppressionKey;
import dev.canonid.spi.TenureRow;
import java.util.List;
import java.util.Set;
import java.util.function.BinaryOperator;

/** Erases an entity, and keeps its IDs from coming back. */
public final class Suppress {
  private Suppress() {}

  /** Enrols the key, unless the map has it already. */
  public static void enrol(Draft draft, SuppressionKey key) {
    SuppressionChange change = SuppressionChange.begin(draft);
    draft.suppressions().refuseAnotherKey(change.state());
    if (change.state().keyCheck() == null) {
      change.store().setKeyCheck(key.check());
      change.publish();
    }
  }

  /** Lists each system that has a suppression, so that writers look for those. */
  public static void relist(Draft draft) {
    SuppressionChange change = SuppressionChange.begin(draft);
    change.store().setScopes(change.store().scopesOfRows());
    draft.record(Change.Kind.REPAIRED, JournalRow.NO_ENTITY, null);
    change.publish();
  }

  public static EraseResult run(Draft draft, CanonicalId id) {
    SuppressionChange change = SuppressionChange.begin(draft);
    SuppressionKey key = change.key("Suppressing takes a key");
    draft.rows().lock(id);
    if (draft.rows().entity(id).erased()) {
      if (!change.store().isSuppressed(id)) {
        throw new RuleViolationException(
            Rule.ALREADY_ERASED,
            null,
            id + " is already erased, so its IDs are gone and cannot be suppressed.");
      }
      return Erase.ofLocked(draft, id);
    }
    EntityRow survivor = draft.rows().survivorOf(id);
    draft.guard().maySteward(survivor.type());
    List<TenureRow> last = lastHeld(draft, survivor.id());
    holdRetired(draft, last);

    change.add(
        key,
        last.stream().map(TenureRow::key).toList(),
        survivor.id(),
        EntityRows.ids(draft.rows().members(survivor.id())));
    EraseResult result = Erase.ofLocked(draft, id);
    change.publish();
    return result;
  }

  /**
   * Suppresses an ID that was issued to a suppressed entity too late for its erasure to know it. A
   * repeat changes nothing.
   */
  public static void late(Draft draft, CanonicalId id, Alias alias) {
    AliasKey key = AliasResolver.storedKeyOrNull(alias, draft.guard().rules());
    if (key == null || draft.store().suppressions().filter(all -> all.isSuppressed(id)).isEmpty()) {
      return;
    }
    SuppressionChange change = SuppressionChange.begin(draft);
    SuppressionKey secret = change.key("The entity of this ID is suppressed");
    draft.rows().lock(id);
    if (draft.rows().live(key).isEmpty()
        && change.store().find(List.of(secret.digest(key))).isEmpty()) {
      CanonicalId survivor = draft.rows().entity(id).survivor();
      change.add(secret, List.of(key), survivor, List.of());
      change.publish();
    }
  }

  /** The last tenure of each key that the entity was the last to hold. */
  private static List<TenureRow> lastHeld(Draft draft, CanonicalId survivor) {
    Set<AliasKey> keys =
        draft.rows().tenures(survivor).stream().map(TenureRow::key).collect(toSet());
    BinaryOperator<TenureRow> later =
        BinaryOperator.maxBy(comparing(TenureRow::isLive).thenComparing(TenureRow::id));
    return draft.store().tenuresWithKeys(keys).stream()
        .collect(toMap(TenureRow::key, tenure -> tenure, later))
        .values()
        .stream()
        .filter(tenure -> tenure.survivor().equals(survivor))
        .sorted(comparing(TenureRow::matchKey))
        .toList();
  }

  /**
   * Makes retired tenures live until they are deleted. The unique key then settles the race with a
   * writer who is taking such an ID: either this write starts again and finds that it is another's,
   * or that one waits and finds a new revision.
   */
  private static void holdRetired(Draft draft, List<TenureRow> last) {
    List<TenureRow> revived =
        last.stream().filter(tenure -> !tenure.isLive()).map(TenureRows::revived).toList();
    Batch batch =
        new Batch(
            List.of(), List.of(), revived, List.of(), List.of(), StoredRules.INITIAL.revision());
    if (!revived.isEmpty() && !draft.store().apply(batch)) {
      throw new Restart();
    }
  }
}
