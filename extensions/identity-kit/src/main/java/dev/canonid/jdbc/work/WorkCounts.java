package dev.canonid.jdbc.work;

import static java.util.stream.Collectors.collectingAndThen;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;
import static java.util.stream.Collectors.toList;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** How much work is unfinished, over all kinds or {@linkplain #byKind of one}. A snapshot. */
public final class WorkCounts {
  /** The items of one kind in one state, how many of them are due, and for how long. */
  record Group(String kind, WorkState state, long items, long due, Duration overdue) {}

  static final WorkCounts NONE = new WorkCounts(List.of());

  private final List<Group> groups;

  WorkCounts(List<Group> groups) {
    this.groups = groups;
  }

  /** The counts of each {@link WorkItem#kind} that has unfinished work, sorted by kind. */
  public Map<String, WorkCounts> byKind() {
    return Collections.unmodifiableMap(
        groups.stream()
            .collect(
                groupingBy(
                    Group::kind, TreeMap::new, collectingAndThen(toList(), WorkCounts::new))));
  }

  /** Work that needs only a worker: ready, running, or held behind an earlier message. */
  public long backlog() {
    return count(WorkState.READY) + count(WorkState.RUNNING) + count(WorkState.HELD);
  }

  /** The part of the backlog that workers have leased, whether or not they still live. */
  public long running() {
    return count(WorkState.RUNNING);
  }

  /**
   * The running work whose lease has run out, and that no worker has taken over. Its worker has
   * died, or a handler has kept its transaction open for longer than a lease.
   */
  public long abandoned() {
    return in(WorkState.RUNNING).mapToLong(Group::due).sum();
  }

  public long parked() {
    return count(WorkState.PARKED);
  }

  /** Calls that wait for a callback. */
  public long waiting() {
    return count(WorkState.WAITING);
  }

  public long dead() {
    return count(WorkState.DEAD);
  }

  public long unknown() {
    return count(WorkState.UNKNOWN);
  }

  /** Calls that succeeded after they had been given up. */
  public long late() {
    return count(WorkState.LATE);
  }

  /**
   * How long the oldest due item has waited for a worker, by the database's clock; zero if none is
   * due.
   */
  public Duration oldestDue() {
    return groups.stream().map(Group::overdue).max(Duration::compareTo).orElse(Duration.ZERO);
  }

  private long count(WorkState state) {
    return in(state).mapToLong(Group::items).sum();
  }

  private Stream<Group> in(WorkState state) {
    return groups.stream().filter(group -> group.state() == state);
  }

  @Override
  public String toString() {
    return groups.stream()
            .collect(groupingBy(Group::state, TreeMap::new, summingLong(Group::items)))
        + ", oldest due "
        + oldestDue();
  }
}
