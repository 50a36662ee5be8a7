package dev.canonid;

import java.util.List;

/** What re-keying did, or would do. */
public final class RekeyResult {
  /** Two live aliases that the new matching would make one. */
  public record Collision(EntityIdentity one, EntityIdentity other) {}

  private final long aliases;
  private final long collisionCount;
  private final List<Collision> collisions;

  public RekeyResult(long aliases, long collisionCount, List<Collision> collisions) {
    this.aliases = aliases;
    this.collisionCount = collisionCount;
    this.collisions = List.copyOf(collisions);
  }

  /** How many aliases, live or retired, are in the systems whose matching changes. */
  public long aliases() {
    return aliases;
  }

  /** How many live aliases would take a key that another has. */
  public long collisionCount() {
    return collisionCount;
  }

  /** The first 1,000 of those. Retire one alias of each pair. */
  public List<Collision> collisions() {
    return collisions;
  }

  @Override
  public String toString() {
    return "RekeyResult[aliases=%s, collisionCount=%s, collisions=%s]"
        .formatted(aliases, collisionCount, collisions);
  }
}
