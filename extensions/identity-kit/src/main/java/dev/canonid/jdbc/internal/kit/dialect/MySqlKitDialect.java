package dev.canonid.jdbc.internal.kit.dialect;

import dev.canonid.CanonicalId;
import dev.canonid.jdbc.internal.dialect.BoundSql;
import dev.canonid.jdbc.internal.dialect.Dialect;
import dev.canonid.jdbc.internal.dialect.PlainSql;
import dev.canonid.jdbc.internal.dialect.RowChunker;
import dev.canonid.jdbc.internal.dialect.RowSets;
import dev.canonid.jdbc.internal.dialect.Schema;
import dev.canonid.jdbc.internal.dialect.SqlCleanup;
import dev.canonid.jdbc.internal.dialect.StatementTimeouts;
import dev.canonid.jdbc.internal.dialect.mysql.EntityLocks;
import dev.canonid.jdbc.internal.dialect.mysql.MultiStatement;
import dev.canonid.jdbc.internal.dialect.mysql.MySqlFlavor;
import dev.canonid.jdbc.internal.dialect.mysql.RulesLock;
import dev.canonid.jdbc.internal.dialect.mysql.StaleSnapshotCheck;
import dev.canonid.jdbc.internal.dialect.mysql.TextCodec;
import dev.canonid.spi.EntityRow;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.statement.Query;

/**
 * MySQL and MariaDB, which have no sequences, and whose {@code now()} follows the session's zone.
 */
record MySqlKitDialect(Dialect store, MySqlFlavor flavor) implements KitDialect {
  /** The clock in microseconds, times room to tell sessions apart. It fits until the year 2255. */
  private static final String TURN =
      "(timestampdiff(microsecond, '1970-01-01', utc_timestamp(6)) * 1024 + connection_id() % 1024)";

  // Over a descending index, max(turn) would read all the entity's rows.
  private static final String LAST_TURN =
      """
      select turn from ${schema}.work force index (work_entity)
      where entity_id = ? and kind = ? and turn > 0 order by turn desc limit 1""";

  /** An upsert, since an update would lock a gap where the day's row is missing. */
  private static final String RAISE_COUNTER =
      """
      insert into ${schema}.number_counter (series, business_day, last_used) values (?, ?, 1)
      on duplicate key update last_used = last_used + 1""";

  private static final String READ_COUNTER =
      "select last_used from ${schema}.number_counter where series = ? and business_day = ? and last_used <= ? and "
          + KitFormat.IS_KNOWN;

  private static final String LOWER_COUNTER =
      "update ${schema}.number_counter set last_used = last_used - 1 where series = ? and business_day = ?";

  @Override
  public String later() {
    return "utc_timestamp(6) + interval (? * 1000) microsecond";
  }

  @Override
  public String ever() {
    return "timestamp '1970-01-01 00:00:00'";
  }

  @Override
  public String nextTurn() {
    return TURN;
  }

  // A clock may be set back, or be another server's. Read by the insert itself, the entity's rows
  // would be locked with their gaps.
  @Override
  public IntFunction<String> nextTurns(
      Connection connection, Schema schema, List<CanonicalId> entities, String kind)
      throws SQLException {
    String ofEach = "(" + schema.render(LAST_TURN) + ")";
    String first =
        new BoundSql(
                String.join(" union all ", Collections.nCopies(entities.size(), ofEach))
                    + (entities.size() == 1 ? "" : " order by turn desc limit 1"),
                entities.stream().flatMap(entity -> Stream.of(entity, kind)).toList())
            .first(connection::prepareStatement, TextCodec.INSTANCE, last -> after(last.getLong(1)))
            .orElse(TURN);
    // The clock stands still during a statement, so each row is given a microsecond of its own.
    return place -> place == 0 ? first : first + " + " + place * 1024L;
  }

  @Override
  public String turnAfter(LongSupplier last) {
    return after(last.getAsLong());
  }

  // With the state in the order, MariaDB sorts all of its rows, since the literal has another
  // collation. Without it, both servers may walk the primary key.
  @Override
  public String inState(String state, String more, Sorted order) {
    String index = order == Sorted.BY_ID ? "work_open" : "work_at_rest";
    return "${schema}.work force index (%s) where state = '%s'%s order by %s"
        .formatted(index, state, more, order.columns);
  }

  // The refused insert has this lock already.
  @Override
  public String pastSnapshot() {
    return RulesLock.SHARED;
  }

  @Override
  public <R, V> Optional<R> lockSeen(
      Supplier<Optional<R>> lock, Function<R, V> version, Supplier<Optional<V>> peek) {
    Optional<V> seen = peek.get();
    if (seen.isEmpty()) {
      return Optional.empty();
    }
    Optional<R> locked = lock.get();
    Optional<V> current = locked.map(version);
    StaleSnapshotCheck.check(current.equals(seen) || current.equals(peek.get()));
    return locked;
  }

  // InnoDB skips an update that changes nothing.
  @Override
  public boolean touch(Handle handle, UUID survivor) {
    String count = "update ${schema}.entity set touches = touches + 1 where id = ? and ";
    return new EntityLocks(handle)
            .lock(List.of(new CanonicalId(survivor))).stream().anyMatch(EntityRow::isSurvivor)
        && handle.execute(count + "not erased and " + KitFormat.IS_KNOWN, survivor) == 1;
  }

  @Override
  public Query earliestDue(Handle handle, RowSets sets, List<String> kinds, String more) {
    return new MySqlDueRows(handle, this).earliest(kinds, more);
  }

  @Override
  public <T> List<T> lockDue(Handle handle, Page page, String selected, RowMapper<T> mapper) {
    return new MySqlDueRows(handle, this).lock(page, selected, mapper);
  }

  // Joined to a JSON array, the table might be scanned, and a scan locks each row that it meets.
  @Override
  public List<UUID> lockUnfinished(Handle handle, List<UUID> ids) {
    String lock =
        "select id from ${schema}.work force index (primary) where id in (%s) and coalesce(turn, 0) > 0 for update skip locked";
    List<UUID> locked = new ArrayList<>();
    for (List<UUID> some : RowChunker.split(ids, 500)) {
      String query = lock.formatted(PlainSql.placeholders(some.size()));
      locked.addAll(handle.select(query, some.toArray()).mapTo(UUID.class).list());
    }
    return locked;
  }

  /**
   * MySQL has no {@code RETURNING}, and the usual way round that would overwrite the application's
   * {@code LAST_INSERT_ID()}. So the counter is raised and then read, and lowered again if the
   * number may not be given out.
   */
  @Override
  public OptionalLong drawNumber(
      Connection connection, RowSets.Preparer writes, Schema schema, NumberDraw draw)
      throws SQLException {
    List<Object> key = List.of(draw.series(), draw.day());
    OptionalLong number =
        new MultiStatement(flavor)
            .add(schema.render(RAISE_COUNTER), key)
            .add(schema.render(READ_COUNTER), List.of(draw.series(), draw.day(), draw.capacity()))
            .send(connection, writes);
    if (number.isEmpty()) {
      new MultiStatement(flavor).add(schema.render(LOWER_COUNTER), key).send(connection, writes);
    }
    return number;
  }

  private static String after(long turn) {
    return "greatest(" + TURN + ", " + (turn + 1) + ")";
  }

  @Override
  public Watch watchTransaction(Connection connection, RowSets.Preparer writes, MarkerRow marker)
      throws SQLException {
    return MySqlTransactionWatch.begin(flavor, connection, writes, marker);
  }

  @Override
  public SqlCleanup limitLockWaits(Connection connection, Duration limit) throws SQLException {
    String set = "set session innodb_lock_wait_timeout = ";
    String usual = PlainSql.value(connection, "select @@innodb_lock_wait_timeout");
    PlainSql.execute(connection, set + StatementTimeouts.wholeSeconds(limit));
    return () -> PlainSql.execute(connection, set + usual);
  }

  @Override
  public Connection forHandler(Connection connection) {
    return MySqlCommitGuard.around(connection);
  }

  @Override
  public String newestTurn() {
    throw new UnsupportedOperationException("turns come from the clock");
  }
}
