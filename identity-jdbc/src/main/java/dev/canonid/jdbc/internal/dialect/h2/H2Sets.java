package dev.canonid.jdbc.internal.dialect.h2;

import dev.canonid.jdbc.internal.dialect.ArraySets;
import dev.canonid.jdbc.internal.dialect.DuplicateKeys;
import dev.canonid.jdbc.internal.dialect.RowSets.Preparer;
import java.sql.SQLException;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Update;

/** Sets of rows on H2, where an error undoes only its own statement. */
record H2Sets() implements ArraySets {
  // H2 never reorders an outer join.
  @Override
  public String probe(String table, String as, String condition) {
    return " left join ${schema}." + table + " " + as + " on " + condition + " ";
  }

  // ON CONFLICT needs PostgreSQL mode, and MERGE ... KEY would overwrite the winner of a race.
  @Override
  public int insertIfAbsent(Handle handle, String insert, Consumer<Update> bind) {
    return DuplicateKeys.insertIfAbsent(H2Errors.FAILURES, handle, insert, bind);
  }

  @Override
  public boolean insertIfAbsent(Preparer preparer, String insert, Binder bind) throws SQLException {
    return DuplicateKeys.insertIfAbsent(H2Errors.FAILURES, preparer, insert, bind);
  }
}
