package dev.canonid.jdbc.internal.work;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.CanonicalId;
import dev.canonid.adapter.UnmappedException;
import dev.canonid.jdbc.calls.CallRequest;
import dev.canonid.jdbc.calls.Calls;
import dev.canonid.jdbc.calls.Endpoint;
import dev.canonid.jdbc.calls.Outcome;
import dev.canonid.jdbc.feed.Subscription;
import dev.canonid.jdbc.internal.OpenMap;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Inbox;
import dev.canonid.jdbc.messaging.Outbox;
import dev.canonid.jdbc.work.KitTest;
import dev.canonid.jdbc.work.WorkState;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.slf4j.event.Level;
import org.slf4j.event.SubstituteLoggingEvent;
import org.slf4j.helpers.MessageFormatter;
import org.slf4j.helpers.SubstituteLogger;

final class FailureLogTest extends KitTest {
  private final Queue<SubstituteLoggingEvent> events = new ConcurrentLinkedQueue<>();
  private final AtomicLong nanos = new AtomicLong();
  private final FailureLog log =
      new FailureLog(new SubstituteLogger("test", events, false), nanos::get);

  @BeforeEach
  void recordTheLog() {
    List.of(identities, failing())
        .forEach(map -> OpenMap.of(map).attachments().put(FailureLog.class, log));
  }

  private List<String> warnings() {
    return events.stream()
        .filter(event -> event.getLevel() == Level.WARN)
        .map(
            event -> {
              StringWriter text = new StringWriter();
              text.write(
                  MessageFormatter.basicArrayFormat(event.getMessage(), event.getArgumentArray()));
              if (event.getThrowable() != null) {
                event.getThrowable().printStackTrace(new PrintWriter(text));
              }
              return text.toString();
            })
        .toList();
  }

  private static Outcome brokenCode() throws IOException {
    throw new IOException("secret", new NullPointerException("secret"));
  }

  @Test
  void aHandlersFirstFailureIsLoggedAtDeliveryAndItsRepeatsOnceAMinute() {
    Inbox inbox = Inbox.of(identities, "orders", (message, connection) -> brokenCode());
    inbox.receive(Envelope.builder("T").payload("secret").build());

    assertThat(warnings())
        .singleElement()
        .asString()
        .contains("inbox:orders", "work show " + only(WorkState.READY).id())
        .contains("java.io.IOException", "NullPointerException", "FailureLogTest.brokenCode")
        .doesNotContain("secret");

    IntStream.range(0, 20).forEach(i -> inbox.receive(Envelope.builder("T").build()));
    assertThat(warnings()).hasSize(1);
    nanos.addAndGet(Duration.ofMinutes(1).toNanos());
    inbox.receive(Envelope.builder("T").build());
    assertThat(warnings()).hasSize(2).last().asString().contains("20 more like it");
  }

  @Test
  void aWorkerLogsEachKindOfWorkOnceThoughItFailsManyTimes() {
    Outbox outbox = Outbox.of(identities, "bus");
    Calls calls = Calls.of(identities, "erp");
    for (int i = 0; i < 5; i++) {
      outbox.add(Envelope.builder("T").build());
      calls.start(CallRequest.of("secret" + i, CanonicalId.generate()));
    }
    identities.register(newAlias("portal"));

    worker(
            outbox.sendingTo(message -> brokenCode()),
            calls.sendingTo(Endpoint.of(call -> brokenCode())),
            Subscription.of(identities, "copy", (change, connection) -> brokenCode()).following())
        .drain();

    assertThat(warnings()).noneMatch(line -> line.contains("secret"));
    assertThat(warnings().stream().filter(line -> line.contains("brokenCode")))
        .satisfiesExactly(
            line -> assertThat(line).contains("outbox:bus"),
            line -> assertThat(line).contains("call:erp"),
            line -> assertThat(line).contains("subscription:copy"));
    assertThat(warnings().stream().filter(line -> line.contains("outbox:bus is DEAD"))).hasSize(1);
  }

  @Test
  void parkingIsNoFailure() {
    Inbox.of(
            identities,
            "orders",
            (message, connection) -> {
              throw new UnmappedException(newAlias("billing"));
            })
        .receive(Envelope.builder("T").build());

    assertThat(warnings()).isEmpty();
  }

  @Test
  void failuresThatAllDifferAreBoundedToo() {
    IntStream.range(0, 1_000).forEach(i -> log.attemptFailed("call:" + i, UUID.randomUUID(), null));

    assertThat(warnings()).hasSize(101);
  }
}
