package dev.canonid.jdbc.internal.dialect;

import java.sql.SQLException;

/** A step that ends some work. As a resource, its own failure does not hide an earlier one. */
@FunctionalInterface
public interface SqlCleanup extends AutoCloseable {
  SqlCleanup NONE = () -> {};

  @Override
  void close() throws SQLException;
}
