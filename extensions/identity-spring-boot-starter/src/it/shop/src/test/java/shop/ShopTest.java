package shop;

import dev.canonid.jdbc.TestDatabase;
import org.junit.jupiter.api.Nested;

class ShopTest {
  @Nested
  class H2 extends ShopContract {
    H2() {
      super(TestDatabase.H2);
    }
  }

  @Nested
  class Postgresql extends ShopContract {
    Postgresql() {
      super(TestDatabase.POSTGRESQL);
    }
  }

  @Nested
  class OnMySql extends ShopContract {
    OnMySql() {
      super(TestDatabase.MYSQL);
    }
  }

  @Nested
  class OnMariaDb extends ShopContract {
    OnMariaDb() {
      super(TestDatabase.MARIADB);
    }
  }
}
