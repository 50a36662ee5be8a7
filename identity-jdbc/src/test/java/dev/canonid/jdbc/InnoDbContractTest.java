package dev.canonid.jdbc;

import com.zaxxer.hikari.HikariDataSource;
import org.junit.jupiter.api.Nested;

/** The contract on MySQL and MariaDB, whose pools are at REPEATABLE READ unless told otherwise. */
final class InnoDbContractTest {
  @Nested
  final class OnMySql extends JdbcContract {
    @Override
    HikariDataSource newPool() {
      return TestDatabase.MYSQL.newPool();
    }
  }

  @Nested
  final class OnMariaDb extends JdbcContract {
    @Override
    HikariDataSource newPool() {
      return TestDatabase.MARIADB.newPool();
    }
  }
}
