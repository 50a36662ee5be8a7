package dev.canonid.verification.benchmark;

import dev.canonid.CanonicalId;
import dev.canonid.ExternalId;
import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.calls.CallRequest;
import dev.canonid.jdbc.calls.Calls;
import dev.canonid.jdbc.calls.Endpoint;
import dev.canonid.jdbc.calls.Outcome;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Inbox;
import dev.canonid.jdbc.messaging.Outbox;
import dev.canonid.jdbc.messaging.Receipt;
import dev.canonid.jdbc.work.Worker;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** An adapter's two whole jobs. Each thread is an adapter, with queues and a worker of its own. */
@State(Scope.Thread)
public class AdapterBenchmark {
  /** A drain ends by finding nothing to do, so it is given several calls. */
  private static final int CALLS = 10;

  /** What a Kafka consumer gets from one poll by default. */
  private static final int BATCH = 500;

  private static final byte[] PAYLOAD = new byte[200];

  private Inbox inbox;
  private Inbox batches;
  private Calls calls;
  private Worker worker;
  private int sent;

  @Setup(Level.Trial)
  public void open(ComparisonState state) {
    JdbcIdentities identities = state.identities;
    String name = state.newId();
    LegacyAdapter billing = LegacyAdapter.of(identities, OrderData.TYPE, "billing");
    Outbox replies = Outbox.of(identities, name);
    inbox =
        Inbox.of(
            identities,
            name,
            (message, connection) -> {
              billing
                  .using(identities.on(connection))
                  .bind(message.entityId().orElseThrow(), ExternalId.of(state.newId()));
              replies.on(connection).add(message.reply("Billed").payload(PAYLOAD).build());
            });
    batches =
        Inbox.ofBatches(
            identities,
            name,
            (messages, connection) -> {
              Map<CanonicalId, ExternalId> ids = new LinkedHashMap<>();
              messages.forEach(
                  each -> ids.put(each.entityId().orElseThrow(), ExternalId.of(state.newId())));
              billing.using(identities.on(connection)).bindAll(ids);
              replies
                  .on(connection)
                  .addAll(
                      messages.stream()
                          .map(each -> each.reply("Billed").payload(PAYLOAD).build())
                          .toList());
            });
    calls = Calls.of(identities, name);
    Endpoint endpoint =
        Endpoint.of(
                call -> {
                  sent++;
                  return Outcome.done(ExternalId.of(state.newId()));
                })
            .binding(billing);
    worker = Worker.builder(identities).handle(calls.sendingTo(endpoint)).threads(1).build();
  }

  @TearDown(Level.Trial)
  public void close() {
    worker.close();
  }

  /** Receive, bind, reply, commit. */
  @Benchmark
  public void message(ComparisonState state) throws SQLException {
    CanonicalId order = CanonicalId.generate();
    if (!state.ourTurn) {
      state.handWritten.receive(order.value(), state.newId(), PAYLOAD);
    } else if (inbox.receive(Envelope.builder("Submitted").entityId(order).build())
        != Receipt.APPLIED) {
      throw new IllegalStateException("the message was not applied");
    }
  }

  /** The same for a batch. The baseline has a transaction for each message. */
  @Benchmark
  @OperationsPerInvocation(BATCH)
  public void messageBatch(ComparisonState state) throws SQLException {
    List<CanonicalId> orders = Stream.generate(CanonicalId::generate).limit(BATCH).toList();
    if (state.ourTurn) {
      List<Envelope> messages =
          orders.stream()
              .map(order -> Envelope.builder("Submitted").entityId(order).build())
              .toList();
      if (!batches.receiveAll(messages).stream().allMatch(Receipt.APPLIED::equals)) {
        throw new IllegalStateException("a message was not applied");
      }
    } else {
      for (CanonicalId order : orders) {
        state.handWritten.receive(order.value(), state.newId(), PAYLOAD);
      }
    }
  }

  /** Start, claim, send, bind. The other side answers at once. */
  @Benchmark
  @OperationsPerInvocation(CALLS)
  public void call(ComparisonState state) throws SQLException {
    for (int i = 0; i < CALLS; i++) {
      CanonicalId order = CanonicalId.generate();
      if (state.ourTurn) {
        calls.start(CallRequest.of(order.toString(), order).withPayload(PAYLOAD));
      } else {
        state.handWritten.call(order.value(), state.newId(), PAYLOAD);
      }
    }
    if (state.ourTurn) {
      sent = 0;
      worker.drain();
      if (sent != CALLS) {
        throw new IllegalStateException(sent + " calls were sent");
      }
    }
  }
}
