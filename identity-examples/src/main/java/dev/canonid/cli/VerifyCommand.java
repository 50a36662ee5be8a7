package dev.canonid.cli;

import dev.canonid.jdbc.JdbcIdentities;
import picocli.CommandLine.Command;

@Command(name = "verify", description = "Check every invariant, and name the rows that break one.")
final class VerifyCommand extends StoreCommand {
  @Override
  public Integer call() {
    try (JdbcIdentities store = openExisting()) {
      Violations violations = new Violations(output());
      return violations.end(
          store.steward().verify(violations), "`repair` rebuilds what is derived.");
    }
  }
}
