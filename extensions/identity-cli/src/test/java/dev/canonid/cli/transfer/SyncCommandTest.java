package dev.canonid.cli.transfer;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonObject;
import dev.canonid.cli.Cli;
import dev.canonid.cli.CommandFixture;
import dev.canonid.jdbc.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code import --sync}. The store contract holds what a sync does to the map. */
final class SyncCommandTest extends CommandFixture {
  @ParameterizedTest
  @EnumSource
  void idsAreRenumberedAndSwappedAndASecondSyncChangesNothing(TestDatabase database)
      throws IOException {
    cli = Cli.on(database.newUrl());
    load("id,ref\n1,a\n2,b\n3,old\n", "--key", "id").exits(0);
    String first = holder("id", "1");
    Instant past = Instant.now();
    String table = "id,ref\n1,b\n2,a\n3,new\n";

    assertThat(sync(table, "--actor", "nightly").exits(0).out())
        .isEqualToNormalizingNewlines(
            """
            Plan: 1 added, 1 retired, 2 moved, 0 returned.
              ref: 1 added, 1 retired, 2 moved, 0 returned
            Read 3 rows: 0 entities created, 1 alias added, 0 merges.
            Columns: id, ref
            Synced: 1 added, 1 retired, 2 moved, 0 returned.
            """);

    assertThat(entities()).containsExactly("id:1 ref:b", "id:2 ref:a", "id:3 ref:new");
    assertThat(cli.ok("resolve", "customer", "id", "3", "--to", "ref")).isEqualTo("new");
    assertThat(cli.ok("resolve", "customer", "ref", "a", "--at", past)).isEqualTo(first);
    String journal = cli.ok("changes");
    assertThat(journal).contains("nightly");
    assertThat(sync(table).exits(0).out()).contains("Synced: 0 added, 0 retired, 0 moved");
    assertThat(cli.ok("changes")).isEqualTo(journal);
    cli.ok("verify");
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "MYSQL", "MARIADB"})
  void reportListsEveryChangeAndADryRunMakesNone(TestDatabase database) throws IOException {
    cli = Cli.on(database.newUrl());
    load("id,ref,tax\n1,back,t\n").exits(0);
    sync("id,ref\n1,a\n2,=gone\n").exits(0);
    String one = holder("id", "1");
    String two = holder("id", "2");
    List<String> before = entities();
    Path report = folder.resolve("report.csv");
    String table = "id,ref,tax\n1,back,\n2,a,t\n";

    JsonObject tried = sync(table, "--dry-run", "--report", report, "--json").exits(1).json();

    assertThat(entities()).isEqualTo(before);
    List<String> planned = Files.readAllLines(report);
    assertThat(planned.get(0)).isEqualTo("line,column,value,reason,left_out,change,from,to");
    assertThat(planned.stream().skip(1))
        .containsExactlyInAnyOrder(
            "2,ref,back,,,returned,%s,%s".formatted(one, one),
            "3,ref,a,,,moved,%s,%s".formatted(one, two),
            ",ref,'=gone,,,retired,%s,".formatted(two),
            "3,tax,t,\"This ID belongs to another entity, %s.\",cell,,,".formatted(one));

    JsonObject done = sync(table, "--report", report, "--json").exits(1).json();

    assertThat(Files.readAllLines(report)).isEqualTo(planned);
    assertThat(done.get("sync")).isEqualTo(tried.get("plan"));
    assertThat(done.getAsJsonObject("sync").getAsJsonObject("systems").get("ref"))
        .hasToString("{\"added\":0,\"retired\":1,\"moved\":1,\"returned\":1,\"left_alone\":0}");
  }

  @ParameterizedTest
  @EnumSource
  void rowWhoseKeyWasReusedSinceIsLeftAloneAndReported(TestDatabase database) throws IOException {
    cli = Cli.on(database.newUrl());
    String table = "id,ref\n1,a\n";
    load(table).exits(0);
    String oldHolder = holder("id", "1");
    Instant extractedAt = Instant.now();
    cli.ok("retire", oldHolder, "customer", "id", "1");
    cli.ok("register", "customer", "id", "1");
    Path report = folder.resolve("report.csv");

    load(table, "--key", "id", "--sync", "ref", "--as-of", extractedAt, "--report", report)
        .exits(0);

    assertThat(holder("ref", "a")).isEqualTo(oldHolder);
    assertThat(Files.readAllLines(report).get(1))
        .startsWith("2,id,1,")
        .endsWith("left_alone," + oldHolder + ",");
  }

  @Test
  void rowThatNamesASuppressedEntityOnlyByItsCanonicalIdIsCounted() throws IOException {
    String url = TestDatabase.H2.newUrl();
    cli = new Cli(Map.of("CANONID_DB", url, "CANONID_SUPPRESSION_KEY", "ab".repeat(32)));
    load("id,ref\n1,a\n2,b\n").exits(0);
    String gone = holder("id", "1");
    cli.ok("erase", gone, "--suppress");

    Cli.Result result = sync("canonical_id,id,ref\n" + gone + ",9,z\n,2,c\n", "--json");

    assertThat(result.exits(0).json().get("rows_suppressed").getAsInt()).isEqualTo(1);
    assertThat(entities()).containsExactly("id:2 ref:c");
  }

  @Test
  void fileThatIsCutOffOrHasOnlyAHeaderIsRefusedWithTheCount() throws IOException {
    load(rows(40)).exits(0);

    assertThat(refused(rows(20)).err()).contains("20 of the 40 IDs in ref", "--max-retire");
    assertThat(refused(rows(0), "--max-retire", "100%").err()).contains("no rows", "retire 40");
    refused(rows(20), "--dry-run");
    refused(rows(20), "--max-retire", "19");
    refused(rows(20), "--max-retire", "49.9%");

    sync(rows(20), "--max-retire", "50%").exits(0);
    assertThat(sync(rows(5), "--max-retire", "15").exits(0).out()).contains("15 retired");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2,3.91E+16",
        "2,#REF!",
        "2,-",
        "2,n/a",
        "#REF!,b",
        "2,b,stray",
        "2,,b",
        ",b",
        "2,z"
      })
  void syncedCellThatIsLeftOutStopsAll(String row) throws IOException {
    load("id,ref\n1,a\n2,b\n").exits(0);

    Cli.Result result = refused("id,ref\n1,z\n" + row + "\n", "--json");

    assertThat(problems(result)).singleElement().asString().startsWith("3 ");
    assertThat(text(result.jsonError(), "message"))
        .contains("would take them for removed", "line 3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"2", "27", "27,t", "27,t,B-7"})
  void fileThatBreaksOffWithinARowIsRefusedUntilThatLineIsEnded(String rest) throws IOException {
    load("id,tax,ref\n1,s,a\n27,t,B-77\n").exits(0);
    String table = "id,tax,ref\n1,s,a\n" + rest;

    assertThat(refused(table).err()).contains("cut off", "Line 3");

    sync(table + "\r\n").exits(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1,a\n2,bb", "1,a\n2,new", "1,a\n2,", "1\n2", "1,a\n2,bb\n3,b"})
  void lastLineNeedsNoEnd(String rows) throws IOException {
    load("id,ref\n1,a\n2,bb\n").exits(0);

    sync("id,ref\n" + rows).exits(0);
  }

  @Test
  void norDoesOneWhoseIdIsTheStartOfAnotherThatItsEntityKeeps() throws IOException {
    load("id,ref\n1,bb\n2,b\n").exits(0);
    cli.ok("merge", holder("id", "1"), holder("id", "2"));

    sync("id,ref\n1,bb\n2,b").exits(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.0,b", "#REF!,b", "3.91E+16,", ",#REF!", "NULL,b\u200B"})
  void damageInARowThatIsPassedOverHasNotVanishedEither(String row) throws IOException {
    load("id,ref\n1,a\n2,b\n").exits(0);
    String table = "id,ref,land\n1,a,de\n" + row + ",fr\n";

    assertThat(refused(table, "--sync", "id", "--where", "land=de").out()).contains("line 3");

    load(table, "--key", "id", "--where", "land=de").exits(0);
    sync("id,ref,land\n1,a,de\n2,#REF!,fr\n", "--sync", "id", "--where", "land=de").exits(0);
    assertThat(entities()).containsExactly("id:1 ref:a", "id:2 ref:b");
  }

  @Test
  void reportOnAFullDiskStopsAllBeforeTheFirstChange() throws IOException {
    Path full = Path.of("/dev/full");
    assumeTrue(Files.isWritable(full));
    load("id,ref\n1,a\n").exits(0);

    assertThat(sync("id,ref\n1,b\n", "--report", full).exits(2).err())
        .contains("The report /dev/full cannot be written", "Nothing was changed");

    assertThat(entities()).containsExactly("id:1 ref:a");
  }

  @Test
  void severalReturnedKeysAreCounted() throws IOException {
    load(rows(3)).exits(0);
    sync(rows(1), "--sync", "id").exits(0);

    assertThat(sync(rows(3), "--review").exits(0).out()).contains("2 returned keys to review");
  }

  @Test
  void footerThatHoldsNoSyncedIdIsOnlyReported() throws IOException {
    load("id,ref\n1,a\n").exits(0);

    assertThat(sync("id,ref\n1,b\n(1 row)\n").exits(1).out()).contains("Left out 1 row");

    assertThat(entities()).containsExactly("id:1 ref:b");
  }

  @Test
  void rowsThatFailAWhereKeepTheirIds() throws IOException {
    load("id,ref\n1,a\n2,b\n3,c\n4,d\n").exits(0);

    sync("id,ref,land\n1,z,de\n2,b,fr\n3,y,fr\n5,e,fr\n", "--where", "land=de").exits(0);

    assertThat(entities()).containsExactly("id:1 ref:z", "id:2 ref:b", "id:3 ref:c", "id:4");
    assertThat(refused("id,ref,land\n1,z,fr\n", "--where", "land=de").err()).contains("no rows");
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "MYSQL", "MARIADB"})
  void suppressedPersonDoesNotComeBack(TestDatabase database) throws IOException {
    String url = database.newUrl();
    cli =
        new Cli(Map.of("CANONID_DB", url, "CANONID_SUPPRESSION_KEY", "0123456789abcdef".repeat(4)));
    load("id,ref\n1,a\n2,b\n").exits(0);
    cli.ok("erase", "customer", "id", "1", "--suppress");
    String table = "id,ref\n1,renumbered\n2,z\n3,a\n";
    Path report = folder.resolve("report.csv");

    assertThat(sync(table, "--report", report).exits(0).out())
        .contains("2 rows with a suppressed ID");

    assertThat(report).content().doesNotContain("renumbered", ",a,");
    cli = Cli.on(url);
    assertThat(sync(table).exits(1).err()).contains("no suppression key");
    assertThat(entities()).containsExactly("id:2 ref:z");
  }

  @Test
  void idThatCameAfterTheExtractIsLeftAlone() throws IOException {
    load("id,ref\n1,a\n2,b\n").exits(0);
    Instant extracted = Instant.now();
    load("id,ref,created_at\n3,late,2001-01-01\n").exits(0);

    Cli.Result result =
        load("id,ref\n1,a\n", "--key", "id", "--sync", "ID,ref", "--as-of", extracted);

    assertThat(result.exits(0).out()).contains("2 retired, 0 moved, 0 returned, 2 left alone.");
    assertThat(entities()).containsExactly("id:1 ref:a", "id:3 ref:late");
  }

  @Test
  void junkInAnotherColumnAndPlaceholdersStopNothing() throws IOException {
    load("id,ref\n1,a\n2,b\n").exits(0);

    sync("id,ref,tax\n1,z,#REF!\n2,NULL,t\n").exits(0);

    assertThat(entities()).containsExactly("id:1 ref:z", "id:2 tax:t");
  }

  @Test
  void mappedSystemsAreSyncedAndAnIllegibleOneStopsAll() throws IOException {
    load("id,ref\n1,a\n2,b\n").exits(0);
    Object[] mapped = {"--map", "id={person}", "--map", "{source}={value}"};

    refused("person,source,value\n1,ref,z\n2,#REF!,b\n", mapped);
    sync("person,source,value\n1,ref,z\n2,tax,t\n", mapped).exits(0);

    assertThat(entities()).containsExactly("id:1 ref:z", "id:2 tax:t");
  }

  @Test
  void reviewProposesAReturnedKeyWithItsLastHolderAndClashesInOtherColumns() throws IOException {
    load("id,ref,tax\n1,a,t\n2,b,\n3,c,\n").exits(0);
    String last = holder("id", "2");
    sync("id,ref\n1,a\n3,\n", "--sync", "id").exits(0);
    String table = "id,ref,tax\n1,a,\n2,,\n3,c,t\n";

    assertThat(sync(table, "--review", "--dry-run").exits(1).out())
        .contains("up to 1 contested ID and 1 returned key");
    assertThat(cli.json("review", "list").getAsJsonArray("reviews")).isEmpty();
    assertThat(sync(table, "--review").exits(1).out())
        .contains("Sent 1 contested ID and 1 returned key");
    sync(table, "--review").exits(1);

    String returned = holder("id", "2");
    assertThat(returned).isNotEqualTo(last);
    assertThat(cli.json("review", "list").getAsJsonArray("reviews").asList())
        .map(Object::toString)
        .satisfiesExactly(
            review -> assertThat(review).contains(last, returned),
            review -> assertThat(review).contains(holder("id", "1"), holder("id", "3")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --sync ref --as-of now                            | --sync needs --key
          --sync ref --key id                               | --sync needs --as-of
          --sync ref --as-of now --merge                    | never merges
          --key id --as-of now                              | --as-of belongs to --sync
          --key id --max-retire 5                           | --max-retire belongs to --sync
          --key id --sync , --as-of now                     | --sync takes systems
          --key id --sync rfe --as-of now                   | names 'rfe'
          --key id --sync ref --as-of now --ignore ref      | names 'ref'
          --key id --sync ref --as-of yesterday             | is not an ISO 8601
          --key id --sync ref --as-of 2999-01-01            | in the future
          --key id --sync ref --as-of now --max-retire=-1   | but was '-1'
          --key id --sync ref --as-of now --max-retire 101% | but was '101%'
          --key id --sync ref --as-of now --max-retire 0.1  | but was '0.1'
          """)
  void badOptionsAreRefusedBeforeTheMapIsOpened(String options, String cause) throws IOException {
    cli = Cli.on("jdbc:h2:" + folder.resolve("map"));

    assertThat(load("id,ref\n1,a\n", (Object[]) options.split(" ", -1)).exits(2).err())
        .contains(cause);

    assertThat(folder.resolve("map.mv.db")).doesNotExist();
  }

  private Cli.Result sync(String table, Object... options) throws IOException {
    return load(
        table,
        Stream.concat(
                Stream.of("--key", "id", "--sync", "ref", "--as-of", "now"), Stream.of(options))
            .toArray());
  }

  private Cli.Result refused(String table, Object... options) throws IOException {
    String journal = cli.ok("changes");
    Cli.Result result = sync(table, options).exits(1);
    assertThat(result.err()).contains("Nothing was changed");
    assertThat(cli.ok("changes")).isEqualTo(journal);
    return result;
  }

  private String holder(String system, String id) {
    return cli.ok("resolve", "customer", system, id);
  }

  private static String rows(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> i + ",r" + i + "\n")
        .collect(joining("", "id,ref\n", ""));
  }
}
