package dev.canonid.jdbc.internal.kit.dialect;

import dev.canonid.CanonicalId;
import dev.canonid.jdbc.internal.dialect.Columns;
import dev.canonid.jdbc.internal.dialect.Dialect;
import dev.canonid.jdbc.internal.dialect.RowSets;
import dev.canonid.jdbc.internal.dialect.Schema;
import dev.canonid.jdbc.internal.dialect.SqlCleanup;
import dev.canonid.jdbc.internal.dialect.SqlErrors;
import dev.canonid.jdbc.internal.dialect.mysql.MySqlFlavor;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/**
 * What the kit asks of a database: its locks, the claim on due work, and the watch on a handler.
 */
public interface KitDialect {
  /** The column {@code earlier} of {@link #lockDue}, to end a select list with. */
  String EARLIER =
      """
      , case when w.turn is not null and w.behind is null then (
          select e.id from ${schema}.work e
          where e.entity_id = w.entity_id and e.kind = w.kind and e.turn < w.turn and e.turn > 0
          order by e.entity_id, e.kind, e.turn desc limit 1) end as earlier
      """;

  /** From which end of the queue a claim takes. Its name is the SQL for it. */
  enum Order {
    ASC,
    DESC
  }

  /** The orders in which an index has the rows of a state. */
  enum Sorted {
    BY_ID("id"),
    OLDEST_FIRST("created_at, id");

    public final String columns;

    Sorted(String columns) {
      this.columns = columns;
    }
  }

  /**
   * Asks for the rows of a kind that fell due between {@code from} and now.
   *
   * @param maxBytes the page ends with the row that takes its payloads past this
   */
  record Page(String kind, Instant from, Order order, int maxRows, int maxBytes) {}

  /** The watch on a transaction in which a handler runs. */
  interface Watch {
    /** Fails if the transaction has been doomed or ended, though the handler may not have told. */
    void end(boolean succeeded) throws SQLException;

    /** The error for a transaction that has ended under its handler. It is run again. */
    static SQLException ended(@Nullable SQLException cause) {
      return new SQLException("The transaction ended while its handler ran.", "40001", cause);
    }
  }

  static KitDialect of(Dialect store) {
    return switch (store.name()) {
      case "h2" -> new H2KitDialect(store);
      case "postgresql" -> new PostgresKitDialect(store);
      case "mysql" -> new MySqlKitDialect(store, MySqlFlavor.MYSQL);
      case "mariadb" -> new MySqlKitDialect(store, MySqlFlavor.MARIADB);
      default -> throw SqlErrors.unusable("The kit does not run on " + store.product() + ".");
    };
  }

  /** The store's dialect for the same database. */
  Dialect store();

  default String now() {
    return store().now();
  }

  /** The database's time plus one positional parameter, in milliseconds. */
  String later();

  /** A time before all others. A search from it does not walk through an index's nulls. */
  default String ever() {
    return "timestamp with time zone '1970-01-01 00:00:00+00'";
  }

  /** A positive number, higher than any that this has given before. */
  String nextTurn();

  /** A query for the highest turn among the newest work, if turns come from a sequence. */
  String newestTurn();

  /**
   * Returns the turns of new rows, by their place in a list. Each comes after those before it, and
   * after the entities' other rows of the kind.
   */
  default IntFunction<String> nextTurns(
      Connection connection, Schema schema, List<CanonicalId> entities, String kind)
      throws SQLException {
    return place -> nextTurn();
  }

  /** Returns the turn of a row that must come after the turn that {@code last} reads. */
  default String turnAfter(LongSupplier last) {
    return nextTurn();
  }

  /**
   * Returns a query's text from its table to its order. With a limit, it reads a page of an index.
   *
   * @param more further conditions, each behind an {@code and}
   */
  default String inState(String state, String more, Sorted order) {
    return "${schema}.work where state = '%s'%s order by state, %s"
        .formatted(state, more, order.columns);
  }

  /**
   * Whether an insert can pass over keys that are taken, and return the rows that it has written.
   */
  default boolean returnsChangedRows() {
    return false;
  }

  /** Ends a query for the row that has just refused an insert, so that it sees it if it can. */
  default String pastSnapshot() {
    return "";
  }

  /**
   * Locks a row if this transaction sees it, and locks nothing if not. It fails as a serialization
   * failure does if the row has changed since the transaction's snapshot.
   *
   * @param lock reads the row {@code for update}
   * @param version takes from that what every relevant change alters
   * @param peek reads the same without a lock
   */
  default <R, V> Optional<R> lockSeen(
      Supplier<Optional<R>> lock, Function<R, V> version, Supplier<Optional<V>> peek) {
    return lock.get();
  }

  /**
   * Locks a survivor and marks it as changed, though its version stays. A writer with an older
   * snapshot then fails, and cannot miss what this transaction keeps beside the entity. So does
   * this call, if its own snapshot is older than the entity.
   *
   * @return false if it has been merged away or erased, or the format is newer
   */
  default boolean touch(Handle handle, UUID survivor) {
    String update =
        "update ${schema}.entity set version = version where id = :id and survivor_id = :id and not erased and ";
    return handle.createUpdate(update + KitFormat.IS_KNOWN).bind("id", survivor).execute() == 1;
  }

  /**
   * Returns a query with a row for each kind: its name as {@code wanted}, and as {@code due_at} the
   * earliest time of its due rows, or null. It reads no other row of the kind.
   *
   * @param more a further column
   */
  default Query earliestDue(Handle handle, RowSets sets, List<String> kinds, String more) {
    Columns<String> wanted = Columns.of("wanted", Columns.SqlType.TEXT, kind -> kind);
    String query =
        """
        select given.wanted, (
          select w.due_at from ${schema}.work w
          where w.kind = given.wanted and w.due_at between %s and %s
          order by w.kind, w.due_at limit 1) as due_at, %s
        from %s
        """
            .formatted(ever(), now(), more, sets.given(wanted));
    return sets.bind(handle.createQuery(query), wanted, kinds);
  }

  /**
   * Has the transaction take its snapshot of the table now, if it takes one for each table. One
   * that it took later would keep rows of its own that a rollback to a savepoint has removed.
   */
  default void fixSnapshot(Connection connection, Schema schema) throws SQLException {}

  /**
   * Locks a page of due rows, and passes over those that others have locked. It never waits. A row
   * that has a turn and is behind none comes with the column {@code earlier}: the unfinished row
   * before it under the same entity ID and kind.
   *
   * @param selected a select list over table {@code w}
   */
  <T> List<T> lockDue(Handle handle, Page page, String selected, RowMapper<T> mapper);

  /**
   * Locks, and returns, those of the ordered rows that are unfinished and that no other transaction
   * has locked. It never waits.
   */
  default List<UUID> lockUnfinished(Handle handle, List<UUID> ids) {
    RowSets sets = store().sets();
    // As an expression, the turn cannot draw the planner away from the primary key.
    String lock =
        "select id from ${schema}.work where %s and coalesce(turn, 0) > 0 for update skip locked"
            .formatted(sets.isAmong("id", Columns.IDS));
    return sets.queries(handle, lock, Columns.IDS, ids)
        .flatMap(query -> query.mapTo(UUID.class).list().stream())
        .toList();
  }

  /**
   * Raises a counter by one, in the open transaction. The default has no time limit of its own,
   * since a cancelled statement may abort the transaction.
   *
   * @param writes prepares a statement as those of the map's other writes are prepared
   * @return the new value. Empty if nothing was changed, as when the counter is missing or full;
   *     the transaction is then still usable.
   */
  default OptionalLong drawNumber(
      Connection connection, RowSets.Preparer writes, Schema schema, NumberDraw draw)
      throws SQLException {
    return draw.byGeneratedKey(connection, schema);
  }

  /** Whether DDL commits the open transaction. */
  default boolean ddlCommits() {
    return true;
  }

  /**
   * Begins to watch the open transaction. If {@link #ddlCommits}, it inserts the marker, and a
   * watch that ends well after a success deletes that again.
   */
  Watch watchTransaction(Connection connection, RowSets.Preparer writes, MarkerRow marker)
      throws SQLException;

  /** Returns the connection as a handler is to have it, whose transaction is being watched. */
  default Connection forHandler(Connection connection) {
    return connection;
  }

  /**
   * Bounds the waits for locks of the open transaction, also in statements that are not ours, at
   * least until the result is closed. The default suits a database that ends each wait by itself.
   */
  default SqlCleanup limitLockWaits(Connection connection, Duration limit) throws SQLException {
    return SqlCleanup.NONE;
  }
}
