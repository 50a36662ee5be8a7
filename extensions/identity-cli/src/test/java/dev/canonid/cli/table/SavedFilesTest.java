package dev.canonid.cli.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import dev.canonid.cli.Cli;
import dev.canonid.cli.CommandFixture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Files as people save them give the clean file's result, or a message that says what to do. */
final class SavedFilesTest extends CommandFixture {
  private static final String CLEAN = "crm,web,erp\n001,zoë,x1\n2,,x2\n";

  /** Longer than any buffer or sample, and than a batch of the default size. */
  private static final String MANY_ROWS =
      IntStream.range(0, 6_000)
          .mapToObj(i -> i + ",w" + i + "\n")
          .collect(joining("", "crm,web\n", ""));

  static Stream<Arguments> sameTable() {
    return Stream.of(
        argumentSet("semicolons", CLEAN.replace(',', ';')),
        argumentSet("tabs", CLEAN.replace(',', '\t')),
        argumentSet(
            "quoted tabs",
            "\"crm\"\t\"web\"\t\"erp\"\n\"001\"\t\"zoë\"\t\"x1\"\n\"2\"\t\t\"x2\"\n"),
        argumentSet("CRLF", CLEAN.replace("\n", "\r\n")),
        argumentSet("CR", CLEAN.replace('\n', '\r')),
        argumentSet("byte-order mark before a quote", "\uFEFF" + CLEAN.replace("crm", "\"crm\"")),
        argumentSet("blank rows", "\n" + CLEAN.replace("\n", "\n\n,,\n  \n")),
        argumentSet("title", "Customer IDs\n\n" + CLEAN),
        argumentSet("padded titles", "Customers,,\n\"As of March 1, 2024\",,\n,,\n" + CLEAN),
        argumentSet("title with a comma", "Customers, March\n" + CLEAN.replace(',', ';')),
        argumentSet("sep line", "sep=;\r\n" + CLEAN.replace(',', ';')),
        argumentSet("untidy header", CLEAN.replace("crm,web", " CRM\u00A0, Web ")),
        argumentSet("spaces around quotes", CLEAN.replace("zoë", " \"zoë\" ")),
        argumentSet("empty trailing columns", CLEAN.replace("\n", ",".repeat(16_000) + "\n")),
        argumentSet("two files joined", CLEAN + "\uFEFF" + CLEAN.stripTrailing()));
  }

  @ParameterizedTest
  @MethodSource
  void sameTable(String saved) throws IOException {
    load(saved).exits(0);

    assertThat(entities()).containsExactly("crm:001 erp:x1 web:zoë", "crm:2 erp:x2");
  }

  static Stream<Arguments> settledByAFlag() {
    String table = "crm,web\n1,zoë\n";
    return Stream.of(
        argumentSet("Windows", table.getBytes(ISO_8859_1), "--encoding", "windows-1252"),
        argumentSet("UTF-16", table.getBytes(UTF_16), "--encoding", "UTF-16"),
        argumentSet("UTF-16 without a mark", table.getBytes(UTF_16LE), "--encoding", "UTF-16LE"),
        argumentSet(
            "title as wide as the table",
            ("Our customers, March\n" + table).getBytes(UTF_8),
            "--header-line",
            "2"),
        argumentSet(
            "title with a date",
            ("Exported,2024-03-01\n" + table).getBytes(UTF_8),
            "--header-line",
            "2"),
        argumentSet(
            "column without a name",
            ",crm,web\n0,1,zoë\n".getBytes(UTF_8),
            "--columns",
            "crm,web"));
  }

  @ParameterizedTest
  @MethodSource
  void settledByAFlag(byte[] saved, String flag, String value) throws IOException {
    assertThat(load(file(saved)).exits(2).err()).contains(flag);

    load(file(saved), flag, value).exits(0);

    assertThat(entities()).containsExactly("crm:1 web:zoë");
  }

  @Test
  void twoDelimitersThatFitAreNotGuessedBetween() throws IOException {
    String table = "name, first;crm\nDoe, J;1\n";
    assertThat(load(table).exits(2).err()).contains("both ',' and ';'", "--delimiter");

    load(table, "--delimiter", ";").exits(0);

    assertThat(entities()).containsExactly("crm:1 name, first:Doe, J");
  }

  @Test
  void aCellWithADelimiterDoesNotMakeATitleOfASingleColumnsHeader() throws IOException {
    load("crm\n1\na;b\n2\n").exits(0);

    assertThat(entities()).containsExactly("crm:1", "crm:2", "crm:a;b");
  }

  static Stream<Arguments> unreadable() {
    return Stream.of(
        argumentSet("bad byte", MANY_ROWS + "x,zoë\n", "line 6002: this is not UTF-8"),
        argumentSet(
            "bad byte, CRLF",
            MANY_ROWS.replace("\n", "\r\n") + "x,ë",
            "line 6002: this is not UTF-8"),
        argumentSet("open quote", MANY_ROWS + "x,\"y\nz,z\n", "line 6002: a quote"),
        argumentSet("text after a quote", MANY_ROWS + "x,\"y\"z\n", "line 6002: a quote"),
        argumentSet("two stray quotes", MANY_ROWS + "x,\"y\nv,w\nz,5\"\n", "line 6002: a quote"),
        argumentSet(
            "long line",
            MANY_ROWS + "x".repeat(1_000_001),
            "line 6002: the line is over the limit of 1,000,000"),
        argumentSet(
            "many columns",
            MANY_ROWS + "x,".repeat(1_001),
            "line 6002: the row is over the limit of 1,000 columns"),
        argumentSet("empty", " \n", "is empty"),
        argumentSet("no header", "1,a\n2,b\n", "line 1: '1' looks like data"),
        argumentSet("one name twice", "crm,CRM\n1,2\n", "two columns are named 'crm'"),
        argumentSet(
            "part of the view",
            "canonical_id,entity_type,external_id\n",
            "no column 'system_name'"));
  }

  @ParameterizedTest
  @MethodSource
  void unreadable(String saved, String message) throws IOException {
    cli = Cli.on("jdbc:h2:" + folder.resolve("map"));
    Path input = file(saved.getBytes(ISO_8859_1));

    Cli.Result result = load(input).exits(2);

    assertThat(result.err()).startsWith(input.toString()).contains(message).hasLineCount(1);
    assertThat(folder.resolve("map.mv.db")).doesNotExist();
  }

  @Test
  void aRowWithTooManyIdsIsLeftOut() throws IOException {
    String table = "crm\n" + "1|".repeat(10_001) + "\n2\n";

    assertThat(load(table, "--multi", "crm=|").exits(1).out())
        .contains("line 2", "limit of 10,000 IDs");
    assertThat(entities()).containsExactly("crm:2");
  }
}
