package dev.canonid.cli;

import dev.canonid.CanonicalId;
import dev.canonid.EntityStatus;
import dev.canonid.jdbc.JdbcIdentities;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "status",
    description = "Tell whether a canonical ID is live, merged, erased or unknown.")
final class StatusCommand extends StoreCommand {
  @Parameters(
      arity = "1..3",
      paramLabel = "ENTITY",
      hideParamSyntax = true,
      description = EntityName.HELP_FOR_WORDS)
  List<String> words = new ArrayList<>();

  @Override
  public Integer call() {
    EntityName name = EntityName.of(words);
    try (JdbcIdentities store = openExisting()) {
      CanonicalId id = name.in(store);
      EntityStatus status = store.steward().status(id);
      Optional<CanonicalId> survivor = store.resolve(id);
      output()
          .result(
              Json.of("canonical_id", id).and("status", status).and("survivor", survivor),
              Json.word(status)
                  + survivor
                      .filter(other -> !other.equals(id))
                      .map(other -> " into " + other)
                      .orElse(""));
      return Exit.doneIf(status != EntityStatus.UNKNOWN);
    }
  }
}
