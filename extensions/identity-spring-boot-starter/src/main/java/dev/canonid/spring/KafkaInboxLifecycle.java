package dev.canonid.spring;

import dev.canonid.kafka.KafkaInbox;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.SmartLifecycle;

/**
 * Runs the {@link KafkaInbox} beans while the context runs. Like the worker, they are in the last
 * phase, so handlers find every other bean started, and the last batch finds the pool open.
 */
final class KafkaInboxLifecycle implements SmartLifecycle {
  private static final Logger LOG = LoggerFactory.getLogger(KafkaInboxLifecycle.class);

  private final ObjectProvider<KafkaInbox> consumers;
  private final Duration shutdownTimeout;
  private volatile boolean running;

  KafkaInboxLifecycle(ObjectProvider<KafkaInbox> consumers, Duration shutdownTimeout) {
    this.consumers = consumers;
    this.shutdownTimeout = shutdownTimeout;
  }

  @Override
  public void start() {
    running = true;
    consumers.forEach(KafkaInbox::start);
  }

  @Override
  public void stop() {
    running = false;
    for (KafkaInbox consumer : consumers) {
      if (!consumer.close(shutdownTimeout)) {
        LOG.warn("Kafka group {} left a batch unfinished. It is delivered again", consumer.group());
      }
    }
  }

  @Override
  public boolean isRunning() {
    return running;
  }
}
