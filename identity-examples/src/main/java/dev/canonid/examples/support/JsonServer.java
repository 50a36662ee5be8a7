package dev.canonid.examples.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.gson.JsonParseException;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** A demo's HTTP server, on a free port of the loopback interface. */
public final class JsonServer implements AutoCloseable {
  /** A request, with its whole body. */
  public record Request(String method, String path, Headers headers, String body) {
    /** Returns the header's value, or an empty text. */
    public String header(String name) {
      return requireNonNullElse(headers.getFirst(name), "");
    }
  }

  /** Answers requests, on several threads at once. */
  @FunctionalInterface
  public interface Handler {
    /** Malformed JSON or an illegal argument becomes a 400, and any other exception a 500. */
    JsonReply handle(Request request) throws Exception;
  }

  private static final int MAX_BODY_BYTES = 64 << 10;

  static {
    // The JDK's server writes head and body apart, and Nagle's algorithm holds the body for 40 ms.
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  private final HttpServer server;
  private final ExecutorService threads = Executors.newFixedThreadPool(4);

  private JsonServer(HttpServer server) {
    this.server = server;
  }

  public static JsonServer start(Handler handler) throws IOException {
    JsonServer started =
        new JsonServer(
            HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0));
    started.server.setExecutor(started.threads);
    started.server.createContext("/", exchange -> serve(exchange, handler));
    started.server.start();
    return started;
  }

  /** Returns a client of this server. */
  public JsonClient client() {
    return new JsonClient(server.getAddress());
  }

  private static void serve(HttpExchange exchange, Handler handler) throws IOException {
    try (exchange) {
      JsonReply reply = answer(exchange, handler);
      if (!reply.equals(JsonReply.NONE)) {
        byte[] body = reply.body().getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.sendResponseHeaders(reply.status(), body.length);
        exchange.getResponseBody().write(body);
      }
    }
  }

  private static JsonReply answer(HttpExchange exchange, Handler handler) throws IOException {
    byte[] body = exchange.getRequestBody().readNBytes(MAX_BODY_BYTES + 1);
    if (body.length > MAX_BODY_BYTES) {
      return JsonReply.of(413, "the body is over " + MAX_BODY_BYTES + " bytes");
    }
    try {
      return handler.handle(
          new Request(
              exchange.getRequestMethod(),
              exchange.getRequestURI().getPath(),
              exchange.getRequestHeaders(),
              new String(body, UTF_8)));
    } catch (JsonParseException e) {
      return JsonReply.of(400, "the body is not the JSON that was expected");
    } catch (IllegalArgumentException e) {
      return JsonReply.of(400, String.valueOf(e.getMessage()));
    } catch (Exception e) {
      return JsonReply.of(500, e.toString());
    }
  }

  /** Waits for the handlers that are running, since an interrupt would close their H2 file. */
  @Override
  public void close() {
    server.stop(0);
    threads.shutdown();
    try {
      threads.awaitTermination(1, TimeUnit.MINUTES);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
