package dev.canonid.jdbc.internal.dialect.mysql;

import dev.canonid.jdbc.internal.dialect.BulkInsert;
import dev.canonid.jdbc.internal.dialect.ColumnCodec;
import dev.canonid.jdbc.internal.dialect.Dialect;
import dev.canonid.jdbc.internal.dialect.MapWrites;
import dev.canonid.jdbc.internal.dialect.RowSets;
import dev.canonid.jdbc.internal.dialect.Schema;
import dev.canonid.jdbc.internal.dialect.SchemaAdministration;
import dev.canonid.jdbc.internal.dialect.SessionControl;
import dev.canonid.jdbc.internal.dialect.SqlErrorKind;
import dev.canonid.jdbc.internal.store.PortableMapWrites;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Optional;

/**
 * MySQL or MariaDB on InnoDB. A schema is a database, an error undoes only its statement unless it
 * is a deadlock, and a host's transactions are at REPEATABLE READ: see {@link StaleSnapshotCheck}.
 */
public final class MySqlDialect implements Dialect {
  private final MySqlFlavor flavor;

  private MySqlDialect(MySqlFlavor flavor) {
    this.flavor = flavor;
  }

  public static MySqlDialect mysql() {
    return new MySqlDialect(MySqlFlavor.MYSQL);
  }

  public static MySqlDialect mariadb() {
    return new MySqlDialect(MySqlFlavor.MARIADB);
  }

  @Override
  public String name() {
    return flavor.name().toLowerCase(Locale.ROOT);
  }

  @Override
  public String product() {
    return flavor.product;
  }

  // Each one's driver also reaches the other, and may then give its own product's name.
  @Override
  public boolean isBehind(DatabaseMetaData connection) throws SQLException {
    return connection.getDatabaseProductName().matches("MySQL|MariaDB")
        && connection.getDatabaseProductVersion().contains("MariaDB")
            == (flavor == MySqlFlavor.MARIADB);
  }

  @Override
  public String dataSourceClass() {
    return flavor == MySqlFlavor.MYSQL
        ? "com.mysql.cj.jdbc.MysqlDataSource"
        : "org.mariadb.jdbc.MariaDbDataSource";
  }

  @Override
  public String driver() {
    return flavor == MySqlFlavor.MYSQL
        ? "com.mysql:mysql-connector-j"
        : "org.mariadb.jdbc:mariadb-java-client";
  }

  @Override
  public String scriptFolder() {
    return "mysql";
  }

  @Override
  public ColumnCodec codec() {
    return TextCodec.INSTANCE;
  }

  @Override
  public RowSets sets() {
    return new JsonRowSets(flavor);
  }

  @Override
  public MapWrites mapWrites(Schema schema) {
    BulkInsert bulk = flavor == MySqlFlavor.MARIADB ? new MariaDbBulkInsert(schema) : null;
    return new MySqlWrites(
        flavor, new PortableMapWrites(this, new MySqlLatestCommitChecks(flavor), bulk), schema);
  }

  @Override
  public boolean loadsOnTwoConnections() {
    return true;
  }

  // With a wait of zero, which a batch sets, MariaDB fails where it should skip a row.
  @Override
  public String skippingLocked(String select) {
    String setting =
        flavor == MySqlFlavor.MARIADB ? "set statement innodb_lock_wait_timeout = 1 for " : "";
    return setting + Dialect.super.skippingLocked(select);
  }

  @Override
  public String now() {
    return "utc_timestamp(6)";
  }

  @Override
  public SessionControl sessions() {
    return new MySqlSessions(flavor);
  }

  @Override
  public SchemaAdministration administration() {
    return new MySqlAdministration(flavor);
  }

  @Override
  public Optional<SqlErrorKind> meaningOf(SQLException e) {
    return MySqlErrors.meaningOf(e);
  }
}
