package dev.canonid.jdbc.internal.dialect;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.statement.SqlLogger;
import org.jdbi.v3.core.statement.SqlStatements;
import org.jdbi.v3.core.statement.StatementContext;

/** Bounds each write to a server by the driver's time limit, and by the pool's watch on silence. */
public final class StatementTimeouts implements CommitProtocol {
  /** Looks at a statement that has been executed. */
  public interface Check {
    void of(PreparedStatement executed) throws SQLException;
  }

  private final PoolSupervisor guard;
  private final SqlErrors failures;
  private final int seconds;

  public StatementTimeouts(PoolSupervisor guard, SqlErrors failures, Duration lockTimeout) {
    this.guard = guard;
    this.failures = failures;
    this.seconds = wholeSeconds(lockTimeout);
  }

  /** Rounds up. */
  public static int wholeSeconds(Duration limit) {
    return Math.toIntExact(limit.plusNanos(999_999_999).toSeconds());
  }

  /** Gives up a connection on which an answer is overdue, on any pool, until this is closed. */
  public SqlCleanup limitAnswers(Connection connection) throws SQLException {
    return limitAnswers(connection, seconds);
  }

  /** Gives up a connection whose statements are limited to so many seconds, if one takes longer. */
  public static SqlCleanup limitAnswers(Connection connection, int seconds) throws SQLException {
    int usual = connection.getNetworkTimeout();
    int limit =
        Math.toIntExact(UnresponsiveServerMonitor.CANCEL_MARGIN.plusSeconds(seconds).toMillis());
    connection.setNetworkTimeout(Runnable::run, usual == 0 ? limit : Math.min(usual, limit));
    return () -> connection.setNetworkTimeout(Runnable::run, usual);
  }

  @Override
  public void limitWaits(Jdbi writers) {
    writers.getConfig(SqlStatements.class).setQueryTimeout(seconds);
    writers.setSqlLogger(
        new SqlLogger() {
          @Override
          public void logBeforeExecution(StatementContext context) {
            guard.expectPromptAnswers(context.getConnection(), true);
          }

          @Override
          public void logAfterExecution(StatementContext context) {
            guard.expectPromptAnswers(context.getConnection(), false);
          }

          @Override
          public void logException(StatementContext context, SQLException e) {
            logAfterExecution(context);
          }
        });
  }

  @Override
  public PreparedStatement prepare(Connection connection, String sql) throws SQLException {
    return prepare(connection, sql, executed -> {});
  }

  /** Like the other form, with a check of the statement after each execution. */
  public PreparedStatement prepare(Connection connection, String sql, Check check)
      throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql);
    statement.setQueryTimeout(seconds);
    return Proxies.intercepting(
        PreparedStatement.class,
        statement,
        "execute",
        (self, method, arguments) -> {
          boolean commits = connection.getAutoCommit();
          guard.expectPromptAnswers(connection, true);
          try {
            Object result = Proxies.forward(statement, method, arguments);
            check.of(statement);
            return result;
          } catch (SQLException e) {
            SQLException failure = unmasked(e, connection);
            throw commits ? failures.duringCommit(failure) : failure;
          } finally {
            guard.expectPromptAnswers(connection, false);
          }
        });
  }

  /**
   * Once its time limit is over, a driver may report that in place of whatever ended the wait. Such
   * a report has no SQL state, since it is not the server's.
   */
  private SQLException unmasked(SQLException e, Connection connection) throws SQLException {
    return e.getSQLState() == null && failures.isTimeout(e) && !connection.isValid(seconds)
        ? new SQLException("The connection was lost while a statement waited.", "08006", e)
        : e;
  }
}
