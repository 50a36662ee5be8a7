package dev.canonid.jdbc.messaging;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.adapter.UnmappedException;
import dev.canonid.jdbc.work.Gate;
import dev.canonid.jdbc.work.KitTest;
import dev.canonid.jdbc.work.WorkItem;
import dev.canonid.jdbc.work.WorkState;
import dev.canonid.jdbc.work.Worker;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A transport that takes several messages at once. */
final class BatchTransportTest extends KitTest {
  private static final CompletableFuture<?> SENT = completedFuture(null);

  private final List<List<String>> batches = new CopyOnWriteArrayList<>();
  private Outbox outbox;

  @BeforeEach
  void openOutbox() {
    outbox = Outbox.of(identities, "bus");
  }

  private Transport taking(int size, Function<String, CompletableFuture<?>> outcome) {
    return new Transport() {
      @Override
      public void send(Envelope message) {
        throw new AssertionError("a worker calls only sendAll");
      }

      @Override
      public int batchSize() {
        return size;
      }

      @Override
      public List<CompletableFuture<?>> sendAll(List<Envelope> messages) {
        List<String> texts = messages.stream().map(Envelope::payloadText).toList();
        batches.add(texts);
        return texts.stream().<CompletableFuture<?>>map(outcome).toList();
      }
    };
  }

  private void addUnrelated(String... ids) {
    Stream.of(ids).forEach(id -> outbox.add(message(id, CanonicalId.generate())));
  }

  @Test
  void batchesAreAsLargeAsTheTransportAllows() {
    addUnrelated("1", "2", "3", "4", "5");

    assertThat(worker(outbox.sendingTo(taking(2, text -> SENT))).drain()).isEqualTo(5);

    assertThat(batches).extracting(List::size).containsExactly(2, 2, 1);
    assertThat(items(WorkState.DONE)).hasSize(5);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> outbox.sendingTo(taking(0, text -> SENT)))
        .withMessageContaining("batch size");
  }

  @Test
  void eachEntityKeepsItsOrderWhileRandomMessagesFail() {
    Random random = new Random(24);
    List<CanonicalId> entities = Stream.generate(CanonicalId::generate).limit(12).toList();
    Map<String, List<String>> added = new HashMap<>();
    for (int i = 0; i < 120; i++) {
      int entity = random.nextInt(entities.size());
      outbox.add(message(entity + "/" + i, entities.get(entity)));
      added.computeIfAbsent("" + entity, key -> new ArrayList<>()).add(entity + "/" + i);
    }
    Map<String, List<String>> arrived = new HashMap<>();
    Worker worker =
        worker(
            outbox.sendingTo(
                taking(
                    500,
                    text -> {
                      if (random.nextInt(3) == 0) {
                        return failedFuture(new IOException("refused"));
                      }
                      arrived.computeIfAbsent(entityOf(text), key -> new ArrayList<>()).add(text);
                      return SENT;
                    })));

    while (worker.drain() > 0) {
      items(WorkState.DEAD).forEach(queue::retry);
    }

    assertThat(arrived).isEqualTo(added);
    assertThat(batches.get(0)).hasSize(12);
    assertThat(batches)
        .allSatisfy(
            batch ->
                assertThat(batch.stream().map(BatchTransportTest::entityOf))
                    .doesNotHaveDuplicates());
  }

  private static String entityOf(String text) {
    return text.substring(0, text.indexOf('/'));
  }

  @Test
  void aFailureCostsOnlyItsOwnMessageAnAttempt() {
    CanonicalId order = CanonicalId.generate();
    Stream.of("bad", "behind").forEach(id -> outbox.add(message(id, order)));
    addUnrelated("good");
    CompletableFuture<?> refused = failedFuture(new IOException("too large")).thenRun(() -> {});

    worker(outbox.sendingTo(taking(10, text -> text.equals("bad") ? refused : SENT))).drain();

    assertThat(only(WorkState.DEAD).cause()).contains("java.io.IOException: too large");
    assertThat(only(WorkState.DONE).attempts()).isEqualTo(1);
    assertThat(only(WorkState.HELD).attempts()).isZero();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void onlyTheMessageThatMissesAMappingIsParked(boolean thrown) {
    addUnrelated("1", "2", "unmapped", "4");
    Alias bill = newAlias("billing");
    Transport transport =
        taking(
            10,
            text -> {
              if (text.equals("unmapped") && thrown) {
                throw new UnmappedException(bill);
              }
              return text.equals("unmapped") ? failedFuture(new UnmappedException(bill)) : SENT;
            });

    worker(outbox.sendingTo(transport)).drain();

    assertThat(only(WorkState.PARKED).key()).contains("unmapped");
    assertThat(items(WorkState.DONE)).hasSize(3);
  }

  @Test
  void aBatchThatThrowsIsSentAgain() {
    addUnrelated("1", "2");
    Transport transport =
        taking(
            10,
            text -> {
              if (batches.size() == 1) {
                throw new IllegalStateException("not connected");
              }
              return SENT;
            });

    worker(outbox.sendingTo(transport)).drain();

    assertThat(items(WorkState.DONE)).extracting(WorkItem::attempts).containsExactly(2, 2);
  }

  @Test
  void aGateIsAskedAndToldAboutEachMessage() {
    addUnrelated("bad", "2", "3", "4", "5");
    AtomicInteger permits = new AtomicInteger(3);
    List<Boolean> failed = new ArrayList<>();
    Gate gate =
        new Gate() {
          @Override
          public Duration enter() {
            return permits.getAndDecrement() > 0 ? Duration.ZERO : Duration.ofDays(1);
          }

          @Override
          public void leave(Duration elapsed, Throwable failure) {
            failed.add(failure != null);
          }
        };
    Transport transport =
        taking(10, text -> text.equals("bad") ? failedFuture(new IOException()) : SENT);

    worker(outbox.sendingTo(transport).withGate(gate)).drain();

    assertThat(batches).containsExactly(List.of("bad", "2", "3"));
    assertThat(failed).containsExactly(true, false, false);
    assertThat(items(WorkState.READY)).extracting(WorkItem::attempts).containsExactly(1, 0, 0);
  }

  @Test
  void messagesWithoutAnAnswerKeepTheirLeasesAndHoldBackNoOthersResult() {
    addUnrelated("slow1", "quick", "slow2");
    CompletableFuture<?> slow = new CompletableFuture<>();
    Transport transport = taking(10, text -> text.equals("quick") ? SENT : slow);
    try (Worker worker =
        Worker.builder(identities)
            .threads(1)
            .lease(Duration.ofMillis(900))
            .handle(outbox.sendingTo(transport))
            .build()) {
      worker.start();
      eventually(() -> items(WorkState.DONE).size() == 1);
      Instant end = items(WorkState.RUNNING).get(0).dueAt().orElseThrow();
      eventually(
          () ->
              items(WorkState.RUNNING).stream()
                  .allMatch(item -> item.dueAt().orElseThrow().isAfter(end.plusMillis(100))));
      slow.complete(null);
      eventually(() -> items(WorkState.DONE).size() == 3);
    }
    assertThat(batches).hasSize(1);
  }

  @Test
  void theTimeLimitEndsTheWaitForAnAnswer() {
    addUnrelated("lost", "quick");
    Transport transport =
        taking(10, text -> text.equals("quick") ? SENT : new CompletableFuture<>());
    try (Worker worker =
        Worker.builder(identities)
            .threads(1)
            .lease(Duration.ofMillis(200))
            .timeLimit(Duration.ofMillis(200))
            .handle(outbox.sendingTo(transport).withRetries(THRICE))
            .build()) {
      worker.start();
      eventually(() -> queue.counts().dead() == 1);
    }
    assertThat(only(WorkState.DEAD).cause().orElseThrow()).contains("cut it off");
    assertThat(only(WorkState.DONE).attempts()).isEqualTo(1);
  }
}
