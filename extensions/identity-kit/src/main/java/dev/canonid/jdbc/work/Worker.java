package dev.canonid.jdbc.work;

import dev.canonid.StoreException;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.internal.kit.HandlerTransactions;
import dev.canonid.jdbc.internal.work.FailureLog;
import dev.canonid.jdbc.internal.work.InputLimits;
import dev.canonid.jdbc.internal.work.ProcessorGroup;
import dev.canonid.jdbc.internal.work.WorkProcessor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs durable work: it claims what is due, hands it to its handler, and retries what fails.
 * Thread-safe. Any number of workers may share a database, in any number of processes.
 *
 * <p>A claim is a lease on the database's clock, and counts as an attempt, so work that kills its
 * process also ends up dead. When a lease runs out another worker takes the work over, and a
 * fencing token keeps the first from committing anything for it. If the database fails, the worker
 * keeps its results and saves them once it is back. Work of a kind for which this worker has no
 * handler is left for one that has. A worker always uses the pool, never a caller's transaction.
 */
public final class Worker implements AutoCloseable {
  static final Logger LOG = LoggerFactory.getLogger(Worker.class);

  private final WorkScheduler scheduler;
  private final int threads;
  private final Duration pollInterval;
  private final Leases leases;
  private final Duration timeLimit;
  private final FailureLog failures;
  private final @Nullable PeriodicPurge purge;
  private @Nullable WorkerPool pool;
  private volatile boolean closed;

  private Worker(Builder builder) {
    threads = builder.threads;
    pollInterval = builder.pollInterval;
    leases = builder.leases;
    Duration lease = leases.renewed();
    failures = FailureLog.of(builder.identities);
    purge =
        builder.purgeAge == null ? null : new PeriodicPurge(builder.identities, builder.purgeAge);
    timeLimit = builder.timeLimit.compareTo(lease) < 0 ? lease : builder.timeLimit;
    scheduler =
        new WorkScheduler(
            builder.identities, builder.transactions, builder.handlers, leases, pollInterval);
  }

  /** Starts the settings of a worker on the map's database and schema. */
  public static Builder builder(JdbcIdentities identities) {
    return new Builder(identities);
  }

  /**
   * Takes one step on this thread: wakes parked work, then runs one batch for each handler.
   * Whatever a handler throws is recorded with its work, and not thrown. An interrupt reaches at
   * most one attempt, and is set again on return. No lease is renewed and no time limit kept, since
   * that takes the threads of {@link #start}.
   *
   * @return how many attempts were made
   * @throws StoreException if the database fails. The next step saves what this one could not.
   */
  public int runOnce() {
    return onThisThread(scheduler::runEach);
  }

  /** Like {@link #runOnce}, until nothing is due. Returns how many attempts were made. */
  public long drain() {
    return onThisThread(
        workerThread ->
            LongStream.generate(
                    () -> scheduler.runBusy(workerThread, scheduler.runners(), Duration.ZERO))
                .takeWhile(attempts -> attempts > 0)
                .sum());
  }

  /**
   * Starts the worker, which runs until {@link #close} and outlasts a failure of the database. It
   * has one thread while it is idle, and starts others as work needs them.
   *
   * @throws IllegalStateException if the worker has been started or closed
   */
  public synchronized Worker start() {
    if (closed || pool != null) {
      throw new IllegalStateException(
          closed ? "the worker is closed" : "the worker has been started");
    }
    pool =
        new WorkerPool(
            scheduler, threads, pollInterval, leases.renewed(), timeLimit, purge, failures);
    pool.start();
    return this;
  }

  /** Does {@link #close(Duration)} with a limit of five minutes, or of the lease that was set. */
  @Override
  public void close() {
    close(leases.unrenewed());
  }

  /**
   * Stops claiming, gives back what was claimed but not begun, and waits for running attempts to be
   * recorded. Those that still run at the limit are interrupted, and get one more second. An
   * interrupt of the closing thread ends the wait as the limit does. A repeat waits again.
   *
   * @return false if an attempt still runs or a result is unsaved. Its work may then count as
   *     interrupted by a crash.
   */
  public boolean close(Duration limit) {
    InputLimits.notNegative("limit", limit);
    WorkerPool started;
    synchronized (this) {
      closed = true;
      started = pool;
    }
    boolean ended = true;
    if (started != null) {
      ended = started.stop(limit);
    } else {
      try {
        scheduler.saveKept();
      } catch (StoreException e) {
        LOG.warn("The worker could not save its last results", e);
      }
    }
    return ended && !scheduler.hasUnsaved();
  }

  private <T> T onThisThread(Function<WorkerThread, T> work) {
    WorkerThread workerThread = new WorkerThread(() -> closed, null);
    try {
      workerThread.takeInterrupt();
      return work.apply(workerThread);
    } finally {
      if (workerThread.takeInterrupt()) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** The settings of a worker. Not thread-safe. */
  public static final class Builder {
    private static final int MAX_THREADS = 1_000;

    private final JdbcIdentities identities;
    private final HandlerTransactions transactions;
    private final List<ProcessorGroup> handlers = new ArrayList<>();
    private final Set<String> kinds = new HashSet<>();
    private int threads = 4;
    private Leases leases = Leases.DEFAULT;
    private @Nullable Duration purgeAge;
    private Duration timeLimit = Duration.ofMinutes(10);
    private Duration pollInterval = Duration.ofMillis(250);

    private Builder(JdbcIdentities identities) {
      this.identities = identities;
      this.transactions = HandlerTransactions.of(identities).detached();
    }

    /**
     * Adds a handler.
     *
     * @throws IllegalArgumentException if the worker has one for the same work
     */
    public Builder handle(WorkHandler handler) {
      ProcessorGroup group = (ProcessorGroup) handler;
      for (WorkProcessor processor : group.processors()) {
        if (!kinds.add(processor.kind())) {
          throw new IllegalArgumentException(
              "the worker already has a handler for " + processor.kind());
        }
      }
      handlers.add(group);
      return this;
    }

    /**
     * Sets how many threads a started worker may run work on, by default 4. Each uses one
     * connection at a time. While all of them have been in one attempt for a second, a spare thread
     * serves the handlers that have none.
     */
    public Builder threads(int count) {
      if (count < 1 || count > MAX_THREADS) {
        throw new IllegalArgumentException(
            "threads must be from 1 to " + MAX_THREADS + ", was " + count);
      }
      this.threads = count;
      return this;
    }

    /**
     * Sets how long claimed work is this worker's, which is how long work waits after a crash. A
     * started worker renews it during an attempt, up to the {@link #timeLimit}.
     *
     * <p>By default it is 30 seconds on a started worker, and five minutes in {@link
     * Worker#runOnce} and {@link Worker#drain}, which renew nothing. A worker that loses so short a
     * lease may be alive and still sending, so the landing time of a call that is taken over then
     * begins five minutes after the last renewal. With a lease that is set here it begins at the
     * takeover, so choose one that outlasts your slowest request.
     */
    public Builder lease(Duration lease) {
      this.leases = new Leases(InputLimits.positive("lease", lease), lease);
      return this;
    }

    /**
     * Sets how long a send, a look-up or a handler may run on a started worker, by default ten
     * minutes, and never less than the lease. Then its thread is interrupted, a handler's
     * transaction is aborted, and the lease is left to run out.
     */
    public Builder timeLimit(Duration limit) {
      this.timeLimit = InputLimits.positive("time limit", limit);
      return this;
    }

    /** Sets how often an idle worker looks for work, by default every 250 milliseconds. */
    public Builder pollInterval(Duration interval) {
      this.pollInterval = InputLimits.positive("poll interval", interval);
      return this;
    }

    /**
     * Has a started worker do {@link WorkQueue#purge} as it starts and then once a minute, for work
     * of every kind. By default nothing is purged. A message or key that was purged counts as new,
     * so the age must exceed the longest redelivery. Several workers may purge at once.
     */
    public Builder purgeOlderThan(Duration age) {
      this.purgeAge = InputLimits.positive("purge age", age);
      return this;
    }

    /** Makes the worker. It starts no thread and sends no statement. */
    public Worker build() {
      return new Worker(this);
    }
  }
}
