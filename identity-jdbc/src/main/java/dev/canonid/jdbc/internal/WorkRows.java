package dev.canonid.jdbc.internal;

import dev.canonid.CanonicalId;
import dev.canonid.spi.TenureRow;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** What the map's own writes do to the adapter kit's rows. */
public final class WorkRows {
  private WorkRows() {}

  /** Blanks what is filed under erased IDs, or waits for their aliases. */
  public static void erase(
      Handle handle, Dialect dialect, List<CanonicalId> ids, List<TenureRow> tenures) {}

  /** Follows a change of the rules, which may give waiting aliases other keys. */
  public static void rulesChanged(Handle handle, Dialect dialect) {}
}
