package dev.canonid.jdbc.messaging;

import static java.util.Objects.requireNonNull;

import dev.canonid.AliasConflictException;
import dev.canonid.RuleViolationException;
import dev.canonid.Steward;
import dev.canonid.StoreException;
import dev.canonid.adapter.UnmappedException;
import dev.canonid.jdbc.HostTransactions;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.internal.kit.HandlerTransactions;
import dev.canonid.jdbc.internal.kit.KitAccess;
import dev.canonid.jdbc.internal.work.HalfCommitDetector;
import dev.canonid.jdbc.internal.work.InboxProgress;
import dev.canonid.jdbc.internal.work.InputLimits;
import dev.canonid.jdbc.internal.work.NewWork;
import dev.canonid.jdbc.internal.work.ProcessorGroup;
import dev.canonid.jdbc.internal.work.WorkParking;
import dev.canonid.jdbc.internal.work.WorkRow;
import dev.canonid.jdbc.internal.work.WorkRows;
import dev.canonid.jdbc.internal.work.WorkTable;
import dev.canonid.jdbc.review.Review;
import dev.canonid.jdbc.work.WorkHandler;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/**
 * Lets each message take effect once for one consumer, however often it is delivered. The record of
 * the message and the handler's writes are one transaction. Immutable and thread-safe.
 *
 * <p>Messages that are parked or failing do not hold back later ones. Give a worker {@link
 * #retrying} to have them run.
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
    requireNonNull(message, "message");
    HandlerTransactions transactions = HandlerTransactions.of(identities);
    WorkTable table = new WorkTable(transactions.database());
    NewWork receipt =
        NewWork.receipt(
            processor.kind(), message.messageId().value(), message.entityId().orElse(null));
    HalfCommitDetector halfCommit = HalfCommitDetector.ofDelivery(table, receipt);
    Receipt result = deliver(message, receipt, transactions, halfCommit);
    // A delivery that has committed half-way, this one or an earlier, has left its receipt.
    return result == Receipt.DUPLICATE && halfCommit.hasHappened()
        ? table.write(rows -> halfCommit.takeMarker(rows) ? setAside(rows, message) : result)
        : result;
  }

  /** Receives the messages in order, and returns a receipt for each. */
  public List<Receipt> receiveAll(List<Envelope> messages) {
    return messages.stream().map(this::receive).toList();
  }

  private Receipt deliver(
      Envelope message,
      NewWork receipt,
      HandlerTransactions transactions,
      HalfCommitDetector marker) {
    WorkTable table = new WorkTable(transactions.database());
    boolean guarded = processor.endsWithEntity(message);
    Receipt result;
    try {
      result =
          transactions.run(
              marker,
              connection -> {
                table.beforeReceipt(connection);
                boolean first =
                    guarded
                        ? table.insertUnlessSuppressed(connection, receipt)
                        : table.insert(connection, receipt);
                return first ? processor.apply(message, connection) : Receipt.DUPLICATE;
              });
    } catch (Exception | Error e) {
      if (e instanceof StoreException store && store.isRetryable()) {
        throw store;
      }
      // A pool or a file would fail on the handler's interrupt, and the message would be unstored.
      boolean interrupted = Thread.interrupted() || e instanceof InterruptedException;
      try {
        transactions.requireUndone(e);
        return table.write(
            rows ->
                SuppressedMessages.isCauseOf(
                        e,
                        aliases ->
                            processor.isAnySuppressed(aliases, rows.handle().getConnection()),
                        entity -> processor.isLostWith(entity, message, rows))
                    ? SuppressedMessages.drop(rows, receipt)
                    : store(rows, message, e));
      } finally {
        if (interrupted) {
          Thread.currentThread().interrupt();
        }
      }
    }
    return result == Receipt.DUPLICATE
            && guarded
            && table.read(rows -> rows.isSuppressed(receipt.entity()))
        ? table.write(rows -> SuppressedMessages.drop(rows, receipt))
        : result;
  }

  /** Returns the handler with which a worker runs this inbox's parked and failed messages. */
  public WorkHandler retrying() {
    return ProcessorGroup.of(processor);
  }

  private NewWork stored(Envelope message) {
    return NewWork.of(
        processor.kind(),
        message.messageId().value(),
        message.entityId().orElse(null),
        message.pack());
  }

  /** Replaces the message's receipt with the message itself, listed for a person. */
  private Receipt setAside(WorkRows rows, Envelope message) {
    NewWork work = stored(message);
    rows.delete(work.id());
    WorkRow dead = HalfCommitDetector.setAside(rows.insert(work).orElseThrow().attempts(1));
    rows.save(dead);
    return processor.blankIfErased(rows, dead, message) ? Receipt.ERASED : Receipt.DEFERRED;
  }

  private Receipt store(WorkRows rows, Envelope message, Throwable failure) {
    WorkRow row = rows.insert(stored(message)).orElse(null);
    if (row == null) {
      return Receipt.DUPLICATE;
    }
    if (processor.parkForReview(rows, row, failure)) {
      return Receipt.PARKED;
    }
    WorkRow next =
        failure instanceof UnmappedException missing
            ? processor.parked(row, missing, rows.handle().getConnection())
            : row.attempts(1)
                .failed(InputLimits.note(failure))
                .withProgress(new InboxProgress(InboxProgress.typesOf(failure), null));
    rows.save(next);
    if (processor.blankIfErased(rows, next, message)) {
      return Receipt.ERASED;
    }
    return failure instanceof UnmappedException ? Receipt.PARKED : Receipt.DEFERRED;
  }
}
