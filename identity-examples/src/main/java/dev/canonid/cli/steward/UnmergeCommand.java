package dev.canonid.cli.steward;

import static java.util.Objects.requireNonNull;

import dev.canonid.CanonicalId;
import dev.canonid.Steward;
import dev.canonid.UnmergeResult;
import dev.canonid.cli.command.WriteCommand;
import dev.canonid.cli.output.Exit;
import dev.canonid.cli.output.Json;
import dev.canonid.cli.output.Words;
import dev.canonid.jdbc.JdbcIdentities;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "unmerge", description = "Undo a merge, however old.")
public final class UnmergeCommand extends WriteCommand {
  @Parameters(
      paramLabel = "CANONICAL_ID",
      description = "The ID that was merged away. `show` draws them all.")
  @Nullable CanonicalId merged;

  @Option(names = "--dry-run", description = DRY_RUN)
  boolean dryRun;

  @Override
  public Integer call() {
    CanonicalId id = requireNonNull(merged);
    try (JdbcIdentities store = openExisting()) {
      Steward steward = signed(store).steward();
      UnmergeResult result = dryRun ? steward.previewUnmerge(id) : steward.unmerge(id);
      output()
          .result(
              Json.of("changed", result.changed())
                  .and("restored", result.restored())
                  .and("former_survivor", result.formerSurvivor())
                  .and("moved", result.moved())
                  .and("to_review", result.toReview())
                  .and("dry_run", dryRun),
              text(result) + dryRunRemark(dryRun));
    }
    return Exit.DONE;
  }

  private String text(UnmergeResult result) {
    if (result.formerSurvivor().isEmpty()) {
      return result.restored() + " is not merged into anything, so there is nothing to undo.";
    }
    return "%s %s out of %s."
            .formatted(
                dryRun ? "Would take" : "Took", result.restored(), result.formerSurvivor().get())
        + Words.list("Aliases that go with it", result.moved())
        + Words.list("Attached since the merge and staying behind, to review", result.toReview());
  }
}
