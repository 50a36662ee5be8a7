package dev.canonid.jdbc.servers;

import static dev.canonid.jdbc.MapTables.cells;
import static dev.canonid.jdbc.MapTables.execute;

import com.zaxxer.hikari.HikariDataSource;

/** Users of MySQL and MariaDB. */
public final class Accounts {
  private Accounts() {}

  /**
   * Makes a user with the password "secret", who may use only the database that the pool is on.
   * Returns that database's URL, without credentials.
   */
  public static String create(HikariDataSource administrator, String user) {
    execute(
        administrator,
        "create user `%1$s` identified by 'secret'; grant all on %2$s.* to `%1$s`"
            .formatted(user, cells(administrator, "select database()").get(0)));
    return administrator.getJdbcUrl().replace("&user=root", "");
  }
}
