package dev.canonid.verification.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;

/** Sends the signals for which Java has no method. */
final class Signals {
  private Signals() {}

  static void send(String signal, ProcessHandle process) throws IOException, InterruptedException {
    String command = "kill -" + signal + " " + process.pid();
    assertThat(new ProcessBuilder("sh", "-c", command).start().waitFor()).isZero();
  }
}
