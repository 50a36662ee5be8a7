package dev.canonid.jdbc.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.Alias;
import dev.canonid.jdbc.JdbcIdentities;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** H2 acknowledges a commit before it writes it, unless each opening of the file says otherwise. */
final class WriteDelayTest {
  private static final int WRITES = 50;

  @TempDir Path folder;
  private final BlockingQueue<String> output = new LinkedBlockingQueue<>();
  private final List<String> warnings = new ArrayList<>();

  @Test
  void aFileThatTheLibraryOpensKeepsEveryAcknowledgedWrite() throws Exception {
    assertThat(survivorsOfAKill("")).isEqualTo(WRITES);
    assertThat(warnings).noneMatch(line -> line.contains("WRITE_DELAY"));
  }

  @Test
  void aFileWithAWriteDelayLosesWritesAndIsWarnedOf() throws Exception {
    assertThat(survivorsOfAKill(";WRITE_DELAY=600000")).isLessThan(WRITES);
    assertThat(warnings).anyMatch(line -> line.contains("Add ;WRITE_DELAY=0"));
  }

  @SuppressWarnings("try") // The writer is there to be killed.
  private long survivorsOfAKill(String settings) throws Exception {
    String url = "jdbc:h2:" + folder.resolve("store");
    JdbcIdentities.open(url).close();
    try (ChildProcess writer = new ChildProcess(Registrar.class, output::add, url + settings)) {
      for (String line = output.take(); !line.equals("done"); line = output.take()) {
        warnings.add(line);
      }
    }
    try (JdbcIdentities reopened = JdbcIdentities.open(url)) {
      return reopened.steward().stats().entities();
    }
  }

  /** Writes, says so, and waits to be killed. */
  static final class Registrar {
    private Registrar() {}

    public static void main(String[] args) throws IOException {
      JdbcIdentities identities = JdbcIdentities.open(args[0]);
      for (int n = 0; n < WRITES; n++) {
        identities.register(Alias.of("order", "portal", "o" + n));
      }
      System.out.println("done");
      System.in.read();
    }
  }
}
