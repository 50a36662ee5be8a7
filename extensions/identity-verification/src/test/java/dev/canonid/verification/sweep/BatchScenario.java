package dev.canonid.verification.sweep;

import dev.canonid.CanonicalId;
import dev.canonid.ExternalId;
import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Inbox;
import dev.canonid.jdbc.messaging.MessageId;
import dev.canonid.jdbc.messaging.Outbox;
import dev.canonid.jdbc.work.WorkHandler;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/**
 * A batch has a repeat, and a message that parks until its invoice is mapped, so it is divided.
 * Each message gets a reply. The broker delivers the batch until it is acknowledged, and once more.
 */
final class BatchScenario implements Scenario {
  private static final List<String> INVOICES = List.of("first", "second", "early", "last");

  private final ScenarioRun run;
  private final LegacyAdapter billing;
  private final Inbox inbox;
  private final Outbox replies;
  private final List<Envelope> sent = new CopyOnWriteArrayList<>();
  private final List<Envelope> batch =
      Stream.of("first", "second", "first", "early", "last").map(BatchScenario::paid).toList();
  private boolean mapped;

  BatchScenario(ScenarioRun run) {
    this.run = run;
    billing = LegacyAdapter.of(run.db.failing, "order", "billing");
    inbox = Inbox.ofBatches(run.db.failing, "billing", this::handle).withVersionGate();
    replies = Outbox.of(run.db.failing, "replies");
    billing
        .using(run.db.sound)
        .registerAll(Stream.of("first", "second", "last").map(ExternalId::of).toList());
  }

  @Override
  public void begin() {
    run.persistently(() -> inbox.receiveAll(batch));
  }

  @Override
  public List<WorkHandler> handlers() {
    return List.of(inbox.retrying(), replies.sendingTo(sent::add));
  }

  @Override
  public boolean goOn() {
    if (mapped) {
      return false;
    }
    mapped = true;
    run.expectOnce(run.db.booked(), List.of("first", "second", "last"));
    run.persistently(() -> billing.register(ExternalId.of("early")));
    begin();
    return true;
  }

  @Override
  public void check() {
    run.expectOnce(run.db.booked(), INVOICES);
    // A reply may be sent again, but under the same ID.
    run.expectOnce(sent.stream().distinct().map(Envelope::payloadText).toList(), INVOICES);
  }

  private static Envelope paid(String invoice) {
    return Envelope.builder("Paid")
        .messageId(MessageId.of(invoice))
        .entityId(CanonicalId.generate())
        .version(1)
        .payload(invoice)
        .build();
  }

  private void handle(List<Envelope> messages, Connection connection) throws SQLException {
    for (Envelope message : messages) {
      SweepDatabase.book(connection, message.payloadText());
    }
    replies
        .on(connection)
        .addAll(
            messages.stream()
                .map(paid -> paid.reply("Booked").payload(paid.payload()).build())
                .toList());
    billing
        .using(run.db.failing.on(connection))
        .toCanonicalAll(messages.stream().map(paid -> ExternalId.of(paid.payloadText())).toList());
  }
}
