package dev.canonid.jdbc.internal.dialect.h2;

import dev.canonid.jdbc.internal.dialect.BoundSql;
import dev.canonid.jdbc.internal.dialect.NativeCodec;
import dev.canonid.jdbc.internal.dialect.Schema;
import dev.canonid.jdbc.internal.dialect.SchemaAdministration.Sequence;
import dev.canonid.jdbc.internal.dialect.SequenceSql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.OptionalLong;

/** H2's sequences, which any user may read and draw from. */
record H2Sequences() implements SequenceSql {

  @Override
  public boolean mayDraw(Connection connection, Schema schema, String sequence)
      throws SQLException {
    return !connection.isReadOnly();
  }

  @Override
  public OptionalLong lastDrawn(Connection connection, Schema schema, String sequence)
      throws SQLException {
    String query = H2Administration.nextNumber(new Sequence(sequence, null));
    return new BoundSql(query, List.of(schema.name(), sequence))
        .list(connection, NativeCodec.INSTANCE, row -> OptionalLong.of(row.getLong(1) - 1))
        .get(0);
  }

  // H2 numbers a table's rows as they come, and keeps them in that order.
  @Override
  public String newestSeq() {
    return "select max(seq) from (select seq from ${schema}.journal order by _rowid_ desc limit 1000)";
  }

  @Override
  public String skipTo(String sequence, long number) {
    return "alter sequence ${schema}.%s restart with %s".formatted(sequence, number + 1);
  }
}
