package dev.canonid.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.canonid.CanonicalId;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows of one table as a draft has read and changed them, grouped by survivor. */
final class RowOverlay<K, R> {
  private final Function<R, K> key;
  private final Function<R, CanonicalId> survivor;
  private final Map<K, R> stored = new HashMap<>();
  private final Map<K, R> current = new LinkedHashMap<>();
  private final Map<CanonicalId, Map<K, R>> bySurvivor = new HashMap<>();

  RowOverlay(Function<R, K> key, Function<R, CanonicalId> survivor) {
    this.key = key;
    this.survivor = survivor;
  }

  /** Takes in a row from the store, unless the draft has its own version. Tells whether it did. */
  boolean learn(R row) {
    K id = key.apply(row);
    if (current.containsKey(id)) {
      return false;
    }
    stored.put(id, row);
    set(id, row);
    return true;
  }

  /** Sets or, given null, forgets a row. Returns the one before. */
  @Nullable R set(K id, @Nullable R row) {
    R before = row == null ? current.remove(id) : current.put(id, row);
    if (before != null) {
      requireNonNull(bySurvivor.get(survivor.apply(before))).remove(id);
    }
    if (row != null) {
      bySurvivor.computeIfAbsent(survivor.apply(row), any -> new LinkedHashMap<>(4)).put(id, row);
    }
    return before;
  }

  @Nullable R get(K id) {
    return current.get(id);
  }

  @Nullable R stored(K id) {
    return stored.get(id);
  }

  /** A live view. */
  Collection<R> of(CanonicalId id) {
    return bySurvivor.getOrDefault(id, Map.of()).values();
  }

  Stream<R> added() {
    return current.values().stream().filter(row -> !stored.containsKey(key.apply(row)));
  }

  Stream<R> changed() {
    return current.values().stream()
        .filter(row -> !row.equals(stored.getOrDefault(key.apply(row), row)));
  }
}
