package dev.canonid.jdbc.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.canonid.jdbc.servers.Server.Flavor;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Finds a server's program. */
final class Programs {
  private Programs() {}

  /** Asks each candidate what it is, since MariaDB also installs itself as {@code mysqld}. */
  static Path server(Flavor flavor, String searchPath) throws IOException {
    String name = flavor == Flavor.MYSQL ? "mysqld" : "mariadbd";
    StringBuilder passedOver = new StringBuilder();
    for (String folder : searchPath.split(File.pathSeparator, -1)) {
      Path program = Path.of(folder, name);
      if (Files.isExecutable(program)) {
        String version = version(program);
        if (version.contains("MariaDB") == (flavor == Flavor.MARIADB)) {
          return program;
        }
        passedOver.append(" Passed over: ").append(version);
      }
    }
    throw new IllegalStateException(
        "The profile %s needs that server's %s on the PATH. docs/contributing/development.md says how to install it.%s"
            .formatted(flavor, name, passedOver));
  }

  private static String version(Path program) throws IOException {
    Process process = new ProcessBuilder(program.toString(), "--no-defaults", "--version").start();
    return new String(process.getInputStream().readAllBytes(), UTF_8).strip();
  }
}
