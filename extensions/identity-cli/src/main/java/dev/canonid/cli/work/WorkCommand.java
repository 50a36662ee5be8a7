package dev.canonid.cli.work;

import dev.canonid.cli.command.ListCommand;
import dev.canonid.cli.command.PurgeCommand;
import dev.canonid.cli.command.StoreCommand;
import dev.canonid.cli.command.WriteCommand;
import dev.canonid.cli.output.ExitCode;
import dev.canonid.cli.output.Failure;
import dev.canonid.cli.output.Json;
import dev.canonid.cli.output.ListPrinter;
import dev.canonid.cli.output.Wording;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.calls.Call;
import dev.canonid.jdbc.calls.Calls;
import dev.canonid.jdbc.calls.Outcome;
import dev.canonid.jdbc.work.OperatorAction;
import dev.canonid.jdbc.work.WorkCounts;
import dev.canonid.jdbc.work.WorkItem;
import dev.canonid.jdbc.work.WorkQueue;
import dev.canonid.jdbc.work.WorkState;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Groups the commands on the adapter kit's durable work. */
@Command(
    name = "work",
    description = "List, retry, settle, discard and purge messages and calls.",
    subcommands = {
      WorkCommand.Counts.class,
      WorkCommand.ListItems.class,
      WorkCommand.Show.class,
      WorkCommand.Retry.class,
      WorkCommand.Settle.class,
      WorkCommand.Discard.class,
      WorkCommand.Purge.class
    })
public final class WorkCommand {
  private static final int MAX_ITEMS = 10_000;
  private static final String CALL = "call:";

  /** Returns the calls to the item's target, if it is a call. */
  static Optional<Calls> callsOf(WorkItem item, JdbcIdentities map) {
    return item.kind().startsWith(CALL)
        ? Optional.of(Calls.of(map, item.kind().substring(CALL.length())))
        : Optional.empty();
  }

  @Command(
      name = "counts",
      description =
          "Count unfinished work, in all and by kind, and show how long the oldest due item has waited.")
  static final class Counts extends StoreCommand {
    @Override
    public Integer call() {
      try (JdbcIdentities store = openKit()) {
        WorkCounts counts = WorkQueue.of(store).counts();
        Map<String, Json> kinds = new LinkedHashMap<>();
        counts.byKind().forEach((kind, ofKind) -> kinds.put(kind, WorkText.json(ofKind)));
        output().result(WorkText.json(counts).and("kinds", kinds), WorkText.text(counts));
      }
      return ExitCode.DONE;
    }
  }

  @Command(
      name = "list",
      description = "List work, oldest first, with what it waits for or why it failed.")
  static final class ListItems extends ListCommand {
    @Option(
        names = "--state",
        paramLabel = "STATE",
        split = ",",
        description =
            "Any of ready, running, held, parked, waiting, unknown, late, dead, done, discarded. Default: all that are unfinished.")
    List<WorkState> states = new ArrayList<>();

    @Override
    protected int maxLimit() {
      return MAX_ITEMS;
    }

    @Override
    protected void list(JdbcIdentities store) {
      Set<WorkState> wanted =
          states.isEmpty() ? EnumSet.range(WorkState.READY, WorkState.DEAD) : Set.copyOf(states);
      WorkQueue queue = WorkQueue.of(store);
      List<WorkItem> items =
          entity != null
              ? queue.about(entity, wanted, limit)
              : after == null ? queue.list(wanted, limit) : queue.listAfter(wanted, after, limit);
      Optional<String> next =
          items.size() == limit && entity == null
              ? Optional.of(items.get(limit - 1).cursor())
              : Optional.empty();
      ListPrinter listing = output().listing("items");
      items.forEach(item -> listing.add(WorkText.json(item), WorkText.text(item)));
      listing.end(
          Json.of("count", items.size()).and("next", next),
          Wording.count(items.size(), "item")
              + next.map(
                      cursor ->
                          ", which is the limit; there may be more. Go on with --after " + cursor)
                  .orElse("."));
    }
  }

  @Command(name = "show", description = "Show an item, and who has retried or discarded it.")
  static final class Show extends StoreCommand {
    @Parameters(
        paramLabel = "ITEM",
        description = "An item's ID, which comes first in `work list`.")
    String text = "";

    @Option(
        names = "--payload",
        description = "Also show its message or request, with a message's headers.")
    boolean payload;

    @Override
    public Integer call() {
      UUID id = ItemChange.parse(text);
      try (JdbcIdentities store = openKit()) {
        WorkQueue queue = WorkQueue.of(store);
        WorkItem item =
            queue.find(id).orElseThrow(() -> Failure.notFound("There is no item " + id + "."));
        List<OperatorAction> actions = queue.history(id);
        Json json = WorkText.json(item).and("actions", OperatorActionText.json(actions));
        String lines = WorkText.text(item) + OperatorActionText.lines(actions);
        if (payload) {
          Optional<PayloadText> stored = PayloadText.of(item, store);
          json.and("content", stored.map(PayloadText::json));
          lines += "\n" + stored.map(PayloadText::text).orElse("It holds no message or request.");
        }
        output().result(json, lines);
      }
      return ExitCode.DONE;
    }
  }

  /** A command that changes the items that it is given, or all in one state. */
  abstract static class ItemChange extends WriteCommand {
    @Parameters(
        paramLabel = "ITEM",
        description = "An item's ID, which comes first in `work list`.")
    List<String> ids = new ArrayList<>();

    @Option(
        names = "--all",
        paramLabel = "STATE",
        description = "Instead of IDs: the items in this state, up to 10,000 at a time.")
    @Nullable WorkState all;

    @Mixin AttemptsOption attempts = new AttemptsOption();

    /**
     * Applies the remedy to each item.
     *
     * @param deniesEffect whether the remedy says that an unknown call did not take effect
     */
    final int change(
        String done, boolean deniesEffect, BiPredicate<JdbcIdentities, WorkItem> remedy) {
      if (ids.isEmpty() == (all == null)) {
        throw Failure.badInput("Give either the IDs of items or --all STATE.");
      }
      List<UUID> given = ids.stream().map(ItemChange::parse).distinct().toList();
      try (JdbcIdentities store = openKit()) {
        JdbcIdentities signed = signed(store);
        WorkQueue queue = WorkQueue.of(signed);
        List<WorkItem> listed = all == null ? List.of() : queue.list(Set.of(all), MAX_ITEMS);
        List<UUID> chosen = all == null ? given : listed.stream().map(WorkItem::id).toList();
        boolean mayBeObjectedTo = all == WorkState.UNKNOWN || attempts.seen != null;
        Set<UUID> changedTogether = mayBeObjectedTo ? Set.of() : changeTogether(queue, listed);
        ListPrinter leftOut = output().listing("left_out");
        int changed = changedTogether.size();
        for (UUID id : chosen.stream().filter(each -> !changedTogether.contains(each)).toList()) {
          WorkItem item = queue.find(id).orElse(null);
          Optional<String> objection =
              item == null
                  ? Optional.of("There is no such item. An item's ID comes first in `work list`.")
                  : attempts.objection(
                      item.attempts(),
                      deniesEffect && item.state() == WorkState.UNKNOWN,
                      queue.history(id));
          if (objection.isEmpty() && remedy.test(signed, item)) {
            changed++;
          } else {
            String why = objection.or(() -> queue.find(id).map(ItemChange::stateOf)).orElse("");
            leftOut.add(Json.of("id", id).and("reason", why), id + " was not " + done + ". " + why);
          }
        }
        leftOut.end(Json.of(done, changed), Wording.count(changed, "item") + " " + done + ".");
        return ExitCode.doneIf(changed == chosen.size());
      }
    }

    /**
     * Applies the remedy in bulk, and returns the IDs of the items that need no look of their own.
     */
    Set<UUID> changeTogether(WorkQueue queue, List<WorkItem> items) {
      return Set.of();
    }

    private static String stateOf(WorkItem item) {
      // The last error of an item that is done would read as a new failure.
      Optional<String> cause = item.cause().filter(any -> item.state() != WorkState.DONE);
      return "It is %s.%s".formatted(Json.word(item.state()), cause.map(" "::concat).orElse(""));
    }

    private static UUID parse(String id) {
      if (!id.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")) {
        throw Failure.badInput(
            Wording.quote(id) + " is not the ID of an item. `work list` shows them.");
      }
      return UUID.fromString(id);
    }
  }

  @Command(
      name = "retry",
      description = {
        "Make dead, unknown, parked or backed-off work due now.",
        "An unknown call is sent again, so first make sure that it did not take effect."
      })
  static final class Retry extends ItemChange {
    @Override
    public Integer call() {
      return change("retried", true, (map, item) -> WorkQueue.of(map).retry(item));
    }

    @Override
    Set<UUID> changeTogether(WorkQueue queue, List<WorkItem> items) {
      return queue.retryAll(items);
    }
  }

  @Command(name = "settle", description = "Record what you found out about one call.")
  static final class Settle extends ItemChange {
    @ArgGroup(multiplicity = "1")
    CallOutcomeOptions finding = new CallOutcomeOptions();

    @Override
    public Integer call() {
      Outcome outcome = finding.outcome();
      if (outcome.legacyId().isPresent() && ids.size() != 1) {
        throw Failure.badInput("A record's ID belongs to one call, so name exactly one item.");
      }
      int exitCode =
          change(
              "settled",
              !outcome.isSuccess(),
              (map, item) ->
                  callsOf(item, map)
                      .filter(
                          calls -> calls.settle(item, outcome) || hasEndedSo(calls, item, outcome))
                      .isPresent());
      if (exitCode == ExitCode.DONE) {
        output()
            .note(
                "A worker applies the outcome. Until then the call shows as ready, and it is not sent again.");
        if (outcome.isSuccess() && outcome.legacyId().isEmpty()) {
          output().note("--done named no record, so no ID is bound.");
        }
      }
      return exitCode;
    }

    private static boolean hasEndedSo(Calls calls, WorkItem item, Outcome outcome) {
      return item.state() == WorkState.DONE
          && item.key().flatMap(calls::find).flatMap(Call::outcome).equals(Optional.of(outcome));
    }
  }

  @Command(name = "discard", description = "Give work up for good, or acknowledge a late call.")
  static final class Discard extends ItemChange {
    @Override
    public Integer call() {
      return change("discarded", false, (map, item) -> WorkQueue.of(map).discard(item));
    }

    @Override
    Set<UUID> changeTogether(WorkQueue queue, List<WorkItem> items) {
      return queue.discardAll(items);
    }
  }

  @Command(
      name = "purge",
      description = {
        "Delete finished work.",
        "A purged message or key counts as new if it comes again."
      })
  static final class Purge extends PurgeCommand {
    Purge() {
      super("item", (store, age) -> WorkQueue.of(store).purge(age));
    }
  }
}
