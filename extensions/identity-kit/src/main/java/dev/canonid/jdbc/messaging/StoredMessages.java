package dev.canonid.jdbc.messaging;

import static java.util.Objects.requireNonNull;

import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.internal.kit.KitAccess;
import dev.canonid.jdbc.internal.work.WorkRow;
import dev.canonid.jdbc.internal.work.WorkTable;
import dev.canonid.jdbc.work.WorkItem;
import java.util.Optional;
import java.util.UUID;

/** Reads the messages that inboxes and outboxes hold, as for a look at a dead one. Thread-safe. */
public final class StoredMessages {
  private final WorkTable table;

  private StoredMessages(WorkTable table) {
    this.table = table;
  }

  /** Returns the messages in the map's schema. It joins the same transactions as that view. */
  public static StoredMessages of(JdbcIdentities identities) {
    return new StoredMessages(new WorkTable(KitAccess.database(identities)));
  }

  /**
   * Returns the message of the item with this {@link WorkItem#id}. Empty if the item is no message,
   * or has been finished, discarded or erased, since each of those deletes the message.
   */
  public Optional<Envelope> find(UUID item) {
    requireNonNull(item, "item");
    return table
        .read(rows -> rows.find(item))
        .filter(WorkRow::hasMessage)
        .map(row -> Envelope.unpack(row.payload()));
  }
}
