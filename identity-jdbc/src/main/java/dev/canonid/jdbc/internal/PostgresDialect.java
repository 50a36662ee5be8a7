package dev.canonid.jdbc.internal;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Optional;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Update;

/** PostgreSQL, where any error aborts the transaction. */
record PostgresDialect() implements Dialect {
  @Override
  public String name() {
    return "postgresql";
  }

  @Override
  public int insertIfAbsent(Handle handle, String insert, Consumer<Update> bind) {
    Update update = handle.createUpdate(insert + " on conflict do nothing");
    bind.accept(update);
    return update.execute();
  }

  // "offset 0" keeps the planner from flattening the subquery into a hash join.
  @Override
  public String probe(String table, String as, String condition) {
    return " left join lateral (select * from ${schema}."
        + table
        + " "
        + as
        + " where "
        + condition
        + " offset 0) "
        + as
        + " on true ";
  }

  @Override
  public boolean hasWritableCte() {
    return true;
  }

  @Override
  public boolean boundsLockWaits() {
    return false;
  }

  @Override
  public int snapshotIsolation() {
    return Connection.TRANSACTION_REPEATABLE_READ;
  }

  // The driver would set it for the session, which a pooler shares among its clients.
  @Override
  public Optional<String> transactionIsolationSql(int level) {
    return Optional.of(
        "set transaction isolation level "
            + (level == snapshotIsolation() ? "repeatable read" : "read committed"));
  }

  @Override
  public boolean snapshotsTablesApart(Handle handle) {
    return false;
  }

  @Override
  public void excludeWriters(Handle handle, String table) {
    handle.execute("lock table ${schema}." + table + " in share row exclusive mode");
  }

  // A lock that ends with the transaction also works through a pooler in transaction mode.
  @Override
  public void changeSchema(Connection connection, String schema, Runnable ddl) throws SQLException {
    try (PreparedStatement lock =
        connection.prepareStatement("select pg_advisory_xact_lock(?, ?)")) {
      lock.setInt(1, "canonid".hashCode());
      lock.setInt(2, schema.hashCode());
      lock.execute();
    }
    ddl.run();
  }

  // Letter case needs no check, because the columns name their own collation.
  @Override
  public void checkSettings(Connection connection) {}
}
