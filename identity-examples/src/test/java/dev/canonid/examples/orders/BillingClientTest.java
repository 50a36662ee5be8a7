package dev.canonid.examples.orders;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canonid.CanonicalId;
import dev.canonid.jdbc.calls.CallRequest;
import dev.canonid.jdbc.calls.Outcome;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpTimeoutException;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

final class BillingClientTest {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
  private static final CallRequest CALL = CallRequest.of("invoice", CanonicalId.generate());

  private static ServerSocket listen() throws IOException {
    return new ServerSocket(0, 1, LOOPBACK);
  }

  private static BillingClient clientOf(int port) {
    return new BillingClient(URI.create("http://localhost:" + port + "/invoices"));
  }

  @Test
  void aRefusedConnectionSentNothing() throws Exception {
    try (Socket notListening = new Socket()) {
      notListening.bind(new InetSocketAddress(LOOPBACK, 0));

      assertThat(clientOf(notListening.getLocalPort()).post(CALL).kind())
          .isEqualTo(Outcome.Kind.RETRY_LATER);
    }
  }

  @Test
  void aReplyThatStallsAfterItsHeadersTimesOut() throws Exception {
    try (ServerSocket server = listen()) {
      FutureTask<Outcome> call = new FutureTask<>(() -> clientOf(server.getLocalPort()).post(CALL));
      new Thread(call).start();
      try (Socket billing = server.accept()) {
        billing
            .getOutputStream()
            .write("HTTP/1.1 201 Created\r\nContent-Length: 6\r\n\r\nB-".getBytes(UTF_8));

        assertThatThrownBy(call::get).hasCauseInstanceOf(HttpTimeoutException.class);
      }
    }
  }
}
