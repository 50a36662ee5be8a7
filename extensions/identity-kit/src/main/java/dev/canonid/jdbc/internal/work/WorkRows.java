package dev.canonid.jdbc.internal.work;

import dev.canonid.CanonicalId;
import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.jdbc.internal.db.WriteSignals;
import dev.canonid.jdbc.internal.dialect.ColumnCodec;
import dev.canonid.jdbc.internal.dialect.Dialect;
import dev.canonid.jdbc.internal.dialect.FormatVersion;
import dev.canonid.jdbc.internal.kit.dialect.KitDialect;
import dev.canonid.jdbc.internal.kit.dialect.KitFormat;
import dev.canonid.jdbc.internal.store.EntityTable;
import dev.canonid.jdbc.internal.store.SuppressionTables;
import dev.canonid.jdbc.work.WorkState;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jspecify.annotations.Nullable;

/** Reads and writes rows of the work table in one open transaction. */
public record WorkRows(Handle handle, Database database) {

  /** The topic that is signalled when a row is parked. Other work is signalled by its kind. */
  public static final String PARKED_TOPIC = "parked";

  private static final String FENCE = ", token = token + 1 where id = :id and token = :token";
  private static final String SAVE =
      "update ${schema}.work set "
          + WorkRowMapper.STATE.assignments()
          + ", progress = :progress"
          + FENCE;
  private static final String NO_WAIT =
      "wait_type = null, wait_system = null, wait_entity = null, wait_id = null, wait_key = null";
  private static final String NO_DATA =
      "work_key = null, payload = null, progress = null, last_error = null, failed_at = null, behind = null, "
          + NO_WAIT;
  private static final String FORGET =
      "update ${schema}.work set state = :state, finished_at = :now, due_at = null, turn = null, "
          + NO_DATA
          + FENCE;

  /** The new token fences out a worker that runs the row. */
  private static final String BLANK =
      """
      update ${schema}.work
      set state = case when finished_at is not null then state when :finish then 'DISCARDED' else 'DEAD' end,
          finished_at = case when finished_at is null and :finish then %s else finished_at end,
          due_at = null, turn = null, token = token + 1, erased = true, %s
      where id = :id
      """;

  /** A follower whose only blocker was sent keeps its {@code behind}, which spares it a check. */
  private static final String RELEASE =
      """
      update ${schema}.work
      set state = 'READY', token = token + 1, due_at = %s,
        behind = case when :sent and %s then behind end,
          reference = nullif(reference, :behind)
      where %s and state = 'HELD'
      """;

  public Dialect dialect() {
    return database.dialect();
  }

  /** Inserts a row that is due now, and returns it locked. Empty if its key is taken. */
  public Optional<WorkRow> insert(NewWork work) {
    String insert =
        """
        insert into ${schema}.work (id, kind, work_key, entity_id, payload, reference, state, created_at, due_at)
        values (:id, :kind, :key, :entity, :payload, :reference, 'READY', %1$s, %1$s)"""
            .formatted(sql().now());
    int inserted =
        dialect()
            .sets()
            .insertIfAbsent(
                handle,
                insert,
                row ->
                    row.bind("id", work.id())
                        .bind("kind", work.kind())
                        .bind("key", work.key())
                        .bind("entity", work.entity() == null ? null : work.entity().value())
                        .bind("payload", work.payload())
                        .bind("reference", work.reference()));
    signal(work.kind());
    return inserted == 1 ? selectForUpdate(work.id()) : Optional.empty();
  }

  public Optional<WorkRow> find(UUID id) {
    return select("id", id, "").stream().findFirst();
  }

  public List<WorkRow> findByReference(UUID reference) {
    return select("reference", reference, "");
  }

  public Optional<WorkRow> lock(UUID id) {
    String token = "select token from ${schema}.work where id = ?";
    return sql()
        .lockSeen(
            () -> selectForUpdate(id),
            row -> row.token,
            () -> handle.select(token, id).mapTo(Long.class).findOne());
  }

  /** Locks by ID, since a lock through the index of references may cover that index's gaps. */
  public List<WorkRow> lockByReference(UUID reference) {
    return handle
        .select("select id from ${schema}.work where reference = ? order by id", reference)
        .mapTo(UUID.class)
        .list()
        .stream()
        .flatMap(id -> lock(id).stream())
        .filter(row -> reference.equals(row.reference))
        .toList();
  }

  /** Locks the row, unless it has changed since it was read. */
  public boolean hold(WorkRow row) {
    return hold(row, "for update");
  }

  /** Does {@link #hold}, unless that would have to wait. */
  public boolean holdIfFree(WorkRow row) {
    return hold(row, "for update skip locked");
  }

  private boolean hold(WorkRow row, String lock) {
    return handle
        .select(
            "select "
                + KitFormat.COLUMN
                + " from ${schema}.work where id = ? and token = ? "
                + lock,
            row.id(),
            row.token)
        .map((found, context) -> FormatVersion.check(found))
        .findOne()
        .isPresent();
  }

  /** Saves the row, unless it has changed since it was read. */
  public boolean save(WorkRow row) {
    return !saveAll(List.of(row)).isEmpty();
  }

  /** Saves, and returns, those of the rows that have not changed since they were read. */
  public List<WorkRow> saveAll(List<WorkRow> rows) {
    List<WorkRow> forgotten =
        saveEach(
            FORGET,
            rows.stream().filter(row -> row.forgotten).toList(),
            (batch, row) ->
                batch.bind("id", row.id()).bind("state", row.state.name()).bind("now", row.now()));
    List<WorkRow> ordered = forgotten.stream().filter(WorkRow::isOrdered).toList();
    releaseFollowers(
        ordered.stream().filter(row -> row.state == WorkState.DONE).map(WorkRow::id).toList(),
        true);
    abandon(ordered.stream().filter(row -> row.state != WorkState.DONE).map(WorkRow::id).toList());
    List<WorkRow> saved =
        saveEach(
            SAVE,
            rows.stream().filter(row -> !row.forgotten).toList(),
            (batch, row) ->
                WorkRowMapper.STATE
                    .bindRow(batch, dialect().codec(), row)
                    .bind("progress", WorkRowMapper.progressOf(row)));
    for (WorkRow row : saved) {
      if (row.newError != null) {
        saveError(row, row.newError);
      }
      if (row.isOrdered()) {
        keepTurn(row);
      }
      // An erasure cannot see work that comes after it. That may run, but must keep nothing.
      if (row.isFinished() && !row.isErased() && !row.entityLocked && isErased(row.entity())) {
        blank(row.id(), true);
      }
    }
    List<WorkRow> all = Stream.concat(saved.stream(), forgotten.stream()).toList();
    all.stream().flatMap(WorkRows::topicOf).distinct().forEach(this::signal);
    return all;
  }

  /** Work may fall due when a row is saved as ready, or when an ordered one releases the next. */
  private static Stream<String> topicOf(WorkRow saved) {
    return switch (saved.state) {
      case PARKED -> Stream.of(PARKED_TOPIC);
      case READY -> Stream.of(saved.kind());
      case RUNNING, HELD -> Stream.empty();
      default -> saved.isOrdered() ? Stream.of(saved.kind()) : Stream.empty();
    };
  }

  private void signal(String topic) {
    WriteSignals.during(database, topic, handle.getConnection());
  }

  public boolean isErased(@Nullable CanonicalId entity) {
    return entity != null
        && handle
            .createQuery("select erased from ${schema}.entity where id = :id")
            .bind("id", entity)
            .mapTo(boolean.class)
            .findOne()
            .orElse(false);
  }

  public boolean isAnyErased(List<CanonicalId> entities) {
    return !erasedAmong(entities).isEmpty();
  }

  List<CanonicalId> erasedAmong(List<CanonicalId> entities) {
    return dialect()
        .sets()
        .from(handle, "entity")
        .whereIn("id", entities)
        .filter("t.erased")
        .list("t.id", (row, context) -> dialect().codec().id(row, "id"));
  }

  /** Returns the ID, and all that are merged with it. */
  public Set<CanonicalId> family(CanonicalId entity) {
    Set<CanonicalId> family = new HashSet<>(EntityTable.family(handle, entity));
    family.add(entity);
    return family;
  }

  public boolean isLive(CanonicalId entity) {
    return handle
        .select(
            "select exists (select 1 from ${schema}.entity where id = ? and not erased)", entity)
        .mapTo(boolean.class)
        .one();
  }

  public boolean isSuppressed(@Nullable CanonicalId entity) {
    return entity != null && SuppressionTables.hasEntity(handle, entity);
  }

  /** Blanks a row that waits for an erased entity's ID, which can never come. */
  public boolean blankIfAwaitsErased(WorkRow row) {
    boolean erased = isAnyErased(row.allAwaited().entities());
    if (erased) {
      blank(row.id(), row.entity() == null || isErased(row.entity()));
    }
    return erased;
  }

  /**
   * Removes all text and data from a row, and ends it.
   *
   * @param needsNoPerson false for the work of an entity that lives on, which is listed as dead
   */
  public void blank(UUID id, boolean needsNoPerson) {
    blankAll(List.of(id), any -> needsNoPerson, "");
  }

  /**
   * Does {@link #blank} for rows, in order and in two round trips.
   *
   * @param condition SQL that begins with {@code and}, which a row must meet once it is locked
   * @return the rows that were blanked
   */
  List<UUID> blankAll(List<UUID> ids, Predicate<UUID> needsNoPerson, String condition) {
    List<UUID> blanked =
        batch(
            BLANK.formatted(sql().now(), NO_DATA) + condition,
            ids,
            (batch, id) -> batch.bind("finish", needsNoPerson.test(id)).bind("id", id));
    abandon(blanked);
    return blanked;
  }

  /** Removes all text and data from a locked row that goes on, in its state and at its time. */
  void saveBlank(WorkRow row) {
    handle
        .createUpdate(
            "update ${schema}.work set state = :state, due_at = :due, erased = true, "
                + NO_DATA
                + FENCE)
        .bind("state", row.state.name())
        .bindByType("due", row.dueAt, Instant.class)
        .bind("id", row.id())
        .bind("token", row.token)
        .execute();
  }

  /** Saves only the progress of a locked row. It leaves the token alone, so an attempt goes on. */
  public void saveProgress(WorkRow row) {
    handle.execute(
        "update ${schema}.work set progress = ? where id = ?",
        WorkRowMapper.progressOf(row),
        row.id());
  }

  /** Has a row forget what it waits for, and wakes it. An attempt that is under way goes on. */
  public void stopWaiting(UUID id) {
    handle.execute("update ${schema}.work set " + NO_WAIT + " where id = ?", id);
    find(id)
        .filter(row -> row.several.size() > 0)
        .ifPresent(row -> saveProgress(row.awaiting(null)));
    ParkedWorkWaker.wake(handle, id);
  }

  public void delete(UUID id) {
    handle.execute("delete from ${schema}.work where id = ?", id);
  }

  private KitDialect sql() {
    return KitDialect.of(dialect());
  }

  private Optional<WorkRow> selectForUpdate(UUID id) {
    return select("id", id, " for update").stream().findFirst();
  }

  private List<WorkRow> select(String column, UUID value, String lock) {
    return handle
        .createQuery(
            "select "
                + WorkRowMapper.columns(sql())
                + ", "
                + KitFormat.COLUMN
                + " from ${schema}.work w where "
                + column
                + " = :wanted"
                + lock)
        .bind("wanted", value)
        .map(
            (row, context) ->
                WorkRowMapper.read(
                    lock.isEmpty() ? row : FormatVersion.check(row), dialect().codec()))
        .list();
  }

  private List<WorkRow> saveEach(
      String update, List<WorkRow> rows, BiConsumer<PreparedBatch, WorkRow> bind) {
    return batch(update, rows, bind.andThen((batch, row) -> batch.bind("token", row.token)))
        .stream()
        .map(WorkRow::saved)
        .toList();
  }

  /** Runs the update for each value in one round trip, and returns those that changed one row. */
  private <T> List<T> batch(String update, List<T> values, BiConsumer<PreparedBatch, T> bind) {
    if (values.isEmpty()) {
      return List.of();
    }
    try (PreparedBatch batch = handle.prepareBatch(update)) {
      for (T value : values) {
        bind.accept(batch, value);
        batch.add();
      }
      int[] counts = batch.execute();
      return IntStream.range(0, counts.length)
          .filter(i -> counts[i] == 1)
          .mapToObj(values::get)
          .toList();
    }
  }

  /** A row that ends with its data may be retried, so it keeps its turn. */
  private void keepTurn(WorkRow row) {
    if (row.isFinished() || row.state == WorkState.LATE) {
      handle.execute(
          "update ${schema}.work set " + WorkRowMapper.END_TURN + " where id = ?", row.id());
      if (row.state == WorkState.DISCARDED) {
        abandon(List.of(row.id()));
      } else {
        releaseFollowers(List.of(row.id()), false);
      }
    } else if (row.position().ended()) {
      handle.execute(
          "update ${schema}.work set " + WorkRowMapper.RESUME_TURN + " where id = ?", row.id());
    }
  }

  private void saveError(WorkRow row, String error) {
    handle
        .createUpdate(
            "update ${schema}.work set last_error = :error, failed_at = :now where id = :id")
        .bind("error", error)
        .bind("now", row.now())
        .bind("id", row.id())
        .execute();
  }

  /**
   * Releases the followers of rows that are given up. That may happen in a caller's transaction,
   * where an update may find rows that a query does not: those held since its snapshot.
   */
  private void abandon(List<UUID> ids) {
    batch(
        RELEASE.formatted(sql().now(), WorkRowMapper.HAS_ONLY_BLOCKER, "behind = :behind"),
        ids,
        (batch, id) -> batch.bind("sent", false).bind("behind", id));
  }

  private void releaseFollowers(List<UUID> finished, boolean sent) {

    record Follower(UUID id, UUID behind) {}
    ColumnCodec codec = dialect().codec();
    List<Follower> followers =
        dialect()
            .sets()
            .from(handle, "work")
            .byIndex("work_behind")
            .whereIn("behind", finished)
            .list(
                "t.id, t.behind",
                (row, context) -> new Follower(codec.uuid(row, 1), codec.uuid(row, 2)));
    batch(
        RELEASE.formatted(sql().now(), WorkRowMapper.HAS_ONLY_BLOCKER, "id = :id"),
        followers,
        (batch, follower) ->
            batch.bind("sent", sent).bind("behind", follower.behind()).bind("id", follower.id()));
  }
}
