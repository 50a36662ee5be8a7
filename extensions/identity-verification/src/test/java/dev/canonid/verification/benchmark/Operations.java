package dev.canonid.verification.benchmark;

import static dev.canonid.jdbc.MapTables.execute;
import static java.util.stream.Collectors.toMap;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.ExternalId;
import dev.canonid.Findings;
import dev.canonid.Rules;
import dev.canonid.Steward;
import dev.canonid.SystemName;
import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.cli.InProcessCommand;
import dev.canonid.console.Console;
import dev.canonid.console.ConsoleRequest;
import dev.canonid.console.ConsoleUser;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.calls.CallRequest;
import dev.canonid.jdbc.calls.Calls;
import dev.canonid.jdbc.calls.Endpoint;
import dev.canonid.jdbc.calls.Outcome;
import dev.canonid.jdbc.feed.Subscription;
import dev.canonid.jdbc.feed.Subscriptions;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Inbox;
import dev.canonid.jdbc.messaging.Outbox;
import dev.canonid.jdbc.numbers.BusinessNumbers;
import dev.canonid.jdbc.numbers.DateStyle;
import dev.canonid.jdbc.numbers.Series;
import dev.canonid.jdbc.numbers.SeriesFormat;
import dev.canonid.jdbc.review.Answer;
import dev.canonid.jdbc.review.Review;
import dev.canonid.jdbc.review.Reviews;
import dev.canonid.jdbc.saga.SagaDefinition;
import dev.canonid.jdbc.saga.SagaId;
import dev.canonid.jdbc.saga.Sagas;
import dev.canonid.jdbc.saga.Step;
import dev.canonid.jdbc.sync.TwoWaySync;
import dev.canonid.jdbc.work.WorkQueue;
import dev.canonid.jdbc.work.WorkState;
import dev.canonid.jdbc.work.Worker;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import javax.sql.DataSource;

/**
 * The public operations, commands and pages that have no benchmark of their own. For every 100
 * aliases the store gets 10 finished messages, 5 parked and 1 dead, a finished saga, an open review
 * and a closed one. A bulk call takes 100 IDs.
 */
record Operations(
    OperationsReport time, JdbcIdentities map, DataSource pool, String url, int aliases) {
  private static final SystemName BILLING = SystemName.of("billing");
  private static final Duration A_DAY = Duration.ofDays(1);
  private static final Set<WorkState> ALL = EnumSet.allOf(WorkState.class);

  void runAll() {
    fillTheKit();
    Databases.settle(pool);
    identities();
    adapter();
    steward();
    UUID work = messagesAndCalls();
    pagesAndCommands(work, sagas(), reviews());
    wholeStore();
  }

  /** Makes one row of each sort through the API, and has the server copy it. */
  private void fillTheKit() {
    inbox().receive(message("P", 0));
    copy("work", "true", 5, "'entity_id', entity, 'wait_id', 'P' || n, 'wait_key', 'P' || n");
    Outbox.of(map, "bus").add(message("sent", 0));
    String ended = "'entity_id', entity, 'due_at', null, ";
    copy("work", "state = 'READY'", 10, ended + "'state', 'DONE', 'finished_at', past");
    copy(
        "work",
        "state = 'READY'",
        1,
        ended + "'state', 'DEAD', 'failed_at', past, 'last_error', 'no'");
    Sagas.of(map).start(saga(), "first", id(0), "");
    copy(
        "saga",
        "true",
        1,
        "'start_key', other, 'entity_id', entity, 'status', 'COMPLETED', 'work_id', null, 'changed_at', past");
    Reviews.of(map).propose(id(0), id(1), "alike");
    String pair = "'one_id', entity, 'other_id', other";
    copy("review", "true", 1, pair);
    copy(
        "review",
        "true",
        1,
        pair + ", 'status', 'DISMISSED', 'closed_at', past, 'actor', 'steward'");
    execute(
        pool,
        """
        insert into canonid.review_open select id, one_id, other_id from canonid.review
          where closed_at is null on conflict do nothing;
        insert into canonid.review_ground (id, review_id, one_id, other_id, proposed_at, actor, reason)
          select gen_random_uuid(), id, one_id, other_id, opened_at, 'benchmark', 'alike' from canonid.review""");
  }

  /**
   * Copies a row, so many times for every 100 aliases.
   *
   * @param changes pairs of a column and its value, which may use the number {@code n} of the copy,
   *     a time in the {@code past}, and two entities of its own, {@code entity} and {@code other}
   */
  private void copy(String table, String where, int percent, String changes) {
    execute(
        pool,
        """
        insert into canonid.%1$s select copied.*
        from (select t from canonid.%1$s t where %2$s limit 1) original,
          (select row_number() over () as n, id as entity, lead(id) over () as other
           from (select id from canonid.entity order by id offset 1000 limit %3$d) e) numbered,
          lateral (select now() - interval '2 days' - n * interval '1 ms' as past) times,
          jsonb_populate_record(original.t, jsonb_build_object('id', gen_random_uuid(), %4$s)) copied
        where other is not null"""
            .formatted(table, where, aliases / 100 * percent + 1, changes));
  }

  private void identities() {
    List<Alias> known = hundred(100).stream().map(Operations::portal).toList();
    List<CanonicalId> ids = hundred(100).stream().map(Operations::id).toList();
    time.run("register", () -> map.register(OrderData.alias("new", 0)));
    time.run(
        "registerAll",
        () -> map.registerAll(hundred(1).stream().map(n -> OrderData.alias("new", n)).toList()));
    time.run("resolve an alias", () -> map.resolve(portal(2)));
    time.run("resolve an ID", () -> map.resolve(id(2)));
    time.run("resolveAll", () -> map.resolveAll(known));
    time.run("survivorsOf", () -> map.survivorsOf(ids));
    time.run("alias", () -> map.alias(id(2), OrderData.alias("web", 2)));
    time.run(
        "aliasAll",
        () ->
            map.aliasAll(
                hundred(100).stream()
                    .collect(toMap(n -> OrderData.alias("web", n), Operations::id))));
    time.run("externalId", () -> map.externalId(id(2), BILLING));
    time.run("externalIds", () -> map.externalIds(ids, BILLING));
    time.run("translate", () -> map.translate(portal(2), BILLING));
    time.run("translateAll", () -> map.translateAll(known, BILLING));
    time.run("identitiesOf", () -> map.identitiesOf(id(2)));
    time.run("merge", () -> map.merge(id(2), id(3)));
  }

  private void adapter() {
    LegacyAdapter erp = LegacyAdapter.of(map, OrderData.TYPE, "erp");
    Map<CanonicalId, ExternalId> bound =
        hundred(200).stream().collect(toMap(Operations::id, n -> ExternalId.of("E" + n)));
    ExternalId one = ExternalId.of("E4");
    time.run("adapter bind", () -> erp.bind(id(4), one));
    time.run("adapter bindAll", () -> erp.bindAll(bound));
    time.run("adapter toLegacy", () -> erp.toLegacy(id(4)));
    time.run("adapter toLegacyAll", () -> erp.toLegacyAll(bound.keySet()));
    time.run("adapter toCanonical", () -> erp.toCanonical(one));
    time.run("adapter toCanonical at a time", () -> erp.toCanonical(one, Instant.now()));
    time.run("adapter toCanonicalAll", () -> erp.toCanonicalAll(bound.values()));
    time.run("adapter registerAll", () -> erp.registerAll(bound.values()));
    TwoWaySync sync = TwoWaySync.of(map, erp, Calls.of(map, "erp"));
    time.run("sync sending", () -> sync.sending(id(4), new byte[1]));
    time.run("sync incoming", () -> sync.incoming(one, new byte[1]));
    time.run("sync overdue", sync::overdue);
  }

  private void steward() {
    Steward steward = map.steward();
    time.run("status", () -> steward.status(id(3)));
    time.run("typesOf", () -> steward.typesOf(hundred(100).stream().map(Operations::id).toList()));
    time.run("tree", () -> steward.tree(id(3)));
    time.run("search", () -> steward.search(portal(3).externalId(), 20));
    time.run("searchSimilar", () -> steward.searchSimilar(ExternalId.of("b-70000003"), 20));
    time.run("resolveAt", () -> steward.resolveAt(portal(3), Instant.now()));
    time.run("resolveAtOrAfter", () -> steward.resolveAtOrAfter(portal(3), Instant.EPOCH));
    time.run("history", () -> steward.history(id(3)));
    time.run("latestChanges", () -> steward.latestChanges(100));
    time.run("changes", () -> steward.changes(100, 100));
    time.run("makePrimary", () -> steward.makePrimary(id(2), portal(3)));
    time.run("previewUnmerge", () -> steward.previewUnmerge(id(3)));
    time.run("unmerge", () -> steward.unmerge(id(3)));
    time.run("previewMerge", () -> steward.previewMerge(id(2), id(3)));
    time.run("keepApart", () -> steward.keepApart(id(2), id(3)));
    time.run("allowMerge", () -> steward.allowMerge(id(2), id(3)));
    time.run("split", () -> steward.split(id(5), Set.of(portal(5))));
    time.run("move", () -> steward.move(portal(6), id(5)));
    time.run("retire", () -> steward.retire(id(7), portal(7)));
    time.run("previewErase", () -> steward.previewErase(id(8)));
    time.run("erase", () -> steward.erase(id(8)));
    time.run("eraseAndSuppress", () -> steward.eraseAndSuppress(id(9)));
    time.run(
        "suppressedAmong",
        () -> steward.suppressedAmong(hundred(0).stream().map(Operations::portal).toList()));
    time.run("unsuppress", () -> steward.unsuppress(portal(9)));
    time.run("unsuppressAll", steward::unsuppressAll);
    execute(
        pool,
        """
        update canonid.work set entity_id = '%s' where id in
          (select id from canonid.work where state = 'PARKED' limit %d)"""
            .formatted(id(10), aliases / 100));
    time.run("erase, with a fifth of the parked rows", () -> steward.erase(id(10)));
  }

  private UUID messagesAndCalls() {
    WorkQueue queue = WorkQueue.of(map);
    Calls calls = Calls.of(map, "erp");
    Worker worker =
        Worker.builder(map)
            .handle(inbox().retrying())
            .handle(calls.sendingTo(Endpoint.of(request -> Outcome.accepted("R1"))))
            .build();
    time.run("inbox receive", () -> inbox().receive(message("B-70000011", 11)));
    time.run("inbox receive, and park", () -> inbox().receive(message("none", 11)));
    time.run("outbox add", () -> Outbox.of(map, "bus").add(message("sent", 11)));
    time.run("calls start", () -> calls.start(CallRequest.of("call", id(11))));
    time.run("worker runOnce", worker::runOnce);
    time.run("calls find", () -> calls.find("call"));
    time.run("calls completeByReference", () -> calls.completeByReference("R1", Outcome.done()));
    time.run("queue counts", queue::counts);
    time.run("queue count", () -> queue.count(Set.of(WorkState.PARKED), 1_000));
    time.run("queue list, any state", () -> queue.list(ALL, 100));
    time.run("queue list, done", () -> queue.list(Set.of(WorkState.DONE), 100));
    time.run(
        "queue list, of a rare kind",
        () -> queue.ofKind("call:erp").list(Set.of(WorkState.PARKED), 100));
    time.run("queue listById", () -> queue.listById(Set.of(WorkState.DEAD), null, 100));
    time.run("queue about", () -> queue.about(id(11), ALL, 100));
    UUID dead =
        time.get("queue list, dead", () -> queue.list(Set.of(WorkState.DEAD), 100)).get(0).id();
    time.run("queue find", () -> queue.find(dead));
    time.run("queue retry", () -> queue.retry(dead));
    time.run("queue discard", () -> queue.discard(dead));
    time.run("queue history", () -> queue.history(dead));
    Series series =
        Series.of("invoice", SeriesFormat.of("I", DateStyle.YYMMDD, 12), ZoneOffset.UTC);
    time.run("numbers, a block", () -> BusinessNumbers.of(map).blocks(series, 100).next());
    Subscription subscription = Subscription.of(map, "audit", (change, connection) -> {});
    time.run("subscription rewind", () -> subscription.rewind(0));
    time.run("subscriptions list", Subscriptions.of(map)::list);
    return dead;
  }

  private SagaId sagas() {
    Sagas sagas = Sagas.of(map);
    SagaId id = time.get("sagas start", () -> sagas.start(saga(), "second", id(12), ""));
    time.run("sagas steps", () -> sagas.steps(id));
    time.run("sagas about", () -> sagas.about(id(12)));
    time.run("sagas unfinished", () -> sagas.unfinished(100));
    time.run("sagas stuck", () -> sagas.stuck(100));
    time.run("sagas countStuck", sagas::countStuck);
    return id;
  }

  private Review reviews() {
    Reviews reviews = Reviews.of(map);
    Review review =
        time.get("reviews propose", () -> reviews.propose(id(13), id(14), "alike")).orElseThrow();
    time.run("reviews contest", () -> reviews.contest(id(15), portal(16), "claimed"));
    time.run("reviews open", () -> reviews.open(100));
    time.run("reviews closed", () -> reviews.closed(100));
    time.run("reviews next", () -> reviews.next(review.id()));
    time.run("reviews countOpen", reviews::countOpen);
    time.run("reviews about", () -> reviews.about(id(13), 100));
    time.run("reviews waitingFor", () -> reviews.waitingFor(review.id(), 100));
    time.run("reviews answer", () -> reviews.answer(review, Answer.same(id(13))));
    return time.get("reviews reopen", () -> reviews.reopen(review.id()));
  }

  private void pagesAndCommands(UUID work, SagaId saga, Review review) {
    Console console = Console.of(map);
    String entity = "/entities/" + id(20);
    for (String path :
        List.of(
            "/search",
            entity,
            entity + "/erase",
            "/reviews",
            "/reviews/" + review.id(),
            "/work",
            "/work/" + work,
            "/sagas",
            "/sagas/" + saga,
            "/subscriptions",
            "/")) {
      ConsoleRequest request =
          ConsoleRequest.of("GET", "", path)
              .parameters(Map.of("q", List.of("b-70000020")))
              .user(ConsoleUser.of("steward", true));
      int status = time.get("console " + withoutIds(path), () -> console.handle(request)).status();
      if (status >= 400) {
        throw new IllegalStateException(path + " answered " + status);
      }
    }
    // The other commands that change one entity add nothing to the operations above.
    for (String line :
        List.of(
            "resolve order portal 10000020 --to billing",
            "show " + id(20),
            "history " + id(20),
            "merge " + id(20) + " " + id(21),
            "erase " + id(22),
            "stats",
            "changes",
            "rules",
            "missing --type order --has portal --lacks billing",
            "review list",
            "review show " + review.id(),
            "work counts",
            "work list",
            "work show " + work,
            "work retry --all dead",
            "saga list",
            "subscription list",
            "upgrade")) {
      time.run("canonid " + withoutIds(line), () -> InProcessCommand.run(url, line.split(" ")));
    }
  }

  private void wholeStore() {
    Steward steward = map.steward();
    time.run("stats", steward::stats);
    Findings findings = time.get("verify", steward::verify);
    if (!findings.violations().isEmpty()) {
      throw new IllegalStateException(
          "the store was filled wrongly: " + findings.violations().get(0));
    }
    time.run("repair", steward::repair);
    time.run(
        "applyRules", () -> steward.applyRules(Rules.parse("order.unused.matching=ignore-case")));
    time.run(
        "rekey, a third of the aliases",
        () -> steward.rekey(Rules.parse("order.billing.matching=ignore-case")));
    time.run("reviews purge", () -> Reviews.of(map).purge(A_DAY));
    time.run("sagas purge", () -> Sagas.of(map).purge(A_DAY));
    time.run("queue purge", () -> WorkQueue.of(map).purge(A_DAY));
    execute(pool, "drop schema if exists copied cascade");
    time.run(
        "canonid copy",
        () -> InProcessCommand.run(url, "copy", "--to", url, "--to-schema", "copied"));
  }

  private Inbox inbox() {
    LegacyAdapter billing = LegacyAdapter.of(map, OrderData.TYPE, "billing");
    return Inbox.of(
        map,
        "billing",
        (message, connection) -> billing.toCanonical(ExternalId.of(message.payloadText())));
  }

  private static SagaDefinition saga() {
    return SagaDefinition.builder("ship")
        .step(Step.of("pack", Endpoint.of(request -> Outcome.done())))
        .build();
  }

  private static Envelope message(String payload, int order) {
    return Envelope.builder("Ordered").entityId(id(order)).payload(payload).build();
  }

  private static String withoutIds(String text) {
    return text.replaceAll("[-0-9a-f]{36}", "ID");
  }

  private static List<Integer> hundred(int first) {
    return IntStream.range(first, first + 100).boxed().toList();
  }

  private static CanonicalId id(int order) {
    return new CanonicalId(OrderRows.idOf(order));
  }

  private static Alias portal(int order) {
    return OrderData.alias("portal", order);
  }
}
