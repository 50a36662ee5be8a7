package dev.canonid.examples.payment;

import dev.canonid.examples.support.JsonClient;
import dev.canonid.examples.support.JsonReply;
import dev.canonid.examples.support.JsonServer;
import dev.canonid.examples.support.OwnDatabase;
import java.io.IOException;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/**
 * The payment partner. {@code POST /charges} charges once for each idempotency key, and {@code GET
 * /charges/KEY} tells what became of one. Like a real partner's sandbox, it behaves as the amount
 * says.
 */
final class Partner implements JsonServer.Handler {
  enum Behaviour {
    ACCEPTS_AT_ONCE,
    DECLINES_AT_ONCE,
    ACCEPTS_BY_WEBHOOK,
    SUCCEEDS_TOO_LATE,
    NEVER_DECIDES,
    DECLINES_BY_WEBHOOK,
    LOSES_FIRST_REPLY,
    NEVER_REPLIES;

    static Behaviour of(long cents) {
      return List.of(values()).get(Math.floorMod(cents, values().length));
    }
  }

  private final OwnDatabase records;
  private final Signatures signatures;

  Partner(OwnDatabase records, Signatures signatures) throws SQLException {
    this.records = records;
    this.signatures = signatures;
    records.update(
        """
        create table if not exists charge (
          reference varchar primary key,
          request_key varchar not null unique,
          invoice varchar not null,
          behaviour varchar not null,
          status varchar not null,
          webhook_due boolean not null)
        """);
  }

  @Override
  public synchronized JsonReply handle(JsonServer.Request request) throws SQLException {
    if (request.method().equals("GET")) {
      return find(request.path().replaceFirst("^/charges/", ""))
          .map(charge -> JsonReply.of(200, charge))
          .orElseGet(() -> JsonReply.of(404, "no such charge"));
    }
    String key = request.header(Wire.KEY);
    if (key.isEmpty()) {
      return JsonReply.of(400, Wire.KEY + " is missing");
    }
    Optional<Wire.Charge> repeated = find(key);
    return repeated.isPresent()
        ? JsonReply.of(200, repeated.get())
        : charge(key, Wire.GSON.fromJson(request.body(), Wire.ChargeRequest.class));
  }

  private JsonReply charge(String key, Wire.ChargeRequest request) throws SQLException {
    Behaviour behaviour = Behaviour.of(request.cents());
    if (behaviour == Behaviour.NEVER_REPLIES) {
      return JsonReply.NONE;
    }
    Wire.Status status =
        switch (behaviour) {
          case ACCEPTS_AT_ONCE, ACCEPTS_BY_WEBHOOK, LOSES_FIRST_REPLY -> Wire.Status.SUCCEEDED;
          case DECLINES_AT_ONCE, DECLINES_BY_WEBHOOK -> Wire.Status.DECLINED;
          case SUCCEEDS_TOO_LATE, NEVER_DECIDES, NEVER_REPLIES -> Wire.Status.PENDING;
        };
    boolean byWebhook =
        behaviour == Behaviour.ACCEPTS_BY_WEBHOOK || behaviour == Behaviour.DECLINES_BY_WEBHOOK;
    String reference = "ch_" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    records.update(
        "insert into charge values (?, ?, ?, ?, ?, ?)",
        reference,
        key,
        request.invoice(),
        behaviour.name(),
        status.name(),
        byWebhook);
    return behaviour == Behaviour.LOSES_FIRST_REPLY
        ? JsonReply.NONE
        : JsonReply.of(200, new Wire.Charge(reference, byWebhook ? Wire.Status.PENDING : status));
  }

  /** Charges those that it has sat on, as a nightly batch would. */
  void chargeLateOnes() throws SQLException {
    records.update(
        "update charge set status = 'SUCCEEDED', webhook_due = true where behaviour = ? and status = 'PENDING'",
        Behaviour.SUCCEEDS_TOO_LATE.name());
  }

  /** Sends each webhook that the shop has not acknowledged, and returns whether it now has all. */
  boolean sendWebhooks(JsonClient shop) throws IOException, SQLException, InterruptedException {
    boolean all = true;
    for (Wire.Charge charge : select("webhook_due")) {
      String body = Wire.GSON.toJson(charge);
      if (shop.post("/webhook", body, Map.of(Signatures.HEADER, signatures.sign(body))).status()
          == 200) {
        records.update(
            "update charge set webhook_due = false where reference = ?", charge.reference());
      } else {
        all = false;
      }
    }
    return all;
  }

  /** Counts the invoices that were charged at least so many times. */
  long invoicesCharged(int times) throws SQLException {
    String query =
        "select count(*) from (select invoice from charge where status = 'SUCCEEDED' group by invoice having count(*) >= ?)";
    return records.number(query, times);
  }

  private Optional<Wire.Charge> find(String key) throws SQLException {
    return select("request_key = ?", key).stream().findFirst();
  }

  private List<Wire.Charge> select(String condition, Object... values) throws SQLException {
    return records.rows(
        row -> new Wire.Charge(row.getString(1), Wire.Status.valueOf(row.getString(2))),
        "select reference, status from charge where " + condition,
        values);
  }
}
