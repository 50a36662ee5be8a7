package dev.canonid.jdbc.internal.dialect.mysql;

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
import java.util.function.BooleanSupplier;
import org.jdbi.v3.core.Handle;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Connections to MySQL or MariaDB, whose server may fall silent. */
record MySqlSessions(MySqlFlavor flavor) implements SessionControl {
  private static final Logger LOG = LoggerFactory.getLogger(MySqlSessions.class);

  @Override
  public void checkSettings(Connection connection) throws SQLException {
    MySqlSettingsCheck.check(connection, flavor);
  }

  @Override
  public void configure(HikariConfig pool, Driver driver) {
    pool.setDataSourceProperties(limits(pool, UnresponsiveServerMonitor.LONGEST_ANSWER.toMillis()));
    pool.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
    if (flavor == MySqlFlavor.MARIADB) {
      pool.setConnectionInitSql(GaleraSettings.SET_UP_SESSION);
    }
    String url = pool.getJdbcUrl();
    if (flavor == MySqlFlavor.MYSQL) {
      pool.addDataSourceProperty("rewriteBatchedStatements", "true");
      // Or else the driver asks the server before each update whether the session is read-only.
      pool.addDataSourceProperty("useLocalSessionState", "true");
      if (!url.contains("allowMultiQueries=")) {
        pool.setJdbcUrl(url + (url.contains("?") ? "&" : "?") + "allowMultiQueries=true");
      }
      // This driver would let our options override the user's.
      pool.getDataSourceProperties().keySet().removeIf(option -> url.contains(option + "="));
    }
  }

  @Override
  public PoolSupervisor guard(HikariDataSource pool, Driver driver, Duration lockTimeout) {
    return new UnresponsiveServerMonitor(
        pool, driver, limits(pool, pool.getConnectionTimeout()), lockTimeout, MySqlDrivers::cutOff);
  }

  @Override
  public CommitProtocol commits(
      Connection sample, Schema schema, PoolSupervisor guard, Duration lockTimeout)
      throws SQLException {
    CommitProtocol limited = new StatementTimeouts(guard, MySqlErrors.FAILURES, lockTimeout);
    return WithoutSnapshotIsolation.around(limited, sample, lockTimeout);
  }

  // A statement that commits by itself has a snapshot of its own at any level.
  @Override
  public boolean statementsMindIsolation() {
    return false;
  }

  // The level is for the next transaction, which must not turn out to be the host's.
  @Override
  public void beginAt(Connection connection, int level) throws SQLException {
    SessionControl.super.beginAt(connection, level);
    PlainSql.execute(connection, "start transaction");
  }

  @Override
  public void checkSnapshot(BooleanSupplier plainReadAgrees) {
    StaleSnapshotCheck.check(plainReadAgrees.getAsBoolean());
  }

  // LOCK TABLES would commit. Writers share the lock on the rules instead.
  @Override
  public void excludeWriters(Handle handle, String table) {
    if (table.equals("alias")) {
      RulesLock.take(handle, flavor);
    }
  }

  // InnoDB ends the smaller side of a deadlock, so a batch can spare its rival only by never
  // joining
  // the queue for a lock. MariaDB does that at zero. MySQL's least is a second.
  @Override
  public SqlCleanup shortenLockWaits(Connection connection) throws SQLException {
    PlainSql.execute(
        connection,
        "set @canonid_lock_wait = @@innodb_lock_wait_timeout, innodb_lock_wait_timeout = "
            + (flavor == MySqlFlavor.MARIADB ? 0 : 1));
    return () -> PlainSql.execute(connection, "set innodb_lock_wait_timeout = @canonid_lock_wait");
  }

  @Override
  public boolean isFenced(Connection connection) {
    try {
      return !connection.isReadOnly()
          && PlainSql.value(connection, "select @@read_only or @@innodb_read_only").equals("1");
    } catch (SQLException closed) {
      return false;
    }
  }

  @Override
  public void abort(Connection connection) throws SQLException {
    try {
      if (MySqlDrivers.isMySqls(connection)) {
        MySqlDrivers.kill(connection);
      }
    } catch (SQLException | ReflectiveOperationException e) {
      LOG.debug("A session could not be killed", e);
    }
    connection.abort(Runnable::run);
  }

  private static Properties limits(HikariConfig pool, long answerMillis) {
    Properties limits = new Properties();
    limits.setProperty("connectTimeout", String.valueOf(pool.getConnectionTimeout()));
    limits.setProperty("socketTimeout", String.valueOf(answerMillis));
    return limits;
  }
}
