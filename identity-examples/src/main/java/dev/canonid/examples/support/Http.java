package dev.canonid.examples.support;

import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Makes HTTP requests that end in time. It never repeats a POST by itself. Thread-safe. */
public final class Http {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  private Http() {}

  /** Limits the whole exchange. {@link HttpRequest#timeout} stops counting at the headers. */
  public static HttpResponse<String> exchange(HttpRequest request, Duration limit)
      throws IOException, InterruptedException {
    Future<HttpResponse<String>> reply =
        CLIENT.sendAsync(request, HttpResponse.BodyHandlers.ofString());
    try {
      return reply.get(limit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      throw new HttpTimeoutException("no whole reply within " + limit);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
    } finally {
      reply.cancel(true);
    }
  }
}
