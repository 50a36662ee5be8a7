package shop;

import dev.canonid.CanonicalId;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;

// docs:start starter-entity
@Entity
class Purchase {
  @Id CanonicalId id;
  CanonicalId customer;
  int quantity;

  protected Purchase() {}

  Purchase(CanonicalId id, CanonicalId customer, int quantity) {
    this.id = id;
    this.customer = customer;
    this.quantity = quantity;
  }
}
// docs:end
