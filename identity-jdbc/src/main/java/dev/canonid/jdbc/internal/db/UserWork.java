package dev.canonid.jdbc.internal.db;

import java.sql.Connection;

/** The user's code, in a transaction that the library or the host has opened for it. */
@FunctionalInterface
public interface UserWork<T> {
  T apply(Connection connection) throws Exception;
}
