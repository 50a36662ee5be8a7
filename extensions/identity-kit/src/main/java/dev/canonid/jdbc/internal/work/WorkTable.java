package dev.canonid.jdbc.internal.work;

import static java.util.Objects.requireNonNull;

import dev.canonid.CanonicalId;
import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.jdbc.internal.db.WriteSignals;
import dev.canonid.jdbc.internal.dialect.Dialect;
import dev.canonid.jdbc.internal.dialect.FormatVersion;
import dev.canonid.jdbc.internal.dialect.RowChunker;
import dev.canonid.jdbc.internal.dialect.RowSets;
import dev.canonid.jdbc.internal.kit.dialect.KitDialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;

/** The ways into the work table, in whatever transaction its database view is in. */
public final class WorkTable {
  private static final String BROKEN_CONSTRAINT = "23";
  private static final int ROWS_IN_A_STATEMENT = 1_000;

  private final Database database;
  private final KitDialect sql;

  public WorkTable(Database database) {
    this.database = database;
    this.sql = KitDialect.of(database.dialect());
  }

  public WorkTable on(Connection connection) {
    return new WorkTable(database.on(requireNonNull(connection, "connection")));
  }

  public Database database() {
    return database;
  }

  /** Inserts the row. Returns false if its key is taken, after waiting for a rival to end. */
  public boolean insert(NewWork work) {
    return !insertAll(List.of(work)).isEmpty();
  }

  /**
   * Does {@link #insert} atomically for rows of one kind. Returns the IDs of those that went in.
   */
  public Set<UUID> insertAll(List<NewWork> work) {
    Set<UUID> inserted =
        work.size() == 1
            ? database.writeOneStatement(
                (connection, preparer) -> insert(connection, preparer, work))
            : database.writeDirectly(connection -> insert(connection, writes(connection), work));
    if (!inserted.isEmpty()) {
      WriteSignals.after(database, work.get(0).kind());
    }
    return inserted;
  }

  /** Does {@link #insertAll} in the transaction that the kit has opened for a handler. */
  public Set<UUID> insertReceipts(Connection connection, List<NewWork> receipts)
      throws SQLException {
    // A receipt's key must be free again if its insert is rolled back to a savepoint.
    sql.fixSnapshot(connection, database.schema());
    return insert(connection, writes(connection), receipts);
  }

  /** Returns the suppressed entities of the rows that are {@link NewWork#unlessSuppressed}. */
  public Set<CanonicalId> suppressedAmong(List<NewWork> work) {
    List<CanonicalId> entities =
        work.stream().filter(NewWork::unlessSuppressed).map(NewWork::entity).distinct().toList();
    Set<CanonicalId> suppressed = new HashSet<>();
    if (!entities.isEmpty()) {
      Dialect dialect = database.dialect();
      suppressed.addAll(
          database.read(
              handle ->
                  dialect
                      .sets()
                      .from(handle, "suppressed_entity")
                      .whereIn("entity_id", entities)
                      .list(
                          "t.entity_id", (row, context) -> dialect.codec().id(row, "entity_id"))));
    }
    return suppressed;
  }

  /** Whether an erasure has blanked any of these rows. */
  public boolean isAnyBlanked(Collection<UUID> ids) {
    return !database
        .read(
            handle ->
                database
                    .dialect()
                    .sets()
                    .from(handle, "work")
                    .whereIn("id", ids)
                    .filter("t.erased")
                    .list("t.id", (row, context) -> true))
        .isEmpty();
  }

  private RowSets.Preparer writes(Connection connection) {
    return text -> database.prepareWrite(connection, text);
  }

  private Set<UUID> insert(Connection connection, RowSets.Preparer preparer, List<NewWork> work)
      throws SQLException {
    WorkInsert insert =
        sql.returnsChangedRows()
            ? new ArrayInsert(database, connection, preparer)
            : new ValuesInsert(database, connection, preparer);
    Set<UUID> inserted = new HashSet<>();
    try {
      for (List<NewWork> some : statementsFor(work)) {
        inserted.addAll(insert.run(some));
      }
    } catch (SQLException e) {
      if (String.valueOf(e.getSQLState()).startsWith(BROKEN_CONSTRAINT)) {
        throw FormatVersion.newer();
      }
      throw e;
    }
    return inserted;
  }

  /** Cuts the rows into lists that each fit in a statement, and keeps the first of each key. */
  private static List<List<NewWork>> statementsFor(List<NewWork> work) {
    Set<UUID> seen = new HashSet<>();
    return RowChunker.chunks(
        work.stream().filter(row -> seen.add(row.id())).toList(),
        ROWS_IN_A_STATEMENT,
        row -> Arrays.asList(row.kind(), row.key(), row.payload()));
  }

  /** Runs statements that need not commit together. */
  public <T> T read(Function<WorkRows, T> work) {
    return database.read(handle -> work.apply(new WorkRows(handle, database)));
  }

  /** Runs work atomically, and again if it loses a deadlock. */
  public <T> T write(Function<WorkRows, T> work) {
    return database.write(handle -> work.apply(new WorkRows(handle, database)));
  }
}
