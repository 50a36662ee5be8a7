package dev.canonid.jdbc.internal.dialect;

import dev.canonid.CanonicalId;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.RowMapper;

/** The database's clock, and the claim on due rows of table {@code work}. */
public interface WorkSql {
  /** From which end of the queue a claim takes. Its name is the SQL for it. */
  enum Order {
    ASC,
    DESC
  }

  /**
   * Asks for the rows of a kind that fell due between {@code from} and now.
   *
   * @param maxBytes the page ends with the row that takes its payloads past this
   */
  record Page(String kind, Instant from, Order order, int maxRows, int maxBytes) {}

  /** The database's time, in a form that an index can be searched by. */
  String now();

  /** That time plus one positional parameter, in milliseconds. */
  String later();

  /** A time before all others. A search from it does not walk through an index's nulls. */
  String ever();

  /** A positive number, higher than any that this has given before. */
  String nextTurn();

  /** Like the other form, for a row that must come after the entity's other rows of its kind. */
  default String nextTurn(Connection connection, Schema schema, CanonicalId entity, String kind)
      throws SQLException {
    return nextTurn();
  }

  /**
   * Has the transaction take its snapshot of the table now, if it takes one for each table. One
   * that it took later would keep rows of its own that a rollback to a savepoint has removed.
   */
  default void fixSnapshot(Connection connection, Schema schema) throws SQLException {}

  /**
   * Locks a page of due rows, and passes over those that others have locked. It never waits.
   *
   * @param selected a select list over table {@code w}
   */
  <T> List<T> lockDue(Handle handle, Page page, String selected, RowMapper<T> mapper);
}
