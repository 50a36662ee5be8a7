package dev.canonid;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toUnmodifiableMap;

import java.util.List;
import java.util.Map;

/** How many changes of each kind a sync plans, or has made. Immutable. */
public final class SyncCounts {
  private final Map<SystemName, Map<SyncChange.Kind, Long>> counts;

  public SyncCounts(Map<SystemName, Map<SyncChange.Kind, Long>> counts) {
    this.counts =
        counts.entrySet().stream()
            .collect(toUnmodifiableMap(Map.Entry::getKey, system -> Map.copyOf(system.getValue())));
  }

  /** The count in all systems, those of the table's other columns included. */
  public long count(SyncChange.Kind kind) {
    return counts.keySet().stream().mapToLong(system -> count(kind, system)).sum();
  }

  public long count(SyncChange.Kind kind, SystemName system) {
    return counts.getOrDefault(system, Map.of()).getOrDefault(kind, 0L);
  }

  /** The systems in which anything is counted, by name. */
  public List<SystemName> systems() {
    return counts.keySet().stream().sorted(comparing(SystemName::value)).toList();
  }

  @Override
  public String toString() {
    return "SyncCounts" + counts;
  }
}
