package dev.canonid.jdbc.internal.work;

import dev.canonid.CanonicalId;
import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.jdbc.internal.dialect.Codec;
import dev.canonid.jdbc.internal.store.Erasure;
import dev.canonid.jdbc.internal.store.Feature;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jdbi.v3.core.Handle;

/** What erasures and changes of the rules mean for any row of the work table. */
public final class WorkErasure implements Feature {
  private record Failed(UUID id, String error) {}

  @Override
  public void erase(Erasure erasure) {
    WorkRows rows = new WorkRows(erasure.handle(), erasure.database());
    Set<CanonicalId> erased = Set.copyOf(erasure.ids());
    for (Filed row : Filed.about(erasure)) {
      rows.blank(row.id(), row.entity() == null || erased.contains(row.entity()));
    }
    Actions.erase(erasure);
    if (!erasure.tenures().isEmpty()) {
      redactErrors(erasure.handle(), erasure.dialect().codec(), erasure.quotations());
    }
  }

  @Override
  public void rulesChanged(Handle handle, Database database) {
    Wakeups.followRules(handle, database);
  }

  /** Another entity's error may quote an erased ID, as a conflict over it does. */
  private static void redactErrors(Handle handle, Codec codec, Pattern quotations) {
    List<Failed> failed =
        handle
            .createQuery("select id, last_error from ${schema}.work where failed_at > :ever")
            .bind("ever", Instant.EPOCH)
            .map((row, context) -> new Failed(codec.uuid(row, "id"), row.getString("last_error")))
            .filter(row -> quotations.matcher(row.error()).find())
            .list();
    for (Failed row : failed) {
      handle
          .createUpdate(
              "update ${schema}.work set last_error = :redacted where id = :id and last_error = :seen")
          .bind("redacted", quotations.matcher(row.error()).replaceAll("[erased]"))
          .bind("id", row.id())
          .bind("seen", row.error())
          .execute();
    }
  }
}
