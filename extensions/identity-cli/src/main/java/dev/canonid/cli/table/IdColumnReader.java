package dev.canonid.cli.table;

import dev.canonid.ExternalId;
import dev.canonid.Identities;
import dev.canonid.Rules;
import dev.canonid.cli.table.columns.CandidateId;
import dev.canonid.cli.table.columns.Header;
import dev.canonid.cli.table.columns.IdTemplate;
import dev.canonid.cli.table.columns.LayoutOptions;
import dev.canonid.cli.table.columns.Table;
import dev.canonid.cli.table.source.Cell;
import dev.canonid.cli.table.source.CellKind;
import dev.canonid.cli.table.source.InputFile;
import dev.canonid.cli.table.source.TableRow;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads every row of a table as it is written, and finds each row's ID in one column. Junk and
 * damage are told from IDs as they are in an import.
 */
public final class IdColumnReader {
  /**
   * A row and what its cell in the column holds. A blank cell has neither an ID nor a flaw.
   *
   * @param flaw why the cell cannot be taken for an ID
   * @param repeatsHeader whether the row is the header again, as where two files were joined
   */
  public record Row(
      TableRow source,
      String cell,
      @Nullable ExternalId id,
      @Nullable String flaw,
      boolean repeatsHeader) {}

  /** The map answers so many IDs in one statement. Long rows end a chunk early. */
  private static final int CHUNK_ROWS = 10_000;

  private static final int CHUNK_SIZE = 1_000_000;

  private final String type;
  private final String system;
  private final boolean asIs;
  private final Table table;
  private final Header header;
  private final int column;
  private final IdTemplate bareCell;
  private final boolean isExport;
  private final ColumnProfiles profiles = new ColumnProfiles();
  private final NonDataRows nonDataRows;
  private int width;

  /** Finds the header and the column, whose cells are IDs of that type and system. */
  public IdColumnReader(InputFile file, LayoutOptions options, String columnName, Rules.Scope scope)
      throws IOException {
    String name = Header.name(columnName);
    this.table = Table.of(file, options, List.of(name));
    this.type = scope.entityType().value();
    this.system = scope.systemName().value();
    this.asIs = options.asIs;
    this.header = table.header();
    this.column = header.column(name);
    this.bareCell = IdTemplate.of(name);
    this.isExport = header.listsAliases() && name.equals(Header.EXTERNAL_ID);
    this.nonDataRows = new NonDataRows(header.names().size(), List.of(column));
    this.width = header.names().size();
  }

  public Header header() {
    return header;
  }

  /**
   * Reads the whole file, so that a fault deep in it is found before anything is printed. Call it
   * once, before {@link #read}.
   *
   * @return the number of cells in the widest row
   */
  public int check() throws IOException {
    try (Stream<TableRow> rows = table.allRows()) {
      rows.forEach(this::learnFrom);
    }
    return width;
  }

  private void learnFrom(TableRow row) {
    width = Math.max(width, row.cells().size());
    if (!row.isBlank() && !header.isRepeatedBy(row)) {
      table.source().check(row, column);
      profiles.of(system, 0).add(row.typedCell(column).unwrapped());
      if (!asIs && !isExport) {
        nonDataRows.add(row);
      }
    }
  }

  /**
   * Streams the rows below the header, some thousands at a time. The caller closes the stream.
   *
   * @param map whose IDs and rules vouch for cells that look damaged
   */
  public Stream<List<Row>> read(Identities map) throws IOException {
    IdChecker checker = new IdChecker(map, profiles, asIs, IdChecker.Use.LOOKING_UP);
    return Table.chunks(table.allRows(), CHUNK_ROWS, CHUNK_SIZE)
        .map(chunk -> checker.prepare(chunk.stream().map(this::candidate).toList()))
        .map(chunk -> chunk.stream().map(candidate -> judge(candidate, checker)).toList());
  }

  private Row judge(CandidateRow candidate, IdChecker checker) {
    TableRow row = candidate.row();
    String cell = row.cell(column);
    if (header.isRepeatedBy(row)) {
      return new Row(row, cell, null, null, true);
    }
    String flaw = flawOfRow(candidate);
    if (flaw != null) {
      return new Row(row, cell, null, flaw, false);
    }
    IdChecker.Verdict verdict = checker.judge(candidate, candidate.ids().get(0));
    String noValue = verdict.value().isEmpty() ? null : "It stands for 'no value'.";
    try {
      return switch (verdict.kind()) {
        case ID -> new Row(row, cell, ExternalId.of(verdict.value()), null, false);
        case NONE, JUNK -> new Row(row, cell, null, noValue, false);
        case FAULTY -> new Row(row, cell, null, verdict.reason(), false);
      };
    } catch (IllegalArgumentException noId) {
      return new Row(row, cell, null, "The " + noId.getMessage() + ".", false);
    }
  }

  private @Nullable String flawOfRow(CandidateRow candidate) {
    TableRow row = candidate.row();
    if (header.unnamedValue(row, false).isPresent()) {
      return "The row has more cells than the header, so they may have shifted. Quote a cell that holds the delimiter.";
    }
    String cell = row.cell(column);
    if (!cell.isEmpty() && candidate.label().filter(label -> !label.equals(cell)).isPresent()) {
      return "The row reads like a total or a footer. If it holds an ID, give --as-is.";
    }
    if (isExport
        && (differs(row, Header.ENTITY_TYPE, type) || differs(row, Header.SYSTEM_NAME, system))) {
      return "The row is of another type or system.";
    }
    return null;
  }

  private boolean differs(TableRow row, String name, String expected) {
    String given = header.has(name) ? row.unguarded(header.column(name)) : "";
    return !given.isEmpty() && !given.equalsIgnoreCase(expected);
  }

  private CandidateRow candidate(TableRow row) {
    Cell cell = isExport ? row.exportedId(column) : row.typedCell(column);
    if (!isExport && !row.unguarded(column).equals(cell.text())) {
      cell = new Cell(cell.text(), CellKind.WRAPPED);
    }
    return new CandidateRow(
        row,
        type,
        List.of(new CandidateId(system, bareCell, List.of(cell))),
        row.isBlank() ? Optional.empty() : nonDataRows.labelOf(row));
  }
}
