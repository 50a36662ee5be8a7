package dev.canonid.jdbc.internal.dialect.mysql;

import dev.canonid.jdbc.internal.dialect.Draw;
import dev.canonid.jdbc.internal.dialect.Format;
import dev.canonid.jdbc.internal.dialect.Schema;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.OptionalLong;

/** Draws from a day's counter without {@code RETURNING}, which MySQL lacks. */
final class NumberDraws {
  // One statement, so that it locks no gap where the day's row is missing. The driver gets the
  // argument of LAST_INSERT_ID as the key, and takes 0 for none.
  private static final String DRAW =
      """
      insert into ${schema}.number_counter (series, business_day, last_used)
      select ?, ?, last_insert_id(1) from dual where %s
      on duplicate key update
        last_used = greatest(last_used, last_insert_id(if(last_used < ?, last_used + 1, 0)))"""
          .formatted(Format.IS_KNOWN);

  private NumberDraws() {}

  static OptionalLong next(Connection connection, Schema schema, Draw draw) throws SQLException {
    try (PreparedStatement upsert =
        connection.prepareStatement(schema.render(DRAW), Statement.RETURN_GENERATED_KEYS)) {
      upsert.setString(1, draw.series());
      upsert.setObject(2, draw.day());
      upsert.setLong(3, draw.capacity());
      upsert.executeUpdate();
      try (ResultSet key = upsert.getGeneratedKeys()) {
        return key.next() ? OptionalLong.of(key.getLong(1)) : OptionalLong.empty();
      }
    }
  }
}
