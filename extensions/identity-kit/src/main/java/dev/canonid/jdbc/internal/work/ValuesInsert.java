package dev.canonid.jdbc.internal.work;

import static java.util.stream.Collectors.joining;

import dev.canonid.CanonicalId;
import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.jdbc.internal.dialect.BoundSql;
import dev.canonid.jdbc.internal.dialect.RowSets;
import dev.canonid.jdbc.internal.kit.dialect.KitDialect;
import dev.canonid.jdbc.internal.kit.dialect.KitFormat;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Inserts work on H2, MySQL and MariaDB, where a key that is taken fails the whole statement and
 * leaves the transaction usable. The rows are then sent again one by one.
 */
record ValuesInsert(Database database, Connection connection, RowSets.Preparer preparer)
    implements WorkInsert {
  private static final String INSERT =
      "insert into ${schema}.work (id, kind, work_key, entity_id, payload, reference, expires_at, turn, created_at, due_at, finished_at, state) values ";

  @Override
  public List<UUID> run(List<NewWork> all) throws SQLException {
    List<NewWork> rows = withoutSuppressed(all);
    IntFunction<String> turns = turns(rows);
    List<UUID> inserted = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      // The first row goes alone and checks the format. Outside strict mode, MySQL refuses a null
      // only in a statement of one row.
      if (i == 1
          && !database.dialect().sets().waitsOnlyForTheFirstRow()
          && send(rows, i, rows.size(), turns)) {
        rows.stream().skip(i).forEach(row -> inserted.add(row.id()));
        break;
      }
      if (send(rows, i, i + 1, turns)) {
        inserted.add(rows.get(i).id());
      }
    }
    return inserted;
  }

  /**
   * Asks in a query of its own. On MySQL a subquery of the insert would lock the place of each row
   * that it does not find, and so hold up the suppression of other entities while a handler runs.
   */
  private List<NewWork> withoutSuppressed(List<NewWork> rows) {
    Set<CanonicalId> suppressed = new WorkTable(database.on(connection)).suppressedAmong(rows);
    return rows.stream()
        .filter(row -> !(row.unlessSuppressed() && suppressed.contains(row.entity())))
        .toList();
  }

  private IntFunction<String> turns(List<NewWork> rows) throws SQLException {
    List<CanonicalId> entities =
        rows.stream()
            .filter(NewWork::ordered)
            .map(NewWork::entity)
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    if (entities.isEmpty()) {
      return place -> "null";
    }
    IntFunction<String> next =
        KitDialect.of(database.dialect())
            .nextTurns(connection, database.schema(), entities, rows.get(0).kind());
    return place -> rows.get(place).ordered() ? next.apply(place) : "null";
  }

  private boolean send(List<NewWork> rows, int from, int to, IntFunction<String> turns)
      throws SQLException {
    List<@Nullable Object> values = new ArrayList<>();
    for (NewWork row : rows.subList(from, to)) {
      Collections.addAll(
          values,
          row.id(),
          row.kind(),
          row.storedKey(),
          row.entity(),
          row.payload(),
          row.reference(),
          row.timeLimitMillis());
    }
    String insert =
        IntStream.range(from, to)
            .mapToObj(i -> tuple(rows.get(i), turns.apply(i), i == 0))
            .collect(joining(", ", database.schema().render(INSERT), ""));
    try {
      return new BoundSql(insert, values).update(preparer, database.dialect().codec()) > 0;
    } catch (SQLException e) {
      if (database.dialect().failures().isDuplicateKey(e)) {
        return false;
      }
      throw e;
    }
  }

  private String tuple(NewWork row, String turn, boolean checksFormat) {
    KitDialect sql = KitDialect.of(database.dialect());
    boolean isReceipt = row.payload() == null;
    String state = isReceipt ? "'DONE'" : "'READY'";
    String tuple =
        String.join(
            ", ",
            "(?, ?, ?, ?, ?, ?",
            sql.later(),
            turn,
            sql.now(),
            isReceipt ? "null" : sql.now(),
            isReceipt ? sql.now() : "null",
            checksFormat ? "case when " + KitFormat.IS_KNOWN + " then " + state + " end" : state);
    return database.schema().render(tuple) + ")";
  }
}
