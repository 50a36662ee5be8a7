package dev.canonid.jdbc.internal.store;

import dev.canonid.jdbc.internal.db.Database;
import org.jdbi.v3.core.Handle;

/**
 * A feature with rows of its own, which some writes to the map affect. Features are services, so
 * each takes part also in a process that does not use it. They run in the order of their
 * registration, in the transaction of the write.
 */
public interface Feature {
  /** Removes what the feature keeps about the erased entity. It may be asked again. */
  void erase(Erasure erasure);

  /** Follows a change of the rules, which may give aliases other keys. */
  default void rulesChanged(Handle handle, Database database) {}
}
