/**
 * Connects the adapter kit to Kafka. {@link dev.canonid.kafka.KafkaTransport} sends an outbox, and
 * {@link dev.canonid.kafka.KafkaInbox} feeds an inbox.
 */
@NullMarked
package dev.canonid.kafka;

import org.jspecify.annotations.NullMarked;
