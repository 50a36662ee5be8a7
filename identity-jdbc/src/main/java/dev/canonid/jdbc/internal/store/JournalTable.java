package dev.canonid.jdbc.internal.store;

import static java.util.Objects.requireNonNullElse;

import dev.canonid.AliasRole;
import dev.canonid.CanonicalId;
import dev.canonid.Change;
import dev.canonid.jdbc.internal.dialect.ColumnCodec;
import dev.canonid.jdbc.internal.dialect.Columns;
import dev.canonid.jdbc.internal.dialect.Columns.SqlType;
import dev.canonid.jdbc.internal.dialect.Dialect;
import dev.canonid.spi.JournalRow;
import dev.canonid.spi.JournalRow.Effect;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.StringTokenizer;
import java.util.UUID;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.PreparedBatch;

/**
 * How a {@link JournalRow} is stored.
 *
 * <p>What an entry did is one text column of words, which saves a table and its indexes on every
 * write. A word is a letter, a subject and, after {@code >}, the subject's survivor. {@code P},
 * {@code S}, {@code R} and {@code E} give a tenure's role; {@code I} marks a canonical ID. Where
 * the subject or the survivor is the entry's own entity, it is left out.
 */
public final class JournalTable {
  public static final Columns<JournalRow> WRITTEN =
      Columns.<JournalRow>of("entity_id", SqlType.UUID, JournalRow::entity)
          .and("other_id", SqlType.UUID, JournalRow::other)
          .and("kind", SqlType.TEXT, row -> row.kind().name())
          .and("effects", SqlType.TEXT, JournalTable::effects)
          .and("actor", SqlType.TEXT, JournalRow::actor)
          .and("reason", SqlType.TEXT, JournalRow::reason)
          .and("changed_at", SqlType.INSTANT, JournalRow::at);

  /** The same with the position in the feed, for entries that may have one from the start. */
  static final Columns<JournalRow> WITH_POSITION =
      WRITTEN.and(
          "feed_position", SqlType.BIGINT, row -> row.position() == 0 ? null : row.position());

  // H2 searches an index for a range, and not for "is not null".
  static final RedactableColumn REASONS =
      new RedactableColumn("journal", "reason", List.of("entity_id", "seq"), "reason >= ''");

  /** The columns of a row {@code t}, apart from its effects. */
  static final String HEADING =
      "t.entity_id, t.seq, t.feed_position, t.changed_at, t.stored_at, t.other_id, t.kind, t.actor, t.reason";

  /** The same with its effects, which are null where they are long. */
  static final String WITH_SHORT_EFFECTS =
      HEADING + ", case when octet_length(t.effects) <= 1000 then t.effects end as effects";

  /** Every column that {@link #read} needs, of the table as {@code t}. */
  static final String SELECTED = HEADING + ", t.effects";

  private static final char CANONICAL_ID = 'I';
  private static final Map<Character, AliasRole> ROLES =
      Map.of(
          'P',
          AliasRole.PRIMARY,
          'S',
          AliasRole.SECONDARY,
          'R',
          AliasRole.RETIRED,
          'E',
          AliasRole.ERASED);

  private JournalTable() {}

  static JournalRow at(long position, JournalRow entry) {
    return new JournalRow(
        entry.sequence(),
        position,
        entry.kind(),
        entry.entity(),
        entry.other(),
        entry.effects(),
        entry.redirects(),
        entry.actor(),
        entry.reason(),
        entry.at(),
        entry.storedAt());
  }

  public static String effects(JournalRow entry) {
    StringJoiner words = new StringJoiner(" ");
    entry
        .redirects()
        .forEach(
            (id, survivor) -> words.add(word(CANONICAL_ID, id.value(), survivor, entry.entity())));
    for (Effect effect : entry.effects()) {
      words.add(
          word(effect.role().name().charAt(0), effect.tenure(), effect.survivor(), entry.entity()));
    }
    return words.toString();
  }

  /**
   * Reads an entry.
   *
   * @param shared the IDs met so far. Merges name the same ones again and again, so entries that
   *     are held together should share them.
   */
  static JournalRow read(
      ResultSet row, ColumnCodec codec, String text, Map<UUID, CanonicalId> shared)
      throws SQLException {
    CanonicalId entity = codec.id(row, "entity_id");
    long sequence = row.getLong("seq");
    Instant changedAt = codec.instant(row, "changed_at");
    List<Effect> effects = new ArrayList<>();
    Map<CanonicalId, CanonicalId> redirects = new HashMap<>();
    try {
      for (StringTokenizer words = new StringTokenizer(text); words.hasMoreTokens(); ) {
        parse(words.nextToken(), entity, shared, effects, redirects);
      }
      return new JournalRow(
          sequence,
          row.getLong("feed_position"),
          Change.Kind.valueOf(row.getString("kind")),
          entity,
          codec.idOrNull(row, "other_id"),
          effects,
          Map.copyOf(redirects),
          row.getString("actor"),
          row.getString("reason"),
          changedAt,
          // An entry from before format 8 has only its node's time.
          requireNonNullElse(codec.instantOrNull(row, "stored_at"), changedAt));
    } catch (IllegalArgumentException e) {
      throw new SQLDataException(
          "journal entry %s of %s is damaged: %s".formatted(sequence, entity, e.getMessage()), e);
    }
  }

  private static String word(char letter, UUID subject, CanonicalId survivor, CanonicalId entity) {
    return letter
        + (subject.equals(entity.value()) ? "" : subject.toString())
        + (survivor.equals(entity) ? "" : ">" + survivor);
  }

  private static void parse(
      String word,
      CanonicalId entity,
      Map<UUID, CanonicalId> shared,
      List<Effect> effects,
      Map<CanonicalId, CanonicalId> redirects) {
    int arrow = word.indexOf('>', 1);
    String subjectText = word.substring(1, arrow < 0 ? word.length() : arrow);
    CanonicalId subject = subjectText.isEmpty() ? entity : id(subjectText, shared);
    CanonicalId survivor = arrow < 0 ? entity : id(word.substring(arrow + 1), shared);
    AliasRole role = ROLES.get(word.charAt(0));
    if (role != null) {
      effects.add(new Effect(subject.value(), survivor, role));
    } else if (word.charAt(0) == CANONICAL_ID) {
      redirects.put(subject, survivor);
    } else {
      throw new IllegalArgumentException("unknown effect " + word);
    }
  }

  private static CanonicalId id(String text, Map<UUID, CanonicalId> shared) {
    return shared.computeIfAbsent(UUID.fromString(text), CanonicalId::new);
  }

  static void blankReasons(Handle handle, Dialect dialect, List<JournalRow> entries) {
    try (PreparedBatch batch = updates(handle, dialect, "reason = null")) {
      entries.forEach(
          entry -> batch.bind("entity", entry.entity()).bind("seq", entry.sequence()).add());
      batch.execute();
    }
  }

  /** Prepares updates of single entries, which {@code :entity} and {@code :seq} name. */
  static PreparedBatch updates(Handle handle, Dialect dialect, String assignment) {
    return handle.prepareBatch(
        "update ${schema}.journal%s set %s where entity_id = :entity and seq = :seq"
            .formatted(dialect.sets().byPrimaryKey(), assignment));
  }
}
