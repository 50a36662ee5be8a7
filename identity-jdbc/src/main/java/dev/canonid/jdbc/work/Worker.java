package dev.canonid.jdbc.work;

import dev.canonid.StoreException;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.internal.Database;
import dev.canonid.jdbc.internal.DatabaseAccess;
import dev.canonid.jdbc.work.internal.Limits;
import dev.canonid.jdbc.work.internal.Processor;
import dev.canonid.jdbc.work.internal.Wakeups;
import dev.canonid.jdbc.work.internal.WorkTable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs durable work: it claims what is due, hands it to its handler, and retries what fails.
 * Thread-safe. Any number of workers may share a database, in any number of processes.
 *
 * <p>A claim is a lease on the database's clock, and counts as an attempt, so work that kills its
 * process also ends up dead. When a lease runs out another worker takes the work over, and a
 * fencing token keeps the first from committing anything for it. Work of a kind for which this
 * worker has no handler is left for one that has. A worker always uses the pool, never a caller's
 * transaction.
 */
public final class Worker implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Worker.class);

  private final List<Lane> lanes = new ArrayList<>();
  private final Wakeups wakeups;
  private final int threadCount;
  private final Duration pollInterval;
  private final Duration lease;
  private final List<Thread> threads = new CopyOnWriteArrayList<>();
  private final Semaphore nudges = new Semaphore(0);
  private final AtomicLong lastPoll = new AtomicLong(System.nanoTime());
  private volatile @Nullable Turn lastToClaim;
  private volatile boolean closed;

  private Worker(Builder builder) {
    WorkTable table = new WorkTable(builder.database);
    for (WorkHandler handler : builder.handlers) {
      handler.processors.forEach(
          processor -> lanes.add(new Lane(table, handler, processor, builder.lease)));
    }
    wakeups = new Wakeups(builder.database);
    threadCount = builder.threads;
    pollInterval = builder.pollInterval;
    lease = builder.lease;
  }

  /** Starts the settings of a worker on the map's database and schema. */
  public static Builder builder(JdbcIdentities identities) {
    return new Builder(DatabaseAccess.of(identities).detached());
  }

  /**
   * Takes one step on this thread: wakes parked work, then runs one batch for each handler. A
   * handler's exception is recorded with its work, and not thrown.
   *
   * @return how many attempts were made
   * @throws StoreException if the database fails
   */
  public int runOnce() {
    return step(Duration.ZERO, full -> {});
  }

  /** Repeats {@link #runOnce} until nothing is due, and returns how many attempts were made. */
  public long drain() {
    long total = 0;
    for (int attempts = runOnce(); attempts > 0; attempts = runOnce()) {
      total += attempts;
    }
    return total;
  }

  /**
   * Starts the threads, which run until {@link #close} and outlast a failure of the database.
   *
   * @throws IllegalStateException if the worker has been started or closed
   */
  public synchronized Worker start() {
    if (closed || !threads.isEmpty()) {
      throw new IllegalStateException(
          closed ? "the worker is closed" : "the worker has been started");
    }
    for (int i = 1; i <= threadCount; i++) {
      threads.add(new Thread(this::loop, "canonid-worker-" + i));
    }
    threads.forEach(Thread::start);
    return this;
  }

  /**
   * Stops claiming, gives back what was claimed but not begun, and waits for running attempts to be
   * recorded. One that is still running after the length of a lease is interrupted.
   */
  @Override
  public void close() {
    synchronized (this) {
      closed = true;
    }
    nudges.release(threadCount);
    long end = System.nanoTime() + lease.toNanos();
    List<Thread> others =
        threads.stream().filter(thread -> !thread.equals(Thread.currentThread())).toList();
    try {
      for (Thread thread : others) {
        TimeUnit.NANOSECONDS.timedJoin(thread, end - System.nanoTime());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    others.forEach(Thread::interrupt);
  }

  private int step(Duration wakeupGap, Lane.ClaimListener listener) {
    wakeups.look(wakeupGap);
    return lanes.stream().mapToInt(lane -> lane.runBatch(listener, () -> closed)).sum();
  }

  private void loop() {
    while (!closed) {
      try {
        Turn turn = new Turn();
        if (step(pollInterval, turn) > 0 && turn.goesOn()) {
          continue;
        }
      } catch (RuntimeException | Error e) {
        LOG.warn(
            "The worker's step failed. What it had claimed is due again when the lease ends.", e);
      }
      idle();
    }
  }

  /**
   * One thread's step. A full batch suggests more work, so it wakes another thread. A trickle is
   * left to the thread that claimed last, which gets larger batches than several would.
   */
  private final class Turn implements Lane.ClaimListener {
    private boolean sawFullBatch;

    @Override
    public void claimed(boolean full) {
      lastToClaim = this;
      sawFullBatch |= full;
      if (full && nudges.availablePermits() == 0) {
        nudges.release();
      }
    }

    boolean goesOn() {
      return sawFullBatch || equals(lastToClaim);
    }
  }

  /**
   * Waits for a nudge or for this thread's turn: the idle threads poll once an interval between
   * them.
   */
  private void idle() {
    long interval = pollInterval.toNanos();
    try {
      while (!closed && !nudges.tryAcquire(interval, TimeUnit.NANOSECONDS)) {
        long last = lastPoll.get();
        long now = System.nanoTime();
        if (now - last >= interval && lastPoll.compareAndSet(last, now)) {
          return;
        }
      }
    } catch (InterruptedException e) {
      // Only close() ends the loop; an interrupt that a handler left behind must not.
      LOG.debug("An idle worker thread was interrupted", e);
    }
  }

  /** The settings of a worker. Not thread-safe. */
  public static final class Builder {
    private static final int MAX_THREADS = 1_000;

    private final Database database;
    private final List<WorkHandler> handlers = new ArrayList<>();
    private final Set<String> kinds = new HashSet<>();
    private int threads = 4;
    private Duration lease = Duration.ofMinutes(5);
    private Duration pollInterval = Duration.ofMillis(250);

    private Builder(Database database) {
      this.database = database;
    }

    /**
     * Adds a handler.
     *
     * @throws IllegalArgumentException if the worker has one for the same work
     */
    public Builder handle(WorkHandler handler) {
      for (Processor processor : handler.processors) {
        if (!kinds.add(processor.kind())) {
          throw new IllegalArgumentException(
              "the worker already has a handler for " + processor.kind());
        }
      }
      handlers.add(handler);
      return this;
    }

    /**
     * Sets how many threads {@link Worker#start} starts, by default 4. Each uses one connection at
     * a time.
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
     * Sets how long claimed work is this worker's, by default five minutes. A lease is not renewed,
     * so it must be well above the time-out of any request. It is also how long work waits after a
     * crash.
     */
    public Builder lease(Duration lease) {
      this.lease = Limits.positive("lease", lease);
      return this;
    }

    /** Sets how often an idle worker looks for work, by default every 250 milliseconds. */
    public Builder pollInterval(Duration interval) {
      this.pollInterval = Limits.positive("poll interval", interval);
      return this;
    }

    /** Makes the worker. It starts no thread and sends no statement. */
    public Worker build() {
      return new Worker(this);
    }
  }
}
