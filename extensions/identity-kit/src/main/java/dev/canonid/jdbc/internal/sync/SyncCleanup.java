package dev.canonid.jdbc.internal.sync;

import dev.canonid.CanonicalId;
import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.jdbc.internal.dialect.Dialect;
import dev.canonid.jdbc.internal.store.Erasure;
import dev.canonid.spi.TenureRow;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** What an erasure and a purge mean for two-way sync. */
public final class SyncCleanup {
  private static final int PURGE_BATCH = 1_000;

  private record Expired(long turn, @Nullable UUID tenure) {}

  private SyncCleanup() {}

  /**
   * A state may hold an ID, which its digest would confirm to whoever guesses it. So an entity that
   * once held an erased ID loses its records too, and at worst an echo of its passes.
   */
  public static void erase(Erasure erasure) {
    SyncSql sql = erasure.handle().attach(SyncSql.class);
    sql.deleteVersions(erasure.tenures().stream().map(TenureRow::id).toList());
    sql.deleteTurns(erasure.ids());
    List<CanonicalId> relatives =
        erasure.tenures().isEmpty() ? List.of() : erasure.formerRelatives();
    sql.forgetStates(
        relatives.stream().flatMap(entity -> sql.tenuresOf(entity).stream()).sorted().toList());
    sql.delete(
        Stream.concat(erasure.ids().stream(), relatives.stream())
            .flatMap(entity -> sql.allOf(entity).stream())
            .sorted()
            .toList());
  }

  public static void purge(Database database, Instant now) {
    int deleted;
    do {
      deleted = database.write(handle -> purgeBatch(handle, database.dialect(), now));
    } while (deleted == PURGE_BATCH);
  }

  /** Does in bulk what {@link EchoFilter#asOf} does for one record. */
  private static int purgeBatch(Handle handle, Dialect dialect, Instant now) {
    // The concat has the same reason as in SyncSql.tenuresIn.
    String query =
        """
        select w.turn, a.id as tenure
        from (select turn, entity_id, system_name, echo from ${schema}.sync_write
              where expires_at <= :now order by expires_at limit :batch) w
        """
            + dialect.sets().probe("entity", "e", "e.id = w.entity_id and w.echo = 'EXPECTED'")
            + dialect
                .sets()
                .probe(
                    "alias",
                    "a",
                    "a.survivor_id = e.survivor_id and concat(a.system_name, '') = w.system_name");
    List<Expired> expired =
        handle
            .createQuery(query)
            .bind("now", now)
            .bind("batch", PURGE_BATCH)
            .map((row, context) -> new Expired(row.getLong(1), dialect.codec().uuidOrNull(row, 2)))
            .list();
    List<Long> turns = expired.stream().map(Expired::turn).distinct().toList();
    SyncSql sql = handle.attach(SyncSql.class);
    sql.forgetStates(
        expired.stream().map(Expired::tenure).filter(Objects::nonNull).sorted().toList());
    sql.delete(turns);
    return turns.size();
  }
}
