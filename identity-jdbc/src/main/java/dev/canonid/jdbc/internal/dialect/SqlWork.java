package dev.canonid.jdbc.internal.dialect;

import java.sql.Connection;
import java.sql.SQLException;

/** Work on a connection that it neither commits nor closes. */
@FunctionalInterface
public interface SqlWork<T> {
  T apply(Connection connection) throws SQLException;
}
