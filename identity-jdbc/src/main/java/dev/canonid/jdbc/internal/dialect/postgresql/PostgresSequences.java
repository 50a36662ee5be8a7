package dev.canonid.jdbc.internal.dialect.postgresql;

import dev.canonid.jdbc.internal.dialect.BoundSql;
import dev.canonid.jdbc.internal.dialect.NativeCodec;
import dev.canonid.jdbc.internal.dialect.Schema;
import dev.canonid.jdbc.internal.dialect.SequenceSql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.OptionalLong;

/** PostgreSQL's sequences, which logical replication does not copy. */
record PostgresSequences() implements SequenceSql {
  private static final String MAY_DRAW =
      "has_sequence_privilege(?, 'usage, update') and current_setting('transaction_read_only') = 'off'";

  /**
   * The application's role may use a sequence but not select from it, so this asks the catalog.
   * That shows no value until a number has been drawn since the last restart.
   */
  private static final String LAST_DRAWN =
      """
      select coalesce(last_value, case when %s then nextval(?) - 1 end) from pg_sequences
      where schemaname = ? and sequencename = ?
      """
          .formatted(MAY_DRAW);

  // The driver tells the server of a read-only connection only when a transaction begins.
  @Override
  public boolean mayDraw(Connection connection, Schema schema, String sequence)
      throws SQLException {
    return !connection.isReadOnly()
        && new BoundSql("select " + MAY_DRAW, List.of(schema.quoted() + "." + sequence))
            .list(connection, NativeCodec.INSTANCE, row -> row.getBoolean(1))
            .get(0);
  }

  @Override
  public OptionalLong lastDrawn(Connection connection, Schema schema, String sequence)
      throws SQLException {
    String qualified = schema.quoted() + "." + sequence;
    BoundSql.Reader<OptionalLong> last =
        row -> row.getObject(1) == null ? OptionalLong.empty() : OptionalLong.of(row.getLong(1));
    return new BoundSql(LAST_DRAWN, List.of(qualified, qualified, schema.name(), sequence))
        .list(connection, NativeCodec.INSTANCE, last)
        .get(0);
  }

  // Entries get feed positions in the order of their commits, which is nearly that of their
  // numbers.
  @Override
  public String newestSeq() {
    return """
        select max(seq) from (
          (select seq from ${schema}.journal order by feed_position desc, seq desc limit 1)
          union all
          (select seq from ${schema}.journal where feed_position is not null
           order by feed_position desc limit 1000)) as newest
        """;
  }

  // ALTER SEQUENCE would wait for every open transaction that has drawn, and hold up all others.
  @Override
  public String skipTo(String sequence, long number) {
    return "select setval('${schema}.%s', %s)".formatted(sequence, number);
  }
}
