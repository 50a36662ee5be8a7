package shop;

import dev.canonid.CanonicalId;
import jakarta.persistence.Column;
import jakarta.persistence.Convert;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityListeners;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import java.util.UUID;

/** Its key is generated, so a handler that saves it twice leaves two rows. */
@Entity
@EntityListeners(PaymentAudit.class)
class Payment {
  @Id @GeneratedValue UUID id;

  @Column(nullable = false, length = 60)
  String invoice;

  @Convert(converter = IdAsText.class)
  CanonicalId payer;

  protected Payment() {}

  Payment(String invoice) {
    this.invoice = invoice;
  }
}
