package dev.canonid.jdbc.work;

import static java.util.stream.Collectors.joining;

import dev.canonid.CanonicalId;
import dev.canonid.jdbc.internal.dialect.ColumnCodec;
import dev.canonid.jdbc.internal.kit.dialect.KitDialect;
import dev.canonid.jdbc.internal.kit.dialect.KitDialect.Sorted;
import dev.canonid.jdbc.internal.work.InputLimits;
import dev.canonid.jdbc.internal.work.ProgressColumn;
import dev.canonid.jdbc.internal.work.WaitCondition;
import dev.canonid.jdbc.internal.work.WaitListQueries;
import dev.canonid.jdbc.internal.work.WorkRowMapper;
import dev.canonid.jdbc.internal.work.WorkTable;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The queries behind {@link WorkQueue}, which describes each. */
final class WorkQueries {
  private final WorkTable table;
  private final @Nullable String kind;
  private final KitDialect sql;
  private final ColumnCodec codec;

  /** Takes the one kind to count and to page, or null for all. */
  WorkQueries(WorkTable table, @Nullable String kind) {
    this.table = table;
    this.kind = kind;
    this.sql = KitDialect.of(table.database().dialect());
    this.codec = table.database().dialect().codec();
  }

  WorkCounts counts() {
    String query =
        """
        select kind, state, count(*) as items, count(case when due_at < %1$s then 1 end) as due,
          min(due_at) as due_at, %1$s as read_at
        from ${schema}.work where %2$s group by kind, state"""
            .formatted(
                sql.now(), inStates("state", EnumSet.range(WorkState.READY, WorkState.DEAD)));
    return new WorkCounts(
        table
            .database()
            .read(handle -> handle.createQuery(query).map((row, context) -> group(row)).list()));
  }

  private WorkCounts.Group group(ResultSet row) throws SQLException {
    Instant now = codec.instant(row, "read_at");
    Instant due = Objects.requireNonNullElse(codec.instantOrNull(row, "due_at"), now);
    return new WorkCounts.Group(
        row.getString("kind"),
        WorkState.valueOf(row.getString("state")),
        row.getLong("items"),
        row.getLong("due"),
        due.isBefore(now) ? Duration.between(due, now) : Duration.ZERO);
  }

  int count(Set<WorkState> states, int limit) {
    int rows = InputLimits.listed(limit);
    if (states.isEmpty()) {
      return 0;
    }
    String query =
        "select least(count(*), :rows) from " + pages("id", states, "", Sorted.BY_ID) + " counted";
    return table
        .database()
        .read(
            handle ->
                handle
                    .createQuery(query)
                    .bindMap(withKind(Map.of("rows", rows)))
                    .mapTo(int.class)
                    .one());
  }

  List<WorkItem> about(CanonicalId entity, Set<WorkState> states, int limit) {
    int rows = InputLimits.listed(limit);
    if (states.isEmpty()) {
      return List.of();
    }
    // The state is tested as an expression, so that no database starts from the index of states.
    String ofMember =
        "${schema}.work w where entity_id = :entity and %s order by created_at, id limit :rows"
            .formatted(inStates("concat(state, '')", states));
    return table.read(all -> all.family(entity)).stream()
        .flatMap(member -> items(ofMember, Map.of("entity", member, "rows", rows)).stream())
        .sorted(Comparator.comparing(WorkItem::createdAt))
        .limit(rows)
        .toList();
  }

  Optional<WorkItem> find(UUID id) {
    return select("${schema}.work w where id = :id", Map.of("id", id)).stream()
        .findFirst()
        .map(found -> new WorkItem(found, found.isParkedForSeveral() ? missing(id) : List.of()));
  }

  /** Takes a page of each state, which an index can give in order, and then the first of those. */
  List<WorkItem> page(
      Set<WorkState> states, String condition, Sorted order, Map<String, ?> values) {
    if (states.isEmpty()) {
      return List.of();
    }
    String pages = pages("*", states, condition, order);
    return items(pages + " w order by " + order.columns + " limit :rows", withKind(values));
  }

  /** A page of the index for each state. */
  private String pages(String columns, Set<WorkState> states, String condition, Sorted order) {
    return states.stream()
        .sorted()
        .map(
            state ->
                sql.inState(
                    state.name(),
                    kind == null ? condition : condition + " and kind = :kind",
                    order))
        .map(rows -> "(select " + columns + " from " + rows + " limit :rows)")
        .collect(joining(" union all ", "(", ")"));
  }

  private Map<String, ?> withKind(Map<String, ?> values) {
    Map<String, Object> all = new HashMap<>(values);
    if (kind != null) {
      all.put("kind", kind);
    }
    return all;
  }

  private List<WorkItem> items(String source, Map<String, ?> values) {
    return select(source, values).stream().map(found -> new WorkItem(found, List.of())).toList();
  }

  private List<WaitCondition> missing(UUID id) {
    return table.read(
        rows ->
            rows.find(id)
                .map(row -> new WaitListQueries(rows).unmet(row.allAwaited(), null))
                .orElse(List.of()));
  }

  private List<WorkItem.Source> select(String source, Map<String, ?> values) {
    String query =
        "select "
            + WorkRowMapper.columnsWithoutPayload(sql, false)
            + ", "
            + ProgressColumn.HEADER
            + " as header"
            + ", (select concat(c.kind, ' ', coalesce(c.work_key, 'of an erased entity'), ' (', %s, '), which is ', c.state) from ${schema}.work c where c.id = w.behind) as ahead"
                .formatted(codec.uuidAsText("c.id"))
            + ", substring(w.payload, 1, %s) as payload_start".formatted(WorkItem.PAYLOAD_START)
            + ", exists (select 1 from ${schema}.work_kind k where k.kind = w.kind) as handled from "
            + source;
    return table
        .database()
        .read(
            handle ->
                handle
                    .createQuery(query)
                    .bindMap(values)
                    .map(
                        (row, context) ->
                            new WorkItem.Source(
                                WorkRowMapper.read(row, codec),
                                row.getBoolean("handled"),
                                row.getString("ahead"),
                                ProgressColumn.listSize(row.getBytes("header")),
                                row.getBytes("payload_start")))
                    .list());
  }

  // As literals, so that the database can tell that its index of unfinished rows will do.
  private static String inStates(String column, Set<WorkState> states) {
    return states.stream()
        .sorted()
        .map(state -> "'" + state + "'")
        .collect(joining(", ", column + " in (", ")"));
  }
}
