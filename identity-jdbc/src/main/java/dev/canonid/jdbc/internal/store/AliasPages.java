package dev.canonid.jdbc.internal.store;

import dev.canonid.jdbc.internal.dialect.Dialect;
import dev.canonid.jdbc.internal.dialect.LiveAliasRow;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;

/** Reads all live aliases by ranges of survivors, in a transaction that sees one state. */
record AliasPages(Handle handle, Dialect dialect) {
  private static final int PAGE_ENTITIES = 5_000;

  /** A page that reaches this is read again with fewer entities, unless it has only one. */
  private static final int PAGE_ROWS = 25_000;

  private static final UUID LEAST_ID = new UUID(0, 0);
  private static final UUID GREATEST_ID = new UUID(-1, -1);

  /** The aliases of the survivors from one ID to another, both included, in any order. */
  record Page(UUID first, UUID last, List<LiveAliasRow> aliases) {}

  /** Passes on rising ranges that together cover every ID. The sink may use the connection. */
  void forEach(Consumer<Page> sink) {
    int entities = PAGE_ENTITIES;
    UUID first = LEAST_ID;
    while (true) {
      UUID last = lastOfPage(first, entities);
      int limit = entities == 1 ? Integer.MAX_VALUE : PAGE_ROWS;
      List<LiveAliasRow> rows = dialect.aliasesInRange(handle, first, last, limit);
      if (rows.size() == limit) {
        entities /= 2;
        continue;
      }
      sink.accept(new Page(first, last, rows));
      if (last.equals(GREATEST_ID)) {
        return;
      }
      first = successor(last);
      entities = rows.size() < PAGE_ROWS / 3 ? Math.min(PAGE_ENTITIES, 2 * entities) : entities;
    }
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

  private static UUID successor(UUID id) {
    long low = id.getLeastSignificantBits() + 1;
    return new UUID(id.getMostSignificantBits() + (low == 0 ? 1 : 0), low);
  }
}
