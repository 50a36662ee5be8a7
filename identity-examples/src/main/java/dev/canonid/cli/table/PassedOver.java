package dev.canonid.cli.table;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** What a reading kept from the loader without calling it an error. */
public final class PassedOver {
  private static final int MAX_NAMED = 20;

  private final Map<String, Long> junk = new LinkedHashMap<>();
  long rows;
  long placeholders;

  void junk(String value) {
    placeholders++;
    if (junk.size() < MAX_NAMED || junk.containsKey(value)) {
      junk.merge(value, 1L, Long::sum);
    }
  }

  /** The rows that failed a {@code --where}. */
  public long rows() {
    return rows;
  }

  /** The cells of junk, and the placeholders in rows that the reader left out. */
  public long placeholders() {
    return placeholders;
  }

  /** The first twenty values of junk, and how often each was met. */
  public Map<String, Long> junk() {
    return Collections.unmodifiableMap(junk);
  }
}
