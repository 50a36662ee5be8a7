package dev.canonid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine.Command;

final class UsageTest extends CommandFixture {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "->",
      textBlock =
          """
          import FILE                                  -> --type customer
          import nowhere.csv --type c                  -> nowhere.csv: no such file
          import FILE --type c --key erp               -> It has: crm, web
          import FILE --type c --ignore erp            -> It has: crm, web
          import FILE --type c --key crm --merge       -> give one of the two
          import FILE --type c --multi web=            -> needs a separator
          import FILE --type c --batch-size 10001      -> from 1 to 10000
          import FILE --type c --encoding klingon      -> is not an encoding
          import FILE --type c --header-line 9         -> ends before --header-line 9
          resolve customer crm                         -> TYPE SYSTEM ID
          resolve customer crm -x1                     -> starts with a dash
          resolve customer crm 1 --at yesterday        -> ISO 8601
          merge 1 2                                    -> neither a canonical ID
          split c:crm:1 c crm 1 web                    -> SYSTEM ID
          changes --limit 0                            -> at least 1
          improt                                       -> Did you mean import
          """)
  void wrongUsageGetsOneMessage(String command, String message) throws IOException {
    Path table = file("crm,web\n1,a\n");

    Cli.Result result =
        cli.run(
            Stream.of(command.split(" "))
                .map(word -> word.equals("FILE") ? table : word)
                .toArray());

    assertThat(result.exits(2).err()).contains(message).doesNotContain("Exception").hasLineCount(1);
    assertThat(result.out()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "stats",
        "verify",
        "export",
        "changes",
        "rules",
        "repair",
        "resolve c s 1",
        "show c s 1",
        "status c s 1",
        "history c s 1",
        "erase c s 1",
        "merge c:s:1 c:s:2"
      })
  void aMistypedPathCreatesNoFile(String command) {
    cli = Cli.on("jdbc:h2:file:" + folder.resolve("typo") + ";LOCK_TIMEOUT=1000");

    assertThat(cli.run((Object[]) command.split(" ")).exits(3).err())
        .contains("no map at " + folder.resolve("typo.mv.db"));
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aNewFileIsAnnouncedOnceAndAMistypedSchemaIsNotCreated() {
    cli = Cli.on("jdbc:h2:" + folder.resolve("map"));
    assertThat(cli.run("register", "c", "s", "1").exits(0).err()).contains("Created a new map");
    assertThat(cli.run("register", "c", "s", "2").exits(0).err()).isEmpty();

    assertThat(cli.run("stats", "--schema", "typo").exits(3).err())
        .containsIgnoringCase("schema typo");
    assertThat(text(cli.json("stats"), "entities")).isEqualTo("2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "stats --db jdbc:h2:mem:;NO_SUCH_SETTING=1;PASSWORD=s3cret",
        "stats --db jdbc:postgresql://127.0.0.1:port/db?password=s3cret",
        "stats --db jdbc:postgresql://user:s3cret@127.0.0.1/db",
        "stats --db jdbc:mysql://127.0.0.1:port/db?password=s3cret",
        "stats --db jdbc:mysql://user:s3cret@127.0.0.1/db",
        "stats --db jdbc:mysql://(host=127.0.0.1,port=x,password=s3cret)/db",
        "stats --db jdbc:mysql://address=(host=127.0.0.1)(password=s3cret)(port/db",
        "stats --db jdbc:mysql://127.0.0.1:port/db?password1=s3cret",
        "stats --db jdbc:mysql://(host=127.0.0.1,password2=s3cret,port/db",
        "stats --db jdbc:mariadb:127.0.0.1/db?keyStorePassword=s3cret",
        "stats --db jdbc:mariadb://address=(port=x)(password=s3cret)/db",
        "stats --db postgres://user:s3cret@127.0.0.1/db",
        "stats --db jdbc:oracle:thin:user/s3cret@127.0.0.1",
        "stats --database=jdbc:h2:mem:;PASSWORD=s3cret",
        "stats jdbc:postgresql://127.0.0.1/db?user=u&password=s3cret&ssl=false",
        "import jdbc:postgresql://user:s3cret@127.0.0.1/db",
        "unmerge jdbc:h2:mem:;PASSWORD=s3cret-and-so-long-that-a-message-cuts-it"
      })
  void noMessageShowsAPassword(String command) {
    Cli.Result result = cli.run((Object[]) command.split(" "));

    assertThat(result.exitCode()).isIn(2, 3);
    assertThat(result.out() + result.err()).isNotBlank().doesNotContain("s3cret");
  }

  @Test
  void everyCommandHasHelpAndIsInTheManual() throws IOException {
    String manual = Files.readString(Path.of("../../docs/data/command-line.md"));
    List<String> commands =
        Stream.of(Main.class.getAnnotation(Command.class).subcommands())
            .map(type -> type.getAnnotation(Command.class).name())
            .toList();

    assertThat(commands)
        .contains("import")
        .allSatisfy(
            command -> {
              assertThat(cli.ok(command, "--help")).startsWith("Usage: canonid " + command);
              assertThat(manual).contains("| `" + command);
            });
  }

  @Test
  void versionIsThatOfTheBuild() throws IOException {
    String version = text(cli.json("--version"), "version");

    assertThat(Files.readString(Path.of("pom.xml"))).contains("<version>" + version + "</version>");
    assertThat(Cli.withoutDatabase().ok("--version")).isEqualTo("canonid " + version);
  }
}
