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
  private static final int PAGE_ENTITIES = 5_000;

  /** A page that reaches this is read again with fewer entities, unless it has only one. */
  private static final int PAGE_ROWS = 25_000;

  private static final UUID LEAST_ID = new UUID(0, 0);
  private static final UUID GREATEST_ID = new UUID(-1, -1);

  /** Reads ranges of survivors, for a transaction whose statements all see one state. */
  void readInPages() {
    int entities = PAGE_ENTITIES;
    UUID first = LEAST_ID;
    while (true) {
      UUID last = lastOfPage(first, entities);
      int limit = entities == 1 ? Integer.MAX_VALUE : PAGE_ROWS;
      List<LiveAliasRow> page = dialect.aliasesInRange(handle, first, last, limit);
      if (page.size() == limit) {
        entities /= 2;
        continue;
      }
      emit(page);
      if (last.equals(GREATEST_ID)) {
        return;
      }
      first = successor(last);
      entities = page.size() < PAGE_ROWS / 3 ? Math.min(PAGE_ENTITIES, 2 * entities) : entities;
    }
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

  private UUID lastOfPage(UUID first, int entities) {
    return handle
        .createQuery(
            "select id from ${schema}.entity where id >= :first order by id limit 1 offset "
                + (entities - 1))
        .bind("first", first)
        .mapTo(UUID.class)
        .findOne()
        .orElse(GREATEST_ID);
  }

  /** The order of the databases. {@link UUID#compareTo} differs, since it compares with signs. */
  private static int compareUnsigned(UUID one, UUID other) {
    return one.getMostSignificantBits() != other.getMostSignificantBits()
        ? Long.compareUnsigned(one.getMostSignificantBits(), other.getMostSignificantBits())
        : Long.compareUnsigned(one.getLeastSignificantBits(), other.getLeastSignificantBits());
  }

  private static UUID successor(UUID id) {
    long low = id.getLeastSignificantBits() + 1;
    return new UUID(id.getMostSignificantBits() + (low == 0 ? 1 : 0), low);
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
