package dev.canonid.verification.benchmark;

import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.calls.CallRequest;
import dev.canonid.jdbc.calls.Calls;
import dev.canonid.jdbc.calls.Endpoint;
import dev.canonid.jdbc.calls.Outcome;
import dev.canonid.jdbc.feed.Subscription;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Inbox;
import dev.canonid.jdbc.messaging.Outbox;
import dev.canonid.jdbc.messaging.Transport;
import dev.canonid.jdbc.work.WorkHandler;
import dev.canonid.jdbc.work.WorkQueue;
import dev.canonid.jdbc.work.Worker;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sql.DataSource;

/**
 * Measures a started worker with its default settings, on PostgreSQL: how soon it follows a commit,
 * and how fast it empties an outbox into a simulated broker.
 */
public final class WorkerReport {
  private static final Duration POLL_INTERVAL = Duration.ofMillis(250);
  private static final int SAMPLES = 60;
  private static final int MESSAGES = Integer.getInteger("messages", 50_000);
  private static final int BROKER_MILLIS = 5;

  /** Makes the write numbered {@code n}, and returns once it has committed. */
  private interface Write {
    void commit(int n) throws Exception;
  }

  private final DataSource pool;
  private final JdbcIdentities map;
  private final BlockingQueue<Long> arrivals = new LinkedBlockingQueue<>();

  private WorkerReport(DataSource pool) {
    this.pool = pool;
    this.map = JdbcIdentities.create(pool);
  }

  /** Takes {@code latency} or {@code outbox} to measure only that. */
  public static void main(String... args) throws Exception {
    try (EmbeddedPostgres server = Databases.startPostgres();
        HikariDataSource pool = Databases.pool(Databases.url(server))) {
      WorkerReport report = new WorkerReport(pool);
      if (!List.of(args).contains("outbox")) {
        report.latencies();
      }
      if (!List.of(args).contains("latency")) {
        report.rates();
      }
    }
  }

  private void latencies() throws Exception {
    Outbox outbox = Outbox.of(map, "bus");
    WorkHandler sending = outbox.sendingTo(message -> arrive());
    latency("outbox, by itself", sending, n -> outbox.add(message()));
    Inbox replying = Inbox.of(map, "replying", (message, tx) -> outbox.on(tx).add(message()));
    latency("outbox, in a handler", sending, n -> replying.receive(message()));
    for (int millis : new int[] {0, 100}) {
      try (Connection kept = pool.getConnection()) {
        kept.setAutoCommit(false);
        latency(
            "outbox, %s ms before a caller commits".formatted(millis),
            sending,
            n -> {
              outbox.on(kept).add(message());
              Thread.sleep(millis);
              kept.commit();
            });
      }
    }
    Calls calls = Calls.of(map, "erp");
    Endpoint endpoint =
        Endpoint.of(
            call -> {
              arrive();
              return Outcome.done();
            });
    latency(
        "call",
        calls.sendingTo(endpoint),
        n -> calls.start(CallRequest.of("k" + n, CanonicalId.generate())));
    Inbox parking =
        Inbox.of(
            map,
            "parking",
            (message, tx) -> {
              LegacyAdapter.of(map.on(tx), "order", "billing")
                  .toCanonical(bill(message.payloadText()).externalId());
              arrive();
            });
    latency(
        "parked message, from its mapping",
        parking.retrying(),
        n -> {
          parking.receive(Envelope.builder("Paid").payload("B" + n).build());
          Thread.sleep(30);
          map.register(bill("B" + n));
        });
    latency(
        "subscription",
        Subscription.of(map, "copy", (change, tx) -> arrive()).fromNow().following(),
        n -> map.register(bill("S" + n)));
  }

  private void latency(String what, WorkHandler handler, Write write) throws Exception {
    Random random = new Random(1);
    List<Long> waits = new ArrayList<>();
    try (Worker worker = Worker.builder(map).pollInterval(POLL_INTERVAL).handle(handler).build()) {
      worker.start();
      for (int n = 0; n < SAMPLES; n++) {
        Thread.sleep(20 + random.nextInt(100));
        arrivals.clear();
        write.commit(n);
        long committed = System.nanoTime();
        waits.add(Math.max(0, arrivals.take() - committed));
      }
    }
    Collections.sort(waits);
    long median = waits.get(SAMPLES / 2);
    System.out.printf(
        Locale.ROOT,
        "%-42s median %5.1f ms, %.3f of the poll interval; 90%% within %5.1f ms%n",
        what,
        median / 1e6,
        median / (double) POLL_INTERVAL.toNanos(),
        waits.get(SAMPLES * 9 / 10) / 1e6);
  }

  private void rates() throws InterruptedException {
    rate(500, MESSAGES / 2, n -> n / 5);
    double single = rate(1, MESSAGES / 20, n -> n);
    print("a transport that waits for each", single, single);
    print("batches, 1 message an entity", rate(500, MESSAGES, n -> n), single);
    print("batches, 5 in a row for each entity", rate(500, MESSAGES, n -> n / 5), single);
    print("batches, 1,000 entities in turn", rate(500, MESSAGES, n -> n % 1_000), single);
    print("batches, 200 entities in turn", rate(500, MESSAGES, n -> n % 200), single);
  }

  private static void print(String what, double rate, double single) {
    System.out.printf(
        Locale.ROOT, "%-42s %,7.0f a second, %4.1f times%n", what, rate, rate / single);
  }

  /** Counts until the last result is saved. */
  private double rate(int batchSize, int messages, IntUnaryOperator entityOf)
      throws InterruptedException {
    Outbox outbox = Outbox.of(map, "rate");
    List<CanonicalId> entities = Stream.generate(CanonicalId::generate).limit(messages).toList();
    outbox.addAll(
        IntStream.range(0, messages)
            .mapToObj(
                n ->
                    Envelope.builder("OrderChanged")
                        .entityId(entities.get(entityOf.applyAsInt(n)))
                        .payload(new byte[200])
                        .build())
            .toList());
    Databases.settle(pool);
    CountDownLatch sent = new CountDownLatch(messages);
    long start = System.nanoTime();
    try (Worker worker =
        Worker.builder(map).handle(outbox.sendingTo(new Broker(batchSize, sent))).build()) {
      worker.start();
      sent.await();
    }
    double rate = messages * 1e9 / (System.nanoTime() - start);
    if (WorkQueue.of(map).counts().backlog() != 0) {
      throw new IllegalStateException("some messages are not recorded as sent");
    }
    return rate;
  }

  /** Confirms whatever it is given after a fixed time. */
  private record Broker(int batchSize, CountDownLatch sent) implements Transport {
    @Override
    public void send(Envelope message) {
      sendAll(List.of(message)).get(0).join();
    }

    @Override
    public List<CompletableFuture<?>> sendAll(List<Envelope> messages) {
      return Collections.nCopies(
          messages.size(),
          CompletableFuture.runAsync(
              () -> messages.forEach(message -> sent.countDown()),
              CompletableFuture.delayedExecutor(
                  BROKER_MILLIS, TimeUnit.MILLISECONDS, Runnable::run)));
    }
  }

  private void arrive() {
    arrivals.add(System.nanoTime());
  }

  private static Envelope message() {
    return Envelope.builder("OrderChanged").entityId(CanonicalId.generate()).build();
  }

  private static Alias bill(String id) {
    return Alias.of("order", "billing", id);
  }
}
