package dev.canonid.jdbc.internal;

import dev.canonid.CanonicalId;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jdbi.v3.core.Handle;

/** What the map's own writes do to the rows of sagas. */
public final class FlowRows {
  private static final Columns<CanonicalId> IDS =
      Columns.of("wanted", Columns.SqlType.UUID, id -> id);

  private static final String STOP =
      """
      update ${schema}.saga
      set status = case when work_id is null then status else 'ERASED' end,
          changed_at = case when work_id is null then changed_at else current_timestamp(6) end,
          work_id = null, payload = null
      where entity_id = :entity
      """;

  private FlowRows() {}

  /** Blanks the sagas of erased IDs, and stops those that are not finished. */
  public static void erase(Handle handle, Dialect dialect, List<CanonicalId> ids) {
    for (CanonicalId entity : withSagas(handle, dialect, ids)) {
      handle.createUpdate(STOP).bind("entity", entity).execute();
      // A saga may have moved on, and made another call, since the entity's work was blanked.
      WorkRows.blank(
          handle,
          handle
              .createQuery("select id from ${schema}.work where entity_id = :entity and not erased")
              .bind("entity", entity)
              .mapTo(UUID.class)
              .list());
    }
  }

  private static List<CanonicalId> withSagas(
      Handle handle, Dialect dialect, List<CanonicalId> ids) {
    String query =
        "select distinct s.entity_id from "
            + IDS.unnest()
            + dialect.probe("saga", "s", "s.entity_id = given.wanted")
            + "where s.id is not null";
    List<CanonicalId> found = new ArrayList<>();
    for (List<CanonicalId> chunk : Columns.chunks(ids)) {
      IDS.bindArrays(handle.createQuery(query), chunk)
          .map((row, context) -> Cells.id(row, "entity_id"))
          .forEach(found::add);
    }
    return found;
  }
}
