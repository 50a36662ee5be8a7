package dev.canonid.cli;

import java.io.StringWriter;
import java.io.Writer;
import java.util.Map;

/** Runs the command line in this JVM, so that a benchmark times the command and not its start. */
public final class InProcessCommand {
  private InProcessCommand() {}

  /** Fails unless the command ends with 0. */
  public static void run(String url, String... arguments) {
    StringWriter errors = new StringWriter();
    if (Main.run(arguments, Map.of("CANONID_DB", url), Writer.nullWriter(), errors) != 0) {
      throw new IllegalStateException(String.join(" ", arguments) + " failed: " + errors);
    }
  }
}
