package dev.canonid.jdbc.internal.store;

import dev.canonid.jdbc.internal.dialect.Dialect;
import dev.canonid.jdbc.internal.dialect.LiveAliasRow;
import dev.canonid.jdbc.internal.dialect.SetQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;

/** Reads all live aliases in the order of an export. The sink may use the connection meanwhile. */
record OrderedAliases(Handle handle, Dialect dialect, Consumer<LiveAliasRow> sink) {
  /** Reads ranges of survivors, for a transaction whose statements all see one state. */
  void readInPages() {
    new AliasPages(handle, dialect).forEach(page -> emit(page.aliases()));
  }

  /**
   * Reads by one statement, which sees one state at READ COMMITTED too. It is slower, and H2 and
   * MySQL's driver hold the whole result.
   */
  void readAtOnce() {
    List<LiveAliasRow> entity = new ArrayList<>();
    handle
        .createQuery(
            "select %s from ${schema}.alias t where t.live = true order by t.survivor_id"
                .formatted(LiveAliasRow.COLUMNS))
        .setFetchSize(SetQuery.SCAN_ROWS)
        .map((row, context) -> LiveAliasRow.read(row, dialect.codec()))
        .forEach(
            row -> {
              if (!entity.isEmpty() && !entity.get(0).survivor().equals(row.survivor())) {
                emit(entity);
                entity.clear();
              }
              entity.add(row);
            });
    emit(entity);
  }

  private void emit(List<LiveAliasRow> wholeEntities) {
    wholeEntities.sort(OrderedAliases::compare);
    wholeEntities.forEach(sink);
  }

  /** The order of the databases. {@link UUID#compareTo} differs, since it compares with signs. */
  private static int compareUnsigned(UUID one, UUID other) {
    return one.getMostSignificantBits() != other.getMostSignificantBits()
        ? Long.compareUnsigned(one.getMostSignificantBits(), other.getMostSignificantBits())
        : Long.compareUnsigned(one.getLeastSignificantBits(), other.getLeastSignificantBits());
  }

  /** Orders by entity, then primaries first, then by system and tenure. */
  private static int compare(LiveAliasRow one, LiveAliasRow other) {
    int order = compareUnsigned(one.survivor(), other.survivor());
    if (order == 0) {
      order = Boolean.compare(other.isPrimary(), one.isPrimary());
    }
    if (order == 0) {
      order = one.system().compareTo(other.system());
    }
    return order != 0 || one.secondaryTenure() == null || other.secondaryTenure() == null
        ? order
        : one.secondaryTenure().compareTo(other.secondaryTenure());
  }
}
