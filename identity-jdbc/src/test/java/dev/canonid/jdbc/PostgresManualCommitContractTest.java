package dev.canonid.jdbc;

import com.zaxxer.hikari.HikariDataSource;

/** A pool with auto-commit off and an isolation level that the map must not rely on. */
@LongRunning
final class PostgresManualCommitContractTest extends JdbcContract {
  @Override
  HikariDataSource newPool() {
    return TestDatabase.POSTGRESQL.newPool(
        config -> {
          config.setAutoCommit(false);
          config.setTransactionIsolation("TRANSACTION_SERIALIZABLE");
        });
  }
}
