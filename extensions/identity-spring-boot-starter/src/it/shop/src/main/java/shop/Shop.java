package shop;

import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.calls.Calls;
import dev.canonid.jdbc.calls.Endpoint;
import dev.canonid.jdbc.messaging.Inbox;
import dev.canonid.jdbc.messaging.Outbox;
import dev.canonid.jdbc.work.WorkHandler;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

@SpringBootApplication
class Shop {
  public static void main(String[] arguments) {
    SpringApplication.run(Shop.class, arguments);
  }

  // docs:start starter-beans
  @Bean
  LegacyAdapter billing(JdbcIdentities identities) {
    return LegacyAdapter.of(identities, "order", "billing");
  }

  @Bean
  Outbox events(JdbcIdentities identities) {
    return Outbox.of(identities, "events");
  }

  @Bean
  WorkHandler publishing(Outbox events, Broker broker) {
    return events.sendingTo(broker::publish);
  }

  // docs:end

  // docs:start starter-inbox
  @Bean
  Inbox paid(JdbcIdentities identities, Payments payments) {
    return Inbox.of(identities, "paid", (message, connection) -> payments.record(message));
  }

  @Bean
  WorkHandler retryingPaid(Inbox paid) {
    return paid.retrying();
  }

  // docs:end

  @Bean
  Calls invoices(JdbcIdentities identities) {
    return Calls.of(identities, "invoices");
  }

  @Bean
  WorkHandler invoicing(Calls invoices, BillingClient client, LegacyAdapter billing) {
    return invoices.sendingTo(
        Endpoint.of(call -> client.createInvoice(call.key())).binding(billing));
  }
}
