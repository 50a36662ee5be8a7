package dev.canonid.jdbc.internal.work;

import static java.util.Objects.requireNonNull;

import dev.canonid.CanonicalId;
import dev.canonid.jdbc.internal.dialect.RowChunker;
import dev.canonid.jdbc.internal.kit.dialect.KitDialect;
import dev.canonid.jdbc.internal.store.Erasure;
import dev.canonid.jdbc.internal.store.RedactableColumn;
import dev.canonid.jdbc.work.WorkState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;

/**
 * What an erasure means for work. It deletes what the work holds about the entity, but it cannot
 * call back a request that has left.
 *
 * <ul>
 *   <li>Work from before the erasure loses its key, payload, outcome and error at once, and is
 *       never sent again.
 *   <li>If no request of it can be out, it is discarded.
 *   <li>Otherwise it holds back the entity's later requests, and stays listed, until its attempt,
 *       its lease or its wait for a callback ends. {@link WorkProcessor#endErased} then decides
 *       whether a person must see it.
 *   <li>Work from after the erasure is how other systems hear of it. It runs like any other, and
 *       loses its data when it finishes. A repeat of the erasure leaves it alone until then.
 * </ul>
 */
public final class WorkErasure {
  private static final Duration RECHECK = Duration.ofSeconds(1);

  private static final int BLANKED_TOGETHER = 1_000;

  /** The rows that can be blanked unread: other entities', and messages that no worker has. */
  private static final String NEEDS_NO_READ =
      " and (not :finish or (state <> 'RUNNING' and kind not like '" + WorkRow.CALL_PREFIX + "%'))";

  private static final ThreadLocal<Long> BEGUN = ThreadLocal.withInitial(() -> 0L);

  private WorkErasure() {}

  /** Counts this thread's erasures, which tells whether a handler has made one. */
  public static long begunOnThisThread() {
    return BEGUN.get();
  }

  /** Takes the test for a call that has sent a request whose result is still unknown. */
  public static void erase(Erasure erasure, Predicate<WorkRow> awaitsAnswer) {
    BEGUN.set(BEGUN.get() + 1);
    WorkRows rows = new WorkRows(erasure.handle(), erasure.database());
    Set<CanonicalId> erased = Set.copyOf(erasure.ids());
    List<UUID> found = new ArrayList<>();
    // These wait for the erased entity, and a person is to see that another has lost its work.
    Set<UUID> ofOthers = new HashSet<>();
    for (WorkRowRef filed : WorkRowRef.about(erasure)) {
      found.add(filed.id());
      if (filed.entity() != null && !erased.contains(filed.entity())) {
        ofOthers.add(filed.id());
      }
    }
    for (List<UUID> some : RowChunker.split(found, BLANKED_TOGETHER)) {
      Set<UUID> blanked =
          Set.copyOf(rows.blankAll(some, id -> !ofOthers.contains(id), NEEDS_NO_READ));
      some.stream()
          .filter(id -> !blanked.contains(id))
          .forEach(id -> rows.lock(id).ifPresent(row -> erase(rows, row, awaitsAnswer.test(row))));
    }
    OperatorActionLog.erase(erasure);
    // Another entity's error may quote an erased ID, as a conflict over it does.
    String failed = "failed_at >= " + KitDialect.of(erasure.dialect()).ever();
    erasure.redact(new RedactableColumn("work", "last_error", List.of("id"), failed));
  }

  /** Erases a locked row that is from before the erasure of its entity. */
  public static void erase(WorkRows rows, WorkRow row, boolean awaitsAnswer) {
    boolean isBeingSent = row.isOrdered() && row.state() == WorkState.RUNNING;
    if (row.isErased() || !(awaitsAnswer || isBeingSent)) {
      rows.blank(row.id(), true);
    } else if (row.state() == WorkState.RUNNING || row.state() == WorkState.WAITING) {
      rows.saveBlank(row);
    } else {
      rows.saveBlank(leftToWorker(row));
    }
  }

  /**
   * Notes that an attempt has ended whose result could not be saved, if that is because the row was
   * erased meanwhile.
   *
   * @param result the row as the attempt would have left it
   */
  public static void attemptEnded(WorkRows rows, WorkRow result) {
    rows.lock(result.id())
        .filter(row -> row.isErased() && !result.isErased())
        .filter(row -> row.state() == WorkState.RUNNING && row.token == result.token + 1)
        .map(row -> row.doubtingAs(result))
        .map(row -> row.isInDoubt() ? leftToWorker(row) : row.resting(WorkState.DISCARDED))
        .ifPresent(rows::save);
  }

  /**
   * Puts off a request about an erased entity while one from before the erasure is still out. That
   * goes across all kinds of work, since a deletion seldom shares its queue with the update.
   */
  public static Optional<AttemptResult> waitForErasedRequests(AttemptContext attempt) {
    WorkRow row = attempt.row();
    boolean waits =
        row.isEntityErased()
            && attempt
                .table()
                .read(
                    rows ->
                        rows.family(requireNonNull(row.entity())).stream()
                            .anyMatch(member -> hasErasedRequestOut(rows, member)));
    return waits
        ? Optional.of(AttemptResult.of(row.withoutThisAttempt().readyIn(RECHECK)))
        : Optional.empty();
  }

  private static boolean hasErasedRequestOut(WorkRows rows, CanonicalId entity) {
    return rows.handle()
        .select(
            """
            select exists (select 1 from ${schema}.work
              where entity_id = ? and erased and (due_at is not null or state = 'WAITING'))""",
            entity)
        .mapTo(boolean.class)
        .one();
  }

  /** Only a worker knows the endpoint. Until one has looked, the row is listed for a person. */
  private static WorkRow leftToWorker(WorkRow row) {
    return row.readyIn(Duration.ZERO).inState(WorkState.UNKNOWN);
  }
}
