package dev.canonid.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.canonid.jdbc.messaging.MessageId;
import java.util.UUID;
import java.util.zip.CRC32C;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Message IDs that are the same at every delivery of a record, and differ between records. */
final class MessageIds {
  private static final int MAX_LENGTH = 255;

  private MessageIds() {}

  static MessageId of(ConsumerRecord<byte[], byte[]> record) {
    return fitted(nameOf(record));
  }

  /**
   * Names a record by its topic, partition and offset. A topic that is deleted and created again
   * repeats those, and its records would be dropped as duplicates. A consumer is not told the
   * topic's own ID, so the record's timestamp and a checksum of its value tell the two apart.
   */
  static String nameOf(ConsumerRecord<byte[], byte[]> record) {
    CRC32C checksum = new CRC32C();
    if (record.value() != null) {
      checksum.update(record.value());
    }
    return "%s-%s@%s:%s:%08x"
        .formatted(
            record.topic(),
            record.partition(),
            record.offset(),
            record.timestamp(),
            checksum.getValue());
  }

  /** Returns the name as an ID, or a digest of it if it is too long for one. */
  static MessageId fitted(String name) {
    return MessageId.of(
        name.length() <= MAX_LENGTH
            ? name
            : UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString());
  }
}
