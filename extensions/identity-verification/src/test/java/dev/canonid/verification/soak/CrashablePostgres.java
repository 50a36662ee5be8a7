package dev.canonid.verification.soak;

import static dev.canonid.jdbc.Polling.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A PostgreSQL server with durable commits, which can be crashed and recovered. */
final class CrashablePostgres implements AutoCloseable {
  private final Path data;
  private EmbeddedPostgres server;

  CrashablePostgres(Path data) throws IOException {
    this.data = data;
    this.server = start(0);
  }

  static String url(int port) {
    return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=postgres&sslmode=disable";
  }

  int port() {
    return server.getPort();
  }

  void crashAndRecover() throws Exception {
    crash();
    recover();
  }

  /** Stops the server as {@code pg_ctl stop -m immediate} does. */
  void crash() throws Exception {
    Signals.send("QUIT", postmaster());
    eventually(() -> !Files.exists(data.resolve("postmaster.pid")));
    // This frees the folder. It also logs that the server could not be stopped, which is expected.
    server.close();
  }

  void recover() throws IOException {
    server = start(port());
  }

  /**
   * Fills the disk for the server's processes, and returns them. The first that writes to the log
   * panics, and the server replaces them all with new ones, which have room.
   */
  List<ProcessHandle> fillDisk() throws IOException, InterruptedException {
    List<ProcessHandle> processes = postmaster().children().toList();
    for (ProcessHandle process : processes) {
      assertThat(FullDisk.at(0, process) || !process.isAlive()).isTrue();
    }
    return processes;
  }

  @Override
  public void close() throws IOException {
    server.close();
  }

  private ProcessHandle postmaster() throws IOException {
    String pid = Files.readAllLines(data.resolve("postmaster.pid")).get(0);
    return ProcessHandle.of(Long.parseLong(pid)).orElseThrow();
  }

  private EmbeddedPostgres start(int port) throws IOException {
    return durable(data, port).start();
  }

  static EmbeddedPostgres.Builder durable(Path data, int port) {
    return EmbeddedPostgres.builder()
        .setDataDirectory(data)
        .setCleanDataDirectory(false)
        .setPort(port)
        .setPGStartupWait(Duration.ofMinutes(2))
        .setServerConfig("listen_addresses", "127.0.0.1")
        .setServerConfig("lc_messages", "C")
        .setServerConfig("fsync", "on")
        .setServerConfig("synchronous_commit", "on");
  }
}
