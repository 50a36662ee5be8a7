package dev.canonid.console.internal;

import static java.util.Comparator.comparing;

import dev.canonid.CanonicalId;
import dev.canonid.EntityStatus;
import dev.canonid.MergeTree;
import dev.canonid.console.internal.view.Branch;
import dev.canonid.console.internal.view.Card;
import dev.canonid.console.internal.view.Entity;
import dev.canonid.console.internal.view.Event;
import dev.canonid.console.internal.view.Label;
import dev.canonid.console.internal.view.Slice;
import dev.canonid.jdbc.JdbcIdentities;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An entity's IDs, merge tree and history. Each of the three has a cursor of its own. */
record EntityPage(JdbcIdentities map) {
  private static final int IDS = 12;
  private static final int BRANCHES = 50;
  private static final int EVENTS = 20;
  private static final int MAX_APART = 20;

  Reply show(Visit visit, CanonicalId id) {
    MergeTree tree = map.steward().tree(id).orElse(null);
    Labels labels = new Labels(map);
    Slice<Event> history = history(visit, id, named -> name(named, id, tree, labels));
    if (tree == null) {
      if (map.steward().status(id) == EntityStatus.UNKNOWN) {
        throw unknown(id);
      }
      return visit.page("erased", new Entity.Erased(id, history));
    }
    String find = visit.text("find");
    List<Entity.Held> ids = new ArrayList<>();
    for (MergeTree.Member member : tree.members()) {
      member.tenures().forEach(tenure -> ids.add(new Entity.Held(tenure, member)));
    }
    ids.sort(comparing(Entity.Held::tenure, Card.ORDER));
    List<Branch> branches = Branch.draw(tree);
    List<CanonicalId> apart =
        tree.keptApartFrom().stream().sorted(comparing(CanonicalId::toString)).toList();
    return visit.page(
        "entity",
        new Entity(
            Label.of(tree),
            tree.members().stream()
                .skip(1)
                .filter(member -> member.id().equals(id))
                .findAny()
                .orElse(null),
            ids.stream().filter(held -> held.tenure().role().isLive()).count(),
            tree.members().size(),
            find,
            Slice.of(
                ids.stream().filter(held -> held.mentions(find)).toList(),
                Entity.Held::cursor,
                visit.text("ids"),
                IDS),
            Slice.of(
                branches.stream().filter(branch -> branch.mentions(find)).toList(),
                branch -> branch.member().id().toString(),
                visit.text("tree"),
                BRANCHES),
            Slice.of(apart, CanonicalId::toString, visit.text("apart"), MAX_APART).map(labels::of),
            labels.openReviewsOf(id),
            history));
  }

  static Refusal unknown(CanonicalId id) {
    return new Refusal(
        404, "There is no such entity", "No entity has the canonical ID " + id + ".");
  }

  private Slice<Event> history(Visit visit, CanonicalId id, Function<CanonicalId, Object> name) {
    Optional<Long> before = visit.optional("before", EntityPage::sequence);
    return Slice.ahead(
            map.steward().history(id, before.orElse(Long.MAX_VALUE), EVENTS + 1),
            EVENTS,
            change -> Long.toString(change.sequence()),
            before.isPresent())
        .map(change -> Sentences.of(change, name));
  }

  /** A member goes by its canonical ID, as it does in the drawn tree. */
  private static Object name(
      CanonicalId named, CanonicalId shown, @Nullable MergeTree tree, Labels labels) {
    if (named.equals(tree == null ? shown : tree.survivor())) {
      return "this entity";
    }
    return tree == null || tree.members().stream().anyMatch(member -> member.id().equals(named))
        ? named
        : labels.of(named);
  }

  private static long sequence(String cursor) {
    if (!cursor.matches("\\d+")) {
      throw new IllegalArgumentException("not a sequence number");
    }
    return Long.parseLong(cursor);
  }
}
