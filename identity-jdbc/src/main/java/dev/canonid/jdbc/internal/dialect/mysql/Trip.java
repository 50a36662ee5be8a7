package dev.canonid.jdbc.internal.dialect.mysql;

import dev.canonid.jdbc.internal.dialect.RowSets;
import dev.canonid.jdbc.internal.dialect.SqlCleanup;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Statements that take effect together or not at all: as a transaction, or under a savepoint of the
 * one that is open. They go in one round trip if the connection lets them. Whatever must stop them
 * has to be an error.
 */
final class Trip {
  private record Bracket(String begin, String end, List<String> undo) {}

  private record Step(String sql, List<? extends @Nullable Object> values) {}

  private static final Bracket OWN =
      new Bracket("start transaction", "commit", List.of("rollback"));
  private static final Bracket NESTED =
      new Bracket(
          "savepoint canonid_trip",
          "release savepoint canonid_trip",
          List.of("rollback to canonid_trip", "release savepoint canonid_trip"));

  private final Make make;
  private final List<Step> steps = new ArrayList<>();

  Trip(Make make) {
    this.make = make;
  }

  static String marks(int count) {
    return String.join(", ", Collections.nCopies(count, "?"));
  }

  Trip add(String sql, List<? extends @Nullable Object> values) {
    steps.add(new Step(sql, values));
    return this;
  }

  @SuppressWarnings("try") // The resource is there to be closed.
  void send(Connection connection, RowSets.Preparer preparer) throws SQLException {
    Bracket bracket = connection.getAutoCommit() ? OWN : NESTED;
    AtomicBoolean done = new AtomicBoolean();
    try (SqlCleanup end =
        () -> {
          if (!done.get()) {
            undo(bracket, connection);
          }
        }) {
      for (Step step : asSent(bracket, connection)) {
        try (PreparedStatement statement = preparer.prepare(step.sql())) {
          TextCodec.bind(statement, step.values());
          statement.execute();
        }
      }
      done.set(true);
    }
  }

  private static void undo(Bracket bracket, Connection connection) throws SQLException {
    try {
      for (String undo : bracket.undo()) {
        MySqlSessions.execute(connection, undo);
      }
    } catch (SQLException e) {
      if (bracket.equals(OWN)) {
        // Neither the driver nor a pool knows of this transaction, so its next user would join it.
        connection.abort(Runnable::run);
      }
      throw e;
    }
  }

  private List<Step> asSent(Bracket bracket, Connection connection) throws SQLException {
    List<Step> all = new ArrayList<>(steps);
    all.add(0, new Step(bracket.begin(), List.of()));
    all.add(new Step(bracket.end(), List.of()));
    if (make == Make.MYSQL && !Drivers.takesSeveralStatements(connection)) {
      return all;
    }
    StringJoiner sql =
        make == Make.MARIADB
            ? new StringJoiner("; ", "begin not atomic ", "; end")
            : new StringJoiner("; ");
    List<@Nullable Object> values = new ArrayList<>();
    for (Step step : all) {
      sql.add(step.sql());
      values.addAll(step.values());
    }
    return List.of(new Step(sql.toString(), values));
  }
}
