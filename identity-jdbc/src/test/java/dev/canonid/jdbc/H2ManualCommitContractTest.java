package dev.canonid.jdbc;

import com.zaxxer.hikari.HikariDataSource;

/** A pool with auto-commit off and an isolation level that the map must not rely on. */
@LongRunning
final class H2ManualCommitContractTest extends JdbcContract {
  @Override
  HikariDataSource newPool() {
    return TestDatabase.H2.newPool(
        config -> {
          config.setAutoCommit(false);
          config.setTransactionIsolation("TRANSACTION_REPEATABLE_READ");
        });
  }
}
