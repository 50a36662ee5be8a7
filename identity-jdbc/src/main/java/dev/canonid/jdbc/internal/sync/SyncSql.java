package dev.canonid.jdbc.internal.sync;

import dev.canonid.CanonicalId;
import dev.canonid.EntityType;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jdbi.v3.sqlobject.config.RegisterConstructorMapper;
import org.jdbi.v3.sqlobject.statement.SqlBatch;
import org.jdbi.v3.sqlobject.statement.SqlQuery;
import org.jdbi.v3.sqlobject.statement.SqlUpdate;

/** The fixed statements of two-way sync. */
public interface SyncSql {
  /** What has become of the echo of one of our writes. */
  enum Echo {
    /** It is still to come. */
    EXPECTED,
    /** A real edit has come first. The write may have undone that edit, or its echo be lost. */
    CLEARED,
    /** The report of a cleared write has come first, and has passed. */
    CROSSED,
    /** A later write's echo has come first. */
    OVERTAKEN
  }

  record Write(long turn, UUID digest, Echo echo) {}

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

  @SqlQuery(
      """
      select id from ${schema}.alias
      where survivor_id = :survivor and system_name = :system and match_key = :key and live = true
      """)
  Optional<UUID> tenure(CanonicalId survivor, String system, String key);

  /** The entity's writes that have not expired, oldest first. */
  @SqlQuery(
      """
      select turn, digest, echo from ${schema}.sync_write
      where entity_id = :survivor and system_name = :system and expires_at > :now
      union all
      select w.turn, w.digest, w.echo
      from ${schema}.entity m join ${schema}.sync_write w on w.entity_id = m.id
      where m.survivor_id = :survivor and m.survivor_id <> m.id
        and w.system_name = :system and w.expires_at > :now
      order by turn
      """)
  @RegisterConstructorMapper(Write.class)
  List<Write> writes(CanonicalId survivor, String system, Instant now);

  @SqlQuery("select turn from ${schema}.sync_write where entity_id = :entity")
  List<Long> allOf(CanonicalId entity);

  @SqlQuery(
      """
      select turn from ${schema}.sync_write
      where entity_id = :entity and system_name = :system and expires_at <= :now
      """)
  List<Long> expiredOf(CanonicalId entity, String system, Instant now);

  @SqlQuery(
      "select turn from ${schema}.sync_write where expires_at <= :now order by expires_at limit :rows")
  List<Long> expired(Instant now, int rows);

  @SqlBatch(
      value = "update ${schema}.sync_write set echo = :echo where turn = :turn",
      transactional = false)
  void mark(List<Long> turn, Echo echo);

  @SqlBatch(value = "delete from ${schema}.sync_write where turn = :turn", transactional = false)
  void delete(List<Long> turn);

  @SqlQuery("select version from ${schema}.sync_version where alias_id = :tenure")
  Optional<Long> version(UUID tenure);

  @SqlUpdate(
      "update ${schema}.sync_version set version = :version where alias_id = :tenure and version <= :version")
  boolean raise(UUID tenure, long version);

  @SqlBatch(
      value = "delete from ${schema}.sync_version where alias_id = :tenure",
      transactional = false)
  void deleteVersions(List<UUID> tenure);
}
