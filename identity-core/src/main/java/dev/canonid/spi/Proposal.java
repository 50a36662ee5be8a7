package dev.canonid.spi;

import dev.canonid.CanonicalId;
import dev.canonid.EntityType;
import java.time.Instant;

/** A question for a steward: are these two survivors one entity? */
public record Proposal(
    EntityType type, CanonicalId one, CanonicalId other, String actor, String reason, Instant at) {}
