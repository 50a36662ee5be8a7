package dev.canonid.cli.table.columns;

import static java.util.Comparator.comparing;

import dev.canonid.cli.output.Failure;
import dev.canonid.cli.output.Wording;
import dev.canonid.cli.table.source.CellKind;
import dev.canonid.cli.table.source.InputFile;
import dev.canonid.cli.table.source.RowSource;
import dev.canonid.cli.table.source.TableRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells from a file's top rows how it is split into cells, and which row is its header. */
record LayoutFinder(InputFile file, LayoutOptions options, List<String> wanted) {
  private static final int SAMPLE_ROWS = 50;
  private static final int SAMPLE_CHARACTERS = 200_000;

  /** A number or a date, an e-mail address, or a code with more digits than a year has. */
  private static final Pattern DATA =
      Pattern.compile("\\d[\\d ./:-]*|[^ @]++@[^ .]++\\.\\S+|([^ \\d]*+\\d){5}\\S*");

  /**
   * The top of the file as one source reads it.
   *
   * @param rows the header, then what follows it
   * @param named whether that header has the names that were looked for
   * @param failure what ended the sample early
   */
  private record Sample(
      RowSource source, List<TableRow> rows, boolean named, @Nullable Failure failure) {
    /** How many rows this delimiter splits, if it splits the header. */
    long fit() {
      return rows.isEmpty() || rows.get(0).cells().size() < 2 ? 0 : splitRows(rows);
    }
  }

  /** Finds what the options leave open, and refuses to guess where two readings fit. */
  Table find(List<? extends RowSource> sources) throws IOException {
    // Without a header above it, a line such as #1001,x may well be a row.
    String comment = options.header == null ? "#.*" : "#([#\\s].*)?";
    long comments = options.headerLine == null ? sources.get(0).countLeading(comment) : 0;
    List<Sample> samples = new ArrayList<>();
    for (RowSource source : sources) {
      Sample below = sample(source, options.headerLine == null ? comments + 1 : options.headerLine);
      boolean mayBeComment = comments > 0 && options.header == null;
      samples.add(mayBeComment ? withHeader(sample(source, comments), comments, below) : below);
    }
    Sample best = choose(samples);
    if (options.header != null && (options.headerLine == null || !best.rows().isEmpty())) {
      return new Table(best.source(), givenHeader(best.rows(), comments));
    }
    if (best.rows().isEmpty()) {
      throw Failure.badInput(
          options.headerLine == null
              ? file + " is empty: it needs a header that names its columns."
              : file + " ends before --header-line " + options.headerLine + ".");
    }
    Header header = Header.of(file, best.rows().get(0));
    if (options.headerLine == null && !best.named()) {
      refuseIfNoHeader(header, best.rows());
    }
    if (options.readsEveryColumn()) {
      refuseUnnamedColumn(header, best.rows());
    }
    return new Table(best.source(), header);
  }

  /** The last comment is the header if data follows it, or if it reads like no phrase. */
  private Sample withHeader(Sample fromComment, long comments, Sample below) {
    List<TableRow> rows = fromComment.rows();
    if (rows.size() < 2 || rows.get(0).line() != comments) {
      return below;
    } else if (fromComment.named()) {
      return below.named() && below.rows().get(0).equals(rows.get(1)) ? below : fromComment;
    }
    List<String> names = Header.of(file, rows.get(0)).names();
    // A note has a space after its sign, or else stands above a row that reads like names.
    boolean isPhrase =
        names.stream().anyMatch(name -> name.contains(" "))
            && (!rows.get(0).cell(0).matches("#[^#\\s].*") || mayBeTitle(rows));
    boolean dataFollows = dataColumn(rows.subList(1, rows.size())).isPresent();
    boolean fits = names.size() == rows.get(1).cells().size() && dataColumn(rows).isEmpty();
    return fits && (names.size() == 1 ? dataFollows && !isPhrase : dataFollows || !isPhrase)
        ? fromComment
        : below;
  }

  /** The names of {@code --header}. With a {@code --header-line}, they replace that line's. */
  private Header givenHeader(List<TableRow> rows, long comments) {
    List<String> names = options.givenNames();
    long line = options.headerLine == null ? comments : rows.get(0).line();
    Header header = new Header(file.toString(), line, names);
    boolean tooFew =
        rows.stream().limit(2).allMatch(row -> header.unnamedValue(row, false).isPresent());
    boolean tooMany = names.size() > 1 && splitRows(rows) == 0 && options.delimiter == null;
    if (!rows.isEmpty() && (tooFew || tooMany)) {
      throw file.unreadable(
          rows.get(0).line(),
          "--header names %s, but the row has %s. Name each, or leave a blank for one to pass over; if the row was misread, give --delimiter."
              .formatted(Wording.count(names.size(), "column"), rows.get(0).cells().size()));
    }
    return header;
  }

  private Sample sample(RowSource source, long firstLine) throws IOException {
    List<TableRow> rows = new ArrayList<>();
    Failure failure = null;
    try (Stream<TableRow> top = source.open(firstLine).filter(row -> !row.isBlank())) {
      Table.fill(rows, top.iterator(), SAMPLE_ROWS, SAMPLE_CHARACTERS);
    } catch (Failure e) {
      // Quoted cells are malformed under any delimiter but the right one.
      failure = e;
    }
    if (options.header != null) {
      int width = options.givenNames().size();
      boolean fits = width > 1 && !rows.isEmpty() && rows.get(0).cells().size() == width;
      return new Sample(source, rows, fits, failure);
    }
    int candidates = options.headerLine == null ? rows.size() : Math.min(1, rows.size());
    OptionalInt named =
        IntStream.range(0, candidates)
            .filter(i -> isSurelyHeader(Header.of(file, rows.get(i))))
            .findFirst();
    int header = named.orElseGet(() -> options.headerLine == null ? titleRows(rows) : 0);
    return new Sample(source, rows.subList(header, rows.size()), named.isPresent(), failure);
  }

  private boolean isSurelyHeader(Header header) {
    return header.listsAliases() || (!wanted.isEmpty() && header.names().containsAll(wanted));
  }

  /** A title has one cell, and stands above a table of several columns. */
  private static int titleRows(List<TableRow> rows) {
    int titles = (int) rows.stream().takeWhile(row -> row.filledCells().count() < 2).count();
    List<TableRow> table = rows.subList(titles, rows.size());
    boolean isTable = 2 * splitRows(table) > table.size() && table.size() > titles / 4;
    return isTable ? titles : 0;
  }

  private static long splitRows(List<TableRow> rows) {
    return rows.stream().filter(row -> row.cells().size() > 1).count();
  }

  private Sample choose(List<Sample> samples) {
    Comparator<Sample> bestFirst =
        comparing(Sample::named).thenComparingLong(Sample::fit).reversed();
    List<Sample> ranked = samples.stream().sorted(bestFirst).toList();
    Sample best = ranked.get(0);
    for (Sample sample : ranked) {
      // If nothing splits the header, the delimiter that could not read it may be the right one.
      boolean matters = sample.equals(best) || (best.fit() == 0 && sample.rows().isEmpty());
      if (matters && sample.failure() != null) {
        throw sample.failure();
      }
    }
    if (best.fit() > 0 && ranked.size() > 1 && bestFirst.compare(best, ranked.get(1)) == 0) {
      throw file.unreadable(
          best.rows().get(0).line(),
          "both %s and %s could separate the cells. Name one with --delimiter."
              .formatted(best.source(), ranked.get(1).source()));
    }
    return best;
  }

  private static void refuseIfNoHeader(Header header, List<TableRow> rows) {
    String advice = " Name the header's line with --header-line, even if it is this one.";
    OptionalInt data = dataColumn(rows);
    if (data.isPresent()) {
      throw header.unreadable(
          "%s looks like data, not like a system's name. Is the header missing? Then name the columns with --header A,B.%s"
              .formatted(Wording.quote(rows.get(0).cell(data.getAsInt())), advice));
    } else if (mayBeTitle(rows)) {
      throw header.unreadable("this could be a title or the header." + advice);
    }
  }

  private static OptionalInt dataColumn(List<TableRow> rows) {
    return IntStream.range(0, rows.get(0).cells().size())
        .filter(column -> looksLikeData(rows, column))
        .findFirst();
  }

  /** A name may have digits, as crm2 does, but it does not differ from the IDs only in those. */
  private static boolean looksLikeData(List<TableRow> rows, int column) {
    String name = rows.get(0).cell(column);
    String form = name.replaceAll("\\d+", "0");
    return DATA.matcher(Header.uncommented(name)).matches()
        || Header.isPlaceholder(name)
        || CellKind.of(name) == CellKind.JUNK
        || (form.contains("0")
            && rows.stream()
                .skip(1)
                .anyMatch(row -> row.cell(column).replaceAll("\\d+", "0").equals(form)));
  }

  /** Whether the first row reads like a phrase, and the second more like names than like IDs. */
  private static boolean mayBeTitle(List<TableRow> rows) {
    if (rows.size() < 3 || rows.get(0).cells().stream().noneMatch(cell -> cell.contains(" "))) {
      return false;
    }
    TableRow second = rows.get(1);
    boolean setOff = second.line() - rows.get(0).line() > rows.get(2).line() - second.line();
    return !hasDigit(second)
        && second.filledCells().count() >= rows.get(0).filledCells().count()
        && (setOff || rows.stream().skip(2).allMatch(LayoutFinder::hasDigit));
  }

  private static boolean hasDigit(TableRow row) {
    return row.cells().stream().flatMapToInt(String::chars).anyMatch(Character::isDigit);
  }

  /** One row that is too wide is that row's fault. If the next has the column too, it is not. */
  private static void refuseUnnamedColumn(Header header, List<TableRow> rows) {
    OptionalInt column =
        rows.size() < 2 ? OptionalInt.empty() : header.unnamedValue(rows.get(1), true);
    if (column.isPresent()
        && (rows.size() == 2 || rows.get(2).cells().size() > column.getAsInt())) {
      throw header.unreadable(
          "column %s has values but no name. If this line is a title, give the header's line with --header-line. Otherwise name the column, or pick the others with --columns."
              .formatted(column.getAsInt() + 1));
    }
  }
}
