package dev.canonid.jdbc.internal.db;

import dev.canonid.jdbc.internal.dialect.Dialects;
import java.sql.Connection;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;

/**
 * Starts Jdbi when it is first needed. That loads hundreds of classes, which opening a map and its
 * single look-ups do without. Thread-safe.
 */
final class LazyJdbi {
  private final Lazy<JdbiHandles> handles;

  LazyJdbi(Dialects dialects, Supplier<JdbiHandles> start) {
    handles =
        new Lazy<>(
            () -> {
              try {
                return start.get();
              } catch (LinkageError e) {
                throw DependencyVersions.mismatch(e, dialects.all());
              }
            });
  }

  <T> T with(Connection connection, Function<Handle, T> work) {
    return handles.get().with(connection, work);
  }
}
