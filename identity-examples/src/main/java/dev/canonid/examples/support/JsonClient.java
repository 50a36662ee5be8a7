package dev.canonid.examples.support;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;

/** Calls one {@link JsonServer}. It never repeats a POST by itself. Thread-safe. */
public final class JsonClient {
  private static final Duration TIMEOUT = Duration.ofSeconds(30);

  private final InetSocketAddress server;

  JsonClient(InetSocketAddress server) {
    this.server = server;
  }

  public JsonReply get(String path) throws IOException, InterruptedException {
    return send(request(path).GET());
  }

  public JsonReply post(String path, String json, Map<String, String> headers)
      throws IOException, InterruptedException {
    HttpRequest.Builder request = request(path).header("Content-Type", "application/json");
    headers.forEach(request::header);
    return send(request.POST(HttpRequest.BodyPublishers.ofString(json)));
  }

  private HttpRequest.Builder request(String path) {
    try {
      String host = server.getAddress().getHostAddress();
      return HttpRequest.newBuilder(
          new URI("http", null, host, server.getPort(), path, null, null));
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException(e);
    }
  }

  private static JsonReply send(HttpRequest.Builder request)
      throws IOException, InterruptedException {
    HttpResponse<String> response = Http.exchange(request.build(), TIMEOUT);
    return new JsonReply(response.statusCode(), response.body());
  }
}
