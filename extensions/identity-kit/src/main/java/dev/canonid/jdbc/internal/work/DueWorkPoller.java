package dev.canonid.jdbc.internal.work;

import static java.util.stream.Collectors.joining;

import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.jdbc.internal.dialect.RowSets;
import dev.canonid.jdbc.internal.kit.dialect.KitDialect;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The kinds of work that one worker handles. Thread-safe. */
public final class DueWorkPoller {
  /**
   * What one poll saw.
   *
   * @param due the kinds that have due rows, each with its earliest time
   * @param hasParked whether work of any kind is parked
   * @param hasWorkToFind whether {@link WorkProcessor#hasWorkToFind} holds for any processor
   * @param hasSuppressions whether any entity is suppressed
   */
  public record Poll(
      Map<String, Instant> due,
      boolean hasParked,
      boolean hasWorkToFind,
      boolean hasSuppressions) {}

  private static final String FLAGS =
      """
      (select id from %s limit 1) is not null as parked, (%s) as to_find,
      exists (select 1 from ${schema}.suppressed_entity) as suppressions""";

  private final Database database;
  private final RowSets sets;
  private final List<WorkProcessor> processors;
  private final List<String> kinds;
  private final boolean followsMap;
  private final KitDialect sql;
  private volatile boolean announced;

  public DueWorkPoller(Database database, List<WorkProcessor> processors) {
    this.database = database;
    this.sets = database.dialect().sets();
    this.sql = KitDialect.of(database.dialect());
    this.processors = processors;
    this.kinds = processors.stream().map(WorkProcessor::kind).sorted().toList();
    this.followsMap = processors.stream().anyMatch(each -> each.hasWorkToFind().isPresent());
  }

  public boolean handles(String kind) {
    return Collections.binarySearch(kinds, kind) >= 0;
  }

  /** Whether any write to the map may make work for one of the kinds. */
  public boolean followsMap() {
    return followsMap;
  }

  /** Polls in one statement. A worker without handlers sends none, and looks at parked work. */
  public Poll poll() {
    if (kinds.isEmpty()) {
      return new Poll(Map.of(), true, false, false);
    }
    announce();
    String toFind =
        Stream.concat(
                Stream.of("1 = 0"),
                processors.stream().flatMap(each -> each.hasWorkToFind().stream()))
            .collect(joining(" or "));
    String flags = FLAGS.formatted(sql.inState("PARKED", "", KitDialect.Sorted.BY_ID), toFind);
    return database.read(
        handle ->
            sql.earliestDue(handle, sets, kinds, flags)
                .scanResultSet((rows, context) -> read(rows.get())));
  }

  /** Each kind has a row, and each row has the flags. */
  private Poll read(ResultSet rows) throws SQLException {
    Map<String, Instant> due = new HashMap<>();
    rows.next();
    Poll poll =
        new Poll(
            due,
            rows.getBoolean("parked"),
            rows.getBoolean("to_find"),
            rows.getBoolean("suppressions"));
    do {
      if (rows.getObject("due_at") != null) {
        due.put(rows.getString("wanted"), database.dialect().codec().instant(rows, "due_at"));
      }
    } while (rows.next());
    return poll;
  }

  /** Records that some worker handles them, so that work of other kinds can show why it waits. */
  private void announce() {
    if (announced) {
      return;
    }
    database.write(
        handle -> {
          for (String kind : kinds) {
            sets.insertIfAbsent(
                handle,
                "insert into ${schema}.work_kind (kind) values (:kind)",
                insert -> insert.bind("kind", kind));
          }
          return true;
        });
    announced = true;
  }
}
