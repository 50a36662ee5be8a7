package dev.canonid.jdbc.internal.store;

import dev.canonid.CanonicalId;
import dev.canonid.jdbc.internal.cache.Footprint;
import dev.canonid.jdbc.internal.db.Encoding;
import dev.canonid.jdbc.internal.dialect.Columns;
import dev.canonid.jdbc.internal.dialect.Dialect;
import dev.canonid.jdbc.internal.dialect.Failures;
import dev.canonid.spi.AliasKey;
import dev.canonid.spi.Apart;
import dev.canonid.spi.Batch;
import dev.canonid.spi.EntityRow;
import dev.canonid.spi.JournalRow;
import dev.canonid.spi.RowWriter;
import dev.canonid.spi.StoredRules;
import dev.canonid.spi.TenureRow;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jdbi.v3.core.statement.Query;
import org.jdbi.v3.core.statement.Update;

/** Writes rows in one transaction. */
final class JdbcWriter extends JdbcReader implements RowWriter {
  private static final String INSERT_ENTITIES = insert("entity", EntityTable.ALL);
  private static final String INSERT_ALIASES =
      insert("alias", AliasTable.ALL)
          + " where exists (select 1 from ${schema}.rule_set where id = 1 and revision = :revision)";
  private static final String INSERT_ENTRIES = insert("journal", JournalTable.WRITTEN);

  /**
   * Beyond this, a lost race is left to fail: on PostgreSQL, ON CONFLICT doubles an insert's cost.
   */
  private static final int MAX_GUARDED_ROWS = 100;

  private final Footprint footprint;

  /** The footprint hears of each row before it is stored, whether or not that then commits. */
  JdbcWriter(Handle handle, Dialect dialect, Encoding encoding, Footprint footprint) {
    super(handle, dialect, encoding);
    this.footprint = footprint;
  }

  @Override
  public List<EntityRow> entities(Collection<CanonicalId> ids) {
    ids.forEach(footprint::read);
    return super.entities(ids);
  }

  @Override
  public List<TenureRow> liveTenuresWithKeys(Collection<AliasKey> keys) {
    keys.forEach(footprint::read);
    return super.liveTenuresWithKeys(keys);
  }

  @Override
  public boolean canKeep(String text) {
    return encoding.keeps(handle, text);
  }

  @Override
  public List<EntityRow> lock(Collection<CanonicalId> ids) {
    if (ids.size() == 1) {
      return handle
          .createQuery("select * from ${schema}.entity where id = :id for update")
          .bind("id", ids.iterator().next())
          .map(EntityTable::read)
          .list();
    }
    List<EntityRow> locked = new ArrayList<>();
    for (List<CanonicalId> chunk : Columns.chunks(ids)) {
      Query query =
          handle.createQuery(
              "select * from ${schema}.entity where id = any(cast(:wanted as uuid array)) order by id for update");
      EntityTable.IDS.bindArrays(query, chunk).map(EntityTable::read).forEach(locked::add);
    }
    return locked;
  }

  @Override
  public boolean maySeeStaleTenures() {
    return dialect.snapshotsTablesApart(handle);
  }

  @Override
  public boolean apply(Batch batch) {
    footprint.wrote(batch);
    try {
      return writeRows(batch);
    } catch (JdbiException e) {
      // The engine now rolls back, to its savepoint if the transaction is the caller's.
      if (Failures.isDuplicateKey(e)) {
        return false;
      }
      throw e;
    }
  }

  private boolean writeRows(Batch batch) {
    for (List<EntityRow> rows : Columns.chunks(batch.newEntities())) {
      if (insertRows(
              rows.size(), INSERT_ENTITIES, insert -> EntityTable.ALL.bindArrays(insert, rows))
          < rows.size()) {
        return false;
      }
    }
    update("entity", EntityTable.STATE, batch.changedEntities());
    update("alias", AliasTable.STATE, batch.changedTenures());
    for (List<TenureRow> rows : Columns.chunks(batch.newTenures())) {
      if (insertRows(
              rows.size(),
              INSERT_ALIASES,
              insert ->
                  AliasTable.ALL.bindArrays(insert, rows).bind("revision", batch.rulesRevision()))
          < rows.size()) {
        return false;
      }
    }
    for (List<JournalRow> rows : Columns.chunks(batch.journal())) {
      JournalTable.WRITTEN.bindArrays(handle.createUpdate(INSERT_ENTRIES), rows).execute();
    }
    return true;
  }

  @Override
  public void addApart(Collection<Apart> pairs) {
    pairs.forEach(pair -> statements().addApart(pair.one(), pair.other()));
  }

  @Override
  public void removeApart(Collection<Apart> pairs) {
    pairs.forEach(pair -> statements().removeApart(pair.one(), pair.other()));
  }

  @Override
  public void erase(List<CanonicalId> ids, List<TenureRow> tenures, List<JournalRow> entries) {
    Erasure erasure = new Erasure(handle, dialect, ids, tenures);
    Features.all().forEach(feature -> feature.erase(erasure));
    tenures.forEach(footprint::changed);
    statements().deleteAliases(tenures.stream().map(TenureRow::id).toList());
    statements()
        .blankReasons(
            entries.stream().map(JournalRow::entity).toList(),
            entries.stream().map(JournalRow::sequence).toList());
  }

  @Override
  public void blankReasons(SortedMap<Long, CanonicalId> entries) {
    statements().blankReasons(List.copyOf(entries.values()), List.copyOf(entries.keySet()));
  }

  @Override
  public StoredRules lockRules() {
    return handle
        .createQuery(JdbcLookups.RULES + " for update")
        .map((row, context) -> JdbcLookups.readRules(row))
        .one();
  }

  @Override
  public void excludeWriters() {
    dialect.excludeWriters(handle, "alias");
  }

  @Override
  public void replaceRules(StoredRules rules) {
    statements().replaceRules(rules.revision(), rules.properties());
    Features.all().forEach(feature -> feature.rulesChanged(handle, dialect));
  }

  private int insertRows(int rows, String insert, Consumer<Update> bind) {
    if (rows <= MAX_GUARDED_ROWS) {
      return dialect.insertIfAbsent(handle, insert, bind);
    }
    try (Update update = handle.createUpdate(insert)) {
      bind.accept(update);
      return update.execute();
    }
  }

  /** One statement a row, because their order matters to the unique keys; one round trip in all. */
  private <R> void update(String table, Columns<R> columns, List<R> rows) {
    for (List<R> chunk : Columns.chunks(rows)) {
      try (PreparedBatch batch =
          handle.prepareBatch(
              "update ${schema}." + table + " set " + columns.assignments() + " where id = :id")) {
        chunk.forEach(row -> columns.bindRow(batch, row).add());
        if (IntStream.of(batch.execute()).anyMatch(count -> count == 0)) {
          throw Failures.unusable(
              "A row of table " + table + " vanished while it was locked. Run verify.");
        }
      }
    }
  }

  private static String insert(String table, Columns<?> columns) {
    return "insert into ${schema}."
        + table
        + " ("
        + columns.names()
        + ") select * from "
        + columns.unnest();
  }
}
