package dev.canonid.jdbc.internal.dialect.h2;

import dev.canonid.jdbc.internal.dialect.Dialect;
import dev.canonid.jdbc.internal.dialect.Failures;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.statement.Update;
import org.jdbi.v3.core.transaction.TransactionIsolationLevel;

/** H2, in any compatibility mode that has {@code LIMIT}. */
public record H2Dialect() implements Dialect {
  private static final Object SCHEMA_LOCK = new Object();
  private static final Set<String> UNNAMED = Set.of("jdbc:h2:mem:", "jdbc:h2:.");
  private static final Set<String> MODES_WITHOUT_LIMIT =
      Set.of("MSSQLServer", "Oracle", "Derby", "STRICT");

  @Override
  public String name() {
    return "h2";
  }

  // ON CONFLICT needs PostgreSQL mode, and MERGE ... KEY would overwrite the winner of a race.
  @Override
  public int insertIfAbsent(Handle handle, String insert, Consumer<Update> bind) {
    try (Update update = handle.createUpdate(insert)) {
      bind.accept(update);
      return update.execute();
    } catch (JdbiException e) {
      if (Failures.isDuplicateKey(e)) {
        return 0;
      }
      throw e;
    }
  }

  // H2 never reorders an outer join.
  @Override
  public String probe(String table, String as, String condition) {
    return " left join ${schema}." + table + " " + as + " on " + condition + " ";
  }

  @Override
  public boolean hasWritableCte() {
    return false;
  }

  @Override
  public boolean boundsLockWaits() {
    return true;
  }

  // At REPEATABLE READ, H2 takes a separate snapshot of each table when it first reads it.
  @Override
  public int snapshotIsolation() {
    return Connection.TRANSACTION_SERIALIZABLE;
  }

  @Override
  public Optional<String> transactionIsolationSql(int level) {
    return Optional.empty();
  }

  @Override
  public boolean snapshotsTablesApart(Handle handle) {
    return handle.getTransactionIsolationLevel() == TransactionIsolationLevel.REPEATABLE_READ;
  }

  // H2 has no statement that locks a table.
  @Override
  public void excludeWriters(Handle handle, String table) {}

  // DDL commits at once here, so no database lock would last. An H2 file has one process.
  @Override
  public void changeSchema(Connection connection, String schema, Runnable ddl) {
    synchronized (SCHEMA_LOCK) {
      ddl.run();
    }
  }

  @Override
  public void checkSettings(Connection connection) throws SQLException {
    DatabaseMetaData h2 = connection.getMetaData();
    if (UNNAMED.contains(h2.getURL())) {
      throw Failures.unusable(
          "An H2 database in memory needs a name, as in jdbc:h2:mem:shop. Without one, each connection gets an empty database of its own.");
    }
    if (!h2.storesUpperCaseIdentifiers() && !h2.storesLowerCaseIdentifiers()) {
      throw Failures.unusable(
          "With DATABASE_TO_UPPER=FALSE, H2 minds the case of SQL names, which Canonid does not support. Leave it out of the URL, or use DATABASE_TO_LOWER=TRUE.");
    }
    try (Statement statement = connection.createStatement();
        ResultSet row =
            statement.executeQuery(
                """
            select cast('a' as varchar) = cast('A' as varchar), database_path() is not null,
              (select max(setting_value) from information_schema.settings where setting_name = 'COLLATION'),
              (select max(setting_value) from information_schema.settings where setting_name = 'MODE')
            """)) {
      row.next();
      String mode = row.getString(4);
      if (MODES_WITHOUT_LIMIT.contains(mode)) {
        throw Failures.unusable(
            "H2 in " + mode + " mode lacks SQL that Canonid needs. Leave MODE out of the URL.");
      }
      String collation = row.getString(3);
      if (row.getBoolean(1) || (collation != null && !collation.equals("OFF"))) {
        throw Failures.unusable(
            "This H2 database has IGNORECASE or a COLLATION set, so it may take two different IDs for one. Use a database without them.");
      }
      if (row.getBoolean(2)) {
        H2Durability.warnOfMissing(connection);
        H2Upkeep.warnOfUnknownVersion();
        H2Upkeep.begin(connection);
      }
    }
  }
}
