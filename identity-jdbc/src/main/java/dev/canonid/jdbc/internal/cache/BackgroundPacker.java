package dev.canonid.jdbc.internal.cache;

import dev.canonid.jdbc.internal.cache.CacheSource.Entity;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/**
 * Makes a {@link PackedMap} on another thread, while the caller waits for the database. Each call
 * first waits for the work of the one before, and throws what that has thrown. Not thread-safe.
 */
final class BackgroundPacker implements AutoCloseable {
  /** The common pool may be busy with the application's work. */
  private static final Executor NEW_THREAD = task -> new Thread(task, "canonid-fill").start();

  private final PackedEntities entities;
  private CompletableFuture<?> last = CompletableFuture.completedFuture(null);

  BackgroundPacker(long maxBytes) {
    this.entities = new PackedEntities(maxBytes);
  }

  /** Takes entities that share no ID or alias with any other. */
  void add(List<Entity> page) {
    await(last);
    last = CompletableFuture.runAsync(() -> page.forEach(entities::append), NEW_THREAD);
  }

  /** Begins to index the entities, and returns what waits for that. */
  Supplier<PackedMap> finish() {
    await(last);
    CompletableFuture<PackedMap> map =
        CompletableFuture.supplyAsync(() -> new PackedMap(entities), NEW_THREAD);
    last = map;
    return () -> await(map);
  }

  /** Waits for the last work, so that none outlasts a fill that has failed or was cancelled. */
  @Override
  public void close() {
    last.exceptionally(failure -> null).join();
  }

  private static <T> T await(CompletableFuture<T> work) {
    try {
      return work.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
