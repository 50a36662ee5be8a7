package dev.canonid.jdbc.messaging;

import dev.canonid.adapter.UnmappedException;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.internal.Database;
import dev.canonid.jdbc.internal.DatabaseAccess;
import dev.canonid.jdbc.work.internal.Awaited;
import dev.canonid.jdbc.work.internal.Job;
import dev.canonid.jdbc.work.internal.Limits;
import dev.canonid.jdbc.work.internal.Processor;
import dev.canonid.jdbc.work.internal.Row;
import dev.canonid.jdbc.work.internal.State;
import java.sql.Connection;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** How one consumer applies a message, at its delivery or later from the work table. */
record Consumption(
    JdbcIdentities identities,
    String kind,
    MessageHandler handler,
    boolean versionGate,
    Duration parkingLimit)
    implements Processor {

  Consumption gated() {
    return new Consumption(identities, kind, handler, true, parkingLimit);
  }

  Consumption parkingFor(Duration limit) {
    return new Consumption(identities, kind, handler, versionGate, limit);
  }

  @Override
  public int batchSize() {
    return 20;
  }

  @Override
  public Optional<Row> process(Job job) throws Exception {
    Row row = job.row();
    Envelope message = Envelope.unpack(row.payload());
    try {
      job.commit(row.forgotten(State.DONE), connection -> apply(message, connection));
      return Optional.empty();
    } catch (UnmappedException missing) {
      Row parked =
          job.table().database().readDirectly(connection -> parked(row, missing, connection));
      return Optional.of(
          parked.isExpired()
              ? parked.resting(State.DEAD).failed("It waited in vain for " + parked.awaited() + ".")
              : parked);
    }
  }

  Receipt apply(Envelope message, Connection connection) throws Exception {
    if (versionGate && message.version().isPresent() && !advance(message, connection)) {
      return Receipt.STALE;
    }
    handler.handle(message, connection);
    return Receipt.APPLIED;
  }

  /**
   * Waiting for another mapping is progress, and costs no attempts. To be woken and miss the same
   * one again does, or a handler that is wrong about it would run without end.
   */
  Row parked(Row row, UnmappedException missing, Connection connection) {
    Awaited awaited = Awaited.of(missing, identities.on(connection));
    Row counted =
        awaited.equals(row.awaited()) ? row.failed(Limits.note(missing)) : row.attempts(0);
    return counted.awaiting(awaited).within(parkingLimit).untilExpiry(State.PARKED);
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
    return database.write(
        handle ->
            database.dialect().insertIfAbsent(handle, insert, update -> update.bindMap(values)) == 1
                || handle.createUpdate(raise).bindMap(values).execute() == 1);
  }
}
