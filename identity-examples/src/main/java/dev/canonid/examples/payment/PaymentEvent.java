package dev.canonid.examples.payment;

import java.util.UUID;

/** What has happened to a {@link Payment}. The partner's reference is in the map, and not here. */
sealed interface PaymentEvent {
  record Requested(UUID payment, String invoice, long cents) implements PaymentEvent {}

  record Accepted(UUID payment) implements PaymentEvent {}

  record Refused(UUID payment) implements PaymentEvent {}

  record TimedOut(UUID payment) implements PaymentEvent {}

  /** The partner's word differs from an outcome that the shop has already acted on. */
  record Flagged(UUID payment, String reason) implements PaymentEvent {}
}
