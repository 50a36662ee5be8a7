package dev.canonid.cli.table;

import dev.canonid.Identities;
import dev.canonid.LoadRow;
import dev.canonid.cli.table.ColumnProfiles.Profile;
import dev.canonid.cli.table.IdChecker.Use;
import dev.canonid.cli.table.columns.CandidateId;
import dev.canonid.cli.table.columns.Header;
import dev.canonid.cli.table.columns.RowTranslator;
import dev.canonid.cli.table.columns.Table;
import dev.canonid.cli.table.columns.TableOptions;
import dev.canonid.cli.table.source.TableRow;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads a table to import, once its layout and the meaning of its columns are settled. */
public final class TableReader {
  /** A last row without a line end. It lacks cells if it alone is shorter than the header. */
  public record UnterminatedRow(long line, boolean lacksCells) {}

  /** Rows whose doubtful IDs are looked up together. Long rows end a chunk early. */
  private static final int CHUNK_ROWS = 1_000;

  private static final int CHUNK_CHARACTERS = 30_000;

  private final TableOptions options;
  private final Table table;
  private final Header header;
  private final RowTranslator translator;
  private final Predicate<TableRow> filter;
  private final ColumnProfiles profiles = new ColumnProfiles();
  private final NonDataRows nonDataRows;

  /** Lines that {@link #check} has found. Each is 0 if there is none, and for a query. */
  private long lastLine;

  private long firstShortLine;

  public TableReader(Table table, TableOptions options) {
    this.options = options;
    this.table = table;
    this.header = table.header();
    this.translator = new RowTranslator(header, options);
    this.filter = options.filter().on(header, translator.isExport());
    this.nonDataRows = new NonDataRows(header.names().size(), translator.columns().values());
  }

  public RowTranslator translator() {
    return translator;
  }

  /** The line of the header, or 0 if the file has none. */
  public long headerLine() {
    return header.line();
  }

  /**
   * Reads the whole file, so that a fault deep in it is found before anything is written, and each
   * cell can be judged beside the rest of its column. Call it once, before {@link #rows}. A query
   * needs none of this.
   */
  public void check() throws IOException {
    try (Stream<TableRow> rows = table.dataRows()) {
      rows.forEach(this::learnFrom);
    }
  }

  private void learnFrom(TableRow row) {
    translator.columns().values().forEach(column -> table.source().check(row, column));
    profiles.add(translator.ids(row));
    lastLine = row.line();
    if (firstShortLine == 0 && row.cells().size() < header.names().size() && !isRemark(row)) {
      firstShortLine = row.line();
    }
    if (!options.asIs && !translator.isExport() && !isRemark(row)) {
      nonDataRows.add(row);
    }
  }

  /**
   * Streams the rows for the loader. The caller closes the stream.
   *
   * @param map whose IDs and rules vouch for cells that look damaged
   */
  public Stream<LoadRow> rows(Identities map, SkipListener listener) throws IOException {
    translator.requireSystems(map.steward().rules());
    Use use = options.key().isPresent() ? Use.KEYED : options.merge ? Use.MERGING : Use.JOINING;
    IdChecker idChecker = new IdChecker(map, profiles, options.asIs, use);
    RowChecker rowChecker =
        new RowChecker(translator, idChecker, options.key().orElse(null), listener);
    return Table.chunks(table.dataRows(), CHUNK_ROWS, CHUNK_CHARACTERS)
        .map(chunk -> idChecker.prepare(chunk.stream().map(this::candidate).toList()))
        .mapMulti((chunk, next) -> chunk.forEach(entry -> take(entry, rowChecker, next)));
  }

  /** Tells how the file ends, once it has been {@link #check}ed. */
  public Optional<UnterminatedRow> unterminatedRow() throws IOException {
    return lastLine > 0 && table.source().lacksLastLineEnd()
        ? Optional.of(new UnterminatedRow(lastLine, firstShortLine == lastLine))
        : Optional.empty();
  }

  /** What is known of each column that is a system only by its name, as the header spells that. */
  public Map<String, Profile> guessedSystems() {
    Map<String, Profile> guessed = new LinkedHashMap<>();
    if (!options.maps() && !translator.isExport()) {
      List<String> spellings = header.spellings();
      translator
          .columns()
          .forEach((name, i) -> guessed.put(spellings.get(i), profiles.of(name, 0)));
    }
    return guessed;
  }

  private void take(CandidateRow entry, RowChecker rowChecker, Consumer<LoadRow> next) {
    try {
      // This comes first: in a row whose cells have shifted, a condition would read the wrong one.
      refuseIfMisshapen(entry.row());
      if (!filter.test(entry.row())) {
        rowChecker.passOver(entry);
      } else {
        rowChecker.admit(entry).ifPresent(next);
      }
    } catch (RowTranslator.LeftOut e) {
      rowChecker.leaveOut(entry, e.problem);
    }
  }

  private CandidateRow candidate(TableRow row) {
    List<CandidateId> ids = translator.ids(row);
    if (lastLine == 0) {
      profiles.add(ids);
    }
    return new CandidateRow(
        row, translator.type(row), ids, options.asIs ? Optional.empty() : nonDataRows.labelOf(row));
  }

  private void refuseIfMisshapen(TableRow row) {
    OptionalInt stray = header.unnamedValue(row, options.readsEveryColumn());
    if (stray.isPresent()) {
      throw new RowTranslator.LeftOut(
          row,
          String.valueOf(stray.getAsInt() + 1),
          row.cell(stray.getAsInt()),
          "The header names no such column, so the row's cells may have shifted. Quote a cell that holds the delimiter.");
    }
    if (isRemark(row)) {
      throw new RowTranslator.LeftOut(
          row,
          header.names().get(0),
          row.cell(0),
          "The line has no delimiter and reads like a remark or a footer. If it is an ID, end it with the delimiter.");
    }
  }

  /** Recognizes lines such as "(537 rows)" and "-----", which would pass for IDs. */
  private boolean isRemark(TableRow row) {
    return row.cells().size() == 1
        && header.names().size() > 1
        && (row.cell(0).contains(" ") || row.cell(0).chars().noneMatch(Character::isLetterOrDigit));
  }
}
