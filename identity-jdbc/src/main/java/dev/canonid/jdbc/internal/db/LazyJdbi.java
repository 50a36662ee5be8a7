package dev.canonid.jdbc.internal.db;

import dev.canonid.jdbc.internal.dialect.Dialects;
import java.sql.Connection;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Starts Jdbi when it is first needed. That loads hundreds of classes, which opening a map and its
 * single look-ups do without. Thread-safe.
 */
final class LazyJdbi {
  private final Dialects dialects;
  private final Supplier<JdbiHandles> start;
  private volatile @Nullable JdbiHandles started;

  LazyJdbi(Dialects dialects, Supplier<JdbiHandles> start) {
    this.dialects = dialects;
    this.start = start;
  }

  <T> T with(Connection connection, Function<Handle, T> work) {
    JdbiHandles handles = started;
    return (handles != null ? handles : start()).with(connection, work);
  }

  private synchronized JdbiHandles start() {
    try {
      if (started == null) {
        started = start.get();
      }
      return started;
    } catch (LinkageError e) {
      throw DependencyVersions.mismatch(e, dialects.all());
    }
  }
}
