package dev.canonid.cli.table.columns;

import dev.canonid.cli.output.Failure;
import dev.canonid.cli.table.source.CsvRows;
import dev.canonid.cli.table.source.InputFile;
import dev.canonid.cli.table.source.JsonRows;
import dev.canonid.cli.table.source.RowSource;
import dev.canonid.cli.table.source.SheetRows;
import dev.canonid.cli.table.source.TableRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** A source of rows whose header is known. */
public record Table(RowSource source, Header header) {
  /** Finds the header of a file. The row that has all the wanted columns is surely that. */
  public static Table of(InputFile file, LayoutOptions options, List<String> wanted)
      throws IOException {
    options.refuseContradictions();
    if (file.endsIn(".json") || file.endsIn(".jsonl")) {
      JsonRows rows = new JsonRows(file, wanted.contains(JsonRows.KEY));
      return of(file.toString(), rows, rows.names(), options);
    }
    LayoutFinder finder = new LayoutFinder(file, options, wanted);
    if (file.isWorkbook() && options.delimiter != null) {
      throw Failure.badInput(file + " is a workbook, so --delimiter does not apply.");
    } else if (file.isWorkbook()) {
      return finder.find(List.of(SheetRows.of(file, options.sheet)));
    } else if (options.sheet != null) {
      throw Failure.badInput(file + " is no .xlsx workbook, so --sheet does not apply.");
    } else if (options.headerLine == null) {
      CsvRows.refuseOtherText(file);
    }
    return finder.find(options.delimiters().stream().map(each -> new CsvRows(file, each)).toList());
  }

  /** Takes the header from a source that names its columns itself. */
  public static Table of(String name, RowSource source, List<String> names, LayoutOptions options) {
    options.refuseContradictions();
    if (Stream.of(options.header, options.headerLine, options.delimiter, options.sheet)
        .anyMatch(Objects::nonNull)) {
      throw Failure.badInput(
          name
              + " names its own columns, so --header, --header-line, --delimiter and --sheet do not apply.");
    }
    return new Table(source, new Header(name, 0, names));
  }

  /** Streams the rows below the header. The caller closes the stream. */
  public Stream<TableRow> allRows() throws IOException {
    // The header is read again, since it may span lines.
    return source.open(Math.max(1, header.line())).filter(row -> row.line() > header.line());
  }

  /** Streams them without blank rows and repeats of the header. */
  public Stream<TableRow> dataRows() throws IOException {
    return allRows().filter(row -> !row.isBlank() && !header.isRepeatedBy(row));
  }

  /** Cuts the rows into lists of about so many. Long rows end a list early. */
  public static Stream<List<TableRow>> chunks(Stream<TableRow> rows, int maxRows, int maxSize) {
    Iterator<TableRow> rest = rows.iterator();
    return Stream.generate(() -> fill(new ArrayList<>(), rest, maxRows, maxSize))
        .takeWhile(chunk -> !chunk.isEmpty())
        .onClose(rows::close);
  }

  static List<TableRow> fill(
      List<TableRow> chunk, Iterator<TableRow> rest, int maxRows, int maxSize) {
    for (int size = 0; chunk.size() < maxRows && size < maxSize && rest.hasNext(); ) {
      TableRow row = rest.next();
      chunk.add(row);
      size += row.size();
    }
    return chunk;
  }
}
