package shop;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.ExternalId;
import dev.canonid.Identities;
import dev.canonid.adapter.LegacyAdapter;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class OrderController {
  record NewOrder(Alias number, CanonicalId customer, int quantity) {}

  record Invoiced(CanonicalId order, ExternalId invoice, Alias alias) {}

  private final Orders orders;
  private final Identities identities;
  private final LegacyAdapter billing;

  OrderController(Orders orders, Identities identities, LegacyAdapter billing) {
    this.orders = orders;
    this.identities = identities;
    this.billing = billing;
  }

  @PostMapping("/orders")
  CanonicalId place(@RequestBody NewOrder order) {
    return orders.place(order.number(), order.customer(), order.quantity());
  }

  // docs:start starter-controller
  @PutMapping("/orders/{order}/invoice")
  Invoiced bind(@PathVariable CanonicalId order, @RequestParam ExternalId number) {
    billing.bind(order, number);
    return new Invoiced(order, number, billing.aliasOf(number));
  }

  @GetMapping("/orders")
  ResponseEntity<CanonicalId> find(@RequestParam Alias alias) {
    return ResponseEntity.of(identities.resolve(alias));
  }
  // docs:end
}
