package shop;

import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Outbox;
import jakarta.persistence.PostPersist;

/** Needs the map while JPA starts, and writes while JPA flushes, which is within the commit. */
class PaymentAudit {
  private final Outbox audit;

  PaymentAudit(JdbcIdentities identities) {
    audit = Outbox.of(identities, "audit");
  }

  @PostPersist
  void saved(Payment payment) {
    audit.add(Envelope.builder("payment.saved").payload(payment.invoice).build());
  }
}
