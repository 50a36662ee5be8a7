package dev.canonid.jdbc;

import com.zaxxer.hikari.HikariDataSource;
import org.junit.jupiter.api.Nested;

/** The contract on MySQL and MariaDB, with a plain URL and a pool at REPEATABLE READ. */
final class InnoDbContractTest {
  @Nested
  final class OnMySql extends JdbcContract {
    @Override
    HikariDataSource newPool() {
      return TestDatabase.MYSQL.newPool(UserUrls::plain);
    }
  }

  @Nested
  final class OnMariaDb extends JdbcContract {
    @Override
    HikariDataSource newPool() {
      return TestDatabase.MARIADB.newPool(UserUrls::plain);
    }
  }
}
