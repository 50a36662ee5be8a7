package dev.canonid.cli;

import dev.canonid.CanonicalId;
import dev.canonid.Change;
import dev.canonid.EntityStatus;
import dev.canonid.jdbc.JdbcIdentities;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "history",
    description = "List who changed an entity and its members, when and why.")
final class HistoryCommand extends StoreCommand {
  @Mixin EntityWords given = new EntityWords();

  @Override
  public Integer call() {
    EntityName name = given.entity();
    try (JdbcIdentities store = openExisting()) {
      CanonicalId id = name.in(store);
      List<Change> history = store.steward().history(id);
      if (history.isEmpty() && store.steward().status(id) == EntityStatus.UNKNOWN) {
        throw EntityName.unknown(store, id);
      }
      Listing listing = output().listing("changes");
      history.forEach(change -> listing.add(Journal.json(change), Journal.text(change)));
      listing.end(Json.of("canonical_id", id), "");
    }
    return Exit.DONE;
  }
}
