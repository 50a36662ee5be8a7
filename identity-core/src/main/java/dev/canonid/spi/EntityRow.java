package dev.canonid.spi;

import dev.canonid.CanonicalId;
import dev.canonid.EntityType;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One canonical ID.
 *
 * @param survivor where its merge edges lead, kept here so that a look-up is one probe
 * @param edge its own merge, if it is merged away
 * @param splitFrom the entity whose split made it
 * @param version how many journal entries name it
 * @param aliases how many live aliases resolve to it
 * @param members how many canonical IDs resolve to it, its own included
 */
public record EntityRow(
    CanonicalId id,
    EntityType type,
    CanonicalId survivor,
    @Nullable Edge edge,
    Instant createdAt,
    @Nullable CanonicalId splitFrom,
    boolean erased,
    long version,
    int aliases,
    int members) {

  /**
   * A merge.
   *
   * @param parent the ID that the caller named as survivor
   * @param stamp a UUIDv7, which orders the merge among tenures and demotions
   */
  public record Edge(CanonicalId parent, UUID stamp, Instant at) {}

  /** Whether it resolves to itself, or did until it was erased. */
  public boolean isSurvivor() {
    return survivor.equals(id);
  }
}
