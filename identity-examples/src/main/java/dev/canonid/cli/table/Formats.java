package dev.canonid.cli.table;

import dev.canonid.cli.output.Failure;
import java.io.IOException;
import java.io.Reader;
import java.nio.CharBuffer;
import java.util.List;
import java.util.regex.Pattern;

/** Tells what kind of file this is by how it begins, whatever its name. */
final class Formats {
  private static final List<Character> DELIMITERS = List.of(',', ';', '\t', '|');
  private static final int OPENING = 200;

  /** A header may be {@code [crm],[web]}, and an ID may be a GUID in braces. */
  private static final Pattern JSON =
      Pattern.compile("[\\[\\s]*\\{\\s*[\"}]|\\s*\\[\\s*([\\[\\]\"]|-?\\d+\\s*,)");

  private static final Pattern MARKUP = Pattern.compile("(?i)\\s*<(\\?xml|!doctype|html|table)\\b");

  private Formats() {}

  /** Returns each way in which the file might be cut into cells. */
  static List<Grid> grids(TextFile file, TableOptions options) throws IOException {
    if (file.isOldWorkbook()) {
      throw Failure.badInput(
          file
              + " is an old .xls workbook, or one with a password. Save it as .xlsx without a password, or as CSV.");
    }
    if (file.isZip()) {
      if (options.delimiter != null) {
        throw Failure.badInput(file + " is a workbook, so --delimiter does not apply.");
      }
      return List.of(Worksheet.of(file, options.sheet));
    }
    if (options.sheet != null) {
      throw Failure.badInput(file + " is no .xlsx workbook, so --sheet does not apply.");
    }
    if (options.headerLine == null) {
      refuseOtherText(file);
    }
    return options.delimiter().map(List::of).orElse(DELIMITERS).stream()
        .<Grid>map(delimiter -> new Grid.Delimited(file, delimiter))
        .toList();
  }

  private static void refuseOtherText(TextFile file) throws IOException {
    CharBuffer opening = CharBuffer.allocate(OPENING);
    try (Reader text = file.read(bytes -> bytes)) {
      text.read(opening);
    }
    opening.flip();
    boolean isJson = JSON.matcher(opening).lookingAt();
    if (isJson || MARKUP.matcher(opening).lookingAt()) {
      throw Failure.badInput(
          "%s is %s, not a table. Convert it to CSV or .xlsx."
              .formatted(file, isJson ? "JSON" : "XML or HTML"));
    }
  }
}
