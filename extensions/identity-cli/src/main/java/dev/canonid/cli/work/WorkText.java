package dev.canonid.cli.work;

import static java.util.stream.Collectors.joining;

import dev.canonid.cli.output.Json;
import dev.canonid.cli.output.Timestamps;
import dev.canonid.cli.output.Wording;
import dev.canonid.jdbc.work.WorkCounts;
import dev.canonid.jdbc.work.WorkItem;
import java.util.ArrayList;
import java.util.List;

/** Spells work, and its counts, for people and as JSON. */
final class WorkText {
  private WorkText() {}

  static Json json(WorkCounts counts) {
    return Json.of("backlog", counts.backlog())
        .and("running", counts.running())
        .and("abandoned", counts.abandoned())
        .and("parked", counts.parked())
        .and("waiting", counts.waiting())
        .and("unknown", counts.unknown())
        .and("late", counts.late())
        .and("dead", counts.dead())
        .and("oldest_due_seconds", counts.oldestDue().toSeconds());
  }

  /** A line for each total, and then one for each kind, with its counts that are not zero. */
  static String text(WorkCounts counts) {
    List<String> lines = new ArrayList<>();
    json(counts)
        .fields()
        .forEach((name, count) -> lines.add("%-19s %s".formatted(name.replace('_', ' '), count)));
    counts.byKind().forEach((kind, ofKind) -> lines.add(kind + "  " + notZero(ofKind)));
    return String.join("\n", lines);
  }

  private static String notZero(WorkCounts counts) {
    return json(counts).fields().entrySet().stream()
        .filter(field -> field.getValue().getAsLong() != 0)
        .map(field -> field.getKey().replace('_', ' ') + " " + field.getValue())
        .collect(joining(", "));
  }

  static Json json(WorkItem item) {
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

  static String text(WorkItem item) {
    return "%s  %-7s  %s  %s"
            .formatted(
                item.id(), Json.word(item.state()), Timestamps.show(item.createdAt()), item.kind())
        + item.key().map(key -> "  " + Wording.quote(key)).orElse("")
        + item.entity().map(entity -> "  about " + entity).orElse("")
        + "  "
        + Wording.count(item.attempts(), "attempt")
        + item.cause().stream()
            .flatMap(String::lines)
            .map(line -> "\n    " + Wording.shorten(line))
            .collect(joining());
  }
}
