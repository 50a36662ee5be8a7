package dev.canonid.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.TestDatabase;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Flyway's jars share one service file. Unless shading merges them, a database goes missing. */
final class ShadedJarIT {
  @Test
  void thePackagedJarCreatesTablesOnBothDatabases(@TempDir Path folder) throws Exception {
    String h2 = "jdbc:h2:" + folder.resolve("store");
    String postgres = TestDatabase.POSTGRESQL.newUrl();
    Alias order = Alias.of("order", "portal", "10482");
    CanonicalId id;
    try (JdbcIdentities source = JdbcIdentities.open(h2)) {
      id = source.register(order);
    }

    runJar("copy", "--db", h2, "--to", postgres);
    runJar("copy", "--db", postgres, "--to", h2 + "2");

    try (JdbcIdentities copy = JdbcIdentities.builder(h2 + "2").checkOnly().build()) {
      assertThat(copy.resolve(order)).contains(id);
    }
  }

  private static void runJar(String... arguments) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-jar", "target/canonid.jar"));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().keySet().removeIf(name -> name.startsWith("CANONID_"));
    Process jar = builder.start();
    String output = new String(jar.getInputStream().readAllBytes(), UTF_8);
    assertThat(jar.waitFor()).as(output).isZero();
  }
}
