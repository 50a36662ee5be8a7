package dev.canonid;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The ID map. It gives each business entity one canonical ID, and keeps each system's own ID for it
 * as an alias.
 * <!-- snippet: identities -->
 *
 * <pre>{@code
 * Alias inPortal = Alias.of("order", "portal", "10482");
 * CanonicalId order = identities.register(inPortal);
 * identities.alias(order, Alias.of("order", "billing", "B-7791"));
 *
 * Optional<ExternalId> invoice = identities.translate(inPortal, SystemName.of("billing"));
 * }</pre>
 *
 * <p>Every method accepts a canonical ID that was merged away, and answers with its survivor. A
 * write is atomic and is journalled in the same transaction. Repeating it changes nothing, provided
 * that no other write touched those entities in between. A refused write throws an {@link
 * IdentityException}, changes nothing and leaves the caller's transaction usable. Any method throws
 * {@link StoreException} if the store fails.
 *
 * <p>Instances are thread-safe. Do not implement this interface, since it may gain methods; for
 * unit tests there is {@code dev.canonid.testing.InMemoryIdentities}.
 */
public interface Identities {
  /**
   * Returns the entity that holds the alias, and creates it if there is none. Callers that race get
   * the same ID. If the caller's transaction rolls back, an ID created in it was never issued.
   *
   * @throws RuleViolationException if the ID is a placeholder or breaks its system's pattern, or
   *     the actor may not create it
   */
  CanonicalId register(Alias alias);

  /**
   * Does {@link #register} for each alias, all or none. Each unknown alias gets its own entity. If
   * a rival registers one of them meanwhile, the result has the rival's entity.
   *
   * @param aliases at most 100,000
   * @return the entities, keyed by the aliases as passed and in their order
   */
  Map<Alias, CanonicalId> registerAll(Collection<Alias> aliases);

  /** Returns the entity that holds the alias now. A placeholder resolves to nothing. */
  Optional<CanonicalId> resolve(Alias alias);

  /**
   * Returns the ID's survivor, which is itself unless it was merged. Empty if unknown or erased.
   */
  Optional<CanonicalId> resolve(CanonicalId id);

  /**
   * Resolves many aliases, with one statement for each 10,000.
   *
   * @param aliases at most 100,000
   * @return the entities, keyed by the aliases as passed and in their order; unknown ones are
   *     absent
   */
  Map<Alias, CanonicalId> resolveAll(Collection<Alias> aliases);

  /**
   * Finds the survivors of many IDs, with one statement for each 10,000. An ID that was not merged
   * away is its own survivor.
   *
   * @param ids at most 100,000
   * @return the survivors, keyed by the IDs as passed and in their order; unknown and erased ones
   *     are absent
   */
  Map<CanonicalId, CanonicalId> survivorsOf(Collection<CanonicalId> ids);

  /**
   * Gives the entity an alias. A canonical ID that the map has not seen is adopted, since another
   * system may have minted it. The alias is attached through {@code id} as passed, and so goes with
   * {@code id} if that is later unmerged. Of callers that race to give one alias to different
   * entities, one wins and the others get a conflict.
   *
   * @return the mapping, with the survivor's ID and the alias as it was first spelled
   * @throws AliasConflictException if another entity holds the alias, or this one has another ID in
   *     a system that is not multi-valued
   * @throws TypeMismatchException if the entity is of another type
   * @throws UnknownEntityException if the entity was erased
   * @throws RuleViolationException if the rules refuse the ID or the actor, or the cap is reached
   */
  EntityIdentity alias(CanonicalId id, Alias alias);

  /**
   * Does {@link #alias} for each entry in the map's order, all or none. It is refused as that is,
   * also where two of the entries conflict with each other. Calls that name the same entities or
   * aliases in another order wait for each other, and do not deadlock.
   *
   * @param holders the entity for each alias; at most 100,000
   * @return one mapping for each entry, in the map's order
   */
  List<EntityIdentity> aliasAll(Map<Alias, CanonicalId> holders);

  /** Returns the entity's primary ID in the system. */
  Optional<ExternalId> externalId(CanonicalId id, SystemName system);

  /**
   * Finds the primary IDs of many entities, with one statement for each 10,000.
   *
   * @param ids at most 100,000
   * @return the IDs, keyed as passed and in that order; entities without one are absent
   */
  Map<CanonicalId, ExternalId> externalIds(Collection<CanonicalId> ids, SystemName system);

  /** Returns the primary ID in system {@code to} of the entity that holds {@code from}. */
  Optional<ExternalId> translate(Alias from, SystemName to);

  /**
   * Does {@link #translate} for many aliases, with one statement for each 10,000. They may be of
   * different types and systems, and each answer is an ID of its alias's type.
   *
   * @param from at most 100,000
   * @return the IDs, keyed by the aliases as passed and in their order. An alias is absent if
   *     nobody holds it, or its holder has no ID in {@code to}.
   */
  Map<Alias, ExternalId> translateAll(Collection<Alias> from, SystemName to);

  /** Like {@link #externalId}, but also tells the entity's survivor and type. */
  Optional<EntityIdentity> identityOf(CanonicalId id, SystemName system);

  /**
   * Finds the primary aliases of many entities in one system, with one statement for each 10,000.
   * Each answer tells the entity's survivor and type, which {@link #externalIds} leaves out.
   *
   * @param ids at most 100,000
   * @return the mappings, keyed by the IDs as passed and in their order; entities without an ID in
   *     the system are absent
   */
  Map<CanonicalId, EntityIdentity> identitiesIn(Collection<CanonicalId> ids, SystemName system);

  /**
   * Returns the entity's live aliases by system name; within a system the primary comes first, then
   * the oldest. Empty if the ID is unknown or erased.
   */
  List<EntityIdentity> identitiesOf(CanonicalId id);

  /**
   * Records that two entities are one. Afterwards every ID and alias of either resolves to the
   * survivor. Where both have an ID in one system, the survivor's stays primary and the duplicate's
   * becomes secondary. IDs that already resolve alike are left as they are, so of two crossing
   * merges the first decides. {@link Steward#unmerge} undoes a merge at any later time.
   *
   * @throws UnknownEntityException if an ID is unknown or erased
   * @throws TypeMismatchException if the types differ
   * @throws RuleViolationException if the two are kept apart, clash in a system that refuses that,
   *     or would pass the cap, or the actor may not merge
   */
  MergeResult merge(CanonicalId survivor, CanonicalId duplicate);

  /**
   * Returns a view that writes as the actor. Without one, the actor is {@code anonymous}.
   *
   * @param actor 1 to 100 characters, case-sensitive
   */
  Identities as(String actor);

  /**
   * Returns a view that journals the reason with each write.
   *
   * @param reason 1 to 1,000 characters
   */
  Identities because(String reason);

  /** Returns the operations that audit and correct the map, with this view's actor and reason. */
  Steward steward();
}
