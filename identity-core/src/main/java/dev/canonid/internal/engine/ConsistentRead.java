package dev.canonid.internal.engine;

import static java.util.stream.Collectors.toSet;

import dev.canonid.CanonicalId;
import dev.canonid.StoreException;
import dev.canonid.internal.shortcuts.SnapshotShortcuts;
import dev.canonid.spi.EntityRow;
import dev.canonid.spi.RowReader;
import dev.canonid.spi.StoredRules;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Gives a read of several statements the result of one state, even in a caller's transaction that
 * has no snapshot. Every write changes the row of its survivor or the rules. So the read is
 * repeated until those are the same before and after it.
 */
public final class ConsistentRead {
  private static final int ATTEMPTS = 20;

  private record State(StoredRules rules, Set<EntityRow> entities) {
    static State of(RowReader rows, Set<CanonicalId> ids) {
      Set<EntityRow> entities = new HashSet<>(rows.entities(ids));
      entities.addAll(
          rows.entities(
              entities.stream()
                  .map(EntityRow::survivor)
                  .filter(survivor -> !ids.contains(survivor))
                  .collect(toSet())));
      return new State(rows.rules(), entities);
    }
  }

  private ConsistentRead() {}

  /** Whether the reader's statements may see different states. */
  public static boolean isNeeded(RowReader rows) {
    return rows instanceof SnapshotShortcuts shortcuts && !shortcuts.seesOneState();
  }

  /** Runs a read that depends on the rules, and on these entities with all that they have. */
  public static <T> T of(RowReader rows, Set<CanonicalId> ids, Supplier<T> read) {
    return of(rows, ids, read, result -> ids);
  }

  /** Runs a read whose result tells which entities it depends on, most likely the expected ones. */
  public static <T> T of(
      RowReader rows,
      Set<CanonicalId> expected,
      Supplier<T> read,
      Function<T, Set<CanonicalId>> dependsOn) {
    if (!isNeeded(rows)) {
      return read.get();
    }
    State before = State.of(rows, expected);
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      T result = read.get();
      State after = State.of(rows, dependsOn.apply(result));
      if (before.rules.equals(after.rules) && before.entities.containsAll(after.entities)) {
        return result;
      }
      before = after;
    }
    throw new StoreException(
        ("other writers changed the entities during each of %s attempts to read them. Read outside"
                + " your transaction, or at REPEATABLE READ.")
            .formatted(ATTEMPTS),
        StoreException.Retry.CALL,
        null);
  }
}
