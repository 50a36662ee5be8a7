package dev.canonid.kafka;

import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A run of failures of one step. It is logged when it begins, and then once a minute. */
final class Failures {
  private static final Logger LOG = LoggerFactory.getLogger(KafkaInbox.class);
  private static final Duration LOG_INTERVAL = Duration.ofMinutes(1);
  private static final Duration FIRST_PAUSE = Duration.ofMillis(50);
  private static final int MAX_DOUBLINGS = 6;

  private final String description;
  private @Nullable Throwable current;
  private int count;
  private long lastLogged;

  Failures(String description) {
    this.description = description;
  }

  /** Notes a failure, and returns how long to pause before the next try. */
  synchronized Duration record(Throwable failure) {
    current = failure;
    if (count == 0 || System.nanoTime() - lastLogged >= LOG_INTERVAL.toNanos()) {
      lastLogged = System.nanoTime();
      LOG.warn("{}. It keeps trying; this is failure {} in a row", description, count + 1, failure);
    }
    return FIRST_PAUSE.multipliedBy(1L << Math.min(count++, MAX_DOUBLINGS));
  }

  synchronized void clear() {
    if (count > 0) {
      LOG.info("Recovered after {} failures: {}", count, description);
    }
    current = null;
    count = 0;
  }

  synchronized Optional<Throwable> current() {
    return Optional.ofNullable(current);
  }
}
