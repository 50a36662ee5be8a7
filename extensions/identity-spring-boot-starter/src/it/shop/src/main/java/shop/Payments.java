package shop;

import dev.canonid.CanonicalId;
import dev.canonid.ExternalId;
import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Outbox;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

@Service
class Payments {
  private final PaymentRepository payments;
  private final LegacyAdapter billing;
  private final Outbox events;

  Payments(PaymentRepository payments, LegacyAdapter billing, Outbox events) {
    this.payments = payments;
    this.billing = billing;
    this.events = events;
  }

  // docs:start starter-handler
  @Transactional
  public void record(Envelope message) {
    payments.save(new Payment(message.payloadText()));
    CanonicalId order = billing.toCanonical(ExternalId.of(message.payloadText())); // may park
    events.add(message.reply("order.paid").entityId(order).build());
  }
  // docs:end
}
