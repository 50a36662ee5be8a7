package dev.canonid;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a merge did. */
public final class MergeResult {
  private final CanonicalId survivor;
  private final @Nullable CanonicalId merged;
  private final List<Alias> moved;
  private final List<Alias> demoted;

  public MergeResult(
      CanonicalId survivor, @Nullable CanonicalId merged, List<Alias> moved, List<Alias> demoted) {
    this.survivor = survivor;
    this.merged = merged;
    this.moved = List.copyOf(moved);
    this.demoted = List.copyOf(demoted);
  }

  /** The ID that both sides now resolve to. */
  public CanonicalId survivor() {
    return survivor;
  }

  /**
   * The lower end of the new edge: pass it to {@link Steward#unmerge} to undo this merge. Empty if
   * the two were one already.
   */
  public Optional<CanonicalId> merged() {
    return Optional.ofNullable(merged);
  }

  /** The duplicate's live aliases, which now resolve to the survivor. */
  public List<Alias> moved() {
    return moved;
  }

  /** Those that became secondary, because the survivor has an ID in their system. */
  public List<Alias> demoted() {
    return demoted;
  }

  /** Whether anything changed. */
  public boolean changed() {
    return merged != null;
  }

  @Override
  public String toString() {
    return "MergeResult[survivor=%s, merged=%s, moved=%s, demoted=%s]"
        .formatted(survivor, merged, moved, demoted);
  }
}
