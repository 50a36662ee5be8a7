package dev.canonid.jdbc;

import com.zaxxer.hikari.HikariConfig;

/** Turns the URL of a test database on MySQL or MariaDB into one that a user might have. */
final class UserUrls {
  private UserUrls() {}

  /** Leaves out the option that lets tests send scripts. */
  static String plain(String url) {
    return url.replace("&allowMultiQueries=true", "");
  }

  static void plain(HikariConfig pool) {
    pool.setJdbcUrl(plain(pool.getJdbcUrl()));
  }

  /** Reaches the same server through the other one's driver. */
  static String crossed(String url) {
    return url.startsWith("jdbc:mysql:")
        ? plain(url)
            .replace("jdbc:mysql:", "jdbc:mariadb:")
            .replace("sslMode=DISABLED", "sslMode=disable")
            .replace("$ForMySql", "$ForMariaDb")
        : plain(url)
            .replace("jdbc:mariadb:", "jdbc:mysql:")
            .replace("sslMode=disable", "sslMode=DISABLED")
            .replace("$ForMariaDb", "$ForMySql");
  }
}
