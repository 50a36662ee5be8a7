package dev.canonid.jdbc.internal.db;

import dev.canonid.CanonicalId;
import dev.canonid.jdbc.internal.dialect.PoolGuard;
import dev.canonid.jdbc.internal.dialect.Schema;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.function.Function;
import org.jdbi.v3.core.ConnectionFactory;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.argument.AbstractArgumentFactory;
import org.jdbi.v3.core.argument.Argument;
import org.jdbi.v3.core.config.ConfigRegistry;
import org.jdbi.v3.core.statement.SqlLogger;
import org.jdbi.v3.core.statement.SqlStatements;
import org.jdbi.v3.core.statement.StatementContext;
import org.jdbi.v3.core.statement.StatementExceptions;
import org.jdbi.v3.sqlobject.SqlObjectPlugin;

/**
 * Lends Jdbi a connection that it must neither close nor commit. One {@link Jdbi} serves every
 * connection, because making one for each would discard its parsed SQL and its mappers.
 */
final class Handles {
  private static final ThreadLocal<Connection> LENT = new ThreadLocal<>();

  private final Jdbi jdbi;

  Handles(Schema schema) {
    jdbi =
        Jdbi.create(
            new ConnectionFactory() {
              @Override
              public Connection openConnection() {
                return LENT.get();
              }

              @Override
              public void closeConnection(Connection connection) {}
            });
    jdbi.installPlugin(new SqlObjectPlugin());
    jdbi.getConfig(org.jdbi.v3.core.Handles.class).setForceEndTransactions(false);
    jdbi.getConfig(StatementExceptions.class)
        .setMessageRendering(StatementExceptions.MessageRendering.NONE);
    jdbi.getConfig(SqlStatements.class).setTemplateEngine((sql, context) -> schema.render(sql));
    jdbi.registerArgument(
        new AbstractArgumentFactory<CanonicalId>(Types.OTHER) {
          @Override
          protected Argument build(CanonicalId id, ConfigRegistry config) {
            return (position, statement, context) -> statement.setObject(position, id.value());
          }
        });
    // java.sql.Timestamp would pass through the JVM's time zone, where an hour may occur twice.
    jdbi.registerArgument(
        new AbstractArgumentFactory<Instant>(Types.TIMESTAMP_WITH_TIMEZONE) {
          @Override
          protected Argument build(Instant instant, ConfigRegistry config) {
            return (position, statement, context) ->
                statement.setObject(position, instant.atOffset(ZoneOffset.UTC));
          }
        });
  }

  /** Returns handles whose statements the server must answer within a time limit. */
  static Handles limited(Schema schema, int seconds, PoolGuard guard) {
    Handles handles = new Handles(schema);
    handles.jdbi.getConfig(SqlStatements.class).setQueryTimeout(seconds);
    handles.jdbi.setSqlLogger(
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
    return handles;
  }

  <T> T with(Connection connection, Function<Handle, T> work) {
    try (Handle handle = open(connection)) {
      return work.apply(handle);
    }
  }

  private Handle open(Connection connection) {
    LENT.set(connection);
    try {
      return jdbi.open();
    } finally {
      LENT.remove();
    }
  }
}
