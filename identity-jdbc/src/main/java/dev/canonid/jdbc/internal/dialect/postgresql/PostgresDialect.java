package dev.canonid.jdbc.internal.dialect.postgresql;

import dev.canonid.jdbc.internal.dialect.Dialect;
import dev.canonid.jdbc.internal.dialect.Failures;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Update;
import org.postgresql.PGConnection;

/** PostgreSQL, where any error aborts the transaction. */
public record PostgresDialect() implements Dialect {
  /** Others cannot hold every ID, and some turn two into one. SQL_ASCII counts lengths in bytes. */
  static final String WRONG_ENCODING =
      "This database has the encoding %s, in which not every ID can be stored and told apart. Create the map in a database with the encoding UTF8.";

  /**
   * A request for a table lock holds up every writer that comes after it, so it is withdrawn after
   * a moment and made again later. The statement's time limit ends the loop.
   */
  private static final String LOCK_IN_A_GAP =
      """
      do $$
      declare
        usual text = current_setting('lock_timeout');
        millis integer = 50;
      begin
        loop
          begin
            perform set_config('lock_timeout', cast(millis as text), true);
            lock table ${schema}.%s in share row exclusive mode;
            exit;
          exception when lock_not_available then
            perform pg_sleep(millis * 0.003);
            millis = least(millis * 2, 400);
          end;
        end loop;
        perform set_config('lock_timeout', usual, true);
      end $$
      """;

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
    handle.execute(LOCK_IN_A_GAP.formatted(table));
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

  @Override
  public void checkNewStore(Connection connection) throws SQLException {
    try (Statement query = connection.createStatement();
        ResultSet encoding = query.executeQuery("show server_encoding")) {
      encoding.next();
      if (!encoding.getString(1).equals("UTF8")) {
        throw Failures.unusable(WRONG_ENCODING.formatted(encoding.getString(1)));
      }
    }
  }

  @Override
  public boolean mayHaveStandby() {
    return true;
  }

  // The refused write may have aborted the transaction, so only what the driver knows can be asked.
  @Override
  public boolean isFenced(Connection connection) {
    try {
      PGConnection session = connection.unwrap(PGConnection.class);
      return !connection.isReadOnly()
          && ("on".equals(session.getParameterStatus("default_transaction_read_only"))
              || "on".equals(session.getParameterStatus("in_hot_standby")));
    } catch (SQLException closed) {
      return false;
    }
  }
}
