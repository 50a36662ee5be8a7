package dev.canonid.jdbc.work;

import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * The threads of a started worker, and the timer that keeps hung code from stopping them all.
 *
 * <p>A thread that outlasts its time limit and ignores the interrupt is replaced. While all threads
 * are in slow attempts, a spare one serves the lanes that have none.
 */
final class Crew {
  /** How long interrupted code has to return. */
  private static final Duration GRACE = Duration.ofSeconds(1);

  /** How long a closing worker waits for the database to take its last results. */
  private static final Duration LAST_SAVE = Duration.ofSeconds(5);

  private static final Duration MAX_TICK = Duration.ofMillis(100);

  /** Code that never returns must not use up the process's threads. */
  private static final int MAX_REPLACED = 100;

  private record Member(Thread thread, Shift shift, boolean spare) {}

  private final Agenda agenda;
  private final int size;
  private final Duration timeLimit;
  private final Pace pace;
  private final List<Member> members = new CopyOnWriteArrayList<>();
  private final AtomicInteger hired = new AtomicInteger();
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(Crew::timerThread);

  /** Upkeep may wait for the database, which must stop neither the timer nor other upkeep. */
  private final ExecutorService upkeep = Executors.newCachedThreadPool(Crew::timerThread);

  private final Set<Batch> lookedAfter = ConcurrentHashMap.newKeySet();
  private final boolean daemon = Thread.currentThread().isDaemon();
  private volatile boolean closed;
  private volatile boolean outOfTime;

  Crew(Agenda agenda, int size, Duration pollInterval, Duration timeLimit) {
    this.agenda = agenda;
    this.size = size;
    this.timeLimit = timeLimit;
    this.pace = new Pace(pollInterval);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The task logs its own failures.
  void start(Duration lease) {
    for (int i = 0; i < size; i++) {
      hire(false);
    }
    long tick = Math.max(1, Math.min(MAX_TICK.toMillis(), lease.toMillis() / 6));
    timer.scheduleWithFixedDelay(() -> logging(this::watch), tick, tick, TimeUnit.MILLISECONDS);
  }

  /** Returns whether all threads have ended. */
  boolean stop(Duration limit) {
    synchronized (this) {
      closed = true;
    }
    pace.wakeAll(members.size());
    boolean ended = awaitOthers(limit);
    outOfTime = true;
    if (!ended) {
      others().forEach(member -> member.shift().cutOffAfter(Duration.ZERO));
      ended = awaitOthers(GRACE);
    }
    if (!ended && !upkeep.isShutdown()) {
      // The timer may not have had a tick since the closing, and must give back what was not begun.
      logging(
          () ->
              others().stream()
                  .map(Member::shift)
                  .forEach(shift -> shift.batch().ifPresent(batch -> lookAfter(batch, shift))));
    }
    timer.shutdown();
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

  private synchronized void hire(boolean spare) {
    if (closed) {
      return;
    }
    Shift shift = new Shift(() -> closed, pace);
    Thread thread =
        new Thread(() -> work(shift, spare), "canonid-worker-" + hired.incrementAndGet());
    thread.setDaemon(daemon);
    thread.start();
    members.add(new Member(thread, shift, spare));
  }

  private void work(Shift shift, boolean spare) {
    try {
      while (!shift.isOver() && (!spare || regularsAreSlow())) {
        if (!step(shift, spare ? unattended() : agenda.lanes())) {
          pace.idle(shift);
        }
      }
      saveLastResults();
    } finally {
      synchronized (this) {
        members.removeIf(member -> member.shift().equals(shift));
      }
    }
  }

  /** Returns whether to take the next step at once. */
  private boolean step(Shift shift, List<Lane> lanes) {
    try {
      shift.takeInterrupt();
      return agenda.runBusy(shift, lanes, pace.pollInterval()) > 0 && pace.goesOn(shift);
    } catch (RuntimeException | Error e) {
      Worker.LOG.warn("The worker's step failed. It keeps its results, and will try again.", e);
      return false;
    }
  }

  private void saveLastResults() {
    long end = System.nanoTime() + LAST_SAVE.toNanos();
    while (closed && !outOfTime && agenda.hasUnsaved() && System.nanoTime() - end < 0) {
      logging(agenda::saveKept);
      LockSupport.parkNanos(MAX_TICK.toNanos());
    }
  }

  private void watch() {
    for (Member member : members) {
      Shift shift = member.shift();
      shift.cutOffAfter(timeLimit);
      shift.batch().filter(lookedAfter::add).ifPresent(batch -> lookAfter(batch, shift));
      if (!shift.isDismissed()
          && shift.hasRunFor(timeLimit.plus(GRACE))
          && members.size() - onDuty().count() < MAX_REPLACED) {
        Worker.LOG.warn("{} ignores its interrupt, and is replaced", member.thread().getName());
        shift.dismiss();
        hire(member.spare());
      }
    }
    if (onDuty().allMatch(Crew::isSlow) && !unattended().isEmpty()) {
      hire(true);
    }
  }

  private void lookAfter(Batch batch, Shift shift) {
    upkeep.execute(
        () -> {
          logging(() -> batch.lane().lookAfter(batch, shift));
          lookedAfter.remove(batch);
        });
  }

  private Stream<Member> onDuty() {
    return members.stream().filter(member -> !member.shift().isDismissed());
  }

  private boolean regularsAreSlow() {
    return onDuty().filter(member -> !member.spare()).allMatch(Crew::isSlow);
  }

  private static boolean isSlow(Member member) {
    return member.shift().hasRunFor(Lane.MAX_SLICE);
  }

  private List<Lane> unattended() {
    Set<Lane> attended =
        onDuty()
            .flatMap(member -> member.shift().batch().stream())
            .map(Batch::lane)
            .collect(toSet());
    return agenda.lanes().stream().filter(lane -> !attended.contains(lane)).toList();
  }

  private static void logging(Runnable task) {
    try {
      task.run();
    } catch (RuntimeException | Error e) {
      Worker.LOG.warn("The worker's upkeep failed, and will be repeated: {}", e.toString());
    }
  }

  private static Thread timerThread(Runnable task) {
    Thread thread = new Thread(task, "canonid-timer");
    thread.setDaemon(true);
    return thread;
  }
}
