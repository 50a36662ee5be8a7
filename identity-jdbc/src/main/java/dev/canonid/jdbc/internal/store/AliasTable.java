package dev.canonid.jdbc.internal.store;

import dev.canonid.Alias;
import dev.canonid.AliasRole;
import dev.canonid.jdbc.internal.dialect.ColumnCodec;
import dev.canonid.jdbc.internal.dialect.Columns;
import dev.canonid.jdbc.internal.dialect.Columns.SqlType;
import dev.canonid.jdbc.internal.dialect.RowSets;
import dev.canonid.spi.AliasKey;
import dev.canonid.spi.RowReader;
import dev.canonid.spi.TenureRow;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.RowMapper;

/** How a {@link TenureRow} is stored. */
public final class AliasTable {
  /** The key, and the columns that change. */
  public static final Columns<TenureRow> STATE =
      Columns.<TenureRow>of("id", SqlType.UUID, TenureRow::id)
          .and("match_key", SqlType.TEXT, TenureRow::matchKey)
          .and("holder_id", SqlType.UUID, TenureRow::holder)
          .and("survivor_id", SqlType.UUID, TenureRow::survivor)
          .and("is_primary", SqlType.BOOLEAN, row -> row.isPrimary() ? true : null)
          .and("live", SqlType.BOOLEAN, row -> row.isLive() ? true : null)
          .and("demoted_by", SqlType.UUID, TenureRow::demotedBy)
          .and("started_at", SqlType.INSTANT, TenureRow::start)
          .and("ended_at", SqlType.INSTANT, TenureRow::end);

  public static final Columns<TenureRow> ALL =
      STATE
          .and("entity_type", SqlType.TEXT, row -> row.alias().entityType().value())
          .and("system_name", SqlType.TEXT, row -> row.system().value())
          .and("external_id", SqlType.TEXT, row -> row.alias().externalId().value());

  public static final Columns<AliasKey> KEYS =
      Columns.<AliasKey>of("entity_type", SqlType.TEXT, key -> key.type().value())
          .and("system_name", SqlType.TEXT, key -> key.system().value())
          .and("match_key", SqlType.TEXT, AliasKey::key);

  public static final Columns<RowReader.Slot> SLOTS =
      Columns.<RowReader.Slot>of("survivor_id", SqlType.UUID, RowReader.Slot::survivor)
          .and("system_name", SqlType.TEXT, slot -> slot.system().value());

  /** What {@link #mapper} reads, of the table as {@code t}. */
  public static final String SELECTED = ALL.names("t");

  /** The start of a query for {@link #mapper}. */
  public static final String SELECT = "select " + SELECTED + " from ${schema}.alias t ";

  private AliasTable() {}

  /** Returns the primary aliases of those slots that have one, in any order. */
  public static List<TenureRow> primaries(
      Handle handle, RowSets sets, ColumnCodec codec, Collection<RowReader.Slot> slots) {
    String sql =
        "select %s from %s %s where t.id is not null"
            .formatted(
                SELECTED,
                sets.given(SLOTS),
                sets.probePrimary("given.survivor_id", "given.system_name"));
    return sets.queries(handle, sql, SLOTS, slots)
        .flatMap(query -> query.map(mapper(codec)).list().stream())
        .toList();
  }

  public static RowMapper<TenureRow> mapper(ColumnCodec codec) {
    return (row, context) -> read(row, codec);
  }

  private static TenureRow read(ResultSet row, ColumnCodec codec) throws SQLException {
    try {
      return tenure(row, codec);
    } catch (IllegalArgumentException e) {
      throw new SQLDataException(
          "alias row %s of %s is damaged: %s"
              .formatted(row.getString("id"), row.getString("holder_id"), e.getMessage()),
          e);
    }
  }

  private static TenureRow tenure(ResultSet row, ColumnCodec codec) throws SQLException {
    return new TenureRow(
        codec.uuid(row, "id"),
        Alias.of(
            row.getString("entity_type"),
            row.getString("system_name"),
            row.getString("external_id")),
        row.getString("match_key"),
        codec.id(row, "holder_id"),
        codec.id(row, "survivor_id"),
        role(row),
        codec.uuidOrNull(row, "demoted_by"),
        codec.instant(row, "started_at"),
        codec.instantOrNull(row, "ended_at"));
  }

  private static AliasRole role(ResultSet row) throws SQLException {
    if (!row.getBoolean("live")) {
      return AliasRole.RETIRED;
    }
    return row.getBoolean("is_primary") ? AliasRole.PRIMARY : AliasRole.SECONDARY;
  }
}
