package dev.canonid.contract;

import dev.canonid.IdentityException;
import dev.canonid.StoreException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Runs calls at the same moment, each on a thread of its own. */
public final class Race {
  private Race() {}

  /**
   * Returns each call's result or, if the map refused it, the refusal. A failure of the store, or
   * any other, fails the test.
   */
  public static List<Object> run(Callable<?>... calls) {
    return run(calls.length, i -> calls[i]);
  }

  /** Like {@link #run(Callable[])}, for calls that are made from their number. */
  public static List<Object> run(int threads, IntFunction<Callable<?>> calls) {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    CyclicBarrier start = new CyclicBarrier(threads);
    try {
      List<Callable<Object>> runners =
          IntStream.range(0, threads).mapToObj(i -> runner(start, calls.apply(i))).toList();
      List<Object> outcomes = new ArrayList<>();
      for (Future<Object> outcome : pool.invokeAll(runners)) {
        outcomes.add(outcome.get());
      }
      return outcomes;
    } catch (ExecutionException | InterruptedException e) {
      throw new AssertionError(e);
    } finally {
      pool.shutdownNow();
    }
  }

  private static Callable<Object> runner(CyclicBarrier start, Callable<?> call) {
    return () -> {
      start.await();
      try {
        return call.call();
      } catch (StoreException e) {
        throw e;
      } catch (IdentityException refusal) {
        return refusal;
      }
    };
  }
}
