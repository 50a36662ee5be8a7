package dev.canonid.jdbc;

import com.zaxxer.hikari.HikariDataSource;
import java.time.Duration;

/** A node sees its own writes at once, so a cache that never expires must change no answer. */
@LongRunning
final class CachedContractTest extends JdbcContract {
  @Override
  HikariDataSource newPool() {
    return TestDatabase.H2.newPool();
  }

  @Override
  JdbcIdentities.Builder configure(JdbcIdentities.Builder builder) {
    return builder.cache(CacheOptions.of(10_000, Duration.ofDays(1)));
  }
}
