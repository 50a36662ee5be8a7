package dev.canonid.jdbc.internal.work;

import dev.canonid.jdbc.internal.dialect.Dialect;
import dev.canonid.jdbc.internal.kit.dialect.KitDialect;
import dev.canonid.jdbc.internal.kit.dialect.KitFormat;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jdbi.v3.core.statement.PreparedBatch;

/** Deletes finished work, a batch to a transaction. */
public final class WorkPurge {
  private static final int BATCH = 1_000;

  private WorkPurge() {}

  /** Returns how many rows it deleted. */
  public static long olderThan(Duration age, WorkTable table) {
    return LongStream.generate(() -> oneBatch(age, table)).takeWhile(deleted -> deleted > 0).sum();
  }

  /** Deletes the oldest of those rows in one transaction, and returns how many. */
  public static int oneBatch(Duration age, WorkTable table) {
    Dialect dialect = table.database().dialect();
    KitDialect sql = KitDialect.of(dialect);
    // A saga's later step or compensation may ask what an earlier call answered.
    String old =
        """
        select id from ${schema}.work w where finished_at between %s and %s and not exists (
          select 1 from ${schema}.saga s where s.entity_id = w.entity_id and left(w.work_key, 36) = %s
            and (s.work_id is not null or %s))
        order by finished_at limit %s"""
            .formatted(
                sql.ever(),
                sql.later(),
                dialect.codec().uuidAsText("s.id"),
                hasOpenCalls(dialect),
                BATCH);
    table.database().read(KitFormat::check);
    return table.write(
        rows -> delete(rows, rows.handle().select(old, -age.toMillis()).mapTo(UUID.class).list()));
  }

  /** SQL that is true of a saga {@code s} with an unfinished call, as a late success leaves. */
  public static String hasOpenCalls(Dialect dialect) {
    return "exists (select 1 from ${schema}.work u where u.entity_id = s.entity_id and u.finished_at is null and left(u.work_key, 36) = %s)"
        .formatted(dialect.codec().uuidAsText("s.id"));
  }

  private static int delete(WorkRows rows, List<UUID> ids) {
    try (PreparedBatch batch =
        rows.handle()
            .prepareBatch(
                "delete from ${schema}.work where id = :id and finished_at is not null")) {
      ids.forEach(id -> batch.bind("id", id).add());
      int[] counts = batch.execute();
      List<UUID> gone =
          IntStream.range(0, counts.length).filter(i -> counts[i] > 0).mapToObj(ids::get).toList();
      new OperatorActionLog(rows).forget(gone);
      return gone.size();
    }
  }
}
