package dev.canonid.jdbc.internal.dialect.postgresql;

import dev.canonid.jdbc.internal.dialect.WorkSql;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.RowMapper;

/** Work on PostgreSQL, which claims a page in one statement. */
record PostgresWork() implements WorkSql {
  @Override
  public String now() {
    return "statement_timestamp()";
  }

  @Override
  public String later() {
    return "statement_timestamp() + cast(? as bigint) * interval '1 millisecond'";
  }

  @Override
  public String ever() {
    return "timestamp with time zone '1970-01-01 00:00:00+00'";
  }

  @Override
  public String nextTurn() {
    return "nextval('${schema}.work_turn')";
  }

  @Override
  public <T> List<T> lockDue(Handle handle, Page page, String selected, RowMapper<T> mapper) {
    String query =
        """
        select %1$s from (
          select w.*, sum(octet_length(w.payload)) over (rows between unbounded preceding and 1 preceding) as bytes_before
          from (select * from ${schema}.work w where w.kind = :kind and w.due_at between :from and %2$s
                order by w.kind %3$s, w.due_at %3$s limit :rows for update skip locked) w) w
        where coalesce(bytes_before, 0) < %4$s
        """
            .formatted(selected + EARLIER, now(), page.order(), page.maxBytes());
    return handle
        .createQuery(query)
        .bind("kind", page.kind())
        .bind("from", page.from())
        .bind("rows", page.maxRows())
        .map(mapper)
        .list();
  }
}
