package dev.canonid.examples.orders;

import dev.canonid.ExternalId;
import dev.canonid.examples.support.Http;
import dev.canonid.jdbc.calls.CallRequest;
import dev.canonid.jdbc.calls.Outcome;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/** Sends an invoice to legacy billing, and says what its reply means. */
record BillingClient(URI invoices) {
  // docs:start orders-post
  Outcome post(CallRequest call) throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(invoices)
            .POST(HttpRequest.BodyPublishers.ofByteArray(call.payload()))
            .build();
    HttpResponse<String> reply;
    try {
      reply = Http.exchange(request, Duration.ofSeconds(3));
    } catch (ConnectException nothingWasSent) {
      return Outcome.retryLater("Billing refused the connection.");
    }
    return switch (reply.statusCode()) {
      case 201 -> Outcome.done(ExternalId.of(reply.body()));
      case 422 -> Outcome.alreadyExists(ExternalId.of(reply.body()));
      case 400 -> Outcome.refused(reply.body());
      case 429, 503 -> Outcome.retryLater("HTTP " + reply.statusCode());
      default -> Outcome.unknown("HTTP " + reply.statusCode());
    };
  }
  // docs:end
}
