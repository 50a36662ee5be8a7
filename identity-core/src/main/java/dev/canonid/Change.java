package dev.canonid;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * One journal entry.
 *
 * <p>An entry states its outcome, so a downstream copy need not know what each kind means. It
 * applies {@link #aliases}, keyed by tenure, and {@link #redirects}, keyed by ID; on {@code ERASED}
 * it drops the redirected IDs instead.
 *
 * @param sequence orders the entries of one history, and is the cursor of its pages. It is drawn
 *     before the commit, so a reader of the feed must go by {@link #position} instead.
 * @param position its place in the feed, from 1. In a history it is 0 if no feed reader has reached
 *     the entry.
 * @param kind what happened
 * @param entity the survivor that the change was made to. Empty for a change to the whole map, such
 *     as its rules.
 * @param other the second entity, as each {@link Kind} says
 * @param aliases each alias that changed, as it stood afterwards
 * @param redirects each canonical ID that was issued, moved or erased, with its survivor afterwards
 * @param actor who made the change
 * @param reason why. Empty if none was given, or it was erased.
 * @param at when, by the clock of the node that made it
 */
public record Change(
    long sequence,
    long position,
    Kind kind,
    Optional<CanonicalId> entity,
    Optional<CanonicalId> other,
    List<AliasState> aliases,
    Map<CanonicalId, CanonicalId> redirects,
    String actor,
    Optional<String> reason,
    Instant at) {
  /** What happened. Later releases may add constants. */
  public enum Kind {
    /** An entity was created or adopted, with its first aliases. */
    CREATED,
    /** It got aliases, or a load backdated some, through the member {@code other} if present. */
    ALIASED,
    /** {@code other} was merged into it. */
    MERGED,
    /** {@code other} left it, and resolves to itself again. */
    UNMERGED,
    /** Aliases left it for the new entity {@code other}. */
    SPLIT,
    /** An alias's tenure ended. */
    RETIRED,
    /** An alias was made primary. */
    MADE_PRIMARY,
    /** It was declared to differ from {@code other}. */
    KEPT_APART,
    /** That declaration was lifted. */
    MERGE_ALLOWED,
    /** It was erased with its members. */
    ERASED,
    /** Its derived state was rebuilt. */
    REPAIRED,
    /** The rules were replaced. */
    RULES_CHANGED,
    /**
     * Its IDs were suppressed, just before its {@link #ERASED}; or later, one that a call got back.
     */
    SUPPRESSED,
    /** One of its suppressions was lifted; without an entity, a system's or all were. */
    UNSUPPRESSED,
    /**
     * A loaded row said that the first of its aliases replaces the others. That may have changed
     * the primary.
     */
    REPLACED,
    /** An alias left it for {@code other}, which existed already. */
    MOVED
  }

  /**
   * An alias as a change left it.
   *
   * @param tenure identifies this holding of the alias for good, also after its erasure
   * @param alias the alias. Empty in every entry, earlier ones too, once it is erased.
   * @param holder the survivor that it belonged to
   * @param role what it was to that survivor
   */
  public record AliasState(
      UUID tenure, Optional<Alias> alias, CanonicalId holder, AliasRole role) {}

  public Change {
    aliases = List.copyOf(aliases);
    redirects = Map.copyOf(redirects);
  }
}
