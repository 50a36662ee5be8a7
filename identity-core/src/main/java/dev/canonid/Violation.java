package dev.canonid;

import java.util.List;
import java.util.UUID;

/**
 * A broken invariant, with the rows concerned.
 *
 * @param invariant which invariant is broken
 * @param description what is wrong, for people
 * @param entities the entity rows concerned
 * @param tenures the alias rows concerned, by their primary key
 * @param repaired whether {@link Steward#repair} put it right. If not, a person must decide.
 */
public record Violation(
    Invariant invariant,
    String description,
    List<CanonicalId> entities,
    List<UUID> tenures,
    boolean repaired) {
  /** What must always hold. Later releases may add constants. */
  public enum Invariant {
    /** A live alias belongs to exactly one entity. A repair only reports a breach. */
    ONE_HOLDER,
    /** An entity, its members and its aliases have one type. A repair only reports a breach. */
    ONE_TYPE,
    /**
     * An entity has exactly one primary alias in each system where it has any. A repair promotes
     * one if there is none, and keeps the oldest if there are several.
     */
    ONE_PRIMARY,
    /**
     * Each canonical ID points straight at the survivor that its merge edges lead to. So does each
     * alias and each open review. A repair follows the edges, but only reports edges that run in a
     * circle, or an issued ID whose row is gone.
     */
    RESOLVES,
    /**
     * Every change has its journal entry. A repair journals the rows as they are, so that copies of
     * the map follow.
     */
    JOURNALLED,
    /**
     * A survivor's counts of aliases and members, which the cap relies on, are right. A repair
     * counts again.
     */
    COUNTED,
    /**
     * Every suppression is in force, and no entity holds a suppressed ID. The second part is
     * checked only by a process that has the key. If a node without the key would not know that a
     * system has suppressions, a repair tells it. Any other breach is only reported.
     */
    SUPPRESSED,
    /**
     * Nothing is left of an erased entity in the reviews, or in the records of two-way sync. A
     * repair only reports a breach: erase the entity again.
     */
    ERASED,
    /**
     * A subscription's position is one that the feed has reached. A repair only reports a breach:
     * rewind the subscription.
     */
    FOLLOWED,
    /**
     * Each of the database's sequences is past the numbers that its rows hold. A repair only
     * reports a breach, with the SQL that moves the sequence.
     */
    SEQUENCED
  }

  public Violation {
    entities = List.copyOf(entities);
    tenures = List.copyOf(tenures);
  }

  @Override
  public String toString() {
    return invariant + ": " + description;
  }
}
