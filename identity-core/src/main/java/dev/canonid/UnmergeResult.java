package dev.canonid;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What an unmerge did. */
public final class UnmergeResult {
  private final CanonicalId restored;
  private final @Nullable CanonicalId formerSurvivor;
  private final List<Alias> moved;
  private final List<Alias> toReview;

  public UnmergeResult(
      CanonicalId restored,
      @Nullable CanonicalId formerSurvivor,
      List<Alias> moved,
      List<Alias> toReview) {
    this.restored = restored;
    this.formerSurvivor = formerSurvivor;
    this.moved = List.copyOf(moved);
    this.toReview = List.copyOf(toReview);
  }

  /** The ID that was passed, which now resolves to itself. */
  public CanonicalId restored() {
    return restored;
  }

  /** What it resolved to before. Empty if it was not merged away. */
  public Optional<CanonicalId> formerSurvivor() {
    return Optional.ofNullable(formerSurvivor);
  }

  /** The live aliases that went with it. */
  public List<Alias> moved() {
    return moved;
  }

  /**
   * Live aliases that were attached while the two were one, and stayed behind. They may have been
   * meant for either side; {@link Steward#split} moves them.
   */
  public List<Alias> toReview() {
    return toReview;
  }

  /** Whether anything changed. */
  public boolean changed() {
    return formerSurvivor != null;
  }

  @Override
  public String toString() {
    return "UnmergeResult[restored=%s, formerSurvivor=%s, moved=%s, toReview=%s]"
        .formatted(restored, formerSurvivor, moved, toReview);
  }
}
