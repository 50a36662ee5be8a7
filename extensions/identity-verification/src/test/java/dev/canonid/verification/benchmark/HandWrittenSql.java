package dev.canonid.verification.benchmark;

import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.CanonicalId;
import dev.canonid.jdbc.MapTables;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import javax.sql.DataSource;

/**
 * The table that users would write themselves, through plain prepared statements.
 *
 * @param isInnoDb whether it is on MySQL or MariaDB, where its IDs are text as the map's are
 */
record HandWrittenSql(DataSource pool, boolean isInnoDb) {
  private static final String INSERT =
      "insert into id_map (canonical_id, entity_type, system_name, external_id) values (?, ?, ?, ?)";

  HandWrittenSql(HikariDataSource pool) {
    this(pool, Databases.isInnoDb(pool.getJdbcUrl()));
  }

  void createTables() {
    String script =
        """
        create table id_map (
          canonical_id %1$s not null,
          entity_type  varchar(50) not null,
          system_name  varchar(50) not null,
          external_id  varchar(255) not null,
          primary key (canonical_id, system_name),
          unique (entity_type, system_name, external_id));
        create table counter (series varchar(50) primary key, last_number bigint not null);
        create table inbox (consumer varchar(50), message_id %1$s, primary key (consumer, message_id));
        create table outbox (id %3$s primary key, entity_id %1$s, payload %2$s);
        create table remote_call (id %1$s primary key, payload %2$s, state varchar(10));
        insert into counter values ('invoice', 0)
        """
            .formatted(
                isInnoDb ? "char(36)" : "uuid",
                isInnoDb ? "longblob" : "bytea",
                isInnoDb ? "bigint auto_increment" : "bigserial");
    Stream.of(script.split(";")).forEach(sql -> MapTables.execute(pool, sql));
  }

  UUID resolve(String system, String externalId) throws SQLException {
    try (Connection connection = pool.getConnection();
        PreparedStatement query =
            connection.prepareStatement(
                "select canonical_id from id_map where entity_type = ? and system_name = ? and external_id = ?")) {
      query.setString(1, OrderData.TYPE);
      query.setString(2, system);
      query.setString(3, externalId);
      return isInnoDb ? UUID.fromString(only(query, String.class)) : only(query, UUID.class);
    }
  }

  String externalId(UUID id, String system) throws SQLException {
    try (Connection connection = pool.getConnection();
        PreparedStatement query =
            connection.prepareStatement(
                "select external_id from id_map where canonical_id = ? and system_name = ?")) {
      query.setObject(1, stored(id));
      query.setString(2, system);
      return only(query, String.class);
    }
  }

  int insert(UUID id, String system, String externalId) throws SQLException {
    try (Connection connection = pool.getConnection()) {
      return update(connection, INSERT, stored(id), OrderData.TYPE, system, externalId);
    }
  }

  /** It takes no lock, keeps no record, and cannot be undone. */
  int merge(UUID survivor, UUID duplicate) throws SQLException {
    try (Connection connection = pool.getConnection()) {
      return update(
          connection,
          "update id_map set canonical_id = ? where canonical_id = ?",
          stored(survivor),
          stored(duplicate));
    }
  }

  /** Records a message, binds its entity and stores a reply, in one transaction. */
  void receive(UUID entity, String billingId, byte[] reply) throws SQLException {
    try (Connection connection = pool.getConnection()) {
      connection.setAutoCommit(false);
      update(connection, "insert into inbox values (?, ?)", "billing", stored(UUID.randomUUID()));
      update(connection, INSERT, stored(entity), OrderData.TYPE, "billing", billingId);
      update(
          connection,
          "insert into outbox (entity_id, payload) values (?, ?)",
          stored(entity),
          reply);
      connection.commit();
    }
  }

  /** Stores a call, claims it, and ends it together with the binding of its answer. */
  void call(UUID entity, String billingId, byte[] request) throws SQLException {
    try (Connection connection = pool.getConnection()) {
      update(connection, "insert into remote_call values (?, ?, 'ready')", stored(entity), request);
      update(
          connection,
          "update remote_call set state = 'sent' where id = ? and state = 'ready'",
          stored(entity));
      connection.setAutoCommit(false);
      update(connection, INSERT, stored(entity), OrderData.TYPE, "billing", billingId);
      update(connection, "update remote_call set state = 'done' where id = ?", stored(entity));
      connection.commit();
    }
  }

  /** Loads orders as JDBC batches of 1,000, each one transaction, as the library does. */
  void load(int from, int to) throws SQLException {
    try (Connection connection = pool.getConnection();
        PreparedStatement insert = connection.prepareStatement(INSERT)) {
      connection.setAutoCommit(false);
      for (int order = from; order < to; order++) {
        UUID id = CanonicalId.generate().value();
        for (String system : OrderData.SYSTEMS) {
          bind(insert, id, system, OrderData.externalId(system, order));
          insert.addBatch();
        }
        if ((order - from) % 1_000 == 999 || order == to - 1) {
          insert.executeBatch();
          connection.commit();
        }
      }
    }
  }

  void clear() {
    MapTables.execute(pool, "truncate table id_map");
  }

  /** Streams the table entity by entity, and returns the number of rows. */
  long export() throws SQLException {
    try (Connection connection = pool.getConnection();
        PreparedStatement query =
            connection.prepareStatement(
                "select canonical_id, entity_type, system_name, external_id from id_map order by canonical_id, system_name")) {
      connection.setAutoCommit(false);
      query.setFetchSize(5_000);
      long rows = 0;
      try (ResultSet row = query.executeQuery()) {
        while (row.next()) {
          Object id = isInnoDb ? UUID.fromString(row.getString(1)) : row.getObject(1);
          rows += List.of(id, row.getString(2), row.getString(3), row.getString(4)).size() / 4;
        }
      }
      return rows;
    }
  }

  static long nextNumber(Connection connection) throws SQLException {
    try (PreparedStatement draw =
        connection.prepareStatement(
            "update counter set last_number = last_number + 1 where series = ? returning last_number")) {
      draw.setString(1, "invoice");
      return only(draw, Long.class);
    }
  }

  static int update(Connection connection, String sql, Object... arguments) throws SQLException {
    int rows = MapTables.update(connection, sql, arguments);
    if (rows != 1) {
      throw new IllegalStateException(rows + " rows");
    }
    return rows;
  }

  private void bind(PreparedStatement insert, UUID id, String system, String externalId)
      throws SQLException {
    insert.setObject(1, stored(id));
    insert.setString(2, OrderData.TYPE);
    insert.setString(3, system);
    insert.setString(4, externalId);
  }

  private Object stored(UUID id) {
    return isInnoDb ? id.toString() : id;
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
