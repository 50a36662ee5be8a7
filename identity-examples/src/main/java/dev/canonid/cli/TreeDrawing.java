package dev.canonid.cli;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;

import dev.canonid.CanonicalId;
import dev.canonid.MergeTree;
import dev.canonid.Tenure;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * Draws a merge tree in ASCII. Under each ID stand its own aliases, then what was merged into it.
 */
final class TreeDrawing {
  /** A line still to draw: its text, what goes before it, and what goes before those under it. */
  private record Branch(MergeTree.Member member, String lead, String indent) {}

  private TreeDrawing() {}

  static String of(MergeTree tree) {
    Map<CanonicalId, List<MergeTree.Member>> mergedInto =
        tree.members().stream()
            .skip(1)
            .collect(groupingBy(member -> member.mergedInto().orElse(tree.survivor())));
    StringJoiner lines = new StringJoiner("\n");
    // No recursion: a chain of merges is as deep as the cap allows.
    Deque<Branch> pending = new ArrayDeque<>();
    pending.push(new Branch(tree.members().get(0), tree.entityType() + " ", ""));
    while (!pending.isEmpty()) {
      Branch branch = pending.pop();
      MergeTree.Member member = branch.member();
      List<MergeTree.Member> children = mergedInto.getOrDefault(member.id(), List.of());
      lines.add(
          branch.lead()
              + member.id()
              + member.mergedAt().map(at -> "  merged " + Times.show(at)).orElse(""));
      drawAliases(member.tenures(), branch.indent(), children.isEmpty(), lines);
      for (int i = children.size() - 1; i >= 0; i--) {
        boolean last = i == children.size() - 1;
        pending.push(
            new Branch(
                children.get(i),
                branch.indent() + twig(last),
                branch.indent() + (last ? "    " : "|   ")));
      }
    }
    keptApart(tree).forEach(other -> lines.add("kept apart from " + other));
    return lines.toString();
  }

  static List<CanonicalId> keptApart(MergeTree tree) {
    return tree.keptApartFrom().stream().sorted(comparing(CanonicalId::toString)).toList();
  }

  private static void drawAliases(
      List<Tenure> tenures, String indent, boolean nothingFollows, StringJoiner lines) {
    int width =
        tenures.stream()
            .mapToInt(tenure -> Words.inSystem(tenure.alias()).length())
            .max()
            .orElse(1);
    for (int i = 0; i < tenures.size(); i++) {
      Tenure tenure = tenures.get(i);
      String alias = Words.inSystem(tenure.alias());
      String start = Times.show(tenure.start());
      lines.add(
          "%s%s%s  %-9s  %s"
              .formatted(
                  indent,
                  twig(nothingFollows && i == tenures.size() - 1),
                  alias + " ".repeat(width - alias.length()),
                  Json.word(tenure.role()),
                  tenure
                      .end()
                      .map(end -> start + " to " + Times.show(end))
                      .orElse("since " + start)));
    }
  }

  private static String twig(boolean last) {
    return last ? "`-- " : "|-- ";
  }
}
