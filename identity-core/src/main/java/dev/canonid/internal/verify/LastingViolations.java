package dev.canonid.internal.verify;

import static java.util.Collections.disjoint;
import static java.util.stream.Collectors.toSet;

import dev.canonid.CanonicalId;
import dev.canonid.internal.engine.ConsistentRead;
import dev.canonid.spi.RowReader;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Tells damage from a write that came between two statements of a check. Damage shows in every
 * check, so an entity that passes one is cleared for good, and a busy page settles too.
 */
final class LastingViolations {
  private LastingViolations() {}

  static List<RepairableViolation> among(
      RowReader rows,
      List<RepairableViolation> found,
      Supplier<List<RepairableViolation>> checkAgain) {
    if (found.isEmpty() || !ConsistentRead.isNeeded(rows)) {
      return found;
    }
    Set<CanonicalId> suspects = new HashSet<>(entitiesOf(found));
    return ConsistentRead.of(
        rows,
        entitiesOf(found),
        () -> {
          List<RepairableViolation> again =
              checkAgain.get().stream()
                  .filter(fault -> !disjoint(suspects, fault.entities()))
                  .toList();
          suspects.retainAll(entitiesOf(again));
          return again;
        },
        LastingViolations::entitiesOf);
  }

  private static Set<CanonicalId> entitiesOf(List<RepairableViolation> faults) {
    return faults.stream().flatMap(fault -> fault.entities().stream()).collect(toSet());
  }
}
