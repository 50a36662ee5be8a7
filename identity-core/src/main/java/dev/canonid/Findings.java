package dev.canonid;

import java.util.List;

/** What a verification or repair found. */
public final class Findings {
  private final long entityRows;
  private final long aliasRows;
  private final long found;
  private final long repaired;
  private final List<Violation> violations;

  public Findings(
      long entityRows, long aliasRows, long found, long repaired, List<Violation> violations) {
    this.entityRows = entityRows;
    this.aliasRows = aliasRows;
    this.found = found;
    this.repaired = repaired;
    this.violations = List.copyOf(violations);
  }

  /** How many canonical IDs were checked. */
  public long entityRows() {
    return entityRows;
  }

  /** How many tenures were checked. */
  public long aliasRows() {
    return aliasRows;
  }

  /** How many violations there were. */
  public long found() {
    return found;
  }

  /** How many of them were put right. */
  public long repaired() {
    return repaired;
  }

  /** The first 1,000 of them. */
  public List<Violation> violations() {
    return violations;
  }

  /** Whether no violation is left. */
  public boolean isClean() {
    return found == repaired;
  }

  @Override
  public String toString() {
    return "Findings[entityRows=%s, aliasRows=%s, found=%s, repaired=%s, violations=%s]"
        .formatted(entityRows, aliasRows, found, repaired, violations);
  }
}
