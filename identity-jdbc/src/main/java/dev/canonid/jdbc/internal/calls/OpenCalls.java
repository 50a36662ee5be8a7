package dev.canonid.jdbc.internal.calls;

import dev.canonid.jdbc.internal.work.Row;
import dev.canonid.jdbc.internal.work.Unsettled;
import dev.canonid.jdbc.internal.work.WorkRows;
import dev.canonid.jdbc.work.WorkState;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/** Finds a call that may have made a record whose ID it has yet to bind. */
public final class OpenCalls {
  /**
   * One that is unknown comes first, so that it is named. Then the latest, which tends to settle
   * last. The dead come at the end, since most of them had no effect.
   */
  private static final String OPEN =
      """
      select %s from ${schema}.work w
      where state in ('READY', 'RUNNING', 'WAITING', 'UNKNOWN', 'HELD', 'PARKED', 'DEAD')
        and kind = :kind and not erased %s
        and (state not in ('HELD', 'PARKED') or in_doubt)
      order by case when state = 'UNKNOWN' then 0 when state = 'DEAD' then 2 else 1 end, created_at desc
      """;

  private OpenCalls() {}

  /** Looks among those that were started before the arrival of the message on this thread. */
  public static Optional<Unsettled> atArrival(WorkRows rows, Target target) {
    Instant arrival = Unsettled.arrival().orElse(null);
    List<Row> open = select(rows, target, arrival, " limit 1");
    if (!open.isEmpty() && !isUnsettled(open.get(0))) {
      open = select(rows, target, arrival, "");
    }
    return open.stream()
        .filter(OpenCalls::isUnsettled)
        .findFirst()
        .map(call -> new Unsettled(call, arrival == null ? latestStart(rows, target) : arrival));
  }

  /** A call that is dead because its success could not be applied still has an ID to bind. */
  private static boolean isUnsettled(Row row) {
    return row.state() != WorkState.DEAD || CallRow.of(row).verdict().isSuccess();
  }

  private static List<Row> select(
      WorkRows rows, Target target, @Nullable Instant arrival, String limit) {
    String columns = Row.columnsWithoutPayload(rows.dialect().work());
    Query query =
        rows.handle()
            .createQuery(
                OPEN.formatted(columns, arrival == null ? "" : "and created_at <= :arrival")
                    + limit)
            .bind("kind", target.calls());
    return (arrival == null ? query : query.bind("arrival", arrival))
        .map((row, context) -> new Row(row, rows.dialect().codec()))
        .list();
  }

  /** The database's time now. Its clock alone will not do: it may stand still in a transaction. */
  private static Instant latestStart(WorkRows rows, Target target) {
    return rows.handle()
        .createQuery(
            """
            select greatest(%1$s, coalesce(max(created_at), %1$s)) as latest from ${schema}.work
            where state in ('READY', 'RUNNING', 'WAITING', 'UNKNOWN', 'HELD', 'PARKED', 'DEAD')
              and kind = :kind
            """
                .formatted(rows.dialect().work().now()))
        .bind("kind", target.calls())
        .map((row, context) -> rows.dialect().codec().instant(row, "latest"))
        .one();
  }
}
