package dev.canonid.jdbc.work;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.TestDatabase;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Outbox;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

final class WorkMetricsTest {
  private final MeterRegistry registry = new SimpleMeterRegistry();

  @ParameterizedTest
  @EnumSource
  void gaugesShowBacklogDeadWorkAndAge(TestDatabase database) {
    try (JdbcIdentities identities = JdbcIdentities.open(database.newUrl())) {
      Outbox unsent = Outbox.of(identities, "unsent");
      unsent.add(Envelope.builder("One").build());
      unsent.add(Envelope.builder("Two").build());
      Outbox failing = Outbox.of(identities, "failing");
      failing.add(Envelope.builder("Three").build());
      Worker.builder(identities)
          .handle(
              failing
                  .sendingTo(
                      message -> {
                        throw new IOException("broker down");
                      })
                  .withRetries(RetryPolicy.of(1, Duration.ofSeconds(1), Duration.ofSeconds(1))))
          .build()
          .drain();

      // docs:start work-metrics
      WorkMetrics.of(identities).bindTo(registry);
      // docs:end
      assertThat(Stream.of("backlog", "dead", "parked").map(this::gauge))
          .containsExactly(2.0, 1.0, 0.0);
      assertThat(gauge("oldest")).isPositive();
      assertThat(Stream.of("outbox:unsent", "outbox:failing").map(kind -> gauge("dead", kind)))
          .containsExactly(0.0, 1.0);
      assertThat(gauge("backlog", "outbox:unsent")).isEqualTo(2);
    }
  }

  @Test
  void aKindThatComesLaterGetsItsGaugesAtTheNextReading() {
    try (JdbcIdentities identities = JdbcIdentities.open(TestDatabase.H2.newUrl())) {
      WorkMetrics.of(identities).bindTo(registry);
      Outbox.of(identities, "later").add(Envelope.builder("T").build());

      assertThat(gauge("backlog")).isEqualTo(1);
      assertThat(gauge("backlog", "outbox:later")).isEqualTo(1);
    }
  }

  @Test
  void gaugesHaveNoValueWithoutTheDatabase() {
    try (JdbcIdentities identities = JdbcIdentities.open(TestDatabase.H2.newUrl())) {
      WorkMetrics.of(identities).bindTo(registry);
    }
    assertThat(gauge("backlog")).isNaN();
  }

  private double gauge(String name, String kind) {
    return registry.get("canonid.work.kind." + name).tag("kind", kind).gauge().value();
  }

  private double gauge(String name) {
    return registry.get("canonid.work." + name).tag("schema", "canonid").gauge().value();
  }
}
