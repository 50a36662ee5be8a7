package dev.canonid.cli.table;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.cli.Cli;
import dev.canonid.cli.CommandFixture;
import dev.canonid.jdbc.TestDatabase;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Gzip, JSON and comment lines each give the result of the plain table. */
final class FormatsTest extends CommandFixture {
  private static final String LONG = "123456789012345678901234567890";
  private static final String CSV = "crm,web\n" + LONG + ",\n2,zoë\n";
  private static final String FIRST = "{\"crm\":" + LONG + "}";
  private static final String SECOND = "{\"web\": \"zo\\u00eb\", \"crm\": 2, \"erp\": null}";
  private static final String NOTES =
      "# A note, with \"a quote; and | more\n#\n\n#glued\n".repeat(16);

  static Stream<Arguments> sameTable() {
    return Stream.of(
        Arguments.of("ids.csv.gz", CSV),
        Arguments.of("ids.json", "[" + FIRST + ",\n" + SECOND + "]"),
        Arguments.of("IDS.JSON.GZ", "\uFEFF{\"0\":" + FIRST + ",\"1\":" + SECOND + "}\n"),
        Arguments.of("ids.jsonl", FIRST + "\r\n\n" + SECOND),
        Arguments.of("ids.jsonl.gz", FIRST + "\n" + SECOND + "\n"),
        Arguments.of("above.csv", NOTES + "# Made today, do not edit\n" + CSV),
        Arguments.of("above.csv", NOTES + "#version,2\n" + CSV),
        Arguments.of("below.csv", CSV + "# 2 rows, all checked\n#\n#EOF"),
        Arguments.of("above.csv", "#Made today,by the job\n" + CSV),
        Arguments.of("last.csv", NOTES + "# " + CSV),
        Arguments.of("last.tsv", NOTES + "#" + CSV.replace(',', '\t') + "#crm\tweb\n"));
  }

  @ParameterizedTest(name = "{index}: {0}")
  @MethodSource
  void sameTable(String name, String text) throws IOException {
    assertThat(load(named(name, text)).exits(0).out()).contains("Read 2 rows");
    assertThat(entities()).containsExactly("crm:" + LONG, "crm:2 web:zoë");

    cli = Cli.on(TestDatabase.H2.newUrl());
    InputStream original = System.in;
    try (InputStream pipe = Files.newInputStream(folder.resolve(name))) {
      System.setIn(pipe);
      load(Path.of("-"), "--format", name.substring(name.indexOf('.') + 1), "--key", "crm")
          .exits(0);
    } finally {
      System.setIn(original);
    }
    assertThat(entities()).containsExactly("crm:" + LONG, "crm:2 web:zoë");
  }

  @Test
  void aRowThatStartsWithASignIsNoComment() throws IOException {
    load("crm,web\n#1001,a\n").exits(0);
    load("# orders\n#1002,b\n", "--header", "crm,web").exits(0);
    load("#,crm,web\n1,#1003,c\n", "--ignore", "#").exits(0);
    load("# a note\n#crm,web\nann,d\n").exits(0);
    load("# a note\n#crm\n5\n").exits(0);

    assertThat(entities())
        .containsExactly(
            "crm:#1001 web:a", "crm:#1002 web:b", "crm:#1003 web:c", "crm:5", "crm:ann web:d");
    assertThat(load("#crm,web\n#1004,e\n1005,f\n").exits(2).err()).contains("--header-line");
  }

  @Test
  void aHeaderAfterASignMayHaveSpacesAndAQuotedCellIsNoComment() throws IOException {
    load("#Old name,New name\nann,anne\n\"# b\",bob\n# 7,x\n").exits(0);
    load("crm\n1\n# end of the list\n").exits(0);

    assertThat(entities())
        .containsExactlyInAnyOrder(
            "new name:anne old name:ann",
            "new name:bob old name:# b",
            "new name:x old name:# 7",
            "crm:1");
  }

  @Test
  void theNamesInAnOuterObjectAreReadIfAskedForAndOneLineMayBeLong() throws IOException {
    String filler = "x".repeat(600_000);
    Path json =
        named(
            "ids.json",
            "{\"a\":{\"n\":1,\"x\":\"%s\"},\"b\":{\"n\":2.50,\"x\":\"%1$s\"}}".formatted(filler));

    load(json, "--map", "web={_key}", "--map", "crm={n}").exits(0);

    assertThat(entities()).containsExactly("crm:1 web:a", "crm:2.50 web:b");
    assertThat(
            cli.ok(
                "translate",
                named("t.jsonl", "{\"id\":1}"),
                "--type",
                "customer",
                "--column",
                "id",
                "--from",
                "crm",
                "--to",
                "web"))
        .isEqualTo("id,web\n1,a");
  }

  static Stream<Arguments> unreadable() {
    String wide =
        IntStream.range(0, 1_001).mapToObj(i -> "{\"c" + i + "\":null}\n").collect(joining());
    return Stream.of(
        Arguments.of("cut.json", "[{\"crm\":1},{\"crm\":2}", "row 3: End of input"),
        Arguments.of("nested.json", "[{\"crm\":1},{\"crm\":[2]}]", "path $[1].crm"),
        Arguments.of(
            "twice.json", "[{\"crm\":1,\"crm\":2}]", "Duplicate key 'crm'; at path $[0].crm"),
        Arguments.of("more.json", "[{\"crm\":1}][{\"crm\":2}]", "malformed JSON at line 1"),
        Arguments.of(
            "lines.json", "{\"crm\":1}\n{\"crm\":2}\n", "a .jsonl file has one on each line"),
        Arguments.of("two.jsonl", "{\"crm\":1}\n{\"crm\":2}{\"crm\":3}\n", "row 2: malformed"),
        Arguments.of("long.json", "[{\"crm\":\"" + "x".repeat(1_100_000), "limit of 1,000,000"),
        Arguments.of("columns.json", "{\"crm\":{\"0\":\"a\",\"1\":\"b\"}}", "for each column"),
        Arguments.of("data.json", "{\"data\":[{\"crm\":1}]}", "$.data is a list, where an object"),
        Arguments.of("list.jsonl", "[{\"crm\":1}]", "the line is a list, where an object"),
        Arguments.of("wide.jsonl", wide, "more than 1,000 different names"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource
  void unreadable(String name, String text, String cause) throws IOException {
    cli = Cli.on("jdbc:h2:" + folder.resolve("map"));

    assertThat(load(named(name, text)).exits(2).err()).contains(name, cause).hasLineCount(1);

    assertThat(folder.resolve("map.mv.db")).doesNotExist();
  }

  @Test
  void aPackedFileIsReadToItsLastMemberAndRefusedIfItIsCutOff() throws IOException {
    Path packed = named("ids.csv.gz", "crm\n1\n");
    Files.write(packed, Files.readAllBytes(named("more.gz", "2\n")), StandardOpenOption.APPEND);
    load(packed).exits(0);
    byte[] whole = Files.readAllBytes(packed);

    Files.write(packed, Arrays.copyOf(whole, whole.length - 20));
    assertThat(load(packed, "--key", "crm", "--sync", "crm", "--as-of", "now").exits(2).err())
        .contains("cannot be read to its end");
    assertThat(load(file(whole)).exits(2).err()).contains("--format csv.gz");
    assertThat(load(packed, "--format", "xml").exits(2).err()).contains("--format takes");
    assertThat(entities()).containsExactly("crm:1", "crm:2");
  }

  @Test
  void aPackedFileKeepsItsEncoding() throws IOException {
    Path packed = folder.resolve("ids.csv.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
      out.write(CSV.getBytes(UTF_16));
    }

    load(packed, "--encoding", "UTF-16").exits(0);

    assertThat(entities()).containsExactly("crm:" + LONG, "crm:2 web:zoë");
  }

  private Path named(String name, String text) throws IOException {
    Path path = folder.resolve(name);
    boolean packs = name.toLowerCase(Locale.ROOT).endsWith(".gz");
    try (OutputStream file = Files.newOutputStream(path);
        OutputStream out = packs ? new GZIPOutputStream(file) : file) {
      out.write(text.getBytes(UTF_8));
    }
    return path;
  }
}
