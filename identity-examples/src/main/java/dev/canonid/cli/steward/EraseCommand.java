package dev.canonid.cli.steward;

import static java.util.stream.Collectors.joining;

import dev.canonid.CanonicalId;
import dev.canonid.EraseResult;
import dev.canonid.Steward;
import dev.canonid.cli.command.EntityName;
import dev.canonid.cli.command.EntityWords;
import dev.canonid.cli.command.WriteCommand;
import dev.canonid.cli.output.Exit;
import dev.canonid.cli.output.Json;
import dev.canonid.cli.output.Words;
import dev.canonid.jdbc.JdbcIdentities;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "erase",
    description = {
      "Remove an entity's external IDs for good.",
      "All that was merged into it is erased too. This cannot be undone."
    })
public final class EraseCommand extends WriteCommand {
  @Mixin EntityWords given = new EntityWords();

  @Option(names = "--dry-run", description = DRY_RUN)
  boolean dryRun;

  @Override
  public Integer call() {
    EntityName name = given.entity();
    try (JdbcIdentities store = openExisting()) {
      Steward steward = signed(store).steward();
      CanonicalId id = name.in(store);
      EraseResult result = dryRun ? steward.previewErase(id) : steward.erase(id);
      output()
          .result(
              Json.of("changed", result.changed())
                  .and("canonical_ids", result.ids())
                  .and("aliases", result.aliases())
                  .and("dry_run", dryRun),
              (result.changed() ? text(result) : id + " is erased already.")
                  + dryRunRemark(dryRun));
    }
    return Exit.DONE;
  }

  private String text(EraseResult result) {
    return result.ids().stream()
            .map(CanonicalId::toString)
            .collect(joining(", ", dryRun ? "Would erase " : "Erased ", "."))
        + Words.list("Aliases, which other systems may have to erase too", result.aliases());
  }
}
