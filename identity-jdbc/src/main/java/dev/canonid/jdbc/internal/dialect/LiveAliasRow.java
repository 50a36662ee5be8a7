package dev.canonid.jdbc.internal.dialect;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What an export and a cache need of a live alias.
 *
 * @param secondaryTenure null for a primary. For any other alias it gives the place in a list.
 */
public record LiveAliasRow(
    UUID survivor,
    String type,
    String system,
    String key,
    String spelling,
    @Nullable UUID secondaryTenure) {

  /** What {@link #read} takes of the table {@code t}. */
  public static final String COLUMNS =
      """
      t.survivor_id, t.entity_type, t.system_name, t.match_key, t.external_id,
      case when t.is_primary is null then t.id end""";

  public static LiveAliasRow read(ResultSet row, ColumnCodec codec) throws SQLException {
    return new LiveAliasRow(
        codec.uuid(row, 1),
        row.getString(2),
        row.getString(3),
        row.getString(4),
        row.getString(5),
        codec.uuidOrNull(row, 6));
  }

  public boolean isPrimary() {
    return secondaryTenure == null;
  }
}
