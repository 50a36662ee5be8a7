package dev.canonid.bench;

import dev.canonid.CanonicalId;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import javax.sql.DataSource;

/** The table that users would write themselves, through plain prepared statements. */
record HandWritten(DataSource pool) {
  private static final String INSERT =
      "insert into id_map (canonical_id, entity_type, system_name, external_id) values (?, ?, ?, ?)";

  void createTables() throws SQLException {
    try (Connection connection = pool.getConnection();
        Statement statement = connection.createStatement()) {
      statement.execute(
          """
          create table id_map (
            canonical_id uuid not null,
            entity_type  varchar(50) not null,
            system_name  varchar(50) not null,
            external_id  varchar(255) not null,
            primary key (canonical_id, system_name),
            unique (entity_type, system_name, external_id))
          """);
      statement.execute(
          "create table counter (series varchar(50) primary key, last_number bigint not null)");
      statement.execute("insert into counter values ('invoice', 0)");
    }
  }

  UUID resolve(String system, String externalId) throws SQLException {
    try (Connection connection = pool.getConnection();
        PreparedStatement query =
            connection.prepareStatement(
                "select canonical_id from id_map where entity_type = ? and system_name = ? and external_id = ?")) {
      query.setString(1, Orders.TYPE);
      query.setString(2, system);
      query.setString(3, externalId);
      return only(query, UUID.class);
    }
  }

  String externalId(UUID id, String system) throws SQLException {
    try (Connection connection = pool.getConnection();
        PreparedStatement query =
            connection.prepareStatement(
                "select external_id from id_map where canonical_id = ? and system_name = ?")) {
      query.setObject(1, id);
      query.setString(2, system);
      return only(query, String.class);
    }
  }

  int insert(String system, String externalId) throws SQLException {
    try (Connection connection = pool.getConnection();
        PreparedStatement insert = connection.prepareStatement(INSERT)) {
      bind(insert, CanonicalId.generate().value(), system, externalId);
      return insert.executeUpdate();
    }
  }

  /** Loads orders as JDBC batches of 1,000, each one transaction, as the library does. */
  void load(int from, int to) throws SQLException {
    try (Connection connection = pool.getConnection();
        PreparedStatement insert = connection.prepareStatement(INSERT)) {
      connection.setAutoCommit(false);
      for (int order = from; order < to; order++) {
        UUID id = CanonicalId.generate().value();
        for (String system : Orders.SYSTEMS) {
          bind(insert, id, system, Orders.externalId(system, order));
          insert.addBatch();
        }
        if ((order - from) % 1_000 == 999 || order == to - 1) {
          insert.executeBatch();
          connection.commit();
        }
      }
    }
  }

  static long nextNumber(Connection connection, boolean postgres) throws SQLException {
    String update = "update counter set last_number = last_number + 1 where series = ?";
    try (PreparedStatement draw =
        connection.prepareStatement(
            postgres
                ? update + " returning last_number"
                : "select last_number from final table (" + update + ")")) {
      draw.setString(1, "invoice");
      return only(draw, Long.class);
    }
  }

  private static void bind(PreparedStatement insert, UUID id, String system, String externalId)
      throws SQLException {
    insert.setObject(1, id);
    insert.setString(2, Orders.TYPE);
    insert.setString(3, system);
    insert.setString(4, externalId);
  }

  private static <T> T only(PreparedStatement query, Class<T> type) throws SQLException {
    try (ResultSet row = query.executeQuery()) {
      if (!row.next()) {
        throw new IllegalStateException("no row");
      }
      return row.getObject(1, type);
    }
  }
}
