package dev.canonid.jdbc.messaging;

import dev.canonid.CanonicalId;
import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.jdbc.internal.dialect.Columns;
import dev.canonid.jdbc.internal.dialect.Dialect;
import dev.canonid.jdbc.internal.dialect.RowSets;
import dev.canonid.jdbc.internal.dialect.SqlErrors;
import dev.canonid.jdbc.internal.kit.dialect.KitDialect;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.PreparedBatch;

/**
 * Keeps the highest version that an inbox has applied of each entity. The entities' rows stay
 * locked until the handler's transaction ends, so that their messages take turns.
 */
record VersionGate(Database database, String kind) {
  private static final String INSERT =
      "insert into ${schema}.inbox_version (kind, entity_id, version) ";
  private static final String ROW = " where entity_id = :entity and kind = :kind";
  private static final Columns<Map.Entry<CanonicalId, Long>> VERSIONS =
      Columns.<Map.Entry<CanonicalId, Long>>of("entity", Columns.SqlType.UUID, Map.Entry::getKey)
          .and("offered", Columns.SqlType.BIGINT, Map.Entry::getValue);

  /** Returns the messages that are not older than one before them, and records their versions. */
  List<Envelope> admit(List<Envelope> messages) {
    // One order for all transactions, so that they do not deadlock.
    SortedMap<CanonicalId, Long> first = new TreeMap<>(Comparator.comparing(CanonicalId::value));
    for (Envelope message : messages) {
      message.version().ifPresent(version -> first.putIfAbsent(entityOf(message), version));
    }
    if (first.isEmpty()) {
      return messages;
    }
    return database.write(
        handle -> {
          Map<CanonicalId, Long> stored = lock(handle, first);
          Map<CanonicalId, Long> highest = new HashMap<>(stored);
          List<Envelope> admitted = new ArrayList<>();
          for (Envelope message : messages) {
            if (message.version().isEmpty() || advance(highest, message)) {
              admitted.add(message);
            }
          }
          highest.entrySet().removeAll(stored.entrySet());
          save(handle, highest);
          return admitted;
        });
  }

  private static boolean advance(Map<CanonicalId, Long> highest, Envelope message) {
    long version = message.version().orElseThrow();
    return highest.merge(entityOf(message), version, Math::max) == version;
  }

  /** Locks the rows and returns their versions. A missing row is inserted with the offered one. */
  private Map<CanonicalId, Long> lock(Handle handle, SortedMap<CanonicalId, Long> offered) {
    Dialect dialect = database.dialect();
    Map<CanonicalId, Long> stored = new HashMap<>();
    if (KitDialect.of(dialect).returnsChangedRows()) {
      RowSets sets = dialect.sets();
      String upsert =
          INSERT
              + "select :kind, entity, offered from "
              + sets.given(VERSIONS)
              + " on conflict (entity_id, kind) do update set version = inbox_version.version returning entity_id, version";
      sets.queries(handle, upsert, VERSIONS, offered.entrySet())
          .forEach(
              query ->
                  query
                      .bind("kind", kind)
                      .map(
                          (row, context) ->
                              Map.entry(
                                  dialect.codec().id(row, "entity_id"), row.getLong("version")))
                      .forEach(row -> stored.put(row.getKey(), row.getValue())));
    } else {
      offered.forEach((entity, version) -> stored.put(entity, lockOne(handle, entity, version)));
    }
    return stored;
  }

  private long lockOne(Handle handle, CanonicalId entity, long offered) {
    Dialect dialect = database.dialect();
    if (dialect
        .sets()
        .insertBeforeLocking(
            handle,
            INSERT + "values (:kind, :entity, :offered)",
            "version",
            row -> row.bind("kind", kind).bind("entity", entity).bind("offered", offered))) {
      return offered;
    }
    List<Long> latest = read(handle, entity, " for update");
    // The handler must see what the one before it wrote.
    dialect.sessions().checkSnapshot(() -> latest.equals(read(handle, entity, "")));
    // H2 hides a row that is newer than the snapshot, even from a lock.
    if (latest.isEmpty()) {
      throw SqlErrors.staleSnapshot();
    }
    return latest.get(0);
  }

  private List<Long> read(Handle handle, CanonicalId entity, String lock) {
    return handle
        .createQuery("select version from ${schema}.inbox_version" + ROW + lock)
        .bind("kind", kind)
        .bind("entity", entity)
        .mapTo(Long.class)
        .list();
  }

  private void save(Handle handle, Map<CanonicalId, Long> raised) {
    if (raised.isEmpty()) {
      return;
    }
    try (PreparedBatch batch =
        handle.prepareBatch("update ${schema}.inbox_version set version = :version" + ROW)) {
      raised.forEach(
          (entity, version) ->
              batch.bind("kind", kind).bind("entity", entity).bind("version", version).add());
      batch.execute();
    }
  }

  private static CanonicalId entityOf(Envelope message) {
    return message.entityId().orElseThrow();
  }
}
