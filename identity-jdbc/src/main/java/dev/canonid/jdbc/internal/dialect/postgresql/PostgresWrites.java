package dev.canonid.jdbc.internal.dialect.postgresql;

import dev.canonid.jdbc.internal.dialect.MapWrites;
import dev.canonid.jdbc.internal.dialect.Schema;
import dev.canonid.jdbc.internal.store.JournalTable;
import dev.canonid.spi.Batch;
import dev.canonid.spi.JournalRow;
import dev.canonid.spi.TenureRow;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.ZoneOffset;
import org.jdbi.v3.core.Handle;

/** Stores batches on PostgreSQL, where one statement can insert into several tables. */
final class PostgresWrites implements MapWrites {

  /**
   * The alias goes in first, and the other two rows only if it won. ON CONFLICT alone would wait
   * for whoever is changing the row of a known alias.
   */
  private static final String CREATE_IF_ABSENT =
      """
      with won as (
        insert into ${schema}.alias (id, entity_type, system_name, match_key, external_id,
                                     holder_id, survivor_id, is_primary, live, started_at)
        select ?, ?, ?, ?, ?, ?, ?, true, true, ? from ${schema}.rule_set
        where id = 1 and revision = ? and not exists (
          select 1 from ${schema}.alias
          where entity_type = ? and system_name = ? and match_key = ? and live = true)
        on conflict do nothing
        returning holder_id, entity_type, started_at
      ), entity as (
        insert into ${schema}.entity (id, entity_type, survivor_id, created_at,
                                      erased, version, alias_count, member_count)
        select holder_id, entity_type, holder_id, started_at, false, 1, 1, 1 from won
      )
      insert into ${schema}.journal (entity_id, changed_at, kind, effects, actor, reason)
      select holder_id, started_at, 'CREATED', ?, ?, ? from won
      """;

  private final MapWrites tableByTable;
  private final String createIfAbsent;

  PostgresWrites(MapWrites tableByTable, Schema schema) {
    this.tableByTable = tableByTable;
    this.createIfAbsent = schema.render(CREATE_IF_ABSENT);
  }

  @Override
  public boolean apply(Handle handle, Batch batch) {
    return tableByTable.apply(handle, batch);
  }

  @Override
  public boolean createIfAbsent(Transactor transactor, Batch batch) {
    return transactor.writeOneStatement(connection -> create(transactor, connection, batch));
  }

  @Override
  public boolean createsWithoutLookUp() {
    return true;
  }

  private boolean create(Transactor transactor, Connection connection, Batch batch)
      throws SQLException {
    TenureRow tenure = batch.newTenures().get(0);
    JournalRow entry = batch.journal().get(0);
    try (PreparedStatement statement = transactor.prepareWrite(connection, createIfAbsent)) {
      statement.setObject(1, tenure.id());
      statement.setString(2, tenure.alias().entityType().value());
      statement.setString(3, tenure.system().value());
      statement.setString(4, tenure.matchKey());
      statement.setString(5, tenure.alias().externalId().value());
      statement.setObject(6, tenure.holder().value());
      statement.setObject(7, tenure.survivor().value());
      statement.setObject(8, tenure.start().atOffset(ZoneOffset.UTC));
      statement.setObject(9, batch.rulesRevision());
      statement.setString(10, tenure.alias().entityType().value());
      statement.setString(11, tenure.system().value());
      statement.setString(12, tenure.matchKey());
      statement.setString(13, JournalTable.effects(entry));
      statement.setString(14, entry.actor());
      statement.setString(15, entry.reason());
      return statement.executeUpdate() == 1;
    }
  }
}
