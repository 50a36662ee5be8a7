package dev.canonid.jdbc.internal.sync;

import dev.canonid.CanonicalId;
import dev.canonid.EntityType;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jdbi.v3.sqlobject.config.RegisterConstructorMapper;
import org.jdbi.v3.sqlobject.customizer.BindMethods;
import org.jdbi.v3.sqlobject.statement.SqlBatch;
import org.jdbi.v3.sqlobject.statement.SqlQuery;
import org.jdbi.v3.sqlobject.statement.SqlUpdate;

/** The fixed statements of two-way sync. */
public interface SyncSql {
  record Entity(UUID survivorId, String entityType, boolean erased) {
    public EntityType type() {
      return EntityType.of(entityType);
    }
  }

  @SqlQuery("select survivor_id, entity_type, erased from ${schema}.entity where id = :id")
  @RegisterConstructorMapper(Entity.class)
  Optional<Entity> entity(CanonicalId id);

  @SqlQuery("select turns from ${schema}.sync_turn where entity_id = :survivor")
  Optional<Long> turns(UUID survivor);

  @SqlUpdate(
      "update ${schema}.sync_turn set turns = turns + 1 where entity_id = :survivor and turns = :seen")
  boolean countTurn(UUID survivor, long seen);

  @SqlBatch(
      value = "delete from ${schema}.sync_turn where entity_id = :entity",
      transactional = false)
  void deleteTurns(List<CanonicalId> entity);

  @SqlQuery("select turn from ${schema}.sync_write where entity_id = :entity")
  List<Long> allOf(CanonicalId entity);

  @SqlBatch(
      value = "update ${schema}.sync_write set echo = :echo, version = :version where turn = :turn",
      transactional = false)
  void update(@BindMethods List<OutboundWrite> writes);

  @SqlBatch(value = "delete from ${schema}.sync_write where turn = :turn", transactional = false)
  void delete(List<Long> turn);

  @SqlUpdate(
      """
      update ${schema}.sync_version
      set version = :version, digest = :digest, agreed_digest = :agreedDigest,
        settled_version = :settledVersion, due_at = :dueAt, muted = :muted
      where alias_id = :tenure
      """)
  void update(UUID tenure, @BindMethods ReportedState reports, boolean muted);

  @SqlQuery(
      """
      select a.id from ${schema}.entity e join ${schema}.alias a on a.survivor_id = e.survivor_id
      where e.id = :entity
      """)
  List<UUID> tenuresOf(CanonicalId entity);

  // The concat keeps a planner off the index that begins with the system, and would read all of it.
  @SqlQuery(
      "select id from ${schema}.alias where survivor_id = :survivor and concat(system_name, '') = :system")
  List<UUID> tenuresIn(UUID survivor, String system);

  @SqlBatch(
      value =
          "update ${schema}.sync_version set digest = null, agreed_digest = null where alias_id = :tenure",
      transactional = false)
  void forgetStates(List<UUID> tenure);

  @SqlBatch(
      value = "delete from ${schema}.sync_version where alias_id = :tenure",
      transactional = false)
  void deleteVersions(List<UUID> tenure);
}
