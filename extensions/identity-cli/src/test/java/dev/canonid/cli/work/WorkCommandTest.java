package dev.canonid.cli.work;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.ExternalId;
import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.adapter.UnmappedException;
import dev.canonid.cli.Cli;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.TestDatabase;
import dev.canonid.jdbc.calls.Call;
import dev.canonid.jdbc.calls.CallRequest;
import dev.canonid.jdbc.calls.CallStatus;
import dev.canonid.jdbc.calls.Calls;
import dev.canonid.jdbc.calls.Endpoint;
import dev.canonid.jdbc.calls.Outcome;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Inbox;
import dev.canonid.jdbc.messaging.MessageId;
import dev.canonid.jdbc.messaging.Outbox;
import dev.canonid.jdbc.work.RetryPolicy;
import dev.canonid.jdbc.work.WorkItem;
import dev.canonid.jdbc.work.WorkQueue;
import dev.canonid.jdbc.work.WorkState;
import dev.canonid.jdbc.work.Worker;
import java.io.IOException;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

final class WorkCommandTest {
  @Test
  void aPayloadIsShownOnlyWhenAskedForAndCannotSteerTheTerminal() {
    String url = TestDatabase.H2.newUrl();
    Cli cli = Cli.on(url);
    try (JdbcIdentities identities = JdbcIdentities.open(url)) {
      CanonicalId order = identities.register(Alias.of("order", "web", "W-1"));
      String hostile = "Größe\033[2J\r" + (char) 0x9B + (char) 0x202E + "\nsecond\\";
      Envelope message =
          Envelope.builder("Paid")
              .entityId(order)
              .header("tenant", "acme")
              .payload(hostile)
              .build();
      Outbox.of(identities, "bus").add(message);
      Calls.of(identities, "erp")
          .start(CallRequest.of("k", order).withPayload("amount=12").causedBy(message));
      List<WorkItem> items = WorkQueue.of(identities).list(Set.of(WorkState.READY), 2);
      UUID id = items.get(0).id();

      assertThat(cli.ok("work", "show", id)).doesNotContain("Größe", "acme");
      assertThat(cli.ok("work", "show", id, "--payload"))
          .contains("type: Paid", "header tenant: acme")
          .endsWith("  | Größe\\x{1B}[2J\\x{D}\\x{9B}\\x{202E}\n  | second\\\\");
      JsonObject content = cli.json("work", "show", id, "--payload").getAsJsonObject("content");
      assertThat(Base64.getDecoder().decode(content.get("payload_base64").getAsString()))
          .isEqualTo(message.payload());
      assertThat(content.getAsJsonObject("headers").get("tenant").getAsString()).isEqualTo("acme");
      assertThat(cli.ok("work", "show", items.get(1).id(), "--payload"))
          .contains("header tenant: acme")
          .endsWith("| amount=12");

      identities.steward().erase(order);
      assertThat(items)
          .allSatisfy(
              item ->
                  assertThat(cli.ok("work", "show", item.id(), "--payload"))
                      .endsWith("It holds no message or request."));
    }
  }

  @Test
  void showListsEveryMappingThatIsStillMissing() {
    String url = TestDatabase.H2.newUrl();
    try (JdbcIdentities identities = JdbcIdentities.open(url)) {
      LegacyAdapter products = LegacyAdapter.of(identities, "product", "erp");
      List<ExternalId> ids = IntStream.range(0, 50).mapToObj(i -> ExternalId.of("P-" + i)).toList();
      Inbox.of(identities, "orders", (message, connection) -> products.toCanonicalAll(ids))
          .receive(Envelope.builder("T").build());
      products.register(ids.get(0));
      UUID id = WorkQueue.of(identities).list(Set.of(WorkState.PARKED), 1).get(0).id();

      assertThat(Cli.on(url).ok("work", "show", id).lines().skip(1))
          .hasSize(50)
          .startsWith(
              "    It waits for 49 of 50 mappings:", "    for an entity to hold product erp:P-1")
          .endsWith("    for an entity to hold product erp:P-49");
    }
  }

  @ParameterizedTest
  @EnumSource(TestDatabase.class)
  void anOperatorListsRetriesDiscardsAndPurges(TestDatabase database) {
    String url = database.newUrl();
    Cli cli = Cli.on(url);
    try (JdbcIdentities identities = JdbcIdentities.open(url)) {
      Outbox outbox = Outbox.of(identities, "bus");
      Calls calls = Calls.of(identities, "billing");
      outbox.add(Envelope.builder("T").messageId(MessageId.of("m-1")).payload("secret").build());
      calls.start(CallRequest.of("k-1", CanonicalId.generate()));
      Inbox.of(
              identities,
              "stock",
              (message, connection) -> {
                throw new UnmappedException(Alias.of("order", "billing", "B-1"));
              })
          .receive(Envelope.builder("T").build());
      Worker.builder(identities)
          .handle(
              outbox
                  .sendingTo(
                      message -> {
                        throw new IOException("broker down");
                      })
                  .withRetries(RetryPolicy.of(1, Duration.ZERO, Duration.ZERO)))
          .handle(calls.sendingTo(Endpoint.of(call -> Outcome.unknown("no reply"))))
          .build()
          .drain();

      assertThat(cli.ok("work", "list"))
          .contains("'m-1'", "broker down", "no reply", "billing:B-1", "3 items")
          .doesNotContain("secret");
      JsonObject counts = cli.json("work", "counts");
      assertThat(
              Stream.of("backlog", "parked", "unknown", "dead")
                  .map(key -> counts.get(key).getAsInt()))
          .containsExactly(0, 1, 1, 1);
      assertThat(counts.getAsJsonObject("kinds").keySet())
          .containsExactly("call:billing", "inbox:stock", "outbox:bus");
      assertThat(cli.ok("work", "counts")).contains("\noutbox:bus  dead 1");

      String dead =
          cli.json("work", "list", "--state", "dead")
              .getAsJsonArray("items")
              .get(0)
              .getAsJsonObject()
              .get("id")
              .getAsString();
      JsonObject first = cli.json("work", "list", "--limit", 2);
      assertThat(cli.ok("work", "list", "--after", first.get("next").getAsString()))
          .contains("billing:B-1")
          .endsWith("1 item.");
      assertThat(cli.run("work", "list", "--after", "x").exits(2).err()).contains("cursor");

      assertThat(
              cli.ok("work", "retry", dead, "--actor", "night shift", "--reason", "broker is up"))
          .isEqualTo("1 item retried.");
      assertThat(cli.ok("work", "show", dead)).endsWith("retry by night shift: 'broker is up'");
      cli.run("work", "show", UUID.randomUUID()).exits(1);
      assertThat(Worker.builder(identities).handle(outbox.sendingTo(message -> {})).build().drain())
          .isEqualTo(1);
      assertThat(cli.run("work", "retry", dead, UUID.randomUUID()).exits(1).out())
          .contains("It is done.", "no such item");

      assertThat(cli.json("work", "discard", "--all", "unknown").get("discarded").getAsInt())
          .isEqualTo(1);
      assertThat(calls.find("k-1").map(Call::status)).contains(CallStatus.DISCARDED);
      assertThat(cli.ok("work", "purge", "--older-than", "1d")).isEqualTo("0 items purged.");
      assertThat(cli.ok("work", "purge", "--older-than", "0s")).isEqualTo("2 items purged.");
    }
  }

  @ParameterizedTest
  @EnumSource(TestDatabase.class)
  void aSecondRetryOfAnUnknownCallMustNameTheAttemptThatItMeans(TestDatabase database) {
    String url = database.newUrl();
    Cli cli = Cli.on(url);
    try (JdbcIdentities identities = JdbcIdentities.open(url)) {
      CanonicalId order = CanonicalId.generate();
      Calls calls = Calls.of(identities, "billing");
      calls.start(CallRequest.of("k", order));
      calls.start(CallRequest.of("of another", CanonicalId.generate()));
      Worker worker =
          Worker.builder(identities)
              .handle(calls.sendingTo(Endpoint.of(call -> Outcome.unknown("no reply"))))
              .build();
      worker.drain();
      UUID id = calls.find("k").orElseThrow().workId();
      cli.ok("work", "retry", id, "--actor", "day shift");
      worker.drain();

      assertThat(cli.run("work", "retry", id).exits(1).out()).contains("day shift", "--attempts 2");
      cli.run("work", "retry", id, "--attempts", 1).exits(1);
      cli.run("work", "settle", id, "--failed", "not there").exits(1);
      assertThat(worker.drain()).isZero();

      cli.ok("work", "retry", id, "--attempts", 2);
      worker.drain();
      assertThat(cli.ok("work", "list", "--entity", order)).contains("3 attempts", "1 item.");
      Cli.Result settled = cli.run("work", "settle", id, "--done", "B-1").exits(0);
      assertThat(settled.out().strip()).isEqualTo("1 item settled.");
      assertThat(settled.err()).contains("A worker applies the outcome").doesNotContain("no ID");
      worker.drain();
      assertThat(cli.ok("work", "show", id)).contains("done", "3 attempts");
      cli.ok("work", "settle", id, "--done", "B-1");
      assertThat(cli.run("work", "settle", id, "--done", "B-2").exits(1).out())
          .contains("It is done.")
          .doesNotContain("no reply");
      assertThat(calls.find("k").flatMap(Call::outcome))
          .contains(Outcome.done(ExternalId.of("B-1")));
    }
  }

  @Test
  void wrongUsageIsRefusedBeforeAnyDatabaseIsOpened() {
    Cli cli = Cli.withoutDatabase();

    cli.run("work").exits(2);
    assertThat(cli.run("work", "discard").exits(2).err()).contains("--all");
    assertThat(cli.run("work", "retry", "1-1-1-1-1").exits(2).err())
        .contains("not the ID of an item");
    assertThat(cli.run("work", "list", "--state", "lost").exits(2).err()).contains("lost");
    assertThat(cli.run("work", "purge", "--older-than", "30").exits(2).err()).contains("30d");
  }
}
