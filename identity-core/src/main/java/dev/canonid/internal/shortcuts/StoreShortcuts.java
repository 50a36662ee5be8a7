package dev.canonid.internal.shortcuts;

import dev.canonid.ExternalId;
import dev.canonid.spi.AliasKey;
import dev.canonid.spi.IdentityStore;
import dev.canonid.spi.Lookups.Holder;
import dev.canonid.spi.SuppressionCheck;
import java.util.Optional;

/** The shortcuts of an {@link IdentityStore}. Each default says that the store has none. */
public interface StoreShortcuts {
  StoreShortcuts NONE = new StoreShortcuts() {};

  static StoreShortcuts of(IdentityStore store) {
    return store instanceof StoreShortcuts shortcuts ? shortcuts : NONE;
  }

  /**
   * Returns this store as other threads may use it on the calling thread's behalf, two at once.
   * Empty if work depends on its thread, as in a caller's transaction, or writers take turns.
   */
  default Optional<IdentityStore> forOtherThreads() {
    return Optional.empty();
  }

  /**
   * Returns who holds a key for which {@link IdentityStore#createIfAbsent} has just failed, if the
   * transaction's snapshot may hide that from {@link IdentityStore#holder}. If empty, the engine
   * looks the key up as usual.
   */
  default Optional<Holder> winner(AliasKey key) {
    return Optional.empty();
  }

  /**
   * Whether {@link IdentityStore#createIfAbsent} may now be tried without a look-up before it: for
   * a key that is taken, it is quick and waits for no lock.
   */
  default boolean createsWithoutLookUp() {
    return false;
  }

  /**
   * Gives an ID an alias in one atomic step, if the store can and the case is one of these. The
   * rules must have the plan's revision, and its {@link SuppressionCheck} must find nothing.
   *
   * <ul>
   *   <li>The ID is unknown, may be created, and nobody holds the alias: writes the creation.
   *   <li>The ID is a survivor of the alias's type that is not erased, is under the cap and has no
   *       alias in the system, and nobody holds the alias: locks its row, raises its version and
   *       its count, and writes the tenure and the entry.
   *   <li>The ID is the survivor that holds the alias: locks its row.
   * </ul>
   *
   * @return the external ID as the entity holds it; or empty, with nothing written or left locked.
   *     The engine then plans the change in a {@link IdentityStore#write}.
   */
  default Optional<ExternalId> attach(OptimisticAliasWrite write) {
    return Optional.empty();
  }
}
