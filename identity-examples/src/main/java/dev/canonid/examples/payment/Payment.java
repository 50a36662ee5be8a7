package dev.canonid.examples.payment;

import static org.axonframework.modelling.command.AggregateLifecycle.apply;

import java.util.UUID;
import org.axonframework.commandhandling.CommandHandler;
import org.axonframework.eventsourcing.EventSourcingHandler;
import org.axonframework.modelling.command.AggregateCreationPolicy;
import org.axonframework.modelling.command.AggregateIdentifier;
import org.axonframework.modelling.command.CreationPolicy;
import org.jspecify.annotations.Nullable;

/** Decides and records. It never calls the partner: a command may be rolled back, a charge not. */
final class Payment {
  enum Status {
    PENDING,
    ACCEPTED,
    REFUSED,
    TIMED_OUT
  }

  static final long MAX_CENTS = 100_000_000;

  @AggregateIdentifier @Nullable UUID id;
  private PaymentEvent.@Nullable Requested request;
  private Status status = Status.PENDING;
  private boolean flagged;

  @CommandHandler
  @CreationPolicy(AggregateCreationPolicy.CREATE_IF_MISSING)
  void handle(PaymentCommand.Request command) {
    if (command.cents() < 1 || command.cents() > MAX_CENTS) {
      throw new IllegalArgumentException(
          "a payment is of 1 to %s cents, was %s".formatted(MAX_CENTS, command.cents()));
    }
    var requested =
        new PaymentEvent.Requested(command.payment(), command.invoice(), command.cents());
    if (request == null) {
      apply(requested);
    } else if (!request.equals(requested)) {
      throw new IllegalArgumentException(
          "payment " + id + " was already requested, for another invoice or amount");
    }
  }

  @CommandHandler
  void handle(PaymentCommand.Accept command) {
    if (status == Status.PENDING) {
      apply(new PaymentEvent.Accepted(command.payment()));
    } else if (status != Status.ACCEPTED && !flagged) {
      apply(new PaymentEvent.Flagged(command.payment(), "charged when already " + status));
    }
  }

  @CommandHandler
  void handle(PaymentCommand.Refuse command) {
    if (status == Status.PENDING) {
      apply(new PaymentEvent.Refused(command.payment()));
    } else if (status == Status.ACCEPTED && !flagged) {
      apply(new PaymentEvent.Flagged(command.payment(), "declined when already " + status));
    }
  }

  @CommandHandler
  void handle(PaymentCommand.TimeOut command) {
    if (status == Status.PENDING) {
      apply(new PaymentEvent.TimedOut(command.payment()));
    }
  }

  @EventSourcingHandler
  void on(PaymentEvent.Requested event) {
    id = event.payment();
    request = event;
  }

  @EventSourcingHandler
  void on(PaymentEvent.Accepted event) {
    status = Status.ACCEPTED;
  }

  @EventSourcingHandler
  void on(PaymentEvent.Refused event) {
    status = Status.REFUSED;
  }

  @EventSourcingHandler
  void on(PaymentEvent.TimedOut event) {
    status = Status.TIMED_OUT;
  }

  @EventSourcingHandler
  void on(PaymentEvent.Flagged event) {
    flagged = true;
  }
}
