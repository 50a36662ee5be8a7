package shop;

import static dev.canonid.jdbc.TestDatabase.H2;
import static dev.canonid.jdbc.TestDatabase.MARIADB;
import static dev.canonid.jdbc.TestDatabase.MYSQL;
import static dev.canonid.jdbc.TestDatabase.POSTGRESQL;

import org.junit.jupiter.api.Nested;
import shop.RunningShop.AutoCommit;
import shop.RunningShop.Manager;

class TransactionsTest {
  @Nested
  class JpaOnH2 extends TransactionsContract {
    JpaOnH2() {
      super(H2, Manager.JPA, AutoCommit.ON);
    }
  }

  @Nested
  class JpaOnH2WithoutAutoCommit extends TransactionsContract {
    JpaOnH2WithoutAutoCommit() {
      super(H2, Manager.JPA, AutoCommit.OFF);
    }
  }

  @Nested
  class JdbcOnH2 extends TransactionsContract {
    JdbcOnH2() {
      super(H2, Manager.JDBC, AutoCommit.ON);
    }
  }

  @Nested
  class JdbcOnH2WithoutAutoCommit extends TransactionsContract {
    JdbcOnH2WithoutAutoCommit() {
      super(H2, Manager.JDBC, AutoCommit.OFF);
    }
  }

  @Nested
  class JpaOnPostgresql extends TransactionsContract {
    JpaOnPostgresql() {
      super(POSTGRESQL, Manager.JPA, AutoCommit.ON);
    }
  }

  @Nested
  class JpaOnPostgresqlWithoutAutoCommit extends TransactionsContract {
    JpaOnPostgresqlWithoutAutoCommit() {
      super(POSTGRESQL, Manager.JPA, AutoCommit.OFF);
    }
  }

  @Nested
  class JdbcOnPostgresql extends TransactionsContract {
    JdbcOnPostgresql() {
      super(POSTGRESQL, Manager.JDBC, AutoCommit.ON);
    }
  }

  @Nested
  class JdbcOnPostgresqlWithoutAutoCommit extends TransactionsContract {
    JdbcOnPostgresqlWithoutAutoCommit() {
      super(POSTGRESQL, Manager.JDBC, AutoCommit.OFF);
    }
  }

  @Nested
  class OnMySql {
    @Nested
    class Jpa extends TransactionsContract {
      Jpa() {
        super(MYSQL, Manager.JPA, AutoCommit.ON);
      }
    }

    @Nested
    class JdbcWithoutAutoCommit extends TransactionsContract {
      JdbcWithoutAutoCommit() {
        super(MYSQL, Manager.JDBC, AutoCommit.OFF);
      }
    }
  }

  @Nested
  class OnMariaDb {
    @Nested
    class JpaWithoutAutoCommit extends TransactionsContract {
      JpaWithoutAutoCommit() {
        super(MARIADB, Manager.JPA, AutoCommit.OFF);
      }
    }

    @Nested
    class Jdbc extends TransactionsContract {
      Jdbc() {
        super(MARIADB, Manager.JDBC, AutoCommit.ON);
      }
    }
  }
}
