package dev.canonid.jdbc.internal.dialect.h2;

import dev.canonid.jdbc.internal.dialect.ArraySets;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;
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
    try (Update update = handle.createUpdate(insert)) {
      bind.accept(update);
      return update.execute();
    } catch (JdbiException e) {
      if (H2Errors.FAILURES.isDuplicateKey(e)) {
        return 0;
      }
      throw e;
    }
  }

  @Override
  public boolean insertIfAbsent(Preparer preparer, String insert, Binder bind) throws SQLException {
    try (PreparedStatement statement = preparer.prepare(insert)) {
      bind.bind(statement);
      return statement.executeUpdate() == 1;
    } catch (SQLException e) {
      if (H2Errors.FAILURES.isDuplicateKey(e)) {
        return false;
      }
      throw e;
    }
  }
}
