package dev.canonid.jdbc.messaging;

import static java.util.Objects.requireNonNull;

import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.internal.DatabaseAccess;
import dev.canonid.jdbc.work.WorkHandler;
import dev.canonid.jdbc.work.internal.Job;
import dev.canonid.jdbc.work.internal.Limits;
import dev.canonid.jdbc.work.internal.NewWork;
import dev.canonid.jdbc.work.internal.Processor;
import dev.canonid.jdbc.work.internal.Row;
import dev.canonid.jdbc.work.internal.State;
import dev.canonid.jdbc.work.internal.WorkTable;
import java.sql.Connection;
import java.util.Optional;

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
  private final WorkTable table;
  private final String kind;

  private Outbox(WorkTable table, String kind) {
    this.table = table;
    this.kind = kind;
  }

  /**
   * Returns an outbox in the map's schema. It joins the same transactions as that view of the map,
   * including those of {@link JdbcIdentities.Builder#hostTransactions}.
   *
   * @param name 1 to 100 letters, digits and {@code . : / _ -}; each name has its own transport
   */
  public static Outbox of(JdbcIdentities identities, String name) {
    return new Outbox(
        new WorkTable(DatabaseAccess.of(identities)), "outbox:" + Limits.name("outbox name", name));
  }

  /** Returns a view inside the connection's transaction; see {@link JdbcIdentities#on}. */
  public Outbox on(Connection connection) {
    return new Outbox(table.on(connection), kind);
  }

  /**
   * Stores the message for sending. Outside a transaction, it commits at once.
   *
   * @return false, with nothing changed, if this outbox already has a message with that ID
   */
  public boolean add(Envelope message) {
    return table.insert(
        NewWork.of(
                kind, message.messageId().value(), message.entityId().orElse(null), message.pack())
            .inOrder());
  }

  /** Returns the handler with which a worker sends this outbox's messages. */
  public WorkHandler sendingTo(Transport transport) {
    return WorkHandler.of(new Sender(kind, requireNonNull(transport, "transport")));
  }

  private record Sender(String kind, Transport transport) implements Processor {
    @Override
    public int batchSize() {
      return 100;
    }

    @Override
    public Optional<Row> process(Job job) throws Exception {
      Envelope message = Envelope.unpack(job.row().payload());
      return job.remote(
          () -> {
            transport.send(message);
            return Optional.of(job.row().forgotten(State.DONE));
          },
          sent -> false);
    }
  }
}
