package billing;

import static dev.canonid.jdbc.Polling.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.Identities;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.kafka.KafkaBroker;
import dev.canonid.kafka.KafkaInbox;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.springframework.test.util.ReflectionTestUtils;

final class BillingServiceTest {
  private final KafkaBroker broker = KafkaBroker.shared();
  private final List<String> invoiced = new CopyOnWriteArrayList<>();

  @Test
  void eachOrderIsBilledBoundAndAnsweredOnceThroughAnOutage() throws Exception {
    broker.createTopic("orders", 1);
    broker.createTopic("billed", 1);
    HttpServer legacy =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    legacy.createContext("/", this::invoice);
    legacy.start();
    String url = "--billing.url=http://127.0.0.1:" + legacy.getAddress().getPort();
    try (Deployment service = new Deployment(BillingService.class, url)) {
      eventually(() -> health(service).contains("orders-0"));
      assertThat(health(service)).startsWith("UP");

      service.databaseDown(true);
      for (String order : List.of("P-1", "P-2", "P-3")) {
        service.send("orders", order);
      }
      eventually(() -> health(service).startsWith("DOWN"));
      assertThat(health(service)).contains("StoreException");
      service.databaseDown(false);

      eventually(() -> broker.records("billed").size() == 3 && broker.committed("billing") == 3);
      assertThat(health(service)).startsWith("UP");
      assertThat(invoiced).containsExactlyInAnyOrder("P-1", "P-2", "P-3");
      Identities map = service.context.getBean(Identities.class);
      List<Envelope> replies =
          broker.records("billed").stream().map(record -> KafkaInbox.read(record).build()).toList();
      for (String order : invoiced) {
        CanonicalId id = map.resolve(Alias.of("order", "portal", order)).orElseThrow();
        assertThat(map.resolve(Alias.of("order", "billing", "INV-" + order))).contains(id);
        assertThat(replies)
            .filteredOn(reply -> reply.entityId().orElseThrow().equals(id))
            .singleElement()
            .returns("DONE", Envelope::payloadText);
      }
    } finally {
      legacy.stop(0);
    }
    assertThat(broker.members("billing")).isEmpty();
  }

  @Test
  void theServiceIsUnderFiftyLinesWithItsImports() throws IOException {
    assertThat(Files.readAllLines(Path.of("src/main/java/billing/BillingService.java")))
        .filteredOn(line -> !line.isBlank() && !line.startsWith("// docs:"))
        .hasSizeLessThan(50);
  }

  private void invoice(HttpExchange exchange) throws IOException {
    try (exchange) {
      String order = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      invoiced.add(order);
      exchange.sendResponseHeaders(201, 0);
      exchange.getResponseBody().write(("INV-" + order).getBytes(UTF_8));
    }
  }

  /** The two lines of Boot have this type in different packages. */
  private static String health(Deployment service) {
    Object indicator = service.context.getBean("canonidKafkaHealthIndicator");
    return String.valueOf((Object) ReflectionTestUtils.invokeMethod(indicator, "health"));
  }
}
