package shop;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.ExternalId;
import dev.canonid.Identities;
import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Outbox;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

@Service
class Orders {
  private final Identities identities;
  private final LegacyAdapter billing;
  private final Outbox events;
  private final JdbcTemplate jdbc;

  Orders(Identities identities, LegacyAdapter billing, Outbox events, JdbcTemplate jdbc) {
    this.identities = identities;
    this.billing = billing;
    this.events = events;
    this.jdbc = jdbc;
  }

  @Transactional
  public CanonicalId place(String portalId, String billingId, int quantity) {
    CanonicalId order = identities.register(Alias.of("order", "portal", portalId));
    billing.bind(order, ExternalId.of(billingId));
    events.add(Envelope.builder("order.placed").entityId(order).build());
    jdbc.update("insert into orders values (?, ?)", order.value(), quantity);
    return order;
  }
}
