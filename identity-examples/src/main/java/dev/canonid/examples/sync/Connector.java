package dev.canonid.examples.sync;

import static java.util.Objects.requireNonNull;

import dev.canonid.ExternalId;
import dev.canonid.examples.support.JsonReply;
import dev.canonid.examples.support.JsonServer;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Inbox;
import dev.canonid.jdbc.messaging.MessageId;
import dev.canonid.jdbc.messaging.Receipt;
import dev.canonid.jdbc.work.RetryPolicy;
import dev.canonid.jdbc.work.WorkHandler;
import dev.canonid.jdbc.work.Worker;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps the two systems in step. It takes their webhooks at {@code /crm} and {@code /erp}. */
final class Connector implements JsonServer.Handler {
  // Far shorter waits than the defaults, so that a run that follows a kill is soon done.
  private static final Duration LEASE = Duration.ofSeconds(3);
  private static final Duration POLL = Duration.ofMillis(50);
  private static final RetryPolicy RETRIES =
      RetryPolicy.of(50, Duration.ofMillis(100), Duration.ofSeconds(1));

  private final JdbcIdentities identities;
  private final Map<String, Inbox> inboxes;
  private final Map<Receipt, Long> receipts = new ConcurrentHashMap<>();

  Connector(JdbcIdentities identities) {
    this.identities = identities;
    this.inboxes = Map.of("/crm", inbox("crm", "erp"), "/erp", inbox("erp", "crm"));
  }

  // docs:start sync-inbox
  private Inbox inbox(String from, String to) {
    return Inbox.of(
        identities,
        from + ".webhooks",
        (webhook, connection) -> {
          JdbcIdentities map = identities.on(connection);
          new WebhookHandler(map, SystemGateway.to(from, map), SystemGateway.to(to, map))
              .handle(webhook);
        });
  }

  // docs:end

  /** Any node may run this at any time, since a state that is read twice is forwarded once. */
  void readOverdue(String system, RecordClient api) throws IOException, InterruptedException {
    Inbox inbox = requireNonNull(inboxes.get("/" + system));
    for (ExternalId record : SystemGateway.to(system, identities).sync().overdue()) {
      api.read(record)
          .ifPresent(json -> inbox.receive(Envelope.builder("Changed").payload(json).build()));
    }
  }

  Worker worker(RecordClient crm, RecordClient erp) {
    List<WorkHandler> handlers = new ArrayList<>();
    handlers.addAll(SystemGateway.to("crm", identities).sendingTo(crm));
    handlers.addAll(SystemGateway.to("erp", identities).sendingTo(erp));
    inboxes.values().forEach(inbox -> handlers.add(inbox.retrying()));

    Worker.Builder worker = Worker.builder(identities).lease(LEASE).pollInterval(POLL);
    handlers.forEach(handler -> worker.handle(handler.withRetries(RETRIES)));
    return worker.build();
  }

  /**
   * Any receipt means that the webhook is in safe hands. Without one, the system sends it again.
   */
  @Override
  public JsonReply handle(JsonServer.Request request) {
    Inbox inbox = inboxes.get(request.path());
    if (inbox == null) {
      return JsonReply.of(404, "no such path");
    }
    Receipt receipt =
        inbox.receive(
            Envelope.builder(request.header(WireFormat.EVENT_TYPE))
                .messageId(MessageId.of(request.header(WireFormat.EVENT_ID)))
                .payload(request.body())
                .build());
    receipts.merge(receipt, 1L, Long::sum);
    return JsonReply.of(200, receipt);
  }

  long count(Receipt receipt) {
    return receipts.getOrDefault(receipt, 0L);
  }
}
