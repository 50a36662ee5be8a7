package dev.canonid.cli.table.columns;

import dev.canonid.cli.table.source.Cell;
import java.util.List;

/**
 * An ID as a row writes it, before any check.
 *
 * @param parts the cells that fill the template, none of them blank
 */
public record CandidateId(String system, IdTemplate template, List<Cell> parts) {
  /** Stands for the system of an ID whose row does not say, legibly, which system it is of. */
  public static final String UNKNOWN_SYSTEM = "";

  public String text() {
    return template.fill(parts);
  }

  /** Whether all of it may mean "no value". With another part, the ID still tells rows apart. */
  public boolean mayBeJunk() {
    return !isPlain() && parts.stream().allMatch(part -> part.unwrapped().kind().mayBeJunk());
  }

  /** Whether no check could find fault with any part. */
  public boolean isPlain() {
    boolean isPlain = true;
    for (Cell part : parts) {
      isPlain &= part.kind().isPlain();
    }
    return isPlain;
  }

  public CandidateId unwrapped() {
    return new CandidateId(system, template, parts.stream().map(Cell::unwrapped).toList());
  }
}
