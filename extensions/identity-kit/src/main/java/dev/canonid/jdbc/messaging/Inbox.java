package dev.canonid.jdbc.messaging;

import static java.util.Objects.requireNonNull;

import dev.canonid.AliasConflictException;
import dev.canonid.RuleViolationException;
import dev.canonid.Steward;
import dev.canonid.StoreException;
import dev.canonid.jdbc.HostTransactions;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.internal.kit.KitAccess;
import dev.canonid.jdbc.internal.work.InputLimits;
import dev.canonid.jdbc.internal.work.NewWork;
import dev.canonid.jdbc.internal.work.ProcessorGroup;
import dev.canonid.jdbc.internal.work.Tracing;
import dev.canonid.jdbc.internal.work.WorkParking;
import dev.canonid.jdbc.review.Review;
import dev.canonid.jdbc.work.WorkHandler;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;

/**
 * Lets each message take effect once for one consumer, however often it is delivered. The record of
 * the message and the handler's writes are one transaction. Immutable and thread-safe.
 *
 * <p>Messages that are parked or failing do not hold back later ones. Give a worker {@link
 * #retrying} to have them run.
 *
 * <pre>{@code
 * Inbox inbox = Inbox.of(identities, "billing", (message, connection) ->
 *     replies.on(connection).add(message.reply("OrderAccepted").build()));
 * inbox.receive(message); // then acknowledge it, whatever the receipt
 * }</pre>
 */
public final class Inbox {

  private final JdbcIdentities identities;
  private final InboxProcessor processor;

  private Inbox(JdbcIdentities identities, InboxProcessor processor) {
    this.identities = identities;
    this.processor = processor;
  }

  /**
   * Returns an inbox in the map's schema. It joins the same transactions as that view of the map.
   *
   * @param consumer 1 to 100 letters, digits and {@code . : / _ -}; each consumer sees each message
   *     once
   */
  public static Inbox of(JdbcIdentities identities, String consumer, MessageHandler handler) {
    requireNonNull(handler, "handler");
    return ofBatches(
        identities,
        consumer,
        (messages, connection) -> {
          for (Envelope message : messages) {
            message
                .span()
                .inScope(
                    () ->
                        message
                            .asCause()
                            .during(
                                () -> {
                                  handler.handle(message, connection);
                                  return true;
                                }));
          }
        });
  }

  /**
   * Returns an inbox like {@link #of}, whose handler gets the new messages of a {@link #receiveAll}
   * together. With bulk calls such as {@link Outbox#addAll}, a batch takes a few statements.
   *
   * <p>The calls and sagas that this handler starts get a message's headers only through {@code
   * CallRequest.causedBy} and the last argument of {@code Sagas.start}, since nothing else tells
   * which message they are for.
   */
  public static Inbox ofBatches(JdbcIdentities identities, String consumer, BatchHandler handler) {
    return new Inbox(
        KitAccess.checked(identities),
        new InboxProcessor(
            identities,
            "inbox:" + InputLimits.name("consumer", consumer),
            requireNonNull(handler, "handler"),
            false,
            false,
            WorkParking.LIMIT,
            Set.of()));
  }

  /**
   * Returns this inbox dropping any message whose version is lower than one applied for its entity.
   * An equal version passes, and so does a message without one. Versions are kept by the entity ID
   * in the envelope, and a merge does not join them: two IDs were counted apart, so their versions
   * say nothing about each other.
   */
  public Inbox withVersionGate() {
    return new Inbox(identities, processor.gated());
  }

  /**
   * Returns this inbox setting a message aside after it has been parked this long, by default a
   * day.
   */
  public Inbox withParkingLimit(Duration limit) {
    return new Inbox(
        identities, processor.parkingFor(InputLimits.positive("parking limit", limit)));
  }

  /**
   * Returns this inbox asking a person about conflicts. If the handler meets an {@link
   * AliasConflictException} between two stored entities, a {@link Review} of them opens, and the
   * message is parked until that closes or the parking limit ends. The envelope's entity is adopted
   * if it is the claimant and is new. Any other conflict fails like any error.
   */
  public Inbox withReviews() {
    return new Inbox(identities, processor.reviewing());
  }

  /**
   * Returns this inbox still handling messages of these types about an erased entity, such as the
   * news of its erasure, and retrying them if they fail. Any other message about a {@linkplain
   * Steward#eraseAndSuppress suppressed} entity never reaches the handler.
   */
  public Inbox withTypesAfterErasure(String... types) {
    return new Inbox(identities, processor.wantingAfterErasure(Set.copyOf(List.of(types))));
  }

  /** Returns a view inside the connection's transaction; see {@link JdbcIdentities#on}. */
  public Inbox on(Connection connection) {
    return new Inbox(identities.on(connection), processor);
  }

  /**
   * Applies the message, or stores it for later. Of two deliveries that race, the second waits for
   * the first and is a duplicate unless that rolls back. Whatever the handler throws is stored with
   * the message, and leaves the caller's transaction usable.
   *
   * <p>Where the map has {@link HostTransactions}, this suspends the current transaction and
   * commits alone, unless it is a view from {@link #on}. It then needs a second connection, and
   * fails after the lock time-out if the suspended transaction holds a lock that the handler wants.
   * A view from {@link #on} stores nothing if the handler fails in a transaction that {@linkplain
   * HostTransactions#buffersWrites buffers writes}. It throws, and the caller must roll back.
   *
   * @throws StoreException if the message could be neither applied nor stored; have it delivered
   *     again
   * @throws RuleViolationException if it may hold a suppressed ID, and this process lacks the key
   *     by which to tell. Nothing is stored.
   */
  public Receipt receive(Envelope message) {
    return receiveAll(List.of(requireNonNull(message, "message"))).get(0);
  }

  /**
   * Does {@link #receive} for up to 10,000 messages in one transaction, and for more in several.
   * The receipts and the stored rows are those that receiving them one by one would give, also for
   * repeats and versions within the list.
   *
   * <p>If the handler throws, the transaction is rolled back and the messages are tried in smaller
   * batches, until the one that fails is alone. That one is parked or deferred. If the handler
   * commits half-way, as DDL does, all new messages of its batch are listed for a person.
   *
   * @return a receipt for each message, in order
   * @throws StoreException if a message could be neither applied nor stored. Have them all
   *     delivered again: any that have committed will be duplicates.
   */
  public List<Receipt> receiveAll(List<Envelope> messages) {
    return traced(List.copyOf(messages), new Delivery(identities, processor)::receive);
  }

  /**
   * Stores a message as dead work, without running the handler. Use it for a delivery that cannot
   * be read, with its raw bytes as the payload, so that you can acknowledge it and lose nothing. A
   * retry of that work hands the message to the handler as it is.
   *
   * @return {@code DEFERRED}, or {@code DUPLICATE} or {@code ERASED} as {@link #receive} would
   */
  public Receipt reject(Envelope message, Throwable reason) {
    requireNonNull(reason, "reason");
    Delivery delivery = new Delivery(identities, processor);
    return traced(
            List.of(requireNonNull(message, "message")),
            one -> List.of(delivery.reject(one.get(0), reason)))
        .get(0);
  }

  /** Returns the handler with which a worker runs this inbox's parked and failed messages. */
  public WorkHandler retrying() {
    return ProcessorGroup.of(processor);
  }

  /** Gives each message one span, however often its batch is divided. */
  private List<Receipt> traced(
      List<Envelope> messages, Function<List<Envelope>, List<Receipt>> delivery) {
    Tracing tracing = Tracing.of(identities);
    if (tracing == Tracing.OFF) {
      return delivery.apply(messages);
    }
    String kind = processor.kind();
    List<Envelope> traced = new ArrayList<>();
    for (Envelope message : messages) {
      UUID work = NewWork.digest(kind, message.messageId().value());
      traced.add(message.recorded(tracing, kind).inNewSpan(tracing, "receive", kind, work));
    }
    List<Receipt> receipts;
    try {
      receipts = delivery.apply(traced);
    } catch (RuntimeException | Error e) {
      traced.forEach(message -> message.span().end("FAILED", true));
      throw e;
    }
    for (int i = 0; i < traced.size(); i++) {
      traced.get(i).span().end(receipts.get(i).name(), receipts.get(i) == Receipt.DEFERRED);
    }
    return receipts;
  }
}
