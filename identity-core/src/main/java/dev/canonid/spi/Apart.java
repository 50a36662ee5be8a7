package dev.canonid.spi;

import dev.canonid.CanonicalId;

/** A steward's word that two canonical IDs differ. Each is stored in both directions. */
public record Apart(CanonicalId one, CanonicalId other) {}
