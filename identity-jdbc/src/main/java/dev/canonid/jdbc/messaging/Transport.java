package dev.canonid.jdbc.messaging;

/**
 * Hands messages to a broker. Called on several threads at once, outside any database transaction.
 */
@FunctionalInterface
public interface Transport {
  /** Returns only once the broker has the message for good. After an exception it is sent again. */
  void send(Envelope message) throws Exception;
}
