package dev.canonid.internal.load;

import dev.canonid.LoadRow;
import dev.canonid.internal.engine.EngineContext;
import dev.canonid.internal.engine.RestartException;
import dev.canonid.internal.engine.WriteDraft;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One attempt to load a batch of new rows on a thread and a connection of its own, while the batch
 * before it is still being stored.
 *
 * <p>It stores its entities and aliases at once, and then waits with its journal entries and its
 * commit until the batch before it is done. So batches commit in the order of their rows. The
 * database cannot see that wait, and would not find a deadlock of which it is a part. The attempt
 * therefore waits only for a moment, and otherwise rolls back.
 */
final class BackgroundBatch {
  /** Less than the shortest lock time-out, so that nobody fails for having waited behind it. */
  private static final Duration LONGEST_WAIT = Duration.ofMillis(500);

  private final List<LoadRow> rows;
  private final Thread thread;

  /** Completed once the attempt has its connection, or has ended without one. */
  private final CompletableFuture<Boolean> begun = new CompletableFuture<>();

  /** Tells the next batch whether it may commit. */
  private final CompletableFuture<Boolean> done = new CompletableFuture<>();

  // Written by the thread, and read after it has ended.
  private @Nullable LoadCounts committed;
  private @Nullable Throwable failure;

  /**
   * Prepares the attempt, which {@link #start} begins.
   *
   * @param plan throws {@link RestartException} unless all the rows are new
   * @param previous the batch before it, unless that is done
   */
  BackgroundBatch(
      EngineContext context,
      List<LoadRow> rows,
      Function<WriteDraft, LoadCounts> plan,
      @Nullable BackgroundBatch previous) {
    this.rows = rows;
    CompletableFuture<Boolean> none = CompletableFuture.completedFuture(true);
    CompletableFuture<Boolean> previousBegun = previous == null ? none : previous.begun;
    CompletableFuture<Boolean> previousDone = previous == null ? none : previous.done;
    this.thread = new Thread(() -> run(context, plan, previousBegun, previousDone), "canonid-load");
  }

  void start() {
    thread.start();
  }

  List<LoadRow> rows() {
    return rows;
  }

  /**
   * Waits for the attempt, and returns what it has committed. Empty if it has stored nothing, and
   * the rows are still to be loaded. It throws what the write has thrown.
   */
  Optional<LoadCounts> result() {
    join();
    if (failure instanceof Error error) {
      throw error;
    } else if (failure instanceof RuntimeException exception) {
      throw exception;
    }
    return Optional.ofNullable(committed);
  }

  /** Lets the next batch commit, now that this one's problems have been passed on. */
  void reported() {
    done.complete(true);
  }

  /** Keeps the next batch from committing, unless it may already, and waits for the thread. */
  void abandon() {
    done.complete(false);
    join();
  }

  private void run(
      EngineContext context,
      Function<WriteDraft, LoadCounts> plan,
      CompletableFuture<Boolean> previousBegun,
      CompletableFuture<Boolean> previousDone) {
    try {
      // If the pool has only one connection to spare, the earlier batch must be the one to get it.
      if (previousBegun.join()) {
        committed = write(context, plan, previousDone);
      }
    } catch (RestartException notNewOrNotInTime) {
      // The loading thread plans these rows again, with all the look-ups.
    } catch (RuntimeException | Error e) {
      // A pool that has no second connection is no reason to fail.
      failure = begun.isDone() ? e : null;
    } finally {
      begun.complete(false);
      // The sink may stop the load by throwing, so it sees any problems before more is committed.
      if (committed == null || committed.problems.isEmpty()) {
        done.complete(committed != null);
      }
    }
  }

  private LoadCounts write(
      EngineContext context,
      Function<WriteDraft, LoadCounts> plan,
      CompletableFuture<Boolean> previousDone) {
    Function<WriteDraft, LoadCounts> inTurn =
        draft -> {
          draft.saveEntriesLast(() -> await(previousDone));
          // A batch that turns out to change nothing has no entries, and must keep its turn too.
          draft.afterSave(() -> await(previousDone));
          return plan.apply(draft);
        };
    return context
        .store()
        .write(
            store -> {
              begun.complete(true);
              return context.planAndSave(store, store.rules(), inTurn);
            });
  }

  private static void await(CompletableFuture<Boolean> previousDone) {
    try {
      if (!previousDone.get(LONGEST_WAIT.toMillis(), TimeUnit.MILLISECONDS)) {
        throw new RestartException();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new RestartException();
    } catch (ExecutionException | TimeoutException e) {
      throw new RestartException();
    }
  }

  /** The caller must learn what was committed, so an interrupt does not end the wait. */
  private void join() {
    boolean interrupted = false;
    while (thread.isAlive()) {
      try {
        thread.join();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
