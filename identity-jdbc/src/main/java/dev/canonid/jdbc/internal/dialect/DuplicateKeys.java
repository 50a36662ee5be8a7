package dev.canonid.jdbc.internal.dialect;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.statement.Update;

/** Does {@link RowSets#insertIfAbsent} where an error undoes only its own statement. */
public final class DuplicateKeys {
  private DuplicateKeys() {}

  public static int insertIfAbsent(
      Failures failures, Handle handle, String insert, Consumer<Update> bind) {
    try (Update update = handle.createUpdate(insert)) {
      bind.accept(update);
      return update.execute();
    } catch (JdbiException e) {
      if (failures.isDuplicateKey(e)) {
        return 0;
      }
      throw e;
    }
  }

  public static boolean insertIfAbsent(
      Failures failures, RowSets.Preparer preparer, String insert, RowSets.Binder bind)
      throws SQLException {
    try (PreparedStatement statement = preparer.prepare(insert)) {
      bind.bind(statement);
      return statement.executeUpdate() == 1;
    } catch (SQLException e) {
      if (failures.isDuplicateKey(e)) {
        return false;
      }
      throw e;
    }
  }
}
