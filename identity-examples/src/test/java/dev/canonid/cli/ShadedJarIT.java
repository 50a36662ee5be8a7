package dev.canonid.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.TestDatabase;
import java.net.URL;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What only the packaged jar shows: what it carries, and what it must be given. */
final class ShadedJarIT {
  private static final String JAR = "target/canonid.jar";

  /** Flyway's jars share one service file. Unless shading merges them, a database goes missing. */
  @Test
  void thePackagedJarCreatesTablesOnBothDatabases(@TempDir Path folder) throws Exception {
    String h2 = "jdbc:h2:" + folder.resolve("store");
    String postgres = TestDatabase.POSTGRESQL.newUrl();
    Alias order = Alias.of("order", "portal", "10482");
    CanonicalId id;
    try (JdbcIdentities source = JdbcIdentities.open(h2)) {
      id = source.register(order);
    }

    runJar(0, "copy", "--db", h2, "--to", postgres);
    runJar(0, "copy", "--db", postgres, "--to", h2 + "2");

    try (JdbcIdentities copy = JdbcIdentities.builder(h2 + "2").checkOnly().build()) {
      assertThat(copy.resolve(order)).contains(id);
    }
  }

  @Test
  void itCarriesNoDriverOfAnotherLicenceAndSaysHowToBringOne() throws Exception {
    try (ZipFile jar = new ZipFile(JAR)) {
      assertThat(jar.stream().map(ZipEntry::getName))
          .noneMatch(name -> name.startsWith("com/mysql/") || name.startsWith("org/mariadb/"));
    }
    assertThat(runJar(3, "stats", "--db", "jdbc:mysql://127.0.0.1:port/shop"))
        .contains("--driver JAR", "com.mysql:mysql-connector-j");
  }

  @Test
  void theOtherServersDriverIsAnsweredWithItsOwnUrl() throws Exception {
    String driver = driverFor("jdbc:mariadb://127.0.0.1/");

    assertThat(runJar(3, "stats", "--db", "jdbc:mysql://127.0.0.1:port/shop", driver))
        .contains("if the URL begins with jdbc:mariadb:")
        .doesNotContain("--driver");
  }

  @ParameterizedTest
  @EnumSource(names = {"MYSQL", "MARIADB"})
  void withADriverItCopiesThereAndBack(TestDatabase database, @TempDir Path folder)
      throws Exception {
    String h2 = "jdbc:h2:" + folder.resolve("store");
    String server = database.newUrl().replaceFirst("&allowMultiQueries.*", "");
    String schema = TestDatabase.uniqueName();
    String driver = driverFor(server);
    String id = Cli.on(h2).ok("register", "order", "portal", "10482", "--schema", schema);

    runJar(0, "copy", "--schema", schema, "--db", h2, "--to", server, driver);
    runJar(0, "copy", "--schema", schema, "--db", server, "--to", h2 + "2", driver);

    assertThat(Cli.on(h2 + "2").ok("resolve", "order", "portal", "10482", "--schema", schema))
        .isEqualTo(id);
  }

  private static String driverFor(String url) throws Exception {
    URL source =
        DriverManager.getDriver(url).getClass().getProtectionDomain().getCodeSource().getLocation();
    return "--driver=" + Path.of(source.toURI());
  }

  private static String runJar(int exitCode, String... arguments) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-jar", JAR));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().keySet().removeIf(name -> name.startsWith("CANONID_"));
    Process jar = builder.start();
    String output = new String(jar.getInputStream().readAllBytes(), UTF_8);
    assertThat(jar.waitFor()).as(output).isEqualTo(exitCode);
    return output;
  }
}
