package shop;

import dev.canonid.ExternalId;
import dev.canonid.jdbc.calls.Outcome;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

@Component
class BillingClient {
  private final Environment settings;

  BillingClient(Environment settings) {
    this.settings = settings;
  }

  Outcome createInvoice(String key) throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(settings.getRequiredProperty("shop.billing-url", URI.class))
            .POST(BodyPublishers.ofString(key))
            .build();
    String number = HttpClient.newHttpClient().send(request, BodyHandlers.ofString()).body();
    return Outcome.done(ExternalId.of(number));
  }
}
