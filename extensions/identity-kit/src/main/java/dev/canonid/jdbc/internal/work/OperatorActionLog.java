package dev.canonid.jdbc.internal.work;

import static java.util.Comparator.comparing;

import com.github.f4b6a3.uuid.UuidCreator;
import dev.canonid.CanonicalId;
import dev.canonid.internal.engine.Author;
import dev.canonid.jdbc.internal.store.Erasure;
import dev.canonid.jdbc.internal.store.RedactableColumn;
import dev.canonid.jdbc.work.OperatorAction;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jspecify.annotations.Nullable;

/** The record of what was done to work and sagas, which lasts as long as they do. */
public record OperatorActionLog(WorkRows rows) {

  /** Records an action in the transaction that makes it. */
  public void record(
      OperatorAction.Kind kind, UUID subject, @Nullable CanonicalId entity, Author author) {
    recordAll(kind, Collections.singletonMap(subject, entity), author);
  }

  /** Records one action on each of the subjects, which come with their entities. */
  public void recordAll(
      OperatorAction.Kind kind, Map<UUID, @Nullable CanonicalId> subjects, Author author) {
    String insert =
        """
        insert into ${schema}.operator_action (id, subject_id, entity_id, kind, actor, reason, acted_at)
        values (:id, :subject, :entity, :kind, :actor, :reason, %s)"""
            .formatted(rows.dialect().now());
    // An erasure has passed, and will not come again for this reason.
    List<CanonicalId> erased =
        author.reason() == null
            ? List.of()
            : rows.erasedAmong(subjects.values().stream().filter(Objects::nonNull).toList());
    try (PreparedBatch batch = rows.handle().prepareBatch(insert)) {
      subjects.forEach(
          (subject, entity) ->
              batch
                  .bind("id", UuidCreator.getTimeOrderedEpoch())
                  .bind("subject", subject)
                  .bind("entity", entity == null ? null : entity.value())
                  .bind("kind", kind.name())
                  .bind("actor", author.actor())
                  .bind(
                      "reason", entity != null && erased.contains(entity) ? null : author.reason())
                  .add());
      batch.execute();
    }
  }

  /** Lists the actions on any of the subjects, oldest first. */
  public List<OperatorAction> on(List<UUID> subjects) {
    record Stored(String id, OperatorAction action) {}

    RowMapper<Stored> mapper =
        (row, context) ->
            new Stored(
                row.getString("id"),
                new OperatorAction(
                    OperatorAction.Kind.valueOf(row.getString("kind")),
                    row.getString("actor"),
                    Optional.ofNullable(row.getString("reason")),
                    rows.dialect().codec().instant(row, "acted_at")));
    return rows
        .dialect()
        .sets()
        .from(rows.handle(), "operator_action")
        .whereIn("subject_id", subjects)
        .list("t.id, t.kind, t.actor, t.reason, t.acted_at", mapper)
        .stream()
        .sorted(comparing((Stored stored) -> stored.action().at()).thenComparing(Stored::id))
        .map(Stored::action)
        .toList();
  }

  /** Deletes the actions on subjects that were purged, since their IDs may be used again. */
  public void forget(List<UUID> subjects) {
    try (PreparedBatch batch =
        rows.handle().prepareBatch("delete from ${schema}.operator_action where subject_id = ?")) {
      subjects.forEach(subject -> batch.add(subject));
      batch.execute();
    }
  }

  /** Who did what stays, as it does in the journal. */
  static void erase(Erasure erasure) {
    try (PreparedBatch batch =
        erasure
            .handle()
            .prepareBatch(
                "update ${schema}.operator_action set reason = null where entity_id = ? and reason is not null")) {
      erasure.ids().forEach(entity -> batch.add(entity));
      batch.execute();
    }
    erasure.redact(RedactableColumn.of("operator_action", "reason"));
  }
}
