package dev.canonid.jdbc.internal.work;

import java.sql.SQLException;
import java.util.List;
import java.util.UUID;

/**
 * Inserts new work without Jdbi, since it is on the path of every message.
 *
 * <p>A store in a newer format leaves a row without a state, which is the only constraint that the
 * row can break. A condition would not do, since a row that is not inserted counts as a duplicate.
 */
sealed interface WorkInsert permits ArrayInsert, ValuesInsert {
  /**
   * Returns the IDs of the rows that went in. It leaves out a row whose key is taken, after waiting
   * for a rival transaction to end.
   *
   * @param rows of one kind, with distinct keys, and few enough for one statement
   */
  List<UUID> run(List<NewWork> rows) throws SQLException;
}
