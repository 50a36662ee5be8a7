package dev.canonid.jdbc.work;

import static java.util.stream.Collectors.toSet;

import dev.canonid.jdbc.internal.work.FailureLog;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The threads of a started worker, and the timer that keeps hung code from stopping them all.
 *
 * <p>An idle worker has one thread. A thread that takes up work first makes sure that another is
 * free to poll, and threads that then find nothing end again. The timer runs only while there is a
 * batch to watch.
 *
 * <p>A thread that outlasts its time limit and ignores the interrupt is replaced. While all threads
 * are in slow attempts, a spare one serves the runners that have none.
 */
final class WorkerPool implements WorkerThread.Pool {
  /** How long interrupted code has to return. */
  private static final Duration GRACE = Duration.ofSeconds(1);

  /** How long a closing worker waits for the database to take its last results. */
  private static final Duration LAST_SAVE = Duration.ofSeconds(5);

  private static final Duration MAX_TICK = Duration.ofMillis(100);

  /** How long a thread that is not needed stays for further work. */
  private static final Duration KEEP_ALIVE = Duration.ofSeconds(1);

  /** Code that never returns must not use up the process's threads. */
  private static final int MAX_REPLACED = 100;

  private record Member(Thread thread, WorkerThread workerThread, boolean spare) {}

  private final WorkScheduler scheduler;
  private final int size;
  private final Duration timeLimit;
  private final PollThrottle throttle;
  private final List<Member> members = new CopyOnWriteArrayList<>();
  private final AtomicInteger threadsStarted = new AtomicInteger();
  private final Set<WorkerThread> idle = new HashSet<>();
  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(1, WorkerPool::timerThread);

  /** Upkeep may wait for the database, which must stop neither the timer nor other upkeep. */
  private final ExecutorService upkeep =
      new ThreadPoolExecutor(
          0,
          Integer.MAX_VALUE,
          KEEP_ALIVE.toMillis(),
          TimeUnit.MILLISECONDS,
          new SynchronousQueue<>(),
          WorkerPool::timerThread);

  private final Set<ClaimedBatch> lookedAfter = ConcurrentHashMap.newKeySet();
  private final boolean daemon = Thread.currentThread().isDaemon();
  private final @Nullable ClassLoader loader = Thread.currentThread().getContextClassLoader();
  private final long tickMillis;
  private final @Nullable PeriodicPurge purge;
  private final FailureLog failures;
  private @Nullable Future<?> ticking;
  private volatile boolean closed;
  private volatile boolean outOfTime;

  WorkerPool(
      WorkScheduler scheduler,
      int size,
      Duration pollInterval,
      Duration lease,
      Duration timeLimit,
      @Nullable PeriodicPurge purge,
      FailureLog failures) {
    this.scheduler = scheduler;
    this.size = size;
    this.timeLimit = timeLimit;
    this.purge = purge;
    this.failures = failures;
    this.throttle = new PollThrottle(pollInterval, scheduler);
    this.tickMillis = Math.max(1, Math.min(MAX_TICK.toMillis(), lease.toMillis() / 6));
    timer.setKeepAliveTime(KEEP_ALIVE.toMillis(), TimeUnit.MILLISECONDS);
    timer.allowCoreThreadTimeOut(true);
    timer.setRemoveOnCancelPolicy(true);
  }

  void start() {
    scheduler.listenForWrites();
    startThread(false);
  }

  @Override
  public synchronized void claimed(WorkerThread workerThread, boolean more) {
    if (ticking == null && !timer.isShutdown()) {
      ticking =
          timer.scheduleWithFixedDelay(
              () -> logging(this::watch), tickMillis, tickMillis, TimeUnit.MILLISECONDS);
    }
    mayBlock();
    throttle.claimed(workerThread, more);
  }

  @Override
  public synchronized void mayBlock() {
    if (!isRegularIdle() && active().filter(member -> !member.spare()).count() < size) {
      startThread(false);
    }
  }

  /** Returns whether all threads have ended. */
  boolean stop(Duration limit) {
    synchronized (this) {
      closed = true;
    }
    scheduler.stopListening();
    throttle.wakeAll(members.size());
    boolean ended = awaitOthers(limit);
    outOfTime = true;
    if (!ended) {
      others().forEach(member -> member.workerThread().cutOffAfter(Duration.ZERO));
      ended = awaitOthers(GRACE);
    }
    if (!ended && !upkeep.isShutdown()) {
      // The timer may not have had a tick since the closing, and must give back what was not begun.
      logging(
          () ->
              others().stream()
                  .map(Member::workerThread)
                  .forEach(
                      workerThread ->
                          workerThread.batch().ifPresent(batch -> lookAfter(batch, workerThread))));
    }
    synchronized (this) {
      timer.shutdown();
    }
    upkeep.shutdown();
    return ended;
  }

  private boolean awaitOthers(Duration limit) {
    long end = System.nanoTime() + limit.toNanos();
    try {
      for (Member member : others()) {
        TimeUnit.NANOSECONDS.timedJoin(member.thread(), end - System.nanoTime());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return others().isEmpty();
  }

  private List<Member> others() {
    return members.stream()
        .filter(member -> !member.thread().equals(Thread.currentThread()))
        .toList();
  }

  private synchronized void startThread(boolean spare) {
    if (closed) {
      return;
    }
    WorkerThread workerThread = new WorkerThread(() -> closed, this);
    Thread thread =
        new Thread(
            () -> work(workerThread, spare), "canonid-worker-" + threadsStarted.incrementAndGet());
    thread.setDaemon(daemon);
    thread.setContextClassLoader(loader);
    thread.start();
    members.add(new Member(thread, workerThread, spare));
  }

  private void work(WorkerThread workerThread, boolean spare) {
    try {
      long neededAt = System.nanoTime();
      while (!workerThread.isStopping() && (!spare || regularsAreSlow())) {
        if (step(workerThread, spare ? unattended() : scheduler.runners())) {
          neededAt = System.nanoTime();
        } else if (!awaitTurn(workerThread, spare, neededAt + KEEP_ALIVE.toNanos())) {
          return;
        }
      }
      saveLastResults();
    } finally {
      leave(workerThread);
    }
  }

  /** Returns whether to take the next step at once. */
  private boolean step(WorkerThread workerThread, List<BatchRunner> runners) {
    try {
      workerThread.takeInterrupt();
      boolean goesOn =
          scheduler.runBusy(workerThread, runners, throttle.pollInterval().dividedBy(2)) > 0
              && throttle.goesOn(workerThread);
      if (purge != null && !closed && purge.takeTurn()) {
        mayBlock();
        goesOn |= purge.step();
      }
      return goesOn;
    } catch (RuntimeException | Error e) {
      failures.workerFailed(
          "The worker's step failed. It keeps its results, and will try again.", e);
      return false;
    }
  }

  /**
   * Waits until the thread is to look for work.
   *
   * @param keepUntil after this time the thread ends instead, if another is there to poll
   * @return false if it has left the pool
   */
  private boolean awaitTurn(WorkerThread workerThread, boolean spare, long keepUntil) {
    do {
      synchronized (this) {
        idle.remove(workerThread);
        if (System.nanoTime() - keepUntil > 0 && isRegularIdle()) {
          leave(workerThread);
          return false;
        }
        if (!spare) {
          idle.add(workerThread);
        }
      }
    } while (!throttle.awaitTurn(workerThread, KEEP_ALIVE));
    synchronized (this) {
      idle.remove(workerThread);
    }
    return true;
  }

  private synchronized boolean isRegularIdle() {
    return !idle.isEmpty();
  }

  private synchronized void leave(WorkerThread workerThread) {
    idle.remove(workerThread);
    members.removeIf(member -> member.workerThread().equals(workerThread));
  }

  private void saveLastResults() {
    long end = System.nanoTime() + LAST_SAVE.toNanos();
    while (closed && !outOfTime && scheduler.hasUnsaved() && System.nanoTime() - end < 0) {
      logging(scheduler::saveKept);
      LockSupport.parkNanos(MAX_TICK.toNanos());
    }
  }

  private void watch() {
    for (Member member : members) {
      WorkerThread workerThread = member.workerThread();
      workerThread.cutOffAfter(timeLimit);
      workerThread
          .batch()
          .filter(lookedAfter::add)
          .ifPresent(batch -> lookAfter(batch, workerThread));
      if (!workerThread.isReplaced()
          && workerThread.hasRunFor(timeLimit.plus(GRACE))
          && members.size() - active().count() < MAX_REPLACED) {
        Worker.LOG.warn("{} ignores its interrupt, and is replaced", member.thread().getName());
        workerThread.markReplaced();
        startThread(member.spare());
      }
    }
    if (active().allMatch(WorkerPool::isSlow) && !unattended().isEmpty()) {
      startThread(true);
    }
    stopTickingIfUnneeded();
  }

  private synchronized void stopTickingIfUnneeded() {
    if (ticking != null
        && members.stream().allMatch(member -> member.workerThread().batch().isEmpty())) {
      ticking.cancel(false);
      ticking = null;
    }
  }

  private void lookAfter(ClaimedBatch batch, WorkerThread workerThread) {
    upkeep.execute(
        () -> {
          logging(() -> batch.runner().lookAfter(batch, workerThread));
          lookedAfter.remove(batch);
        });
  }

  private Stream<Member> active() {
    return members.stream().filter(member -> !member.workerThread().isReplaced());
  }

  private boolean regularsAreSlow() {
    return active().filter(member -> !member.spare()).allMatch(WorkerPool::isSlow);
  }

  private static boolean isSlow(Member member) {
    return member.workerThread().hasRunFor(BatchRunner.MAX_SLICE);
  }

  private List<BatchRunner> unattended() {
    Set<BatchRunner> attended =
        active()
            .flatMap(member -> member.workerThread().batch().stream())
            .map(ClaimedBatch::runner)
            .collect(toSet());
    return scheduler.runners().stream().filter(runner -> !attended.contains(runner)).toList();
  }

  private void logging(Runnable task) {
    try {
      task.run();
    } catch (RuntimeException | Error e) {
      failures.workerFailed("The worker's upkeep failed, and will be repeated.", e);
    }
  }

  private static Thread timerThread(Runnable task) {
    Thread thread = new Thread(task, "canonid-timer");
    thread.setDaemon(true);
    return thread;
  }
}
