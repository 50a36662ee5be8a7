package dev.canonid.jdbc.internal.store;

import dev.canonid.CanonicalId;
import java.util.List;
import java.util.UUID;
import org.jdbi.v3.sqlobject.config.RegisterConstructorMapper;
import org.jdbi.v3.sqlobject.statement.SqlBatch;
import org.jdbi.v3.sqlobject.statement.SqlQuery;
import org.jdbi.v3.sqlobject.statement.SqlUpdate;

/** The fixed statements on the tables of suppressions. */
public interface SuppressionStatements {
  record Named(String entityType, String systemName) {}

  @SqlQuery("select exists (select 1 from ${schema}.suppressed_entity where entity_id = :id)")
  boolean hasEntity(CanonicalId id);

  @SqlQuery("select distinct entity_type, system_name from ${schema}.suppression")
  @RegisterConstructorMapper(Named.class)
  List<Named> systemsOfRows();

  @SqlQuery(
      "select exists (select 1 from ${schema}.suppression where entity_type = :type and system_name = :system)")
  boolean hasRows(String type, String system);

  @SqlUpdate("insert into ${schema}.suppression_key (id, key_check) values (1, :check)")
  void addKey(UUID check);

  @SqlUpdate("delete from ${schema}.suppression_key")
  void removeKey();

  @SqlUpdate(
      "insert into ${schema}.suppressed_system (entity_type, system_name) values (:type, :system)")
  void addSystem(String type, String system);

  @SqlUpdate(
      "delete from ${schema}.suppressed_system where entity_type = :type and system_name = :system")
  void removeSystem(String type, String system);

  @SqlUpdate(
      """
      insert into ${schema}.suppression (digest, entity_type, system_name, entity_id)
      values (:digest, :type, :system, :entity)
      """)
  void addRow(UUID digest, String type, String system, CanonicalId entity);

  @SqlUpdate("delete from ${schema}.suppression where digest = :digest")
  void removeRow(UUID digest);

  @SqlUpdate(
      "delete from ${schema}.suppression where entity_type = :type and system_name = :system")
  int removeRows(String type, String system);

  @SqlBatch(
      value = "insert into ${schema}.suppressed_entity (entity_id) values (:id)",
      transactional = false)
  void addEntities(List<CanonicalId> id);

  @SqlUpdate("delete from ${schema}.suppressed_entity")
  int removeEntities();
}
