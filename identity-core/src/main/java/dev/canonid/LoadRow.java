package dev.canonid;

import static java.util.Objects.requireNonNull;

import dev.canonid.internal.text.Text;
import java.util.List;
import java.util.Optional;

/**
 * One row of a cross-reference table, as text. Immutable. Nothing is checked until {@link
 * Steward#load}, which reports what is wrong with a row and goes on.
 */
public final class LoadRow {
  /** One system's ID, as it was written. */
  public record Cell(String system, String value) {
    public Cell {
      requireNonNull(system, "system");
      requireNonNull(value, "value");
    }
  }

  private final long line;
  private final String type;
  private final List<Cell> cells;
  private final String canonicalId;
  private final String createdAt;
  private final String endedAt;
  private final boolean verbatimIds;
  private final boolean passedOver;

  private LoadRow(
      long line,
      String type,
      List<Cell> cells,
      String canonicalId,
      String createdAt,
      String endedAt,
      boolean verbatimIds,
      boolean passedOver) {
    this.line = line;
    this.type = requireNonNull(type, "type");
    this.cells = cells;
    this.canonicalId = Text.strip(canonicalId);
    this.createdAt = Text.strip(createdAt);
    this.endedAt = Text.strip(endedAt);
    this.verbatimIds = verbatimIds;
    this.passedOver = passedOver;
  }

  /**
   * Starts a row with no cells.
   *
   * @param line where the row stands in its source, for the report
   */
  public static LoadRow of(long line, String type) {
    return new LoadRow(line, type, List.of(), "", "", "", false, false);
  }

  /**
   * Adds a system's ID, unless it is blank. A system may be named more than once. Its first ID then
   * replaces the others: it takes the primary's place from them, unless a steward chose that.
   */
  public LoadRow with(String system, String value) {
    if (Text.strip(value).isEmpty()) {
      return this;
    }
    Cell[] more = cells.toArray(new Cell[cells.size() + 1]);
    more[cells.size()] = new Cell(system, value);
    return new LoadRow(
        line, type, List.of(more), canonicalId, createdAt, endedAt, verbatimIds, passedOver);
  }

  /** Supplies the entity's canonical ID: a UUID or ULID, or blank for none. */
  public LoadRow withCanonicalId(String canonicalId) {
    return new LoadRow(line, type, cells, canonicalId, createdAt, endedAt, verbatimIds, passedOver);
  }

  /**
   * Supplies the start of the row's tenures, or blank for now. It is an ISO 8601 date, or a date
   * and time with {@code T} or a space between them; without an offset it is read as UTC.
   *
   * <p>If the entity holds an ID already, an earlier date moves that tenure's start back, at most
   * to the end of the ID's previous tenure. A later date, or the same one again, changes nothing.
   */
  public LoadRow withCreatedAt(String createdAt) {
    return new LoadRow(line, type, cells, canonicalId, createdAt, endedAt, verbatimIds, passedOver);
  }

  /**
   * Says when the entity gave up the row's IDs, other than its key. They are loaded as history:
   * {@link Steward#resolveAt} finds them from {@link #withCreatedAt} until just before this time. A
   * blank, {@code infinity} or a time in the future means that the entity still holds them.
   *
   * <p>Such a row needs a key or a canonical ID. An ID that someone held at any time in that period
   * is reported and left out, and a tenure that the map has already is not stored twice.
   */
  public LoadRow withEndedAt(String endedAt) {
    return new LoadRow(line, type, cells, canonicalId, createdAt, endedAt, verbatimIds, passedOver);
  }

  /**
   * Vouches that no spreadsheet has touched the row's IDs, as when they come from {@link
   * Steward#export}. Otherwise one such as {@code 1E+10} is reported as a rounded number.
   */
  public LoadRow withVerbatimIds() {
    return new LoadRow(line, type, cells, canonicalId, createdAt, endedAt, true, passedOver);
  }

  /**
   * Marks a row that your filter rejects. It is not loaded, checked or counted, but {@link
   * LoadOptions#withSync a sync} does not take its IDs for vanished.
   */
  public LoadRow passedOver() {
    return new LoadRow(line, type, cells, canonicalId, createdAt, endedAt, verbatimIds, true);
  }

  public boolean isPassedOver() {
    return passedOver;
  }

  public boolean hasVerbatimIds() {
    return verbatimIds;
  }

  public long line() {
    return line;
  }

  public String type() {
    return type;
  }

  /** The cells that are not blank. */
  public List<Cell> cells() {
    return cells;
  }

  public Optional<String> canonicalId() {
    return canonicalId.isEmpty() ? Optional.empty() : Optional.of(canonicalId);
  }

  public Optional<String> createdAt() {
    return createdAt.isEmpty() ? Optional.empty() : Optional.of(createdAt);
  }

  public Optional<String> endedAt() {
    return endedAt.isEmpty() ? Optional.empty() : Optional.of(endedAt);
  }
}
