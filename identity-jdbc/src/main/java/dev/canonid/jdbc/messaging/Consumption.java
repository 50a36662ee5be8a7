package dev.canonid.jdbc.messaging;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.RuleViolationException;
import dev.canonid.adapter.UnmappedException;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.internal.DatabaseAccess;
import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.jdbc.internal.dialect.Dialect;
import dev.canonid.jdbc.internal.review.Conflicts;
import dev.canonid.jdbc.internal.work.FailureTypes;
import dev.canonid.jdbc.internal.work.Job;
import dev.canonid.jdbc.internal.work.Limits;
import dev.canonid.jdbc.internal.work.Parking;
import dev.canonid.jdbc.internal.work.Processor;
import dev.canonid.jdbc.internal.work.Result;
import dev.canonid.jdbc.internal.work.Row;
import dev.canonid.jdbc.internal.work.Unsettled;
import dev.canonid.jdbc.internal.work.WorkRows;
import dev.canonid.jdbc.work.WorkState;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** How one consumer applies a message, at its delivery or later from the work table. */
record Consumption(
    JdbcIdentities identities,
    String kind,
    MessageHandler handler,
    boolean versionGate,
    boolean reviews,
    Duration parkingLimit,
    Set<String> typesAfterErasure)
    implements Processor {

  Consumption gated() {
    return new Consumption(
        identities, kind, handler, true, reviews, parkingLimit, typesAfterErasure);
  }

  Consumption reviewing() {
    return new Consumption(
        identities, kind, handler, versionGate, true, parkingLimit, typesAfterErasure);
  }

  Consumption parkingFor(Duration limit) {
    return new Consumption(
        identities, kind, handler, versionGate, reviews, limit, typesAfterErasure);
  }

  Consumption wantingAfterErasure(Set<String> types) {
    return new Consumption(identities, kind, handler, versionGate, reviews, parkingLimit, types);
  }

  /** Whether the message has an entity whose erasure would make it unwanted. */
  boolean endsWithEntity(Envelope message) {
    return message.entityId().isPresent() && !typesAfterErasure.contains(message.type());
  }

  @Override
  public int batchSize() {
    return 20;
  }

  @Override
  public Optional<Result> process(Job job) {
    Row row = job.row().progress(null);
    Envelope message = Envelope.unpack(row.payload());
    // It was stored while the erasure was under way.
    if (row.isEntityErased()
        && endsWithEntity(message)
        && job.table().read(rows -> rows.isSuppressed(row.entity()))) {
      return Suppressed.dropped(row);
    }
    // The delivery's own failure, which no policy has judged yet.
    if (job.abortsOn(FailureTypes.unpack(job.row().progress()))) {
      return kept(row.attempts(row.attempts() - 1).resting(WorkState.DEAD), message);
    }
    try {
      job.commit(
          row.forgotten(WorkState.DONE),
          connection -> Unsettled.resuming(job.row(), () -> apply(message, connection)));
      return Optional.empty();
    } catch (Exception | Error e) {
      return failed(job, row, message, e);
    }
  }

  @Override
  public void afterSuppression(WorkRows rows, Row row, @Nullable Alias awaited) {
    if (awaited != null || endsWithEntity(Envelope.unpack(row.payload()))) {
      Suppressed.blank(rows, row);
    }
  }

  private Optional<Result> failed(Job job, Row row, Envelope message, Throwable failure) {
    Database database = job.table().database();
    try {
      if (Suppressed.isCauseOf(
          failure,
          alias -> database.readDirectly(connection -> isSuppressed(alias, connection)),
          entity -> job.table().read(rows -> isLostWith(entity, message, rows)))) {
        return Suppressed.dropped(row);
      }
    } catch (RuleViolationException noKey) {
      return kept(job.retry(row.failed(Limits.note(noKey)), noKey), message);
    }
    if (failure instanceof UnmappedException missing) {
      Row parked = database.readDirectly(connection -> parked(row, missing, connection));
      return kept(parked.isExpired() ? Parking.inVain(parked, missing) : parked, message);
    }
    return reviews && Conflicts.park(job, identities, row.within(parkingLimit), failure)
        ? Optional.empty()
        : kept(job.retry(row.failed(Limits.note(failure)), failure), message);
  }

  private Optional<Result> kept(Row row, Envelope message) {
    return Optional.of(Result.of(row).ifSaved(rows -> blankIfErased(rows, row, message)));
  }

  /** Whether a handler that was refused this entity has failed for good. */
  boolean isLostWith(CanonicalId entity, Envelope message, WorkRows rows) {
    return !typesAfterErasure.contains(message.type()) && rows.isSuppressed(entity);
  }

  boolean isSuppressed(Alias alias, Connection connection) {
    return !identities.on(connection).steward().suppressedAmong(List.of(alias)).isEmpty();
  }

  /** Parks a new row, if a review can settle the failure of its delivery. */
  boolean parkForReview(WorkRows rows, Row row, Throwable failure) {
    return reviews && Conflicts.park(rows, identities, row.within(parkingLimit), failure);
  }

  /**
   * A message that cannot be applied is not kept, if it is about an entity that was erased, unless
   * its type is wanted.
   */
  boolean blankIfErased(WorkRows rows, Row row, Envelope message) {
    if (endsWithEntity(message) && rows.isErased(row.entity())) {
      rows.blank(row.id(), true);
      return true;
    }
    return rows.blankIfAwaitsErased(row);
  }

  Receipt apply(Envelope message, Connection connection) throws Exception {
    if (versionGate && message.version().isPresent() && !advance(message, connection)) {
      return Receipt.STALE;
    }
    handler.handle(message, connection);
    return Receipt.APPLIED;
  }

  Row parked(Row row, UnmappedException missing, Connection connection) {
    Row parked =
        Parking.awaiting(row, missing, identities.on(connection))
            .within(parkingLimit)
            .untilExpiry(WorkState.PARKED);
    return Unsettled.behind(missing).map(work -> work.holding(parked)).orElse(parked);
  }

  /** Raises the entity's version, and keeps its row locked so that its messages take turns. */
  private boolean advance(Envelope message, Connection connection) {
    Database database = DatabaseAccess.of(identities).on(connection);
    Map<String, Object> values =
        Map.of(
            "kind",
            kind,
            "entity",
            message.entityId().orElseThrow(),
            "version",
            message.version().orElseThrow());
    String insert =
        "insert into ${schema}.inbox_version (kind, entity_id, version) values (:kind, :entity, :version)";
    String raise =
        "update ${schema}.inbox_version set version = :version where entity_id = :entity and kind = :kind and version <= :version";
    Dialect dialect = database.dialect();
    return database.write(
        handle -> {
          if (dialect
              .sets()
              .insertBeforeLocking(handle, insert, "version", row -> row.bindMap(values))) {
            return true;
          }
          // The handler must see what the one before it wrote.
          dialect
              .sessions()
              .checkSnapshot(
                  () -> version(handle, values, " for update").equals(version(handle, values, "")));
          return handle.createUpdate(raise).bindMap(values).execute() == 1;
        });
  }

  private static Optional<Long> version(Handle handle, Map<String, Object> key, String lock) {
    return handle
        .createQuery(
            "select version from ${schema}.inbox_version where entity_id = :entity and kind = :kind"
                + lock)
        .bindMap(key)
        .mapTo(Long.class)
        .findOne();
  }
}
