package dev.canonid.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.canonid.CanonicalId;
import dev.canonid.jdbc.messaging.CausationId;
import dev.canonid.jdbc.messaging.CorrelationId;
import dev.canonid.jdbc.messaging.Envelope;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;

/** An envelope on the wire: a CloudEvent in the binary mode of the Kafka binding. */
final class CloudEvents {
  static final String ENTITY = "ce_entityid";

  private static final String SPEC_VERSION = "ce_specversion";
  private static final String ID = "ce_id";
  private static final String SOURCE = "ce_source";
  private static final String TYPE = "ce_type";
  private static final String TIME = "ce_time";
  private static final String CORRELATION = "ce_correlationid";
  private static final String CAUSATION = "ce_causationid";
  private static final String VERSION = "ce_entityversion";

  /** These stand for an envelope's own fields, so they are never among its headers. */
  private static final Set<String> FIELDS =
      Set.of(SPEC_VERSION, ID, TYPE, TIME, CORRELATION, CAUSATION, ENTITY, VERSION);

  /** The source of events whose ID is a message ID as it stands. */
  private static final String OUR_SOURCE = "urn:canonid";

  /**
   * Replies inherit headers, and would pass for events of the same source, schema and content type.
   * So the headers that describe only the incoming record get this prefix, which is never sent.
   */
  private static final String RECEIVED = "received.";

  private static final String BINARY = RECEIVED + "base64.";

  private CloudEvents() {}

  static ProducerRecord<String, byte[]> write(Envelope message, String topic) {
    Map<String, String> headers = new TreeMap<>(message.headers());
    headers.keySet().removeIf(name -> FIELDS.contains(name) || name.startsWith(RECEIVED));
    headers.putIfAbsent(SOURCE, OUR_SOURCE);
    headers.put(SPEC_VERSION, "1.0");
    headers.put(ID, message.messageId().value());
    headers.put(TYPE, message.type());
    headers.put(TIME, message.time().toString());
    headers.put(CORRELATION, message.correlationId().value());
    message.causationId().ifPresent(id -> headers.put(CAUSATION, id.value()));
    message.entityId().ifPresent(id -> headers.put(ENTITY, id.toString()));
    message.version().ifPresent(version -> headers.put(VERSION, Long.toString(version)));

    ProducerRecord<String, byte[]> record =
        new ProducerRecord<>(topic, headers.get(ENTITY), message.payload());
    headers.forEach((name, value) -> record.headers().add(name, value.getBytes(UTF_8)));
    return record;
  }

  static Envelope.Builder read(ConsumerRecord<byte[], byte[]> record) {
    Map<String, String> headers = new TreeMap<>();
    for (Header header : record.headers()) {
      // Some tracing agents put a binary header on every record, which must not make it unreadable.
      text(header)
          .ifPresentOrElse(
              text -> headers.put(header.key(), text),
              () ->
                  headers.put(
                      BINARY + header.key(), Base64.getEncoder().encodeToString(header.value())));
    }
    for (String field : FIELDS) {
      if (headers.containsKey(BINARY + field)) {
        throw new IllegalArgumentException("header " + field + " is not UTF-8 text");
      }
    }
    Envelope.Builder message =
        headers.containsKey(SPEC_VERSION) ? event(record, headers) : plain(record);
    if (record.value() != null) {
      message.payload(record.value());
    }
    headers.keySet().removeAll(FIELDS);
    headers.remove(SOURCE, OUR_SOURCE);
    headers.forEach(
        (name, value) -> message.header(describesRecord(name) ? RECEIVED + name : name, value));
    return message;
  }

  private static boolean describesRecord(String name) {
    // Spring Kafka names a payload's class in headers such as __TypeId__.
    return name.startsWith("ce_") || name.startsWith("__") || name.equalsIgnoreCase("content-type");
  }

  /** Reads a header if it is UTF-8. One without a value is the empty text. */
  static Optional<String> text(Header header) {
    try {
      return Optional.of(
          header.value() == null
              ? ""
              : UTF_8.newDecoder().decode(ByteBuffer.wrap(header.value())).toString());
    } catch (CharacterCodingException binary) {
      return Optional.empty();
    }
  }

  private static Envelope.Builder event(
      ConsumerRecord<byte[], byte[]> record, Map<String, String> headers) {
    String id = required(headers, ID);
    String source = required(headers, SOURCE);
    Envelope.Builder message =
        Envelope.builder(required(headers, TYPE))
            .messageId(MessageIds.fitted(source.equals(OUR_SOURCE) ? id : source + " " + id))
            .correlationId(
                CorrelationId.of(
                    optional(headers, CORRELATION).orElseGet(() -> MessageIds.fitted(id).value())))
            .time(optional(headers, TIME).map(Instant::parse).orElseGet(() -> timeOf(record)));
    optional(headers, CAUSATION).map(CausationId::of).ifPresent(message::causationId);
    optional(headers, ENTITY).map(CanonicalId::parse).ifPresent(message::entityId);
    optional(headers, VERSION).map(Long::parseLong).ifPresent(message::version);
    return message;
  }

  private static Envelope.Builder plain(ConsumerRecord<byte[], byte[]> record) {
    if (record.value() == null) {
      throw new IllegalArgumentException("the record is a tombstone: it has no value");
    }
    return Envelope.builder(record.topic()).messageId(MessageIds.of(record)).time(timeOf(record));
  }

  private static Instant timeOf(ConsumerRecord<?, ?> record) {
    return Instant.ofEpochMilli(record.timestamp());
  }

  private static String required(Map<String, String> headers, String name) {
    return optional(headers, name)
        .orElseThrow(() -> new IllegalArgumentException("the CloudEvent has no header " + name));
  }

  private static Optional<String> optional(Map<String, String> headers, String name) {
    return Optional.ofNullable(headers.get(name)).filter(value -> !value.isEmpty());
  }
}
