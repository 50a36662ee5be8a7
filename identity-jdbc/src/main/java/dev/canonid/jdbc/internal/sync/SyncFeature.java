package dev.canonid.jdbc.internal.sync;

import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.jdbc.internal.store.Erasure;
import dev.canonid.jdbc.internal.work.WorkOwner;
import dev.canonid.spi.TenureRow;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What an erasure and a purge mean for two-way sync. */
public final class SyncFeature implements WorkOwner {
  private static final int PURGE_BATCH = 1_000;

  /**
   * A state may hold an ID, which its digest would confirm to whoever guesses it. So an entity that
   * once held an erased ID loses its records too, and at worst an echo of its passes.
   */
  @Override
  public void erase(Erasure erasure) {
    SyncSql sql = erasure.handle().attach(SyncSql.class);
    sql.deleteVersions(erasure.tenures().stream().map(TenureRow::id).toList());
    sql.deleteTurns(erasure.ids());
    sql.delete(
        Stream.concat(
                erasure.ids().stream(),
                erasure.tenures().isEmpty() ? Stream.empty() : erasure.formerRelatives().stream())
            .flatMap(entity -> sql.allOf(entity).stream())
            .sorted()
            .toList());
  }

  @Override
  public Optional<String> idsToErase() {
    return Optional.of(
        "select entity_id as id from ${schema}.sync_write union all select entity_id from ${schema}.sync_turn");
  }

  @Override
  public void purge(Database database, Instant now) {
    int deleted;
    do {
      deleted =
          database.write(
              handle -> {
                SyncSql sql = handle.attach(SyncSql.class);
                List<Long> expired = sql.expired(now, PURGE_BATCH);
                sql.delete(expired);
                return expired.size();
              });
    } while (deleted == PURGE_BATCH);
  }
}
