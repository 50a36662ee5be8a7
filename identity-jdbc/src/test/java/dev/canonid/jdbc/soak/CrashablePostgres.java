package dev.canonid.jdbc.soak;

import static org.assertj.core.api.Assertions.assertThat;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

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

  /** Stops the server as {@code pg_ctl stop -m immediate} does, and starts it again. */
  void crashAndRecover() throws Exception {
    String pid = Files.readAllLines(data.resolve("postmaster.pid")).get(0);
    assertThat(new ProcessBuilder("sh", "-c", "kill -QUIT " + pid).start().waitFor()).isZero();
    while (Files.exists(data.resolve("postmaster.pid"))) {
      Thread.sleep(10);
    }
    // This frees the folder. It also logs that the server could not be stopped, which is expected.
    server.close();
    server = start(port());
  }

  @Override
  public void close() throws IOException {
    server.close();
  }

  private EmbeddedPostgres start(int port) throws IOException {
    return EmbeddedPostgres.builder()
        .setDataDirectory(data)
        .setCleanDataDirectory(false)
        .setPort(port)
        .setPGStartupWait(Duration.ofMinutes(2))
        .setServerConfig("listen_addresses", "127.0.0.1")
        .setServerConfig("fsync", "on")
        .setServerConfig("synchronous_commit", "on")
        .start();
  }
}
