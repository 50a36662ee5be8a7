package dev.canonid.spi;

import dev.canonid.CanonicalId;
import java.util.List;

/** A steward's word that two canonical IDs differ. Each is stored in both directions. */
public record Apart(CanonicalId one, CanonicalId other) {
  List<Apart> bothWays() {
    return List.of(this, new Apart(/* one= */ other, /* other= */ one));
  }
}
