package dev.canonid.jdbc.internal.store;

import dev.canonid.CanonicalId;
import dev.canonid.Change;
import dev.canonid.Rules;
import dev.canonid.internal.shortcuts.WriterShortcuts;
import dev.canonid.jdbc.internal.cache.TouchedKeys;
import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.jdbc.internal.db.JdbcSavepoints;
import dev.canonid.jdbc.internal.dialect.Columns;
import dev.canonid.jdbc.internal.dialect.FormatVersion;
import dev.canonid.jdbc.internal.dialect.MapWrites;
import dev.canonid.jdbc.internal.dialect.SqlCleanup;
import dev.canonid.spi.AliasKey;
import dev.canonid.spi.Apart;
import dev.canonid.spi.Batch;
import dev.canonid.spi.EntityRow;
import dev.canonid.spi.JournalRow;
import dev.canonid.spi.Proposal;
import dev.canonid.spi.Redaction;
import dev.canonid.spi.RowWriter;
import dev.canonid.spi.Savepoints;
import dev.canonid.spi.StoredRules;
import dev.canonid.spi.SuppressionWriter;
import dev.canonid.spi.TenureRow;
import java.sql.SQLException;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.statement.UnableToExecuteStatementException;
import org.jspecify.annotations.Nullable;

/** Writes rows in one transaction. */
final class JdbcWriter extends JdbcReader implements RowWriter, WriterShortcuts {
  private static final Set<Change.Kind> FOLLOWED =
      EnumSet.of(
          Change.Kind.MERGED,
          Change.Kind.UNMERGED,
          Change.Kind.SPLIT,
          Change.Kind.MOVED,
          Change.Kind.KEPT_APART,
          Change.Kind.RETIRED,
          Change.Kind.REPAIRED);

  private final Set<CanonicalId> unfollowed = new HashSet<>();

  private final Database database;

  private final MapWrites writes;
  private final ExtensionRegistry extensions;
  private final TouchedKeys touched;

  /** The extension that the store named when the rules were last read. */
  private @Nullable String extensionName;

  private boolean hasReadRules;

  /** Null unless {@link #restartRatherThanWait} has cut the wait for locks. */
  private @Nullable Supplier<RuntimeException> restart;

  private SqlCleanup restoreLockWaits = SqlCleanup.NONE;

  /** Each row is noted in {@code touched} before it is stored, whether or not that then commits. */
  JdbcWriter(
      Handle handle,
      Database database,
      MapWrites writes,
      ExtensionRegistry extensions,
      TouchedKeys touched) {
    super(handle, database);
    this.database = database;

    this.writes = writes;
    this.extensions = extensions;
    this.touched = touched;
  }

  /** Runs a write on this writer. */
  @SuppressWarnings("try") // The resource is there to be closed.
  <T> T run(Function<RowWriter, T> work) {
    try (SqlCleanup end = () -> restoreLockWaits.close()) {
      return work.apply(this);
    } catch (JdbiException e) {
      if (restart != null && database.dialect().failures().isTimeout(e)) {
        throw restart.get();
      }
      throw e;
    } catch (SQLException e) {
      throw new UnableToExecuteStatementException(e, null);
    }
  }

  @Override
  public void restartRatherThanWait(Supplier<RuntimeException> restart) {
    try {
      if (!database.isInCallersTransaction()) {
        restoreLockWaits = database.dialect().sessions().shortenLockWaits(handle.getConnection());
        this.restart = restart;
      }
    } catch (SQLException e) {
      throw new UnableToExecuteStatementException(e, null);
    }
  }

  @Override
  public List<EntityRow> entities(Collection<CanonicalId> ids) {
    ids.forEach(touched::read);
    return super.entities(ids);
  }

  @Override
  public List<TenureRow> liveTenuresWithKeys(Collection<AliasKey> keys) {
    keys.forEach(touched::read);
    return super.liveTenuresWithKeys(keys);
  }

  @Override
  public List<EntityRow> lock(Collection<CanonicalId> ids) {
    return writes.lock(handle, ids).orElseGet(() -> selectForUpdate(ids));
  }

  private List<EntityRow> selectForUpdate(Collection<CanonicalId> ids) {

    if (ids.size() == 1) {
      return handle
          .createQuery(EntityTable.SELECT + "where id = :id for update")
          .bind("id", ids.iterator().next())
          .map(EntityTable.mapper(codec))
          .list();
    }
    String lock =
        EntityTable.SELECT + "where " + sets.isAmong("id", Columns.IDS) + " order by id for update";
    return sets.queries(handle, lock, Columns.IDS, ids)
        .flatMap(query -> query.map(EntityTable.mapper(codec)).list().stream())
        .toList();
  }

  @Override
  public Optional<List<EntityRow>> lockSurvivors(List<CanonicalId> ids) {
    ids.forEach(touched::read);
    return writes.lockSurvivors(handle, ids);
  }

  @Override
  public Optional<AliasRows> lockForAliases(List<Slot> slots, List<AliasKey> keys) {
    slots.forEach(slot -> touched.read(slot.survivor()));
    keys.forEach(touched::read);
    return writes.lockForAliases(handle, slots, keys);
  }

  @Override
  public Optional<MergeRows> readForMerge(CanonicalId survivor, CanonicalId duplicate) {
    Optional<MapWrites.MergeRead> read = writes.readForMerge(handle, survivor, duplicate);
    if (read.isPresent() && !read.get().followed()) {
      unfollowed.addAll(List.of(survivor, duplicate));
    }
    return read.map(MapWrites.MergeRead::rows);
  }

  @Override
  public boolean maySeeStaleTenures() {
    return database.dialect().sessions().snapshotsTablesApart(handle);
  }

  @Override
  public boolean apply(Batch batch) {
    touched.wrote(batch);
    if (!writes.apply(handle, batch, database.isInCallersTransaction())) {
      return false;
    }
    tellExtension(batch.journal());
    return true;
  }

  private void tellExtension(List<JournalRow> journal) {
    List<JournalRow> entries =
        journal.stream()
            .filter(
                entry -> FOLLOWED.contains(entry.kind()) && !unfollowed.containsAll(entry.named()))
            .toList();
    if (!entries.isEmpty()) {
      extension().ifPresent(extension -> extension.follow(handle, database, entries));
    }
  }

  @Override
  public void propose(List<Proposal> proposals) {
    extension()
        .ifPresentOrElse(
            extension -> extension.propose(handle, database, proposals),
            () -> RowWriter.super.propose(proposals));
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
    Erasure erasure =
        new Erasure(
            handle,
            database,
            ids,
            tenures,
            super.entities(ids).stream().anyMatch(EntityRow::erased));
    extension().ifPresent(extension -> extension.erase(erasure));
    tenures.forEach(touched::changed);
    statements().deleteAliases(tenures.stream().map(TenureRow::id).toList());
    JournalTable.blankReasons(handle, database.dialect(), entries);
  }

  @Override
  public boolean erasesEntriesByKey() {
    return true;
  }

  @Override
  public void redactReasons(Redaction redaction) {
    JournalTable.REASONS.redact(handle, database.dialect(), redaction);
  }

  @Override
  public StoredRules lockRules() {
    writes.awaitRules(handle);
    return rules(" for update");
  }

  /** Every planned write begins by reading the rules, so this is where a newer format stops it. */
  private StoredRules rules(String lock) {
    return handle
        .createQuery(
            "select revision, properties, extension, "
                + FormatVersion.COLUMN
                + " from ${schema}.rule_set where id = 1"
                + lock)
        .map(
            (row, context) -> {
              extensionName = FormatVersion.check(row).getString("extension");
              hasReadRules = true;
              return JdbcLookups.readRules(row, codec);
            })
        .one();
  }

  /**
   * Returns the store's extension as of the rules under which this write was planned. Installing
   * one revises the rules, so a write that has missed it is planned again.
   */
  private Optional<StoreExtension> extension() {
    if (!hasReadRules) {
      rules();
    }
    return Optional.ofNullable(extensionName).map(extensions::named);
  }

  @Override
  public void excludeWriters() {
    database.dialect().sessions().excludeWriters(handle, "alias");
    if (database.isInCallersTransaction()) {
      writes.checkSeesAllWrites(handle);
    }
  }

  @Override
  public void replaceRules(StoredRules rules) {
    String before = rules().properties();
    statements().replaceRules(rules.revision(), rules.properties());
    if (!before.equals(rules.properties())) {
      extension()
          .ifPresent(
              extension ->
                  extension.rulesChanged(
                      handle, database, Rules.parse(before), Rules.parse(rules.properties())));
    }
  }

  @Override
  public Optional<SuppressionWriter> suppressions() {
    return Optional.of(new JdbcSuppressions(database, () -> writes, handle));
  }

  @Override
  public Optional<Savepoints> savepoints() {
    return Optional.of(new JdbcSavepoints(handle));
  }

  @Override
  public StoredRules rules() {
    return rules("");
  }
}
