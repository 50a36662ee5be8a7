package dev.canonid.cli.table;

import static java.util.Comparator.comparing;

import dev.canonid.cli.output.Failure;
import dev.canonid.cli.output.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Which character separates a file's cells, and which row is its header, told from its top rows.
 */
record DelimiterAndHeader(char delimiter, Header header) {
  private static final List<Character> DELIMITERS = List.of(',', ';', '\t', '|');
  private static final String MISREAD_BYTE_ORDER_MARK = "ï»¿";
  private static final int SAMPLE_ROWS = 50;
  private static final int SAMPLE_CHARACTERS = 200_000;
  private static final Pattern NUMBER_OR_DATE = Pattern.compile("\\d[\\d ./:-]*");

  /**
   * The top of the file as one delimiter splits it.
   *
   * @param rows the header, then what follows it
   * @param named whether that header has the names that were looked for
   * @param failure what ended the sample early
   */
  private record Sample(char delimiter, List<Row> rows, boolean named, @Nullable Failure failure) {
    /** How many rows this delimiter splits, if it splits the header. */
    long fit() {
      return rows.isEmpty() || rows.get(0).cells().size() < 2 ? 0 : splitRows(rows);
    }
  }

  /** Finds what the options leave open, and refuses to guess where two readings fit. */
  static DelimiterAndHeader of(TextFile file, TableOptions options) throws IOException {
    List<Sample> samples = new ArrayList<>();
    for (char delimiter : options.delimiter().map(List::of).orElse(DELIMITERS)) {
      samples.add(sample(file, delimiter, options));
    }
    Sample best = choose(file, samples);
    if (best.rows().isEmpty()) {
      throw Failure.badInput(
          options.headerLine == null
              ? file + " is empty: it needs a header that names its columns."
              : file + " ends before --header-line " + options.headerLine + ".");
    }
    Header header = new Header(file, best.rows().get(0));
    if (best.rows().get(0).cell(0).startsWith(MISREAD_BYTE_ORDER_MARK)) {
      throw header.unreadable("the file is marked as UTF-8. Leave out --encoding.");
    }
    if (options.headerLine == null && !best.named()) {
      refuseIfNoHeader(header, best.rows());
    }
    if (options.columns.isEmpty()) {
      refuseUnnamedColumn(header, best.rows());
    }
    return new DelimiterAndHeader(best.delimiter(), header);
  }

  private static Sample sample(TextFile file, char delimiter, TableOptions options)
      throws IOException {
    List<Row> rows = new ArrayList<>();
    Failure failure = null;
    try (CsvRows csv = new CsvRows(file, delimiter, options.firstLine(), bytes -> bytes)) {
      Iterator<Row> source = csv.stream().iterator();
      int characters = 0;
      while (rows.size() < SAMPLE_ROWS && characters < SAMPLE_CHARACTERS && source.hasNext()) {
        Row row = source.next();
        rows.add(row);
        characters += row.cells().stream().mapToInt(String::length).sum();
      }
    } catch (Failure e) {
      // Quoted cells are malformed under any delimiter but the right one.
      failure = e;
    }
    int candidates = options.headerLine == null ? rows.size() : Math.min(1, rows.size());
    OptionalInt named =
        IntStream.range(0, candidates)
            .filter(i -> options.isAnsweredBy(new Header(file, rows.get(i))))
            .findFirst();
    int header = named.orElseGet(() -> options.headerLine == null ? titleRows(rows) : 0);
    return new Sample(delimiter, rows.subList(header, rows.size()), named.isPresent(), failure);
  }

  /** A title has one cell, and stands above a table of several columns. */
  private static int titleRows(List<Row> rows) {
    int titles = (int) rows.stream().takeWhile(row -> row.filledCells() < 2).count();
    List<Row> table = rows.subList(titles, rows.size());
    boolean isTable = 2 * splitRows(table) > table.size() && table.size() > titles / 4;
    return isTable ? titles : 0;
  }

  private static long splitRows(List<Row> rows) {
    return rows.stream().filter(row -> row.cells().size() > 1).count();
  }

  private static Sample choose(TextFile file, List<Sample> samples) {
    Comparator<Sample> bestFirst =
        comparing(Sample::named).thenComparingLong(Sample::fit).reversed();
    List<Sample> ranked = samples.stream().sorted(bestFirst).toList();
    Sample best = ranked.get(0);
    for (Sample sample : ranked) {
      // If nothing splits the header, the delimiter that could not even read it may be the right
      // one.
      boolean matters = sample.equals(best) || (best.fit() == 0 && sample.rows().isEmpty());
      if (matters && sample.failure() != null) {
        throw sample.failure();
      }
    }
    if (best.fit() > 0 && ranked.size() > 1 && bestFirst.compare(best, ranked.get(1)) == 0) {
      throw file.unreadable(
          best.rows().get(0).line(),
          "both %s and %s could separate the cells. Name one with --delimiter."
              .formatted(shown(best.delimiter()), shown(ranked.get(1).delimiter())));
    }
    return best;
  }

  private static void refuseIfNoHeader(Header header, List<Row> rows) {
    String advice = " Name the header's line with --header-line, even if it is this one.";
    for (String name : header.names()) {
      if (NUMBER_OR_DATE.matcher(name).matches()) {
        throw header.unreadable(
            "%s looks like data, not like a system's name. Is the header missing?%s"
                .formatted(Words.quote(name), advice));
      }
    }
    if (mayBeTitle(rows)) {
      throw header.unreadable("this could be a title or the header." + advice);
    }
  }

  /** Whether the first row reads like a phrase, and the second more like names than like IDs. */
  private static boolean mayBeTitle(List<Row> rows) {
    if (rows.size() < 3 || rows.get(0).cells().stream().noneMatch(cell -> cell.contains(" "))) {
      return false;
    }
    Row second = rows.get(1);
    boolean setOff = second.line() - rows.get(0).line() > rows.get(2).line() - second.line();
    return !hasDigit(second)
        && second.filledCells() >= rows.get(0).filledCells()
        && (setOff || rows.stream().skip(2).allMatch(DelimiterAndHeader::hasDigit));
  }

  private static boolean hasDigit(Row row) {
    return row.cells().stream().flatMapToInt(String::chars).anyMatch(Character::isDigit);
  }

  /** One row that is too wide is that row's fault. If the next has the column too, it is not. */
  private static void refuseUnnamedColumn(Header header, List<Row> rows) {
    OptionalInt column =
        rows.size() < 2 ? OptionalInt.empty() : header.unnamedValue(rows.get(1), 0);
    if (column.isPresent()
        && (rows.size() == 2 || rows.get(2).cells().size() > column.getAsInt())) {
      throw header.unreadable(
          "column %s has values but no name. If this line is a title, give the header's line with --header-line. Otherwise name the column, or pick the others with --columns."
              .formatted(column.getAsInt() + 1));
    }
  }

  private static String shown(char delimiter) {
    return delimiter == '\t' ? "tab" : "'" + delimiter + "'";
  }
}
