package dev.canonid.jdbc.internal.dialect.h2;

import dev.canonid.jdbc.internal.dialect.Schema;
import dev.canonid.jdbc.internal.dialect.SchemaAdministration;
import dev.canonid.jdbc.internal.dialect.SequenceSql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** H2's tables. It has no privileges for using a schema or a sequence. */
record H2Administration() implements SchemaAdministration {
  private static final Object SCHEMA_LOCK = new Object();

  @Override
  public String fold(String name) {
    return name.toUpperCase(Locale.ROOT);
  }

  @Override
  public List<String> flywayModules() {
    return List.of();
  }

  // This table holds no data, so it is not among those that every store has and a copy takes.
  @Override
  public String grants(Schema schema, String role, List<String> onTables, List<String> sequences) {
    List<String> all = new ArrayList<>(onTables);
    all.add("select, update on ${schema}.writer_slot");
    return SchemaAdministration.super.grants(schema, role, all, sequences);
  }

  // DDL commits at once here, so no database lock would last. An H2 file has one process.
  @Override
  public void changeSchema(Connection connection, String schema, Runnable ddl) throws SQLException {
    synchronized (SCHEMA_LOCK) {
      new H2AlterTableRecovery(connection, schema).recover();
      ddl.run();
      // The next holder of the lock must see the format that the last script recorded.
      connection.commit();
    }
  }

  @Override
  public Optional<SequenceSql> sequenceSql() {
    return Optional.of(new H2Sequences());
  }

  @Override
  public long peek(Handle handle, Schema schema, Sequence sequence) {
    return handle
        .select(nextNumber(sequence), schema.name(), sequence.owner())
        .mapTo(long.class)
        .one();
  }

  /** Returns a query that takes the schema and the sequence's owner. */
  static String nextNumber(Sequence sequence) {
    return sequence.column() == null
        ? """
          select base_value from information_schema.sequences
          where sequence_schema = ? and lower(sequence_name) = ?
          """
        : """
          select identity_base from information_schema.columns
          where table_schema = ? and lower(table_name) = ? and is_identity = 'YES'
          """;
  }
}
