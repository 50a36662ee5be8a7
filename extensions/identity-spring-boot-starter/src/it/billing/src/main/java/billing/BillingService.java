package billing;

import dev.canonid.*;
import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.calls.*;
import dev.canonid.jdbc.messaging.*;
import dev.canonid.jdbc.work.WorkHandler;
import dev.canonid.kafka.*;
import java.util.List;
import org.apache.kafka.clients.producer.Producer;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.kafka.core.ConsumerFactory;
import org.springframework.web.client.RestClient;

// docs:start kafka-service
@SpringBootApplication
public class BillingService {
  public static void main(String[] args) {
    SpringApplication.run(BillingService.class, args);
  }

  @Bean
  Inbox orders(JdbcIdentities identities) {
    Calls invoices = Calls.of(identities, "invoices");
    return Inbox.of(identities, "orders", (order, connection) -> {
      CanonicalId id = identities.register(Alias.of("order", "portal", order.payloadText()));
      invoices.start(CallRequest.of("bill-" + id, id).withPayload(order.payload()).causedBy(order));
    });
  }

  @Bean
  KafkaInbox consumer(ConsumerFactory<?, ?> kafka, Inbox orders) {
    return KafkaInbox.builder(kafka.getConfigurationProperties(), orders).topics("orders").build();
  }

  @Bean
  List<WorkHandler> work(JdbcIdentities identities, Inbox orders,
      Producer<String, byte[]> producer, @Value("${billing.url}") String url) {
    RestClient api = RestClient.create(url);
    Outbox replies = Outbox.of(identities, "replies");
    Endpoint billing = Endpoint.of(request -> Outcome.done(ExternalId.of(
            api.post().body(request.payload()).retrieve().body(String.class))))
        .binding(LegacyAdapter.of(identities, "order", "billing"))
        .onOutcome((call, connection) -> replies.add(
            call.request().reply("BillingEnded").payload(call.status().name()).build()));
    return List.of(
        orders.retrying(),
        Calls.of(identities, "invoices").sendingTo(billing),
        replies.sendingTo(KafkaTransport.of(producer, "billed")));
  }
}
// docs:end
