package dev.canonid.jdbc.internal.store;

import static java.util.Objects.requireNonNull;

import dev.canonid.Change;
import dev.canonid.StoreException;
import dev.canonid.jdbc.internal.dialect.BulkInsert;
import dev.canonid.jdbc.internal.dialect.ColumnCodec;
import dev.canonid.jdbc.internal.dialect.Columns;
import dev.canonid.jdbc.internal.dialect.Dialect;
import dev.canonid.jdbc.internal.dialect.FormatVersion;
import dev.canonid.jdbc.internal.dialect.LatestCommitChecks;
import dev.canonid.jdbc.internal.dialect.MapWrites;
import dev.canonid.jdbc.internal.dialect.RowSets;
import dev.canonid.jdbc.internal.dialect.SqlCleanup;
import dev.canonid.jdbc.internal.dialect.SqlErrors;
import dev.canonid.jdbc.internal.dialect.StatementTimeouts;
import dev.canonid.spi.Batch;
import dev.canonid.spi.EntityRow;
import dev.canonid.spi.JournalRow;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jdbi.v3.core.statement.SqlStatements;
import org.jdbi.v3.core.statement.UnableToExecuteStatementException;
import org.jdbi.v3.core.statement.Update;
import org.jspecify.annotations.Nullable;

/** Stores a batch with a statement for each table. Any dialect may use it. */
public final class PortableMapWrites implements MapWrites {
  /** As many as a merge of two entities changes. More are worth a statement with a join. */
  private static final int MAX_SINGLE_UPDATES = 2;

  /** Rolls back the rows that went in before a key turned out to be taken. */
  private static final class Lost extends RuntimeException {
    private static final long serialVersionUID = 1;

    Lost() {
      super(null, null, false, false);
    }
  }

  private final Dialect dialect;
  private final @Nullable BulkInsert bulk;
  private final RowSets sets;
  private final LatestCommitChecks latest;
  private final SuppressionTables suppressions;
  private final ColumnCodec codec;
  private final SqlErrors failures;
  private final String insertEntities;
  private final String insertAliases;
  private final String insertEntries;
  private final Optional<String> updateEntities;

  public PortableMapWrites(Dialect dialect, LatestCommitChecks latest) {
    this(dialect, latest, null);
  }

  public PortableMapWrites(Dialect dialect, LatestCommitChecks latest, @Nullable BulkInsert bulk) {
    this.dialect = dialect;
    this.bulk = bulk;
    this.latest = latest;
    sets = dialect.sets();
    codec = dialect.codec();
    suppressions = new SuppressionTables(sets, codec);
    failures = dialect.failures();
    insertEntities = insert("entity", EntityTable.ALL);
    insertAliases = insert("alias", AliasTable.ALL) + " where " + FormatVersion.IS_KNOWN;
    insertEntries = insert(sets.journalInput(), JournalTable.WITH_POSITION);
    updateEntities = sets.updateAll("entity", EntityTable.STATE);
  }

  @Override
  public boolean apply(Handle handle, Batch batch, boolean callers) {
    try {
      return writeRows(handle, batch, callers) && !isAnySuppressed(handle, batch, callers);
    } catch (JdbiException e) {
      if (failures.isDuplicateKey(e)) {
        return false;
      }
      throw e;
    }
  }

  @Override
  public boolean createIfAbsent(Transactor transactor, Batch batch) {
    try {
      return transactor.write(
          handle -> {
            if (!apply(handle, batch, true)) {
              throw new Lost();
            }
            return true;
          });
    } catch (Lost e) {
      return false;
    }
  }

  private boolean writeRows(Handle handle, Batch batch, boolean callers) {
    if (!(inBulk(handle, "entity", EntityTable.ALL, batch.newEntities(), callers)
        || insertAll(handle, insertEntities, EntityTable.ALL, batch.newEntities()))) {
      return false;
    }
    updateEntities(handle, batch.changedEntities());
    update(handle, "alias", AliasTable.STATE, batch.changedTenures());
    return (inBulk(handle, "alias", AliasTable.ALL, batch.newTenures(), callers)
            || insertAll(handle, insertAliases, AliasTable.ALL, batch.newTenures()))
        && writeJournal(handle, batch, callers);
  }

  @SuppressWarnings("try") // The resource is there to be closed.
  private <R> boolean inBulk(
      Handle handle, String table, Columns<R> columns, List<R> rows, boolean callers) {
    if (bulk == null || callers || rows.size() <= MAX_GUARDED_ROWS) {
      return false;
    }
    int seconds = requireNonNull(handle.getConfig(SqlStatements.class).getQueryTimeout());
    try (SqlCleanup limit = StatementTimeouts.limitAnswers(handle.getConnection(), seconds)) {
      return bulk.tryInsert(handle.getConnection(), seconds, table, columns, rows);
    } catch (SQLException e) {
      throw new UnableToExecuteStatementException(e, null);
    }
  }

  /**
   * Returns false if a key is taken. It waits for a rival that has yet to commit one, if need be by
   * halving the rows until that key comes first.
   */
  private <R> boolean insertAll(Handle handle, String insert, Columns<R> columns, List<R> all) {
    for (List<R> rows : columns.chunks(all)) {
      int count = rows.size();
      if (insertRows(handle, count, insert, update -> sets.bind(update, columns, rows)) < count
          && !(sets.waitsOnlyForTheFirstRow()
              && count > 1
              && insertAll(handle, insert, columns, rows.subList(0, count / 2))
              && insertAll(handle, insert, columns, rows.subList(count / 2, count)))) {
        return false;
      }
    }
    return true;
  }

  /** Checks the rules only now, since a row may have waited for a change of matching. */
  private boolean writeJournal(Handle handle, Batch batch, boolean callers) {
    Columns<JournalRow> columns = JournalTable.WITH_POSITION;
    List<JournalRow> entries =
        !callers && endsALoad(batch)
            ? ChangeFeed.withPositions(handle, dialect, batch.journal())
            : batch.journal();
    if (inBulk(handle, sets.journalInput(), columns, entries, callers)) {
      return handle
          .createQuery("select " + latest.rulesAreStill(handle))
          .bind("revision", batch.rulesRevision())
          .mapTo(boolean.class)
          .one();
    }
    for (List<JournalRow> rows : columns.chunks(entries)) {
      Update insert = handle.createUpdate(insertEntries + " where " + latest.rulesAreStill(handle));
      sets.bind(insert, columns, rows).bind("revision", batch.rulesRevision());
      if (insert.execute() < rows.size()) {
        return false;
      }
    }
    return true;
  }

  /**
   * Whether only the commit follows these entries. A load alone sends its entries without their
   * rows. After a merge, an extension would still lock rows of its own.
   */
  private static boolean endsALoad(Batch batch) {
    return batch.journal().size() > MAX_GUARDED_ROWS
        && batch.hasOnlyEntries()
        && batch.journal().stream().noneMatch(entry -> entry.kind() == Change.Kind.MERGED);
  }

  private boolean isAnySuppressed(Handle handle, Batch batch, boolean callers) {
    if (batch.suppressionCheck().isEmpty()) {
      return false;
    }
    boolean found = callers && latest.findSuppression(handle, batch);
    boolean shown = suppressions.showAny(handle, batch.suppressionCheck());
    if (found && !shown) {
      // A new plan would not see it either.
      throw SqlErrors.staleSnapshot();
    }
    return shown;
  }

  private int insertRows(Handle handle, int rows, String insert, Consumer<Update> bind) {
    if (rows <= MAX_GUARDED_ROWS || sets.waitsOnlyForTheFirstRow()) {
      return sets.insertIfAbsent(handle, insert, bind);
    }
    try (Update update = handle.createUpdate(insert)) {
      bind.accept(update);
      return update.execute();
    }
  }

  private void updateEntities(Handle handle, List<EntityRow> rows) {
    if (updateEntities.isEmpty() || rows.size() <= MAX_SINGLE_UPDATES) {
      update(handle, "entity", EntityTable.STATE, rows);
      return;
    }
    for (List<EntityRow> chunk : EntityTable.STATE.chunks(rows)) {
      Update update =
          sets.bind(handle.createUpdate(updateEntities.get()), EntityTable.STATE, chunk);
      if (update.execute() < chunk.size()) {
        throw vanished("entity");
      }
    }
  }

  private static StoreException vanished(String table) {
    return SqlErrors.unusable(
        "A row of table " + table + " vanished while it was locked. Run verify.");
  }

  /** One statement a row, because their order matters to the unique keys; one round trip in all. */
  private <R> void update(Handle handle, String table, Columns<R> columns, List<R> rows) {
    for (List<R> chunk : columns.chunks(rows)) {
      try (PreparedBatch batch =
          handle.prepareBatch(
              "update ${schema}." + table + " set " + columns.assignments() + " where id = :id")) {
        chunk.forEach(row -> columns.bindRow(batch, codec, row).add());
        if (IntStream.of(batch.execute()).anyMatch(count -> count == 0)) {
          throw vanished(table);
        }
      }
    }
  }

  private String insert(String table, Columns<?> columns) {
    return "insert into ${schema}.%s (%s) select * from %s"
        .formatted(table, columns.names(), sets.given(columns));
  }
}
