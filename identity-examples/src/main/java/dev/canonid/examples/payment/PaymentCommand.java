package dev.canonid.examples.payment;

import java.util.UUID;
import org.axonframework.modelling.command.TargetAggregateIdentifier;

/** What can be asked of a {@link Payment}. Each is safe to repeat. */
sealed interface PaymentCommand {
  record Request(@TargetAggregateIdentifier UUID payment, String invoice, long cents)
      implements PaymentCommand {}

  record Accept(@TargetAggregateIdentifier UUID payment) implements PaymentCommand {}

  record Refuse(@TargetAggregateIdentifier UUID payment) implements PaymentCommand {}

  record TimeOut(@TargetAggregateIdentifier UUID payment) implements PaymentCommand {}
}
