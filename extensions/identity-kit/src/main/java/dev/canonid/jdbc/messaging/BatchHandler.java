package dev.canonid.jdbc.messaging;

import dev.canonid.adapter.UnmappedException;
import java.sql.Connection;
import java.util.List;

/** Applies several messages at once, so that it can use bulk calls. */
@FunctionalInterface
public interface BatchHandler {
  /**
   * Makes its writes on the connection, under the rules of a {@link MessageHandler}. They must be
   * the writes that it would make for each message alone, in order.
   *
   * <p>If it throws, its writes are undone and it is called again with fewer messages, until the
   * one that fails is alone. A worker gives it a stored message alone too.
   *
   * @param messages at least one, in the order of delivery, without duplicates or stale versions.
   *     Several may be about the same entity.
   * @throws UnmappedException to have the message that needs the mapping parked until it exists
   */
  void handle(List<Envelope> messages, Connection connection) throws Exception;
}
