package dev.canonid.jdbc.internal.dialect;

import dev.canonid.jdbc.internal.dialect.h2.H2Dialect;
import dev.canonid.jdbc.internal.dialect.postgresql.PostgresDialect;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Optional;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Update;

/** What differs between the databases that the library is tested on. */
public interface Dialect {
  /** Names the folder of this database's migrations. */
  String name();

  /**
   * Runs an insert, unless a unique key is taken. It waits for a rival transaction to end, and
   * leaves its own usable.
   *
   * @return how many rows went in. If that is fewer than were offered, H2 has inserted none and
   *     PostgreSQL the rest.
   */
  int insertIfAbsent(Handle handle, String insert, Consumer<Update> bind);

  /**
   * Returns SQL that joins a table to the rows before it by one index probe each. Left to choose,
   * either database may scan the table instead, and keep that plan as the table grows. Rows without
   * a match come back with nulls.
   */
  String probe(String table, String as, String condition);

  /** Whether one statement can insert into several tables. */
  boolean hasWritableCte();

  /** Whether the database ends lock waits by itself, so that statements need no time limit. */
  boolean boundsLockWaits();

  /** The JDBC isolation level at which all reads of a transaction see one snapshot. */
  int snapshotIsolation();

  /** The SQL that sets a JDBC isolation level for the open transaction alone, if there is any. */
  Optional<String> transactionIsolationSql(int level);

  /** Whether this transaction sees each table as it was when it first read that table. */
  boolean snapshotsTablesApart(Handle handle);

  /**
   * Waits for the table's writers and keeps new ones out, if the database can. While it waits, they
   * go on.
   */
  void excludeWriters(Handle handle, String table);

  /** Runs DDL while no other caller of this method does so for the schema. */
  void changeSchema(Connection connection, String schema, Runnable ddl) throws SQLException;

  /** Refuses settings that would give wrong answers, and warns of those that may lose data. */
  void checkSettings(Connection connection) throws SQLException;

  /** Refuses a database in which no new store should be made. */
  default void checkNewStore(Connection connection) throws SQLException {}

  /** Whether a commit may wait for a standby, as PostgreSQL's does. */
  default boolean mayHaveStandby() {
    return false;
  }

  /** Whether the server, and not the caller, has made this connection's transaction read-only. */
  default boolean isFenced(Connection connection) {
    return false;
  }

  /** Detects the database, and refuses by name any that is not tested. */
  static Dialect of(DatabaseMetaData database) throws SQLException {
    String product = database.getDatabaseProductName();
    return switch (product) {
      case "H2" -> new H2Dialect();
      case "PostgreSQL" -> new PostgresDialect();
      default ->
          throw Failures.unusable(
              product + " is not supported. Canonid runs on PostgreSQL and H2.");
    };
  }
}
