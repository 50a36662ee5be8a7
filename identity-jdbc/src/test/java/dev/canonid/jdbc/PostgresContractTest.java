package dev.canonid.jdbc;

import com.zaxxer.hikari.HikariDataSource;

final class PostgresContractTest extends JdbcContract {
  @Override
  HikariDataSource newPool() {
    return TestDatabase.POSTGRESQL.newPool();
  }
}
