package dev.canonid.jdbc.internal.work;

import static java.util.Objects.requireNonNull;

import dev.canonid.jdbc.work.WorkHandler;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;

/**
 * Lets the kit's features make a {@link WorkHandler}, whose public API shows no {@link Processor}.
 */
public final class Handlers {
  private static final AtomicReference<Function<List<Processor>, WorkHandler>> FACTORY =
      new AtomicReference<>();

  private Handlers() {}

  /** Called once, as {@link WorkHandler} is loaded. */
  public static void install(Function<List<Processor>, WorkHandler> factory) {
    FACTORY.compareAndSet(null, factory);
  }

  public static WorkHandler of(Processor... processors) {
    try {
      MethodHandles.lookup().ensureInitialized(WorkHandler.class);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException("WorkHandler is public", e);
    }
    return requireNonNull(FACTORY.get()).apply(List.of(processors));
  }
}
