package dev.canonid.jdbc.internal.dialect.h2;

import dev.canonid.jdbc.internal.dialect.BoundSql;
import dev.canonid.jdbc.internal.dialect.NativeCodec;
import dev.canonid.jdbc.internal.dialect.PlainSql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Recovers from a crash in {@code alter table}. H2 adds a column in steps that each commit: it
 * fills a copy of the table, drops the table, and then renames the copy and its indexes.
 */
record H2AlterTableRecovery(Connection connection, String schema) {
  private static final Pattern COPY = Pattern.compile("(\\w+?)_COPY_\\d+_\\d+");
  private static final Pattern INDEX_OF_COPY = Pattern.compile(COPY + "_(\\w+)");

  /** Drops a copy whose table still stands, and gives any other the name of its table. */
  void recover() throws SQLException {
    List<String> tables = names("table_name from information_schema.tables");
    for (String table : tables) {
      Matcher copy = COPY.matcher(table);
      if (copy.matches() && tables.contains(copy.group(1))) {
        PlainSql.execute(connection, "drop table " + qualified(table));
      } else if (copy.matches()) {
        PlainSql.execute(
            connection,
            "alter table %s rename to %s".formatted(qualified(table), qualified(copy.group(1))));
      }
    }
    for (String index : names("index_name from information_schema.indexes")) {
      Matcher copy = INDEX_OF_COPY.matcher(index);
      if (copy.matches()) {
        PlainSql.execute(
            connection,
            "alter index %s rename to %s".formatted(qualified(index), qualified(copy.group(2))));
      }
    }
  }

  private List<String> names(String source) throws SQLException {
    return new BoundSql("select " + source + " where table_schema = ?", List.of(schema))
        .list(connection, NativeCodec.INSTANCE, row -> row.getString(1));
  }

  private String qualified(String name) {
    return "\"%s\".\"%s\"".formatted(schema, name);
  }
}
