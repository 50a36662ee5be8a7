package dev.canonid.jdbc.internal.calls;

import dev.canonid.jdbc.internal.dialect.Codec;
import dev.canonid.jdbc.internal.work.Hold;
import dev.canonid.jdbc.internal.work.Row;
import dev.canonid.jdbc.internal.work.WorkRows;
import dev.canonid.jdbc.work.WorkState;
import java.time.Duration;
import java.util.Optional;

/**
 * Decides whose turn it is among the ordered calls of an entity and all its members.
 *
 * <p>A call that runs comes first, then those that may have taken effect, then the rest; equals go
 * as they were started. The first two ranks matter after a merge, a retry, or transactions that
 * commit out of turn: each can put an earlier call beside one that has already left.
 */
public final class Turns {
  /** An unmerge releases nobody, and nor does a call that merely loses its rank. */
  private static final Duration RECHECK = Duration.ofSeconds(5);

  private static final int RUNNING = 0;
  private static final int IN_DOUBT = 1;
  private static final int UNSENT = 2;

  private static final String AHEAD =
      """
      select w.id, w.entity_id, w.turn
      from (select entity_id as id from ${schema}.work where id = :id
            union select survivor_id from ${schema}.entity where id = :entity
            union select m.id from ${schema}.entity m
                  where m.survivor_id = (select survivor_id from ${schema}.entity where id = :entity)
                    and m.survivor_id <> m.id) family
      %1$s
      where w.id <> :id and (%2$s < :standing or (%2$s = :standing and w.turn < :turn))
      order by w.turn desc limit 1
      """;
  private static final String RANK =
      "case when w.state = 'RUNNING' then %s when w.in_doubt then %s else %s end"
          .formatted(RUNNING, IN_DOUBT, UNSENT);

  private Turns() {}

  /** Says what a call that fell due in {@code state} must wait for, before it may be sent. */
  public static Optional<Hold> ahead(WorkRows rows, Row call, WorkState state) {
    int rank = state == WorkState.RUNNING ? RUNNING : call.isInDoubt() ? IN_DOUBT : UNSENT;
    Codec codec = rows.dialect().codec();
    String unfinished =
        rows.dialect()
            .sets()
            .probe("work", "w", "w.entity_id = family.id and w.kind = :kind and w.turn > 0");
    return rows.handle()
        .createQuery(AHEAD.formatted(unfinished, RANK))
        .bind("id", call.id())
        .bind("entity", call.entity())
        .bind("kind", call.kind())
        .bind("standing", rank)
        .bind("turn", call.turn())
        .map(
            (ahead, context) -> {
              boolean forGood =
                  rank == UNSENT
                      && ahead.getLong("turn") < call.turn()
                      && codec.id(ahead, "entity_id").equals(call.entity());
              return new Hold(codec.uuid(ahead, "id"), false, forGood ? null : RECHECK);
            })
        .findOne();
  }
}
