package dev.canonid.kafka;

import static java.util.Objects.requireNonNull;

import dev.canonid.StoreException;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Inbox;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.header.Header;

/** Hands records to an inbox: as messages, or as dead work if they cannot be read. */
record RecordReceiver(
    Inbox inbox, Function<ConsumerRecord<byte[], byte[]>, Envelope.Builder> reader) {
  private static final List<String> TRACE_HEADERS = List.of("traceparent", "tracestate");

  /** Returns once the inbox has every record for good. After an exception, call it again. */
  void receive(Iterable<ConsumerRecord<byte[], byte[]>> records) {
    List<Envelope> messages = new ArrayList<>();
    for (ConsumerRecord<byte[], byte[]> record : records) {
      try {
        messages.add(read(record));
      } catch (StoreException | RetriableException outage) {
        // The reader may look something up, and an outage says nothing about the record.
        throw outage;
      } catch (Exception | Error unreadable) {
        UnreadableRecords.wrap(record).forEach(part -> inbox.reject(part, unreadable));
      }
    }
    inbox.receiveAll(messages);
  }

  private Envelope read(ConsumerRecord<byte[], byte[]> record) {
    Envelope.Builder builder = requireNonNull(reader.apply(record), "the reader returned null");
    Envelope first = builder.build();
    // A builder without an ID draws a new one each time, with which a redelivery would apply twice.
    if (!first.messageId().equals(builder.build().messageId())) {
      builder.messageId(MessageIds.of(record));
    }
    for (String name : TRACE_HEADERS) {
      Header header = record.headers().lastHeader(name);
      if (header != null && !first.headers().containsKey(name)) {
        CloudEvents.text(header).ifPresent(value -> builder.header(name, value));
      }
    }
    return builder.build();
  }
}
