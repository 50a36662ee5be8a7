package dev.canonid.jdbc.messaging;

import dev.canonid.adapter.UnmappedException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Hands messages to a broker. Called on several threads at once, outside any database transaction.
 *
 * <p>A lambda sends one message at a time. To send many without waiting for each, override both
 * {@link #batchSize} and {@link #sendAll}.
 */
@FunctionalInterface
public interface Transport {
  /**
   * Returns only once the broker has the message for good. After an exception it is sent again.
   *
   * @throws UnmappedException to have the message, and its entity's later ones, wait up to a day
   *     for that mapping
   */
  void send(Envelope message) throws Exception;

  /**
   * Returns the most messages that {@link #sendAll} is to be given, by default 1. It is asked once.
   * A worker gives at most 500, and fewer if their payloads pass 4 MiB.
   */
  default int batchSize() {
    return 1;
  }

  /**
   * Starts to send a batch. It never holds two messages of one entity, so they may go in any order,
   * and any of them may fail: an entity's next message is given only once this one has gone.
   *
   * <p>The worker's time limit covers this call and the wait for its futures. A gate is asked, and
   * told the outcome, once for each message.
   *
   * @return a future for each message, in the same order. It completes once the broker has that
   *     message for good, or fails with what {@link #send} would have thrown.
   * @throws Exception to have the whole batch sent again
   */
  default List<CompletableFuture<?>> sendAll(List<Envelope> messages) throws Exception {
    for (Envelope message : messages) {
      send(message);
    }
    return Collections.nCopies(messages.size(), CompletableFuture.completedFuture(null));
  }
}
