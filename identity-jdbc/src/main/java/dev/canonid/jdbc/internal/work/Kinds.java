package dev.canonid.jdbc.internal.work;

import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.jdbc.internal.dialect.Cells;
import dev.canonid.jdbc.internal.dialect.Columns;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The kinds of work that one worker handles. Thread-safe. */
public final class Kinds {
  private static final Columns<String> KINDS =
      Columns.of("wanted", Columns.SqlType.TEXT, kind -> kind);

  private final Database database;
  private final List<String> kinds;
  private final String earliestDue;
  private volatile boolean announced;

  public Kinds(Database database, Collection<String> kinds) {
    this.database = database;
    this.kinds = kinds.stream().sorted().toList();
    this.earliestDue =
        """
        select given.wanted, (
          select w.due_at from ${schema}.work w
          where w.kind = given.wanted and w.due_at between %s and %s
          order by w.kind, w.due_at limit 1) as due_at
        from %s
        """
            .formatted(WorkSql.EVER, WorkSql.of(database.dialect()).now(), KINDS.unnest());
  }

  /** Finds in one statement the kinds that have due rows, each with its earliest time. */
  public Map<String, Instant> due() {
    announce();
    return database.read(
        handle ->
            KINDS
                .bindArrays(handle.createQuery(earliestDue), kinds)
                .reduceResultSet(
                    new HashMap<String, Instant>(),
                    (found, row, context) -> {
                      if (row.getObject("due_at") != null) {
                        found.put(row.getString("wanted"), Cells.instant(row, "due_at"));
                      }
                      return found;
                    }));
  }

  /** Records that some worker handles them, so that work of other kinds can show why it waits. */
  private void announce() {
    if (announced) {
      return;
    }
    database.write(
        handle -> {
          for (String kind : kinds) {
            database
                .dialect()
                .insertIfAbsent(
                    handle,
                    "insert into ${schema}.work_kind (kind) values (:kind)",
                    insert -> insert.bind("kind", kind));
          }
          return true;
        });
    announced = true;
  }
}
