package dev.canonid.internal.shortcuts;

import dev.canonid.Alias;
import dev.canonid.EntityIdentity;
import dev.canonid.EntityType;
import dev.canonid.spi.RowReader;
import java.util.Collection;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Reads of many aliases that a {@link RowReader} may offer, which build no whole rows. */
public interface SnapshotShortcuts {
  /** False in a caller's transaction, where each statement may see new commits. */
  boolean seesOneState();

  /** Returns the alias of each of these tenures that exists. */
  Map<UUID, Alias> aliasesOf(Collection<UUID> tenures);

  /**
   * Passes on the live mappings of the types, entity by entity. An entity's primaries come before
   * its other aliases, and each of those two groups is ordered by system and then by tenure.
   */
  void export(Predicate<EntityType> wanted, Consumer<? super EntityIdentity> sink);
}
