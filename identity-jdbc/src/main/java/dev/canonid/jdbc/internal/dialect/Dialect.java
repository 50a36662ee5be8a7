package dev.canonid.jdbc.internal.dialect;

import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jdbi.v3.core.Handle;

/**
 * Everything that the library asks of one database. A dialect does the work itself: no class
 * outside its package knows which database it is on. Implementations are immutable, and can be made
 * without their driver.
 */
public interface Dialect {
  /** Names the database in a JDBC URL. */
  String name();

  /** Names the folder of its migrations. */
  default String scriptFolder() {
    return name();
  }

  /** Names the database as its driver's metadata does. */
  String product();

  /** Names its driver as a Maven dependency. */
  String driver();

  /** Names its driver's plain {@code DataSource}, each instance of which has one URL. */
  String dataSourceClass();

  /** Whether a connection leads to this database. */
  default boolean isBehind(DatabaseMetaData connection) throws SQLException {
    return product().equals(connection.getDatabaseProductName());
  }

  /** How IDs and times are stored. */
  ColumnCodec codec();

  /** How sets of rows are sent, joined and inserted. */
  RowSets sets();

  /** How the engine's batches are stored in a schema. */
  MapWrites mapWrites(Schema schema);

  /**
   * Reads the live aliases of the survivors from one ID to another, both included, in any order. If
   * there are more than the limit, it returns that many arbitrary ones.
   */
  default List<LiveAliasRow> aliasesInRange(Handle handle, UUID first, UUID last, int limit) {
    return handle
        .createQuery(
            "select %s from ${schema}.alias t where t.live = true and t.survivor_id between :first and :last limit %s"
                .formatted(LiveAliasRow.COLUMNS, limit))
        .bind("first", first)
        .bind("last", last)
        .map((row, context) -> LiveAliasRow.read(row, codec()))
        .collectIntoList();
  }

  /** The columns that come before {@code match_key} in the index {@code alias_one_holder}. */
  default List<String> columnsBeforeAliasKey() {
    return List.of("system_name");
  }

  /** Whether a load gains by a second connection. It does not where writers take turns. */
  default boolean loadsOnTwoConnections() {
    return false;
  }

  /** Has a query lock its rows, and leave out those that others have locked. */
  default String skippingLocked(String select) {
    return select + " for update skip locked";
  }

  /** The database's time, in a form that an index can be searched by. */
  String now();

  /** How connections, transactions and the library's own pool are run. */
  SessionControl sessions();

  /** How tables are made, granted and copied. */
  SchemaAdministration administration();

  /** Says what one of this database's own error codes means. Empty for those of standard SQL. */
  Optional<SqlErrorKind> meaningOf(SQLException e);

  default SqlErrors failures() {
    return new SqlErrors(this::meaningOf);
  }
}
