package dev.canonid.jdbc.internal.schema;

import dev.canonid.StoreException;
import dev.canonid.Violation;
import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.jdbc.internal.dialect.SequenceSql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds out whether a sequence would give numbers that rows already hold, as after a copy that took
 * only the rows. New rows, such as entries of the feed, would then sort before old ones.
 */
public record SequenceCheck(Database database, SequenceSql sql, SchemaPart.Sequence sequence) {
  private static final Logger LOG = LoggerFactory.getLogger(SequenceCheck.class);

  /**
   * Running nodes draw on while a sequence is examined. Moving it this far past the highest number
   * makes sure that it moves forward.
   */
  private static final long MARGIN = 1_000_000;

  /** Moves on each sequence that is behind, or refuses the store. Nodes may race here. */
  static void catchUp(Database database, SchemaPart part) {
    ofEachSequence(database, part).filter(SequenceCheck::needsMoving).forEach(SequenceCheck::move);
  }

  public static List<Violation> violations(Database database, SchemaPart part) {
    return ofEachSequence(database, part).flatMap(check -> check.violation().stream()).toList();
  }

  private static Stream<SequenceCheck> ofEachSequence(Database database, SchemaPart part) {
    return database.dialect().administration().sequenceSql().stream()
        .flatMap(
            sql ->
                part.sequences().stream()
                    .map(sequence -> new SequenceCheck(database, sql, sequence)));
  }

  /** A session that cannot draw can put nothing out of order, so it may go on reading. */
  private boolean needsMoving() {
    return database.readPlainly(c -> sql.mayDraw(c, database.schema(), sequence.name()))
        && isBehind(database, highest(database, sequence.inNewestRows().apply(database.dialect())));
  }

  private void move() {
    long highest = highest(database, sequence.inAllRows());
    try {
      database.writeDirectly(connection -> moveUnlessARivalHas(connection, highest));
    } catch (StoreException e) {
      if (e.isRetryable()) {
        throw e;
      }
      throw new StoreException(describe(highest) + " " + e.getMessage(), e.retry(), e.getCause());
    }
  }

  private boolean moveUnlessARivalHas(Connection connection, long highest) throws SQLException {
    Database locked = database.on(connection);
    Runnable move =
        () -> {
          if (isBehind(locked, highest)) {
            // Not write(): this may commit, and the savepoint would be gone.
            locked.read(handle -> handle.execute(skipPast(highest)));
            LOG.info("Sequence {} was behind its rows, and has been moved on.", qualifiedName());
          }
        };
    database.dialect().administration().changeSchema(connection, database.schema().name(), move);
    return true;
  }

  private Optional<Violation> violation() {
    long highest = highest(database, sequence.inAllRows());
    return isBehind(database, highest)
        ? Optional.of(
            new Violation(
                Violation.Invariant.SEQUENCED, describe(highest), List.of(), List.of(), false))
        : Optional.empty();
  }

  /**
   * The rows must have been read first, or a number that is drawn meanwhile would look too high.
   */
  private boolean isBehind(Database view, long highest) {
    if (highest == 0) {
      return false;
    }
    OptionalLong last = view.readPlainly(c -> sql.lastDrawn(c, database.schema(), sequence.name()));
    return last.isPresent() && last.getAsLong() < highest;
  }

  static long highest(Database database, List<String> queries) {
    long highest = 0;
    for (String query : queries) {
      for (long number : database.list(query, row -> row.getLong(1))) {
        highest = Math.max(highest, number);
      }
    }
    return highest;
  }

  private String describe(long highest) {
    return "Sequence %s is behind the numbers in its tables, so new rows would sort before old ones. Have its owner run: %s;"
        .formatted(qualifiedName(), skipPast(highest));
  }

  private String skipPast(long highest) {
    return database.schema().render(sql.skipTo(sequence.name(), highest + MARGIN));
  }

  private String qualifiedName() {
    return database.schema().name() + "." + sequence.name();
  }
}
