package dev.canonid.cli;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.jdbc.JdbcIdentities;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "make-primary", description = "Choose the ID that look-ups give for its system.")
final class MakePrimaryCommand extends WriteCommand {
  @Mixin HeldAlias given = new HeldAlias();

  @Override
  public Integer call() {
    Alias alias = given.alias();
    try (JdbcIdentities store = openExisting()) {
      CanonicalId id = given.entity().in(store);
      signed(store).steward().makePrimary(id, alias);
      output()
          .result(
              Json.of("canonical_id", id).and("primary", alias),
              alias + " is primary for " + id + ".");
    }
    return Exit.DONE;
  }
}
