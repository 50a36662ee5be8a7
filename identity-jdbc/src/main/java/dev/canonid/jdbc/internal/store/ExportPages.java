package dev.canonid.jdbc.internal.store;

import static dev.canonid.internal.engine.SurvivorLocks.UUID_ORDER;

import dev.canonid.jdbc.internal.dialect.Dialect;
import dev.canonid.jdbc.internal.dialect.LiveAliasRow;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.UUID;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * The live aliases in the order of an export, by ranges of survivors. One long result would not do:
 * H2 would hold all of it, and on MySQL an export's sink could not use the connection meanwhile.
 */
final class ExportPages implements Iterator<List<LiveAliasRow>> {
  private static final int PAGE_ENTITIES = 5_000;

  /** A page that reaches this is read again with fewer entities, unless it has only one. */
  private static final int PAGE_ROWS = 25_000;

  private static final UUID GREATEST_ID = new UUID(-1, -1);

  private final Handle handle;
  private final Dialect dialect;

  private @Nullable UUID nextFirst = new UUID(0, 0);
  private int entities = PAGE_ENTITIES;

  ExportPages(Handle handle, Dialect dialect) {
    this.handle = handle;
    this.dialect = dialect;
  }

  @Override
  public boolean hasNext() {
    return nextFirst != null;
  }

  @Override
  public List<LiveAliasRow> next() {
    UUID first = nextFirst;
    if (first == null) {
      throw new NoSuchElementException();
    }
    UUID last = lastOfPage(first);
    int limit = entities == 1 ? Integer.MAX_VALUE : PAGE_ROWS;
    List<LiveAliasRow> page = dialect.aliasesInRange(handle, first, last, limit);
    if (page.size() == limit) {
      entities /= 2;
      return next();
    }
    if (page.size() < PAGE_ROWS / 3) {
      entities = Math.min(PAGE_ENTITIES, 2 * entities);
    }
    nextFirst = last.equals(GREATEST_ID) ? null : successor(last);
    page.sort(ExportPages::compare);
    return page;
  }

  private UUID lastOfPage(UUID first) {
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

  /** Orders by entity, then primaries first, then by system and tenure. */
  private static int compare(LiveAliasRow one, LiveAliasRow other) {
    int order = UUID_ORDER.compare(one.survivor(), other.survivor());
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
