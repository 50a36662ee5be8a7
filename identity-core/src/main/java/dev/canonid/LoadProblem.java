package dev.canonid;

/** A row or cell that a load left out. */
public final class LoadProblem {
  private final long line;
  private final String column;
  private final String value;
  private final String reason;
  private final boolean wholeRow;

  public LoadProblem(long line, String column, String value, String reason, boolean wholeRow) {
    this.line = line;
    this.column = column;
    this.value = value;
    this.reason = reason;
    this.wholeRow = wholeRow;
  }

  /** The row's line. */
  public long line() {
    return line;
  }

  /** The cell's system; or {@code entity_type}, {@code canonical_id} or {@code created_at}. */
  public String column() {
    return column;
  }

  /** The cell, as it was written. */
  public String value() {
    return value;
  }

  /** Why it was left out. */
  public String reason() {
    return reason;
  }

  /** Whether the whole row was left out, or only this cell. */
  public boolean wholeRow() {
    return wholeRow;
  }

  @Override
  public String toString() {
    return "line %s, column %s: %s".formatted(line, column, reason);
  }
}
