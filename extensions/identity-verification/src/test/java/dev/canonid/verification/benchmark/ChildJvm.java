package dev.canonid.verification.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a part of a benchmark in a JVM with options of its own. */
final class ChildJvm {
  static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();

  private ChildJvm() {}

  static void run(Class<?> main, List<String> options, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(JAVA));
    command.add("-Daliases=" + OrderData.ALIASES);
    command.add("-Dprefix=" + OrderData.PREFIX);
    command.addAll(options);
    command.add("-Dorg.slf4j.simpleLogger.defaultLogLevel=warn");
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(List.of(arguments));
    int exit = new ProcessBuilder(command).inheritIO().start().waitFor();
    if (exit != 0) {
      throw new IllegalStateException(main.getSimpleName() + " ended with " + exit);
    }
  }
}
