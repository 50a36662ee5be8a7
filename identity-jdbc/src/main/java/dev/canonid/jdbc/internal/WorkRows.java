package dev.canonid.jdbc.internal;

import static java.util.stream.Collectors.joining;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.Rules;
import dev.canonid.jdbc.internal.Columns.SqlType;
import dev.canonid.spi.TenureRow;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;

/** What the map's own writes do to the adapter kit's rows. */
public final class WorkRows {
  private static final Columns<CanonicalId> IDS = Columns.of("wanted", SqlType.UUID, id -> id);
  private static final Columns<TenureRow> ALIASES =
      Columns.<TenureRow>of("type_name", SqlType.TEXT, t -> t.alias().entityType().value())
          .and("system_name", SqlType.TEXT, t -> t.system().value())
          .and("match_key", SqlType.TEXT, TenureRow::matchKey);

  /** The new token fences out a worker that is running the row. */
  private static final String BLANK =
      """
      update ${schema}.work
      set state = case when finished_at is null then 'DEAD' else state end,
          token = token + 1, erased = true, work_key = null, payload = null, progress = null,
          last_error = null, failed_at = null, due_at = null, turn = null, behind = null,
          wait_type = null, wait_system = null, wait_entity = null, wait_id = null, wait_key = null
      where id = :id
      """;

  private static final String RELEASE =
      """
      update ${schema}.work set state = 'READY', token = token + 1, behind = null, due_at = created_at
      where behind = :id
      """;

  private record Failed(UUID id, String error) {}

  private record Waiting(UUID id, Alias alias, String key) {}

  private WorkRows() {}

  /** Blanks what is filed under erased IDs, or waits for their aliases. */
  public static void erase(
      Handle handle, Dialect dialect, List<CanonicalId> ids, List<TenureRow> tenures) {
    Set<UUID> rows = new TreeSet<>();
    rows.addAll(find(handle, IDS, ids, dialect.probe("work", "w", "w.entity_id = given.wanted")));
    rows.addAll(find(handle, IDS, ids, dialect.probe("work", "w", "w.wait_entity = given.wanted")));
    String waitsForAlias =
        "w.wait_key = given.match_key and w.wait_type = given.type_name and w.wait_system = given.system_name";
    rows.addAll(find(handle, ALIASES, tenures, dialect.probe("work", "w", waitsForAlias)));
    blank(handle, rows);
    if (!tenures.isEmpty()) {
      redactErrors(handle, tenures);
    }
  }

  /** Removes all text and data from the rows, and sets aside those that are not finished. */
  public static void blank(Handle handle, Collection<UUID> rows) {
    for (UUID id : rows) {
      handle.createUpdate(BLANK).bind("id", id).execute();
      handle.createUpdate(RELEASE).bind("id", id).execute();
    }
  }

  /** Follows a change of the rules, which may give waiting aliases other keys. */
  public static void rulesChanged(Handle handle, Dialect dialect) {
    Rules rules =
        Rules.parse(
            handle
                .createQuery("select properties from ${schema}.rule_set")
                .mapTo(String.class)
                .one());
    for (Waiting row : waiting(handle)) {
      if (rules
          .of(row.alias().entityType(), row.alias().systemName())
          .matching()
          .name()
          .startsWith("function:")) {
        // Only a process that has the function can tell the key, so the message must run again.
        handle
            .createUpdate(
                "update ${schema}.work set state = 'READY', token = token + 1, attempts = 0, due_at = created_at where id = :id and state = 'PARKED'")
            .bind("id", row.id())
            .execute();
      } else if (!rules.matchKey(row.alias()).equals(row.key())) {
        handle
            .createUpdate("update ${schema}.work set wait_key = :key where id = :id")
            .bind("key", rules.matchKey(row.alias()))
            .bind("id", row.id())
            .execute();
      }
    }
  }

  private static List<Waiting> waiting(Handle handle) {
    return handle
        .createQuery(
            "select id, wait_type, wait_system, wait_id, wait_key from ${schema}.work where wait_key >= ''")
        .map(
            (row, context) ->
                new Waiting(
                    row.getObject("id", UUID.class),
                    Alias.of(
                        row.getString("wait_type"),
                        row.getString("wait_system"),
                        row.getString("wait_id")),
                    row.getString("wait_key")))
        .list();
  }

  private static <T> List<UUID> find(
      Handle handle, Columns<T> columns, List<T> given, String join) {
    List<UUID> found = new ArrayList<>();
    for (List<T> chunk : Columns.chunks(given)) {
      Query query =
          handle.createQuery(
              "select w.id from " + columns.unnest() + join + "where w.id is not null");
      columns.bindArrays(query, chunk).mapTo(UUID.class).forEach(found::add);
    }
    return found;
  }

  /** Another entity's error may quote an erased ID, as a conflict over it does. */
  private static void redactErrors(Handle handle, List<TenureRow> tenures) {
    Pattern quoted =
        Pattern.compile(
            tenures.stream()
                .flatMap(
                    tenure -> Stream.of(tenure.alias().externalId().value(), tenure.matchKey()))
                .distinct()
                .sorted(Comparator.comparing(String::length).reversed())
                .map(Pattern::quote)
                .collect(joining("|", "(?iu)(?<![\\p{L}\\p{N}])(?:", ")(?![\\p{L}\\p{N}])")));
    List<Failed> failed =
        handle
            .createQuery("select id, last_error from ${schema}.work where failed_at > :ever")
            .bind("ever", Instant.EPOCH)
            .map(
                (row, context) ->
                    new Failed(row.getObject("id", UUID.class), row.getString("last_error")))
            .filter(row -> quoted.matcher(row.error()).find())
            .list();
    for (Failed row : failed) {
      handle
          .createUpdate(
              "update ${schema}.work set last_error = :redacted where id = :id and last_error = :seen")
          .bind("redacted", quoted.matcher(row.error()).replaceAll("[erased]"))
          .bind("id", row.id())
          .bind("seen", row.error())
          .execute();
    }
  }
}
