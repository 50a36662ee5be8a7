package dev.canonid.console.internal;

import static java.util.stream.Collectors.joining;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.EntityStatus;
import dev.canonid.ExternalId;
import dev.canonid.RuleViolationException;
import dev.canonid.Rules;
import dev.canonid.Tenure;
import dev.canonid.console.internal.view.Phrase;
import dev.canonid.console.internal.view.Results;
import dev.canonid.console.internal.view.Words;
import dev.canonid.jdbc.JdbcIdentities;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One box for every ID. */
record SearchPage(JdbcIdentities map) {
  private static final int LIMIT = 50;

  Reply show(Visit visit) {
    return visit.page("search", find(visit.text("q")));
  }

  Results find(String text) {
    if (text.isEmpty()) {
      return new Results(text, List.of(), false, null);
    }
    ExternalId id;
    try {
      id = ExternalId.of(text);
    } catch (IllegalArgumentException e) {
      return new Results(
          text, List.of(), false, "No ID can be like that: the " + e.getMessage() + ".");
    }
    Labels labels = new Labels(map);
    List<Results.Hit> hits = new ArrayList<>();
    // A system's own ID may look like a canonical one, so both are tried.
    canonical(text)
        .ifPresent(
            own -> {
              EntityStatus status = map.steward().status(own);
              if (status != EntityStatus.UNKNOWN) {
                hits.add(new Results.Hit(labels.of(own), List.of(meaning(status))));
              }
            });
    Map<CanonicalId, List<Tenure>> found = map.steward().search(id, LIMIT);
    found.forEach(
        (holder, tenures) ->
            hits.add(
                new Results.Hit(
                    labels.of(holder), tenures.stream().map(SearchPage::meaning).toList())));
    boolean cut = found.values().stream().mapToInt(List::size).sum() == LIMIT;
    return new Results(text, hits, cut, unsearchable(id));
  }

  private @Nullable String unsearchable(ExternalId id) {
    Rules rules = map.steward().rules();
    String systems =
        rules.scopes().stream()
            .filter(
                scope ->
                    lacksFunction(rules, new Alias(scope.entityType(), scope.systemName(), id)))
            .map(scope -> scope.systemName() + " (" + scope.entityType() + ")")
            .sorted()
            .collect(joining(", "));
    return systems.isEmpty()
        ? null
        : "This console may miss IDs of "
            + systems
            + ": only your application knows how their spellings match.";
  }

  private static boolean lacksFunction(Rules rules, Alias alias) {
    try {
      rules.matchKey(alias);
      return false;
    } catch (RuleViolationException e) {
      return e.rule() == RuleViolationException.Rule.MISSING_FUNCTION;
    }
  }

  private static Optional<CanonicalId> canonical(String text) {
    try {
      return Optional.of(CanonicalId.parse(text));
    } catch (IllegalArgumentException notOne) {
      return Optional.empty();
    }
  }

  private static Phrase meaning(EntityStatus status) {
    return Phrase.of(
        switch (status) {
          case MERGED -> "That canonical ID was merged into this entity.";
          case ERASED -> "That canonical ID was erased.";
          default -> "That is its canonical ID.";
        });
  }

  private static Phrase meaning(Tenure tenure) {
    return tenure
        .end()
        .map(
            end ->
                Phrase.of(
                    "It held {} until that was retired on {}.", tenure.alias(), Words.date(end)))
        .orElseGet(() -> Phrase.of("It holds {}.", tenure.alias()));
  }
}
