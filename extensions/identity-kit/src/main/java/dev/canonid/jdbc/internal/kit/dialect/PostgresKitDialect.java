package dev.canonid.jdbc.internal.kit.dialect;

import dev.canonid.jdbc.internal.dialect.Dialect;
import dev.canonid.jdbc.internal.dialect.PlainSql;
import dev.canonid.jdbc.internal.dialect.RowSets;
import dev.canonid.jdbc.internal.dialect.SqlCleanup;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.RowMapper;

/** PostgreSQL, which claims a page in one statement. */
record PostgresKitDialect(Dialect store) implements KitDialect {

  @Override
  public String later() {
    return "statement_timestamp() + cast(? as bigint) * interval '1 millisecond'";
  }

  @Override
  public String nextTurn() {
    return "nextval('${schema}.work_turn')";
  }

  @Override
  public <T> List<T> lockDue(Handle handle, Page page, String selected, RowMapper<T> mapper) {
    // The planner sees no parameter, or it would plan each claim anew, which outlasts the claim.
    String query =
        """
        select %1$s from (
          select w.*, sum(octet_length(w.payload)) over (rows between unbounded preceding and 1 preceding) as bytes_before
          from (select * from ${schema}.work w
                where w.kind = (select cast(:kind as varchar))
                  and w.due_at between (select cast(:from as timestamptz)) and %2$s
                order by w.kind %3$s, w.due_at %3$s limit %5$s for update skip locked) w) w
        where coalesce(bytes_before, 0) < %4$s
        """
            .formatted(selected + EARLIER, now(), page.order(), page.maxBytes(), page.maxRows());
    return handle
        .createQuery(query)
        .bind("kind", page.kind())
        .bind("from", page.from())
        .map(mapper)
        .list();
  }

  @Override
  public boolean returnsChangedRows() {
    return true;
  }

  @Override
  public boolean ddlCommits() {
    return false;
  }

  @Override
  public Watch watchTransaction(Connection connection, RowSets.Preparer writes, MarkerRow marker) {
    return succeeded -> store.sessions().checkCanCommit(connection);
  }

  @Override
  public SqlCleanup limitLockWaits(Connection connection, Duration limit) throws SQLException {
    PlainSql.execute(connection, "set local lock_timeout = " + Math.max(1, limit.toMillis()));
    return SqlCleanup.NONE;
  }

  @Override
  public String newestTurn() {
    return "select abs(turn) from ${schema}.work where abs(turn) is not null order by abs(turn) desc limit 1";
  }
}
