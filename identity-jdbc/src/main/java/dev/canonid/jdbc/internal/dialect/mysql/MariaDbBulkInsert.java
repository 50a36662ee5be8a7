package dev.canonid.jdbc.internal.dialect.mysql;

import dev.canonid.jdbc.internal.dialect.BulkInsert;
import dev.canonid.jdbc.internal.dialect.Columns;
import dev.canonid.jdbc.internal.dialect.PlainSql;
import dev.canonid.jdbc.internal.dialect.Schema;
import dev.canonid.jdbc.internal.dialect.SqlCleanup;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;

/**
 * Inserts rows by a JDBC batch, which MariaDB's driver sends as one binary command. That costs the
 * server half of what JSON does. MySQL has no such command, and gains nothing by a batch.
 */
record MariaDbBulkInsert(Schema schema) implements BulkInsert {
  @Override
  @SuppressWarnings("try") // The resource is there to be closed.
  public <R> boolean tryInsert(
      Connection connection, int seconds, String table, Columns<R> columns, List<R> rows)
      throws SQLException {
    if (!MySqlDrivers.sendsInsertsInBulk(connection)) {
      return false;
    }
    String sql =
        "insert into ${schema}.%s (%s) values (%s)"
            .formatted(table, columns.names(), PlainSql.placeholders(columns.all().size()));
    try (SqlCleanup limit = limitStatements(connection, seconds);
        PreparedStatement insert = connection.prepareStatement(schema.render(sql))) {
      for (List<R> chunk : columns.chunks(rows)) {
        for (R row : chunk) {
          TextCodec.INSTANCE.bindAll(insert, columns.values(row));
          insert.addBatch();
        }
        insert.executeBatch();
      }
    }
    return true;
  }

  /** The driver leaves a statement's own time limit out of a bulk command. */
  private static SqlCleanup limitStatements(Connection connection, int seconds)
      throws SQLException {
    String usual = PlainSql.value(connection, "select @@session.max_statement_time");
    PlainSql.execute(connection, "set session max_statement_time = " + seconds);
    return () -> PlainSql.execute(connection, "set session max_statement_time = " + usual);
  }
}
