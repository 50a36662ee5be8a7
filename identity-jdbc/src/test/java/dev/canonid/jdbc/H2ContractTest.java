package dev.canonid.jdbc;

import com.zaxxer.hikari.HikariDataSource;

final class H2ContractTest extends JdbcContract {
  @Override
  HikariDataSource newPool() {
    return TestDatabase.H2.newPool();
  }
}
