package dev.canonid.jdbc.internal.store;

import dev.canonid.CanonicalId;
import java.util.List;
import java.util.UUID;
import org.jdbi.v3.sqlobject.config.RegisterConstructorMapper;
import org.jdbi.v3.sqlobject.statement.SqlBatch;
import org.jdbi.v3.sqlobject.statement.SqlQuery;
import org.jdbi.v3.sqlobject.statement.SqlUpdate;

/** The fixed statements that are off the path of every message. */
public interface MapStatements {
  record AliasCount(String entityType, String systemName, long tenures, long live) {}

  record EntityCount(String entityType, long live, long merged, long erased) {}

  @SqlQuery(
      """
      select entity_type, system_name, count(*) as tenures, count(live) as live
      from ${schema}.alias group by entity_type, system_name
      """)
  @RegisterConstructorMapper(AliasCount.class)
  List<AliasCount> countAliases();

  @SqlQuery(
      """
      select entity_type,
             count(case when not erased and survivor_id = id then 1 end) as live,
             count(case when not erased and survivor_id <> id then 1 end) as merged,
             count(case when erased then 1 end) as erased
      from ${schema}.entity group by entity_type
      """)
  @RegisterConstructorMapper(EntityCount.class)
  List<EntityCount> countEntities();

  @SqlQuery(
      """
      select entity_id as lost from ${schema}.journal j
      where entity_id > :last and not exists (select 1 from ${schema}.entity e where e.id = j.entity_id)
      union
      select other_id from ${schema}.journal j
      where other_id > :last and not exists (select 1 from ${schema}.entity e where e.id = j.other_id)
      order by lost limit :rows
      """)
  List<UUID> lostIdsAfter(CanonicalId last, int rows);

  @SqlQuery("select effects from ${schema}.journal where entity_id = :entity and seq = :seq")
  String effects(CanonicalId entity, long seq);

  @SqlUpdate("insert into ${schema}.apart (one_id, other_id) values (:one, :other)")
  void addApart(CanonicalId one, CanonicalId other);

  @SqlUpdate("delete from ${schema}.apart where one_id = :one and other_id = :other")
  void removeApart(CanonicalId one, CanonicalId other);

  @SqlBatch(value = "delete from ${schema}.alias where id = :id", transactional = false)
  void deleteAliases(List<UUID> id);

  @SqlUpdate("update ${schema}.rule_set set revision = :revision, properties = :properties")
  void replaceRules(UUID revision, String properties);
}
