package dev.canonid.cli.work;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.canonid.cli.command.StoreCommand;
import dev.canonid.cli.output.Exit;
import dev.canonid.cli.output.Failure;
import dev.canonid.cli.output.Json;
import dev.canonid.cli.output.Listing;
import dev.canonid.cli.output.Times;
import dev.canonid.cli.output.Words;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.work.WorkCounts;
import dev.canonid.jdbc.work.WorkItem;
import dev.canonid.jdbc.work.WorkQueue;
import dev.canonid.jdbc.work.WorkState;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Groups the commands on the adapter kit's durable work. */
@Command(
    name = "work",
    description = "List, retry, discard and purge messages and calls.",
    subcommands = {
      WorkCommand.Counts.class,
      WorkCommand.ListItems.class,
      WorkCommand.Retry.class,
      WorkCommand.Discard.class,
      WorkCommand.Purge.class
    })
public final class WorkCommand {
  private static final int MAX_ITEMS = 10_000;

  @Command(
      name = "counts",
      description = "Count unfinished work, and show how long the oldest due item has waited.")
  static final class Counts extends StoreCommand {
    @Override
    public Integer call() {
      try (JdbcIdentities store = openExisting()) {
        WorkCounts counts = WorkQueue.of(store).counts();
        Json json =
            Json.of("backlog", counts.backlog())
                .and("parked", counts.parked())
                .and("waiting", counts.waiting())
                .and("unknown", counts.unknown())
                .and("late", counts.late())
                .and("dead", counts.dead())
                .and("oldest_due_seconds", counts.oldestDue().toSeconds());
        output()
            .result(
                json,
                json.fields().entrySet().stream()
                    .map(
                        field ->
                            "%-19s %s"
                                .formatted(field.getKey().replace('_', ' '), field.getValue()))
                    .collect(joining("\n")));
      }
      return Exit.DONE;
    }
  }

  @Command(
      name = "list",
      description = "List work, oldest first, with what it waits for or why it failed.")
  static final class ListItems extends StoreCommand {
    @Option(
        names = "--state",
        paramLabel = "STATE",
        split = ",",
        description =
            "Any of ready, running, held, parked, waiting, unknown, late, dead, done, discarded. Default: all that are unfinished.")
    List<WorkState> states = new ArrayList<>();

    @Option(
        names = "--limit",
        paramLabel = "N",
        description = "The most to list, up to 10,000. Default: 100.")
    int limit = 100;

    @Override
    public Integer call() {
      Set<WorkState> wanted =
          states.isEmpty() ? EnumSet.range(WorkState.READY, WorkState.DEAD) : Set.copyOf(states);
      try (JdbcIdentities store = openExisting()) {
        List<WorkItem> items = WorkQueue.of(store).list(wanted, limit);
        Listing listing = output().listing("items");
        items.forEach(item -> listing.add(json(item), text(item)));
        listing.end(
            Json.of("count", items.size()),
            Words.count(items.size(), "item")
                + (items.size() == limit ? ", which is the limit; there may be more." : "."));
      }
      return Exit.DONE;
    }

    private static Json json(WorkItem item) {
      return Json.of("id", item.id())
          .and("kind", item.kind())
          .and("key", item.key())
          .and("entity", item.entity())
          .and("state", item.state())
          .and("attempts", item.attempts())
          .and("created_at", item.createdAt())
          .and("due_at", item.dueAt())
          .and("cause", item.cause());
    }

    private static String text(WorkItem item) {
      return "%s  %-7s  %s  %s"
              .formatted(
                  item.id(), Json.word(item.state()), Times.show(item.createdAt()), item.kind())
          + item.key().map(key -> "  " + Words.quote(key)).orElse("")
          + item.entity().map(entity -> "  about " + entity).orElse("")
          + "  "
          + Words.count(item.attempts(), "attempt")
          + item.cause().map(cause -> "\n    " + Words.shorten(cause)).orElse("");
    }
  }

  /** A command that changes the items that it is given, or all in one state. */
  abstract static class Changing extends StoreCommand {
    @Parameters(paramLabel = "ID", description = "An item, as `work list` shows it.")
    List<String> ids = new ArrayList<>();

    @Option(
        names = "--all",
        paramLabel = "STATE",
        description = "Instead of IDs: the items in this state, up to 10,000 at a time.")
    @Nullable WorkState all;

    final int change(String done, BiPredicate<WorkQueue, UUID> change) {
      if (ids.isEmpty() == (all == null)) {
        throw Failure.badInput("Give either the IDs of items or --all STATE.");
      }
      List<UUID> given = ids.stream().map(Changing::parse).distinct().toList();
      try (JdbcIdentities store = openExisting()) {
        WorkQueue queue = WorkQueue.of(store);
        List<UUID> chosen =
            all == null
                ? given
                : queue.list(Set.of(all), MAX_ITEMS).stream().map(WorkItem::id).toList();
        Listing leftOut = output().listing("left_out");
        int changed = 0;
        for (UUID id : chosen) {
          if (change.test(queue, id)) {
            changed++;
          } else {
            String why =
                queue
                    .find(id)
                    .map(
                        item ->
                            "It is "
                                + Json.word(item.state())
                                + "."
                                + item.cause().map(cause -> " " + cause).orElse(""))
                    .orElse("There is no such item.");
            leftOut.add(Json.of("id", id).and("reason", why), id + " was not " + done + ". " + why);
          }
        }
        leftOut.end(Json.of(done, changed), Words.count(changed, "item") + " " + done + ".");
        return Exit.doneIf(changed == chosen.size());
      }
    }

    private static UUID parse(String id) {
      if (!id.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")) {
        throw Failure.badInput(
            Words.quote(id) + " is not the ID of an item. `work list` shows them.");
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
  static final class Retry extends Changing {
    @Override
    public Integer call() {
      return change("retried", WorkQueue::retry);
    }
  }

  @Command(name = "discard", description = "Give work up for good, or acknowledge a late call.")
  static final class Discard extends Changing {
    @Override
    public Integer call() {
      return change("discarded", WorkQueue::discard);
    }
  }

  @Command(
      name = "purge",
      description = {
        "Delete finished work.",
        "A purged message or key counts as new if it comes again."
      })
  static final class Purge extends StoreCommand {
    private static final Pattern AGE = Pattern.compile("(\\d{1,9})([dhms])");
    private static final Map<String, ChronoUnit> UNITS =
        Map.of(
            "d",
            ChronoUnit.DAYS,
            "h",
            ChronoUnit.HOURS,
            "m",
            ChronoUnit.MINUTES,
            "s",
            ChronoUnit.SECONDS);

    @Option(
        names = "--older-than",
        paramLabel = "AGE",
        required = true,
        description = "How long ago it finished, such as 30d, 12h, 5m or 0s.")
    String olderThan = "";

    @Override
    public Integer call() {
      Matcher age = AGE.matcher(olderThan);
      if (!age.matches()) {
        throw Failure.badInput(
            Words.quote(olderThan) + " is not an age such as 30d, 12h, 5m or 0s.");
      }
      try (JdbcIdentities store = openExisting()) {
        long purged =
            WorkQueue.of(store)
                .purge(
                    Duration.of(
                        Long.parseLong(age.group(1)), requireNonNull(UNITS.get(age.group(2)))));
        output().result(Json.of("purged", purged), Words.count(purged, "item") + " purged.");
      }
      return Exit.DONE;
    }
  }
}
