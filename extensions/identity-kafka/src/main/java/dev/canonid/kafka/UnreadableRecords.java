package dev.canonid.kafka;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.canonid.CanonicalId;
import dev.canonid.jdbc.messaging.Envelope;
import java.io.ByteArrayOutputStream;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a record that cannot become an envelope, with every byte of it. The payload has a line for
 * the record's place, its key and each header, percent-encoded. An empty line and the value follow,
 * unless the record is a tombstone. What does not fit into one payload continues in further ones.
 */
final class UnreadableRecords {
  private UnreadableRecords() {}

  static List<Envelope> wrap(ConsumerRecord<byte[], byte[]> record) {
    byte[] dump = dump(record);
    int size = Envelope.MAX_PAYLOAD_BYTES;
    int count = (dump.length - 1) / size + 1;
    String name = MessageIds.nameOf(record);
    List<Envelope> parts = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      String suffix = count == 1 ? "" : "/%s-of-%s".formatted(i + 1, count);
      Envelope.Builder part =
          Envelope.builder(KafkaInbox.UNREADABLE)
              .messageId(MessageIds.fitted(name + suffix))
              .payload(Arrays.copyOfRange(dump, i * size, Math.min(dump.length, (i + 1) * size)));
      entityOf(record).ifPresent(part::entityId);
      parts.add(part.build());
    }
    return parts;
  }

  private static byte[] dump(ConsumerRecord<byte[], byte[]> record) {
    StringBuilder lines = new StringBuilder("record " + MessageIds.nameOf(record) + "\n");
    lines.append(line("key", record.key()));
    for (Header header : record.headers()) {
      lines.append(line("header " + URLEncoder.encode(header.key(), UTF_8), header.value()));
    }
    ByteArrayOutputStream dump = new ByteArrayOutputStream();
    dump.writeBytes(lines.toString().getBytes(UTF_8));
    if (record.value() != null) {
      dump.write('\n');
      dump.writeBytes(record.value());
    }
    return dump.toByteArray();
  }

  private static String line(String name, byte @Nullable [] value) {
    return value == null
        ? name + "\n"
        : name + "=" + URLEncoder.encode(new String(value, ISO_8859_1), ISO_8859_1) + "\n";
  }

  /** Finds the entity where the record names one, so that its erasure reaches these bytes too. */
  private static Optional<CanonicalId> entityOf(ConsumerRecord<byte[], byte[]> record) {
    try {
      return Optional.ofNullable(record.headers().lastHeader(CloudEvents.ENTITY))
          .flatMap(CloudEvents::text)
          .map(CanonicalId::parse);
    } catch (IllegalArgumentException malformed) {
      return Optional.empty();
    }
  }
}
