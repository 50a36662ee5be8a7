package dev.canonid.jdbc.internal.db;

import java.sql.Connection;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a map knows of a framework's transactions. Immutable and thread-safe. */
public final class Host {
  /** Runs work in a new transaction of the host's. */
  public interface Runner {
    <T> T runInNew(UserWork<T> work) throws Exception;

    boolean buffersWrites();

    void flush();
  }

  public static final Host NONE = new Host(Optional::empty, null, null);

  private final Supplier<Optional<Connection>> hook;
  private final @Nullable Runner runner;

  /** The transaction of the handler on this thread, where the host knows nothing of it. */
  private final @Nullable ThreadLocal<Connection> handlers;

  private Host(
      Supplier<Optional<Connection>> hook,
      @Nullable Runner runner,
      @Nullable ThreadLocal<Connection> handlers) {
    this.hook = hook;
    this.runner = runner;
    this.handlers = handlers;
  }

  public static Host of(Supplier<Optional<Connection>> hook, @Nullable Runner runner) {
    return new Host(hook, runner, new ThreadLocal<>());
  }

  /** The connection that the map's calls on this thread are to join. */
  public Optional<Connection> current() {
    Connection handler = handlers == null ? null : handlers.get();
    return handler != null ? Optional.of(handler) : hook.get();
  }

  @Nullable Runner runner() {
    return runner;
  }

  /** Runs a handler with this as the current transaction. Null leaves that to the host. */
  <T> T within(@Nullable Connection transaction, Callable<T> handler) throws Exception {
    if (handlers == null) {
      return handler.call();
    }
    Connection outer = handlers.get();
    handlers.set(transaction);
    try {
      return handler.call();
    } finally {
      if (outer == null) {
        handlers.remove();
      } else {
        handlers.set(outer);
      }
    }
  }
}
