package dev.canonid.cli;

import dev.canonid.jdbc.JdbcIdentities;
import picocli.CommandLine.Command;

@Command(
    name = "repair",
    description = "Rebuild what is derived, and report what a person must decide.")
final class RepairCommand extends WriteCommand {
  @Override
  public Integer call() {
    try (JdbcIdentities store = openExisting()) {
      Violations violations = new Violations(output());
      return violations.end(
          signed(store).steward().repair(violations), "A person must decide those that are left.");
    }
  }
}
