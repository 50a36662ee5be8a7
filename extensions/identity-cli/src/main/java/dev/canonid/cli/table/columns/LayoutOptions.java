package dev.canonid.cli.table.columns;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.canonid.cli.output.Failure;
import dev.canonid.cli.table.source.InputFile;
import dev.canonid.internal.text.Text;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how a file is split into a header, rows and cells. */
public class LayoutOptions {
  @Option(
      names = "--format",
      paramLabel = "ENDING",
      description =
          "csv, xlsx, json or jsonl, and .gz after it if packed. Default: as the file's name ends.")
  @Nullable String format;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The file's encoding. Default: UTF-8.")
  Charset encoding = UTF_8;

  @Option(
      names = "--delimiter",
      paramLabel = "CHAR",
      description =
          "What separates cells: a character, or 'tab'. Default: the one of , ; tab | that fits.")
  @Nullable String delimiter;

  @Option(
      names = "--header-line",
      paramLabel = "N",
      description = "The line of the header. Default: the first below any title.")
  public @Nullable Integer headerLine;

  @Option(
      names = "--header",
      paramLabel = "A,B,...",
      description =
          "The names of the columns, for a file without a header. A blank skips a column.")
  public @Nullable String header;

  @Option(
      names = "--sheet",
      paramLabel = "NAME",
      description = "The sheet to read, if the workbook has several.")
  @Nullable String sheet;

  @Option(
      names = "--as-is",
      description =
          "Take cells for IDs even if they look like junk or damage, as #REF! and 56.0 do.")
  public boolean asIs;

  public InputFile open(Path path) throws IOException {
    if (format != null && !format.matches("(?i)\\.?((csv|tsv|xlsx|jsonl?)(\\.gz)?|gz)")) {
      throw Failure.badInput(
          "--format takes csv, xlsx, json or jsonl, and .gz after it if packed.");
    }
    return new InputFile(path, encoding, format);
  }

  void refuseContradictions() {
    if (headerLine != null && headerLine < 1) {
      throw Failure.badInput("--header-line counts from 1, but was " + headerLine + ".");
    }
    if (header != null && givenNames().stream().allMatch(String::isEmpty)) {
      throw Failure.badInput("--header needs the columns' names, as in --header crm,billing.");
    }
  }

  /** Whether no option picks columns, so that one without a name is a fault. */
  boolean readsEveryColumn() {
    return false;
  }

  /** The names of {@code --header}. */
  List<String> givenNames() {
    return header == null ? List.of() : Stream.of(header.split(",", -1)).map(Text::strip).toList();
  }

  /** The one of {@code --delimiter}, or else the usual ones. */
  List<Character> delimiters() {
    if (delimiter == null) {
      return List.of(',', ';', '\t', '|');
    }
    String chosen = delimiter.equalsIgnoreCase("tab") || delimiter.equals("\\t") ? "\t" : delimiter;
    if (chosen.length() != 1 || "\"\r\n".contains(chosen)) {
      throw Failure.badInput(
          "--delimiter takes 'tab', or one character that is no quote or line break.");
    }
    return List.of(chosen.charAt(0));
  }
}
