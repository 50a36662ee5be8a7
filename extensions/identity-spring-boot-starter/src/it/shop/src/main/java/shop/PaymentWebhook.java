package shop;

import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Inbox;
import dev.canonid.jdbc.messaging.MessageId;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Receives with the request's persistence context open, as Boot has it by default. */
@RestController
class PaymentWebhook {
  private final Inbox paid;

  PaymentWebhook(Inbox paid) {
    this.paid = paid;
  }

  @PostMapping("/payments")
  String receive(@RequestParam String event, @RequestParam String invoice) {
    Envelope message =
        Envelope.builder("invoice.paid").messageId(new MessageId(event)).payload(invoice).build();
    return paid.receive(message).name();
  }
}
