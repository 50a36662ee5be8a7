package dev.canonid.jdbc.messaging;

import static java.util.Objects.requireNonNull;

import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.internal.kit.KitAccess;
import dev.canonid.jdbc.internal.work.InputLimits;
import dev.canonid.jdbc.internal.work.ProcessorGroup;
import dev.canonid.jdbc.internal.work.Tracing;
import dev.canonid.jdbc.internal.work.WorkTable;
import dev.canonid.jdbc.work.WorkHandler;
import java.sql.Connection;
import java.util.List;

/**
 * Messages that are sent if, and only if, the transaction that adds them commits. Thread-safe.
 *
 * <p>Each is sent at least once. One entity's messages go in the order in which they were added,
 * each only after the one before it was sent or discarded; a failing or dead message holds back no
 * other entity. Order is by the entity ID as given, so it does not span the two sides of a merge.
 * Between transactions that overlap it is defined only if they lock something in common before they
 * add.
 */
public final class Outbox {
  private final JdbcIdentities identities;
  private final WorkTable table;
  private final String kind;

  private Outbox(JdbcIdentities identities, String kind) {
    this.identities = identities;
    this.table = new WorkTable(KitAccess.database(identities));
    this.kind = kind;
  }

  /**
   * Returns an outbox in the map's schema. It joins the same transactions as that view of the map,
   * including those of {@link JdbcIdentities.Builder#hostTransactions}.
   *
   * @param name 1 to 100 letters, digits and {@code . : / _ -}; each name has its own transport
   */
  public static Outbox of(JdbcIdentities identities, String name) {
    return new Outbox(identities, "outbox:" + InputLimits.name("outbox name", name));
  }

  /** Returns a view inside the connection's transaction; see {@link JdbcIdentities#on}. */
  public Outbox on(Connection connection) {
    return new Outbox(identities.on(connection), kind);
  }

  /**
   * Stores the message for sending. Outside a transaction, it commits at once.
   *
   * @return false, with nothing changed, if this outbox already has a message with that ID
   */
  public boolean add(Envelope message) {
    return addAll(List.of(message)) == 1;
  }

  /**
   * Does {@link #add} for the messages in order, in a few statements. It stores all or none, and
   * passes over a message whose ID the outbox has already, or that the list has had before.
   *
   * @return how many were stored
   */
  public int addAll(List<Envelope> messages) {
    Tracing tracing = Tracing.of(identities);
    return table
        .insertAll(
            messages.stream()
                .map(each -> each.recorded(tracing, kind).asWork(kind).inOrder())
                .toList())
        .size();
  }

  /** Returns the handler with which a worker sends this outbox's messages. */
  public WorkHandler sendingTo(Transport transport) {
    return ProcessorGroup.of(
        new OutboxProcessor(identities, kind, requireNonNull(transport, "transport")));
  }
}
