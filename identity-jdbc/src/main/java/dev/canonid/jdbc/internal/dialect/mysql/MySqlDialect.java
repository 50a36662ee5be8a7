package dev.canonid.jdbc.internal.dialect.mysql;

import dev.canonid.jdbc.internal.dialect.Administration;
import dev.canonid.jdbc.internal.dialect.Codec;
import dev.canonid.jdbc.internal.dialect.Dialect;
import dev.canonid.jdbc.internal.dialect.Draw;
import dev.canonid.jdbc.internal.dialect.Fault;
import dev.canonid.jdbc.internal.dialect.Format;
import dev.canonid.jdbc.internal.dialect.MapWrites;
import dev.canonid.jdbc.internal.dialect.RowSets;
import dev.canonid.jdbc.internal.dialect.Schema;
import dev.canonid.jdbc.internal.dialect.Sessions;
import dev.canonid.jdbc.internal.dialect.WorkSql;
import dev.canonid.jdbc.internal.store.TableByTable;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * MySQL or MariaDB on InnoDB. A schema is a database, an error undoes only its statement unless it
 * is a deadlock, and a host's transactions are at REPEATABLE READ: see {@link StaleSnapshots}.
 */
public final class MySqlDialect implements Dialect {
  // One statement, so that it locks no gap where the day's row is missing. The driver gets the
  // argument of LAST_INSERT_ID as the key, and takes 0 for none.
  private static final String DRAW =
      """
      insert into ${schema}.number_counter (series, business_day, last_used)
      select ?, ?, last_insert_id(1) from dual where %s
      on duplicate key update
        last_used = greatest(last_used, last_insert_id(if(last_used < ?, last_used + 1, 0)))"""
          .formatted(Format.IS_KNOWN);

  private final Make make;

  private MySqlDialect(Make make) {
    this.make = make;
  }

  public static MySqlDialect mysql() {
    return new MySqlDialect(Make.MYSQL);
  }

  public static MySqlDialect mariadb() {
    return new MySqlDialect(Make.MARIADB);
  }

  @Override
  public String name() {
    return make.name().toLowerCase(Locale.ROOT);
  }

  @Override
  public String product() {
    return make.product;
  }

  // Each one's driver also reaches the other, and may then give its own product's name.
  @Override
  public boolean isBehind(DatabaseMetaData connection) throws SQLException {
    return connection.getDatabaseProductName().matches("MySQL|MariaDB")
        && connection.getDatabaseProductVersion().contains("MariaDB") == (make == Make.MARIADB);
  }

  @Override
  public String driver() {
    return make == Make.MYSQL
        ? "com.mysql:mysql-connector-j"
        : "org.mariadb.jdbc:mariadb-java-client";
  }

  @Override
  public String scriptFolder() {
    return "mysql";
  }

  @Override
  public Codec codec() {
    return TextCodec.INSTANCE;
  }

  @Override
  public RowSets sets() {
    return new JsonSets(make);
  }

  @Override
  public MapWrites mapWrites(Schema schema) {
    return new MySqlWrites(make, new TableByTable(this), schema);
  }

  @Override
  public WorkSql work() {
    return new MySqlWork();
  }

  @Override
  public Sessions sessions() {
    return new MySqlSessions(make);
  }

  @Override
  public Administration administration() {
    return new MySqlAdministration(make);
  }

  @Override
  public OptionalLong drawNumber(Connection connection, Schema schema, Draw draw)
      throws SQLException {
    try (PreparedStatement upsert =
        connection.prepareStatement(schema.render(DRAW), Statement.RETURN_GENERATED_KEYS)) {
      upsert.setString(1, draw.series());
      upsert.setObject(2, draw.day());
      upsert.setLong(3, draw.capacity());
      upsert.executeUpdate();
      try (ResultSet key = upsert.getGeneratedKeys()) {
        return key.next() ? OptionalLong.of(key.getLong(1)) : OptionalLong.empty();
      }
    }
  }

  @Override
  public Optional<Fault> meaningOf(SQLException e) {
    return MySqlErrors.meaningOf(e);
  }
}
