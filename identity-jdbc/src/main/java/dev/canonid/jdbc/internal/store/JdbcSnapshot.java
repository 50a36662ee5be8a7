package dev.canonid.jdbc.internal.store;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.EntityIdentity;
import dev.canonid.EntityType;
import dev.canonid.ExternalId;
import dev.canonid.SystemName;
import dev.canonid.internal.shortcuts.SnapshotShortcuts;
import dev.canonid.jdbc.internal.db.Database;
import java.sql.SQLDataException;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.result.UnableToProduceResultException;

/** Adds to the reads of a snapshot those of an export and of the feed, which take few columns. */
final class JdbcSnapshot extends JdbcReader implements SnapshotShortcuts {
  private final Database database;
  private final Map<String, EntityType> types = new HashMap<>();
  private final Map<String, SystemName> systems = new HashMap<>();

  JdbcSnapshot(Handle handle, Database database) {
    super(handle, database);
    this.database = database;
  }

  @Override
  public Map<UUID, Alias> aliasesOf(Collection<UUID> tenures) {
    Map<UUID, Alias> aliases = new HashMap<>(2 * tenures.size());
    sets.from(handle, "alias")
        .whereIn("id", tenures)
        .list(
            "t.id, t.entity_type, t.system_name, t.external_id",
            (row, context) ->
                Map.entry(
                    codec.uuid(row, 1),
                    alias(row.getString(2), row.getString(3), row.getString(4))))
        .forEach(found -> aliases.put(found.getKey(), found.getValue()));
    return aliases;
  }

  @Override
  public void export(Predicate<EntityType> wanted, Consumer<? super EntityIdentity> sink) {
    OrderedAliases aliases =
        new OrderedAliases(
            handle,
            database.dialect(),
            row -> {
              Alias alias = alias(row.type(), row.system(), row.spelling());
              if (wanted.test(alias.entityType())) {
                sink.accept(
                    new EntityIdentity(
                        new CanonicalId(row.survivor()),
                        alias.entityType(),
                        alias.systemName(),
                        alias.externalId()));
              }
            });
    if (seesOneState()) {
      aliases.readInPages();
    } else {
      aliases.readAtOnce();
    }
  }

  /** MySQL's drivers report the session's isolation level, from which a transaction may differ. */
  @Override
  public boolean seesOneState() {
    return !database.isInCallersTransaction();
  }

  private Alias alias(String type, String system, String id) {
    try {
      return new Alias(
          types.computeIfAbsent(type, EntityType::of),
          systems.computeIfAbsent(system, SystemName::of),
          ExternalId.of(id));
    } catch (IllegalArgumentException e) {
      throw new UnableToProduceResultException(
          new SQLDataException(
              "an alias row is damaged, which verify will name: " + e.getMessage(), e));
    }
  }
}
