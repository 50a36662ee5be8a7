package dev.canonid.jdbc.work.internal;

import static java.util.Objects.requireNonNull;

import dev.canonid.jdbc.internal.Columns;
import dev.canonid.jdbc.internal.Columns.SqlType;
import dev.canonid.jdbc.internal.Database;
import dev.canonid.jdbc.internal.WorkRows;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jdbi.v3.core.statement.Query;

/** Reads and writes rows of the work table, in whatever transaction its database view is in. */
public final class WorkTable {
  /** The user's code, in a transaction of the kit's. */
  public interface Effect<T> {
    T apply(Connection connection) throws Exception;
  }

  /** Carries a checked exception of the user's out through the transaction. */
  private static final class Carried extends RuntimeException {
    private static final long serialVersionUID = 1;
    final Exception failure;

    Carried(Exception failure) {
      super(failure);
      this.failure = failure;
    }
  }

  static final Columns<UUID> IDS = Columns.of("wanted", SqlType.UUID, id -> id);
  private static final String DUPLICATE_KEY = "23505";

  private static final Columns<Row> STATE =
      Columns.of("id", SqlType.UUID, Row::id)
          .and("state", SqlType.TEXT, row -> row.state.name())
          .and("attempts", SqlType.INTEGER, row -> row.attempts)
          .and("in_doubt", SqlType.BOOLEAN, row -> row.inDoubt)
          .and("behind", SqlType.UUID, row -> row.behind)
          .and("reference", SqlType.UUID, row -> row.reference)
          .and("due_at", SqlType.INSTANT, row -> row.dueAt)
          .and("expires_at", SqlType.INSTANT, row -> row.expiresAt)
          .and("finished_at", SqlType.INSTANT, row -> row.state.isFinished() ? row.now() : null)
          .and("wait_type", SqlType.TEXT, row -> row.awaited == null ? null : row.awaited.type())
          .and(
              "wait_system", SqlType.TEXT, row -> row.awaited == null ? null : row.awaited.system())
          .and(
              "wait_entity", SqlType.UUID, row -> row.awaited == null ? null : row.awaited.entity())
          .and(
              "wait_id", SqlType.TEXT, row -> row.awaited == null ? null : row.awaited.externalId())
          .and("wait_key", SqlType.TEXT, row -> row.awaited == null ? null : row.awaited.key());

  private static final String FENCE = ", token = token + 1 where id = :id and token = :token";
  private static final String SAVE =
      "update ${schema}.work set " + STATE.assignments() + ", progress = :progress" + FENCE;
  private static final String FORGET =
      """
      update ${schema}.work
      set state = :state, finished_at = :now, due_at = null, turn = null, behind = null,
          work_key = null, payload = null, progress = null, last_error = null, failed_at = null,
          wait_type = null, wait_system = null, wait_entity = null, wait_id = null, wait_key = null
      """
          + FENCE;

  private final Database database;
  private final WorkSql sql;

  public WorkTable(Database database) {
    this.database = database;
    this.sql = WorkSql.of(database.dialect());
  }

  public WorkTable on(Connection connection) {
    return new WorkTable(database.on(requireNonNull(connection, "connection")));
  }

  public Database database() {
    return database;
  }

  /**
   * Inserts the row in one statement. Returns false if its key is taken, after waiting for a rival
   * to end.
   */
  public boolean insert(NewWork work) {
    return database.writeOneStatement(connection -> insert(connection, work));
  }

  /** Does {@link #insert(NewWork)} in a transaction that the kit has already opened. */
  public boolean insert(Connection connection, NewWork work) throws SQLException {
    boolean receipt = work.payload() == null;
    String insert =
        "insert into ${schema}.work (id, kind, work_key, entity_id, payload, reference, expires_at, turn, created_at, state, "
            + (receipt ? "finished_at" : "due_at")
            + ") values (?, ?, ?, ?, ?, ?, "
            + String.join(
                ", ",
                sql.later(),
                work.ordered() ? sql.nextTurn() : "null",
                sql.now(),
                receipt ? "'DONE'" : "'READY'",
                sql.now())
            + ")"
            + sql.ifAbsent();
    try (PreparedStatement statement =
        database.prepareWrite(connection, database.schema().render(insert))) {
      statement.setObject(1, work.id());
      statement.setString(2, work.kind());
      statement.setString(3, receipt ? null : work.key());
      statement.setObject(4, work.entity() == null ? null : work.entity().value());
      statement.setBytes(5, work.payload());
      statement.setObject(6, work.reference());
      statement.setObject(
          7, work.timeLimit() == null ? null : work.timeLimit().toMillis(), Types.BIGINT);
      return statement.executeUpdate() == 1;
    } catch (SQLException e) {
      if (DUPLICATE_KEY.equals(e.getSQLState())) {
        return false;
      }
      throw e;
    }
  }

  public Optional<Row> find(UUID id) {
    return database.read(handle -> select(handle, "id", id, "")).stream().findFirst();
  }

  public List<Row> findByReference(UUID reference) {
    return database.read(handle -> select(handle, "reference", reference, ""));
  }

  public Optional<Row> lock(Handle handle, UUID id) {
    return select(handle, "id", id, " for update").stream().findFirst();
  }

  public List<Row> lockByReference(Handle handle, UUID reference) {
    return select(handle, "reference", reference, " for update");
  }

  private List<Row> select(Handle handle, String column, UUID value, String lock) {
    return handle
        .createQuery(
            "select " + sql.row() + " from ${schema}.work w where " + column + " = :wanted" + lock)
        .bind("wanted", value)
        .map((row, context) -> new Row(row))
        .list();
  }

  /** Saves the row, unless it has changed since it was read. */
  public boolean save(Handle handle, Row row) {
    return !saveAll(handle, List.of(row)).isEmpty();
  }

  /** Saves, and returns, those of the rows that have not changed since they were read. */
  public List<Row> saveAll(Handle handle, List<Row> rows) {
    List<Row> finished =
        batch(
            handle,
            FORGET,
            rows.stream().filter(row -> row.forgotten).toList(),
            (batch, row) ->
                batch.bind("id", row.id()).bind("state", row.state.name()).bind("now", row.now()));
    releaseFollowers(handle, finished);
    List<Row> saved =
        batch(
            handle,
            SAVE,
            rows.stream().filter(row -> !row.forgotten).toList(),
            (batch, row) -> STATE.bindRow(batch, row).bind("progress", row.progress));
    saved.stream().filter(row -> row.newError != null).forEach(row -> saveError(handle, row));
    saved.addAll(finished);
    return saved;
  }

  /**
   * Blanks the row if it is about an entity that was erased. Erase itself cannot see a row that
   * comes after it.
   */
  public boolean blankIfErased(Handle handle, Row row) {
    boolean erased =
        Stream.of(row.entity(), row.awaited == null ? null : row.awaited.entity())
            .filter(Objects::nonNull)
            .anyMatch(
                id ->
                    handle
                        .createQuery("select erased from ${schema}.entity where id = :id")
                        .bind("id", id)
                        .mapTo(boolean.class)
                        .findOne()
                        .orElse(false));
    if (erased) {
      WorkRows.blank(handle, List.of(row.id()));
    }
    return erased;
  }

  /**
   * Runs the user's code atomically, again if it loses a deadlock, and lets its exception through.
   */
  public <T> T transact(Effect<T> effect) throws Exception {
    try {
      return database.writeDirectly(
          connection -> {
            T result = carrying(effect, connection);
            // If the code swallowed an SQL error, PostgreSQL would turn the commit into a silent
            // rollback.
            try (PreparedStatement alive = connection.prepareStatement("select 1")) {
              alive.execute();
            }
            return result;
          });
    } catch (Carried e) {
      throw e.failure;
    }
  }

  private static <T> T carrying(Effect<T> effect, Connection connection) throws SQLException {
    try {
      return effect.apply(connection);
    } catch (SQLException | RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new Carried(e);
    }
  }

  private static List<Row> batch(
      Handle handle, String update, List<Row> rows, BiConsumer<PreparedBatch, Row> bind) {
    List<Row> saved = new ArrayList<>();
    if (rows.isEmpty()) {
      return saved;
    }
    try (PreparedBatch batch = handle.prepareBatch(update)) {
      for (Row row : rows) {
        bind.accept(batch, row);
        batch.bind("token", row.token).add();
      }
      int[] counts = batch.execute();
      IntStream.range(0, counts.length)
          .filter(i -> counts[i] == 1)
          .forEach(i -> saved.add(rows.get(i).saved()));
    }
    return saved;
  }

  private void saveError(Handle handle, Row row) {
    handle
        .createUpdate(
            "update ${schema}.work set last_error = :error, failed_at = :now where id = :id")
        .bind("error", row.newError)
        .bind("now", row.now())
        .bind("id", row.id())
        .execute();
    blankIfErased(handle, row);
  }

  private void releaseFollowers(Handle handle, List<Row> finished) {
    List<UUID> ids = finished.stream().filter(Row::isOrdered).map(Row::id).toList();
    if (ids.isEmpty()) {
      return;
    }
    Query followers =
        handle.createQuery(
            "select w.id from "
                + IDS.unnest()
                + database.dialect().probe("work", "w", "w.behind = given.wanted")
                + "where w.id is not null");
    for (UUID id : IDS.bindArrays(followers, ids).mapTo(UUID.class).list()) {
      handle
          .createUpdate(
              "update ${schema}.work set state = 'READY', token = token + 1, behind = null, due_at = created_at where id = :id and behind is not null")
          .bind("id", id)
          .execute();
    }
  }
}
