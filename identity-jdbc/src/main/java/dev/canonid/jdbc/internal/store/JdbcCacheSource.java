package dev.canonid.jdbc.internal.store;

import dev.canonid.jdbc.internal.cache.CacheSource;
import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.spi.JournalRow;
import java.util.List;
import java.util.function.Function;

/** What a cache reads, from a view of the database that always uses the pool. */
record JdbcCacheSource(Database pool) implements CacheSource {
  @Override
  public boolean hasOneDatabase() {
    return pool.routing().hasOneDatabase();
  }

  @Override
  public List<JournalRow> feed(long after, int limit) {
    return ChangeFeed.headings(pool, after, limit);
  }

  @Override
  public int stampIfFree(int limit) {
    return pool.write(handle -> ChangeFeed.stampIfFree(handle, pool.dialect(), limit));
  }

  @Override
  public <T> T read(Function<Reader, T> queries) {
    return pool.read(handle -> queries.apply(new JdbcCacheReader(handle, pool.dialect())));
  }

  @Override
  public <T> T snapshot(Function<Reader, T> queries) {
    return pool.snapshot(handle -> queries.apply(new JdbcCacheReader(handle, pool.dialect())));
  }
}
