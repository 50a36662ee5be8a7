package dev.canonid.jdbc.internal.dialect;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** A database's fastest way to insert many rows, in a transaction that the library itself ends. */
public interface BulkInsert {
  /**
   * Inserts the rows in their order. It waits for a rival that holds one of their keys, and throws
   * if the rival commits that key.
   *
   * @param seconds the time limit of a statement
   * @return false, with nothing written, if the connection or the table does not allow this way
   */
  <R> boolean tryInsert(
      Connection connection, int seconds, String table, Columns<R> columns, List<R> rows)
      throws SQLException;
}
