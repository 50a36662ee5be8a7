package dev.canonid.jdbc.internal;

import dev.canonid.CanonicalId;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** What the map's own writes do to the rows of sagas. */
public final class FlowRows {
  private FlowRows() {}

  /** Blanks what is filed under erased IDs. */
  public static void erase(Handle handle, Dialect dialect, List<CanonicalId> ids) {}
}
