package dev.canonid.jdbc.internal.cache;

import java.util.UUID;

/** Quick 64-bit hashes, all of whose bits are usable. */
final class Hashing {
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private Hashing() {}

  /** A string keeps its hash code, so a look-up need not read the text before it can probe. */
  static long ofAlias(String type, String system, String key) {
    return mix(mix(GOLDEN_RATIO, 31L * type.hashCode() + system.hashCode()), key.hashCode());
  }

  static long ofId(UUID id) {
    return mix(mix(GOLDEN_RATIO, id.getMostSignificantBits()), id.getLeastSignificantBits());
  }

  /** Picks one of so many places by the upper half of a hash. */
  static int placeOf(long hash, int places) {
    return (int) (((hash >>> Integer.SIZE) * places) >>> Integer.SIZE);
  }

  static long mix(long hash, long word) {
    long both = (hash ^ word) * GOLDEN_RATIO;
    return (both ^ (both >>> Integer.SIZE)) * GOLDEN_RATIO;
  }
}
