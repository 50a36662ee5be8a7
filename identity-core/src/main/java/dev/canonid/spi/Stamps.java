package dev.canonid.spi;

import dev.canonid.CanonicalId;
import java.util.UUID;

/** UUIDv7s, which rise strictly within a process and by the clock between processes. */
final class Stamps {
  private Stamps() {}

  static UUID next() {
    return CanonicalId.generate().value();
  }
}
