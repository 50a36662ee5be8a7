package dev.canonid.verification.benchmark;

import dev.canonid.Alias;
import dev.canonid.jdbc.JdbcIdentities;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/**
 * The two programs whose start {@link StartReport} times. Each looks up one ID, prints whether it
 * was found, and waits to be ended. They use no other class of the benchmarks.
 */
final class FirstAnswer {
  static final String TABLE =
      """
      create table id_map (
        canonical_id uuid not null, entity_type varchar(50) not null,
        system_name varchar(50) not null, external_id varchar(255) not null,
        primary key (canonical_id, system_name), unique (entity_type, system_name, external_id))""";

  private FirstAnswer() {}

  /** Takes the URL. */
  static final class ByMap {
    public static void main(String[] arguments) throws InterruptedException {
      try (JdbcIdentities map = JdbcIdentities.open(arguments[0])) {
        answer(map.resolve(Alias.of("order", "portal", "10000000")).isPresent());
      }
    }
  }

  /** Takes the URL, and whether the table is there already. */
  static final class ByJdbc {
    public static void main(String[] arguments) throws SQLException, InterruptedException {
      try (Connection connection = DriverManager.getConnection(arguments[0])) {
        if (!Boolean.parseBoolean(arguments[1])) {
          try (Statement ddl = connection.createStatement()) {
            ddl.execute(TABLE);
          }
        }
        try (PreparedStatement query =
            connection.prepareStatement(
                "select canonical_id from id_map where entity_type = ? and system_name = ? and external_id = ?")) {
          query.setString(1, "order");
          query.setString(2, "portal");
          query.setString(3, "10000000");
          try (ResultSet row = query.executeQuery()) {
            answer(row.next());
          }
        }
      }
    }
  }

  private static void answer(boolean found) throws InterruptedException {
    System.out.println(found);
    Thread.sleep(Long.MAX_VALUE);
  }
}
