package dev.canonid.cli.table;

import static java.util.Comparator.comparingLong;

import dev.canonid.Identities;
import dev.canonid.LoadProblem;
import dev.canonid.LoadRow;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a file to import, once its layout and the meaning of its columns are settled. */
public final class TableReader {
  /** Rows whose doubtful IDs are looked up together. Long rows end a chunk early. */
  private static final int CHUNK_ROWS = 1_000;

  private static final int CHUNK_CHARACTERS = 30_000;

  private final TableOptions options;
  private final Grid grid;
  private final Header header;
  private final RowTranslator translator;
  private final RowFilter filter;
  private Census census = new Census();
  private PassedOver passedOver = new PassedOver();
  private @Nullable Row lastRow;
  private long shortRows;
  private Totals.@Nullable Found totals;

  /** Where a value without a column name begins to be a fault: columns may be passed over. */
  private final int strictFrom;

  public TableReader(TextFile file, TableOptions options) throws IOException {
    options.refuseContradictions();
    Layout layout = Layout.of(file, options);
    this.options = options;
    this.grid = layout.grid();
    this.header = layout.header();
    this.translator = RowTranslator.of(header, options);
    this.filter = new RowFilter(header, options, translator instanceof AliasPerRow);
    this.strictFrom = options.readsEveryColumn() ? 0 : header.names().size();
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
   * cell can be judged beside the rest of its column. Call it before {@link #load}.
   */
  public void check(UnaryOperator<InputStream> meter) throws IOException {
    census = new Census();
    shortRows = 0;
    Totals ending = new Totals();
    try (Rows rows = open(meter)) {
      belowHeader(rows)
          .forEach(
              row -> {
                translator.columns().values().forEach(column -> grid.check(row, column));
                census.add(translator.ids(row));
                lastRow = row;
                shortRows += isShort(row) ? 1 : 0;
                if (!isRemark(row)) {
                  ending.add(row);
                }
              });
    }
    boolean trusted = options.asIs || translator instanceof AliasPerRow;
    totals = trusted ? null : ending.find(translator).orElse(null);
  }

  /**
   * Hands the rows to the loader. It may be called again, and reads the file anew.
   *
   * @param map whose IDs and rules vouch for cells that look damaged
   * @param leftOut gets the problems that the reader finds itself
   */
  public <T> T load(
      Identities map,
      UnaryOperator<InputStream> meter,
      Function<Stream<LoadRow>, T> loader,
      Consumer<LoadProblem> leftOut,
      Withheld withheld)
      throws IOException {
    Screen screen = new Screen(map, census, options);
    Intake intake = new Intake(translator, screen, options.key().orElse(null), leftOut, withheld);
    passedOver = intake.passedOver;
    try (Rows rows = open(meter)) {
      Iterator<Row> source = belowHeader(rows).iterator();
      return loader.apply(
          Stream.iterate(nextChunk(source), chunk -> !chunk.isEmpty(), last -> nextChunk(source))
              .mapMulti(
                  (chunk, next) -> {
                    screen.prepare(chunk);
                    chunk.forEach(entry -> take(entry, intake, next));
                  }));
    }
  }

  /** Tells how the file ends, once it has been {@link #check}ed. */
  public Optional<OpenEnd> openEnd() throws IOException {
    return lastRow != null && grid.endsOpen()
        ? Optional.of(new OpenEnd(lastRow.line(), shortRows == 1 && isShort(lastRow)))
        : Optional.empty();
  }

  /** What the last load passed over. */
  public PassedOver passedOver() {
    return passedOver;
  }

  /** The columns that were taken for systems, but say the same few things in most rows. */
  public List<RemarkColumn> remarkColumns() {
    if (options.maps() || translator instanceof AliasPerRow || translator.columns().size() < 2) {
      return List.of();
    }
    return translator.columns().keySet().stream()
        .filter(name -> !options.key().equals(Optional.of(name)))
        .map(name -> new RemarkColumn(header.spelling(name), census.of(name, 0).commonplaces()))
        .filter(column -> column.repeats() > 0)
        .sorted(comparingLong(RemarkColumn::repeats).reversed())
        .toList();
  }

  private void take(Entry entry, Intake intake, Consumer<LoadRow> next) {
    try {
      // This comes first: in a row whose cells have shifted, a condition would read the wrong one.
      refuseIfMisshapen(entry.row());
      if (!filter.accepts(entry.row())) {
        intake.passOver(entry);
      } else if (totals != null && totals.line() == entry.row().line()) {
        intake.admitUnlessTotals(entry, totals.label()).ifPresent(next);
      } else {
        intake.admit(entry).ifPresent(next);
      }
    } catch (RowTranslator.LeftOut problem) {
      intake.leaveOut(entry, problem);
    }
  }

  private List<Entry> nextChunk(Iterator<Row> source) {
    List<Entry> chunk = new ArrayList<>();
    int characters = 0;
    while (chunk.size() < CHUNK_ROWS && characters < CHUNK_CHARACTERS && source.hasNext()) {
      Row row = source.next();
      chunk.add(new Entry(row, translator.type(row), translator.ids(row)));
      characters += row.length();
    }
    return chunk;
  }

  private void refuseIfMisshapen(Row row) {
    OptionalInt stray = header.unnamedValue(row, strictFrom);
    if (stray.isPresent()) {
      throw new RowTranslator.LeftOut(
          String.valueOf(stray.getAsInt() + 1),
          row.cell(stray.getAsInt()),
          "The header names no such column, so the row's cells may have shifted. Quote a cell that holds the delimiter.");
    }
    if (isRemark(row)) {
      throw new RowTranslator.LeftOut(
          header.names().get(0),
          row.cell(0),
          "The line has no delimiter and reads like a remark or a footer. If it is an ID, end it with the delimiter.");
    }
  }

  private boolean isShort(Row row) {
    return row.cells().size() < header.names().size() && !isRemark(row);
  }

  /** Recognizes lines such as "(537 rows)" and "-----", which would pass for IDs. */
  private boolean isRemark(Row row) {
    return row.cells().size() == 1
        && header.names().size() > 1
        && (row.cell(0).contains(" ") || row.cell(0).chars().noneMatch(Character::isLetterOrDigit));
  }

  private Rows open(UnaryOperator<InputStream> meter) throws IOException {
    return grid.open(Math.max(1, header.line()), meter);
  }

  private Stream<Row> belowHeader(Rows rows) {
    return rows.stream().filter(row -> row.line() > header.line() && !header.isRepeatedBy(row));
  }
}
