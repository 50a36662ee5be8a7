package shop;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.Identities;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Outbox;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

@Service
class Orders {
  private final Identities identities;
  private final Purchases purchases;
  private final Outbox events;

  Orders(Identities identities, Purchases purchases, Outbox events) {
    this.identities = identities;
    this.purchases = purchases;
    this.events = events;
  }

  // docs:start starter-transactional
  @Transactional
  public CanonicalId place(Alias number, CanonicalId customer, int quantity) {
    CanonicalId order = identities.register(number);
    purchases.save(new Purchase(order, customer, quantity));
    events.add(Envelope.builder("order.placed").entityId(order).build());
    return order;
  }
  // docs:end
}
