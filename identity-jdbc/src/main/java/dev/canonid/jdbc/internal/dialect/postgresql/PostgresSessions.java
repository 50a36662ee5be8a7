package dev.canonid.jdbc.internal.dialect.postgresql;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.jdbc.internal.dialect.CommitProtocol;
import dev.canonid.jdbc.internal.dialect.PlainSql;
import dev.canonid.jdbc.internal.dialect.PoolSupervisor;
import dev.canonid.jdbc.internal.dialect.Schema;
import dev.canonid.jdbc.internal.dialect.SessionControl;
import dev.canonid.jdbc.internal.dialect.SqlCleanup;
import dev.canonid.jdbc.internal.dialect.StatementTimeouts;
import dev.canonid.jdbc.internal.dialect.UnresponsiveServerMonitor;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;
import org.jdbi.v3.core.Handle;
import org.postgresql.PGConnection;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TransactionState;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Connections to PostgreSQL, which may pass through a pooler, and whose server may fall silent. */
record PostgresSessions() implements SessionControl {
  private static final Logger LOG = LoggerFactory.getLogger(PostgresSessions.class);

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

  // Letter case needs no check, because the columns name their own collation.
  @Override
  public void checkSettings(Connection connection) throws SQLException {
    PostgresServerCheck.requireSupported(connection);
  }

  @Override
  public void configure(HikariConfig pool, Driver driver) {
    pool.setDataSourceProperties(limits(pool));
  }

  @Override
  public PoolSupervisor guard(HikariDataSource pool, Driver driver, Duration lockTimeout) {
    Properties login = limits(pool);
    // The driver leaves a login that has timed out to a thread of its own, which this ends.
    login.setProperty("socketTimeout", login.getProperty("loginTimeout"));
    return new UnresponsiveServerMonitor(
        pool, driver, login, lockTimeout, connection -> connection.abort(Runnable::run));
  }

  @Override
  public CommitProtocol commits(
      Connection sample, Schema schema, PoolSupervisor guard, Duration lockTimeout)
      throws SQLException {
    return new PostgresCommitProtocol(
        sample, schema, new StatementTimeouts(guard, PostgresCommitProtocol.FAILURES, lockTimeout));
  }

  @Override
  public void excludeWriters(Handle handle, String table) {
    handle.execute(LOCK_IN_A_GAP.formatted(table));
  }

  // The refused write may have aborted the transaction, so only what the driver knows can be asked.
  // Short waits, as for a table to grow, are no reason to start again.
  @Override
  public SqlCleanup shortenLockWaits(Connection connection) throws SQLException {
    PlainSql.execute(connection, "set local lock_timeout = 100");
    return () -> {};
  }

  @Override
  public boolean isFenced(Connection connection) {
    try {
      PGConnection session = connection.unwrap(PGConnection.class);
      // PostgreSQL 13 and some poolers report neither. A needless retry is then the lesser harm.
      return !connection.isReadOnly()
          && !("off".equals(session.getParameterStatus("default_transaction_read_only"))
              && "off".equals(session.getParameterStatus("in_hot_standby")));
    } catch (SQLException closed) {
      return false;
    }
  }

  @Override
  public void abort(Connection connection) throws SQLException {
    try {
      // A server that is busy with a statement would not notice that its client has gone.
      connection.unwrap(PGConnection.class).cancelQuery();
    } catch (SQLException e) {
      LOG.debug("A statement could not be cancelled", e);
    }
    connection.abort(Runnable::run);
  }

  // The driver knows without asking. Otherwise a statement gets the server's own error.
  @Override
  public void checkCanCommit(Connection connection) throws SQLException {
    if (!connection.isWrapperFor(BaseConnection.class)
        || connection.unwrap(BaseConnection.class).getTransactionState()
            == TransactionState.FAILED) {
      PlainSql.execute(connection, "select 1");
    }
  }

  /** The driver keeps these to itself, so a pooler sees none. Those in the URL override them. */
  private static Properties limits(HikariConfig pool) {
    Duration connecting = Duration.ofMillis(pool.getConnectionTimeout());
    Properties limits = new Properties();
    limits.setProperty("loginTimeout", String.valueOf(connecting.toSeconds()));
    limits.setProperty("sslResponseTimeout", String.valueOf(connecting.toMillis()));
    limits.setProperty(
        "socketTimeout", String.valueOf(UnresponsiveServerMonitor.LONGEST_ANSWER.toSeconds()));
    limits.setProperty("tcpKeepAlive", "true");
    return limits;
  }
}
