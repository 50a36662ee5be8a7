package dev.canonid.jdbc.internal.dialect.postgresql;

import dev.canonid.jdbc.internal.dialect.LiveAliasRow;
import java.nio.ByteBuffer;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jdbi.v3.core.Handle;

/**
 * Reads a range of aliases as arrays, with one result row for each type, system and role. That
 * costs the server and the driver much less than a row for each alias.
 */
final class PostgresAliasRanges {
  /**
   * The "or" leaves the planner only a bitmap scan, which visits each page of the table once. A
   * load stores an entity's aliases far apart, so a plain index scan changes pages for every row.
   * All aggregates of a group get its rows in the same order.
   */
  private static final String QUERY =
      """
      select entity_type, system_name, string_agg(uuid_send(survivor_id), ''),
        string_agg(external_id, chr(10)), array_agg(match_key) filter (where has_own_key),
        string_agg(uuid_send(id), '') filter (where is_primary is null)
      from (select *, match_key <> external_id as has_own_key from ${schema}.alias
        where live and (survivor_id between :first and :last or survivor_id = :first) limit %s) t
      group by entity_type, system_name, is_primary, has_own_key""";

  private static final int UUID_BYTES = 16;

  private PostgresAliasRanges() {}

  static List<LiveAliasRow> read(Handle handle, UUID first, UUID last, int limit) {
    List<LiveAliasRow> none = new ArrayList<>();
    return handle
        .createQuery(QUERY.formatted(limit))
        .bind("first", first)
        .bind("last", last)
        .reduceResultSet(none, (rows, group, context) -> addGroup(group, rows));
  }

  private static List<LiveAliasRow> addGroup(ResultSet group, List<LiveAliasRow> rows)
      throws SQLException {
    String type = group.getString(1);
    String system = group.getString(2);
    ByteBuffer survivors = ByteBuffer.wrap(group.getBytes(3));
    String[] spellings = group.getString(4).split("\n", -1);
    if (spellings.length * UUID_BYTES != survivors.capacity()) {
      throw new SQLDataException(
          "an alias row is damaged, which verify will name: an ID has a line break");
    }
    Array ownKeys = group.getArray(5);
    String[] keys = ownKeys == null ? spellings : (String[]) ownKeys.getArray();
    byte[] secondaries = group.getBytes(6);
    ByteBuffer tenures = secondaries == null ? null : ByteBuffer.wrap(secondaries);
    for (int i = 0; i < spellings.length; i++) {
      rows.add(
          new LiveAliasRow(
              nextUuid(survivors),
              type,
              system,
              keys[i],
              spellings[i],
              tenures == null ? null : nextUuid(tenures)));
    }
    return rows;
  }

  private static UUID nextUuid(ByteBuffer bytes) {
    return new UUID(bytes.getLong(), bytes.getLong());
  }
}
