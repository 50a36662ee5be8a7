package dev.canonid.jdbc.internal.db;

import dev.canonid.StoreException;
import dev.canonid.jdbc.internal.dialect.Dialect;
import dev.canonid.jdbc.internal.dialect.SqlErrors;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells which database a {@code DataSource} would connect the calling thread to. One that routes by
 * tenant leads to several, and what the map remembers of one must not reach another. Thread-safe.
 */
public final class DataSourceRouting {
  private static final Logger LOG = LoggerFactory.getLogger(DataSourceRouting.class);

  private static final List<String> COMMON_CLASSES =
      List.of(
          "com.zaxxer.hikari.HikariDataSource",
          "org.apache.commons.dbcp2.BasicDataSource",
          "org.springframework.jdbc.datasource.DriverManagerDataSource",
          "org.springframework.jdbc.datasource.SimpleDriverDataSource");

  private final DataSource source;
  private final SqlErrors failures;

  /** An instance of exactly one of these classes has one URL. A subclass may route. */
  private final List<Class<?>> withOneUrl;

  private final boolean hasOneUrl;

  /** Remembered for each physical connection, since a driver may ask its server for the user. */
  private final Map<Connection, Object> addresses =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final AtomicReference<Object> first = new AtomicReference<>();
  private volatile boolean several;

  DataSourceRouting(DataSource source, Dialect dialect) {
    this.source = source;
    this.failures = dialect.failures();
    this.withOneUrl =
        Stream.concat(COMMON_CLASSES.stream(), Stream.of(dialect.dataSourceClass()))
            .flatMap(DataSourceRouting::ifPresent)
            .toList();
    this.hasOneUrl = withOneUrl.contains(source.getClass());
  }

  /**
   * Returns a key that differs between any two databases. It may hold a password, so never print
   * it. Unless the {@code DataSource} unwraps to a well-known class, this borrows a connection.
   *
   * @throws StoreException if it needs a connection and gets none
   */
  public Object currentDatabase() {
    return unwrapped().orElseGet(this::addressOfAConnection);
  }

  /**
   * Returns whether this caller and all earlier ones were led to the same database. Once false, it
   * stays false.
   *
   * @throws StoreException as {@link #currentDatabase} does
   */
  public boolean hasOneDatabase() {
    if (hasOneUrl || several) {
      return hasOneUrl;
    }
    Object current = currentDatabase();
    if (first.get() == null) {
      first.compareAndSet(null, current);
    }
    if (!current.equals(first.get())) {
      several = true;
      LOG.warn(
          "The DataSource leads to more than one database, so this map will neither cache look-ups nor combine them. For those, build one map on each database's own DataSource.");
    }
    return !several;
  }

  /**
   * Whether every thread gets the same kind of connection. A proxy may set one up by its thread.
   */
  public boolean ignoresThreads() {
    return hasOneUrl;
  }

  /** A proxy passes {@code unwrap} on to its target, and a router to the calling thread's. */
  private Optional<Object> unwrapped() {
    // Not all of them unwrap to themselves.
    if (ignoresThreads()) {
      return Optional.of(source);
    }
    try {
      for (Class<?> type : withOneUrl) {
        Object target = source.isWrapperFor(type) ? source.unwrap(type) : null;
        if (target != null && target.getClass() == type) {
          return Optional.of(target);
        }
      }
      return Optional.empty();
    } catch (SQLException | RuntimeException unsupported) {
      return Optional.empty();
    }
  }

  private Object addressOfAConnection() {
    try (Connection pooled = source.getConnection()) {
      Connection physical = pooled.unwrap(Connection.class);
      Object address = addresses.get(physical);
      if (address == null) {
        DatabaseMetaData database = pooled.getMetaData();
        // Hosted databases may share one URL, and differ only in the user.
        address = Arrays.asList(database.getURL(), database.getUserName());
        addresses.put(physical, address);
      }
      return address;
    } catch (SQLException e) {
      throw failures.translate(e, false);
    }
  }

  private static Stream<Class<?>> ifPresent(String className) {
    try {
      return Stream.of(Class.forName(className, false, DataSourceRouting.class.getClassLoader()));
    } catch (ClassNotFoundException | LinkageError absent) {
      return Stream.empty();
    }
  }
}
