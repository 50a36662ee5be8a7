package dev.canonid.jdbc;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** Relays connections to a test database on loopback, and on request loses their bytes. */
final class Relay implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private final AtomicInteger accepted = new AtomicInteger();
  private final String serverUrl;
  private final int serverPort;
  private volatile int lastSilent;

  Relay(String serverUrl) throws IOException {
    this.serverUrl = serverUrl;
    this.serverPort = URI.create(serverUrl.substring("jdbc:".length())).getPort();
    threads.execute(this::accept);
  }

  String url() {
    return serverUrl.replace(":" + serverPort, ":" + listener.getLocalPort());
  }

  void silenceAll() {
    lastSilent = Integer.MAX_VALUE;
  }

  /** Lets only connections that are made from now on through, as after a failover. */
  void silenceOnlyTheOpenOnes() {
    lastSilent = accepted.get();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Socket socket : sockets) {
      socket.close();
    }
    threads.shutdownNow();
  }

  private void accept() {
    try {
      while (true) {
        Socket client = listener.accept();
        Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
        sockets.addAll(List.of(client, server));
        int number = accepted.incrementAndGet();
        threads.execute(() -> pass(number, client, server));
        threads.execute(() -> pass(number, server, client));
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }

  private void pass(int number, Socket from, Socket to) {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      InputStream in = from.getInputStream();
      byte[] bytes = new byte[16_384];
      for (int count = in.read(bytes); count >= 0; count = in.read(bytes)) {
        if (number > lastSilent) {
          to.getOutputStream().write(bytes, 0, count);
        }
      }
    } catch (IOException oneSideHasGone) {
      // Closing both sockets tells the other.
    }
  }
}
