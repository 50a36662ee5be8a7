package dev.canonid.jdbc.internal.dialect.mysql;

import dev.canonid.CanonicalId;
import dev.canonid.ExternalId;
import dev.canonid.jdbc.internal.dialect.Columns;
import dev.canonid.jdbc.internal.dialect.MapWrites;
import dev.canonid.jdbc.internal.dialect.MapWrites.Transactor;
import dev.canonid.jdbc.internal.dialect.RowSets;
import dev.canonid.jdbc.internal.dialect.Schema;
import dev.canonid.spi.AliasKey;
import dev.canonid.spi.Attachment;
import dev.canonid.spi.Batch;
import dev.canonid.spi.EntityRow;
import dev.canonid.spi.Lookups.Holder;
import dev.canonid.spi.TenureRow;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;

/** Writes on InnoDB. Planned batches go by the table, with the checks of {@link StaleSnapshots}. */
final class MySqlWrites implements MapWrites {
  private static final Columns<CanonicalId> IDS =
      Columns.of("wanted", Columns.SqlType.UUID, id -> id);
  private static final Columns<TenureRow> KEYS =
      Columns.<TenureRow>of("wanted_key", Columns.SqlType.TEXT, TenureRow::matchKey)
          .and("wanted_system", Columns.SqlType.TEXT, row -> row.system().value())
          .and("wanted_type", Columns.SqlType.TEXT, row -> row.alias().entityType().value());

  private static final String TAKEN_IDS =
      "straight_join ${schema}.entity t force index (primary) on t.id = given.wanted";
  private static final String TAKEN_KEYS =
      """
      straight_join ${schema}.alias t force index (alias_one_holder)
        on t.match_key = given.wanted_key and t.system_name = given.wanted_system
        and t.entity_type = given.wanted_type and t.live = true""";

  private final Make make;
  private final MapWrites tableByTable;
  private final BlindWrites blind;

  MySqlWrites(Make make, MapWrites tableByTable, Schema schema) {
    this.make = make;
    this.tableByTable = tableByTable;
    this.blind = new BlindWrites(make, schema);
  }

  @Override
  public boolean apply(Handle handle, Batch batch) {
    if (!batch.newTenures().isEmpty() && !RulesLock.share(handle, batch.rulesRevision())) {
      return false;
    }
    if (tableByTable.apply(handle, batch)) {
      return true;
    }
    // To plan again is no use if the rival that took a key stays out of sight.
    checkTakenAreSeen(
        handle, IDS, batch.newEntities().stream().map(EntityRow::id).toList(), TAKEN_IDS);
    checkTakenAreSeen(handle, KEYS, batch.newTenures(), TAKEN_KEYS);
    return false;
  }

  @Override
  public boolean createIfAbsent(Transactor transactor, Batch batch) {
    return blind.create(transactor, batch);
  }

  // The insert of a known alias would wait for whoever is changing its row.
  @Override
  public boolean createsWithoutLookUp() {
    return false;
  }

  @Override
  public Optional<Holder> winner(Transactor transactor, AliasKey key) {
    return blind.winner(transactor, key);
  }

  @Override
  public Optional<ExternalId> attach(Transactor transactor, Attachment attachment) {
    return blind.attach(transactor, attachment);
  }

  @Override
  public Optional<List<EntityRow>> lock(Handle handle, Collection<CanonicalId> ids) {
    return Optional.of(new EntityLocks(handle).lock(ids));
  }

  @Override
  public Optional<List<EntityRow>> lockSurvivors(Handle handle, List<CanonicalId> ids) {
    return Optional.of(new EntityLocks(handle).lockSurvivors(ids));
  }

  @Override
  public void awaitRules(Handle handle) {
    RulesLock.take(handle, make);
  }

  private <T> void checkTakenAreSeen(Handle handle, Columns<T> columns, List<T> rows, String join) {
    RowSets sets = new JsonSets(make);
    String query = "select t.id from " + sets.given(columns) + " " + join;
    for (List<T> chunk : Columns.chunks(rows)) {
      Function<String, Set<UUID>> taken =
          lock ->
              sets.bind(handle.createQuery(query + lock), columns, chunk).mapTo(UUID.class).set();
      Set<UUID> now = taken.apply(make == Make.MYSQL ? " for share of t" : RulesLock.SHARED);
      StaleSnapshots.check(now.isEmpty() || taken.apply("").containsAll(now));
    }
  }
}
