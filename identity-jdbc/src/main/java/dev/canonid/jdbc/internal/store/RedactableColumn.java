package dev.canonid.jdbc.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.canonid.jdbc.internal.dialect.ColumnCodec;
import dev.canonid.jdbc.internal.dialect.Dialect;
import dev.canonid.spi.Redaction;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;

/**
 * A column of free text, which may quote an ID.
 *
 * @param keys the columns that name a row, with the primary key among them
 * @param filled the condition that a row has text, in a form that an index can serve
 */
public record RedactableColumn(String table, String name, List<String> keys, String filled) {
  /** How many texts the driver holds at a time. */
  private static final int FETCHED = 200;

  /** After so many hits a search stops to redact them, so that its memory is bounded. */
  private static final int MAX_HITS = 10_000;

  /** A column in a table that is keyed by {@code id}, and small enough to be read whole. */
  public static RedactableColumn of(String table, String name) {
    return new RedactableColumn(table, name, List.of("id"), name + " is not null");
  }

  /** Takes the IDs out of the column in every row, in the handle's transaction. */
  void redact(Handle handle, Dialect dialect, Redaction redaction) {
    forEachHit(handle, dialect, redaction, key -> redactRow(handle, dialect, key, redaction));
  }

  /**
   * Finds the rows in which the column quotes an ID. A binary column is read as UTF-8.
   *
   * @param redactRow takes a row's key, and returns whether it changed that row
   */
  public void forEachHit(
      Handle handle, Dialect dialect, Redaction redaction, Predicate<List<Object>> redactRow) {
    if (redaction.isEmpty()) {
      return;
    }
    boolean more;
    do {
      List<List<Object>> hits = search(handle, dialect, redaction);
      long changed = hits.stream().filter(redactRow).count();
      // A snapshot goes on showing a row that another erasure has since redacted.
      more = hits.size() == MAX_HITS && changed > 0;
    } while (more);
  }

  private List<List<Object>> search(Handle handle, Dialect dialect, Redaction redaction) {
    Query texts =
        handle.createQuery(
            "select %s, %s from ${schema}.%s where %s"
                .formatted(name, String.join(", ", keys), table, filled));
    return dialect
        .administration()
        .streaming(texts, FETCHED)
        .scanResultSet(
            (results, context) -> {
              try (context) {
                List<List<Object>> hits = new ArrayList<>();
                ResultSet row = results.get();
                while (hits.size() < MAX_HITS && row.next()) {
                  String text =
                      dialect.codec().portable(row, 1) instanceof byte[] bytes
                          ? new String(bytes, UTF_8)
                          : row.getString(1);
                  if (text != null && redaction.changes(text)) {
                    hits.add(keyOf(row, dialect.codec()));
                  }
                }
                return hits;
              }
            });
  }

  private List<Object> keyOf(ResultSet row, ColumnCodec codec) throws SQLException {
    List<Object> key = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      key.add(codec.portable(row, i + 2));
    }
    return key;
  }

  /** Reads the text again under a lock, since another erasure may be taking out another ID. */
  private boolean redactRow(Handle handle, Dialect dialect, List<Object> key, Redaction redaction) {
    String target = table + dialect.sets().byPrimaryKey();
    String where = keys.stream().map(column -> column + " = ?").collect(joining(" and "));
    String text =
        handle
            .select(
                "select %s from ${schema}.%s where %s for update".formatted(name, target, where),
                key.toArray())
            .mapTo(String.class)
            .findOne()
            .filter(redaction::changes)
            .orElse(null);
    if (text == null) {
      return false;
    }
    List<Object> values = new ArrayList<>(List.of(redaction.apply(text)));
    values.addAll(key);
    handle.execute(
        "update ${schema}.%s set %s = ? where %s".formatted(target, name, where), values.toArray());
    return true;
  }
}
