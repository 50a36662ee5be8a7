package dev.canonid.cli.table.source;

import static java.util.Objects.requireNonNullElse;

import dev.canonid.cli.output.Failure;
import dev.canonid.cli.output.PasswordMasker;
import dev.canonid.cli.output.Wording;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The result of a user's query, which can be read once. It is streamed from a read-only transaction
 * that is never committed. A row's line is its number in the result.
 */
public final class QueryRows implements RowSource, AutoCloseable {
  public static final String NAME = "the query";

  private static final int FETCH_SIZE = 1_000;
  private static final Set<Integer> BINARY_TYPES =
      Set.of(Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB);

  private final PasswordMasker passwords;
  private final List<String> names = new ArrayList<>();

  /** The columns of bytes, each with whether it is a {@code BINARY(16)}, and so holds UUIDs. */
  private final Map<Integer, Boolean> binary = new HashMap<>();

  /** No spreadsheet has touched these cells, so none is damaged, wrapped or guarded. */
  private final Map<Integer, CellKind> allPlain = new HashMap<>();

  private @Nullable Connection connection;
  private @Nullable Statement statement;
  private final ResultSet result;
  private long row;
  private boolean isExhausted;
  private boolean warnsOfLoss;

  /** Runs the query. The driver for the URL must be registered. */
  public QueryRows(String url, @Nullable String user, @Nullable String password, String sql) {
    passwords = PasswordMasker.ofLogin(url, password);
    try {
      // H2 would create the file of a mistyped path.
      boolean creates = url.matches("(?is)jdbc:h2:(?!.*IFEXISTS).*");
      connection =
          DriverManager.getConnection(creates ? url + ";IFEXISTS=TRUE" : url, user, password);
      statement = readOnlyStream(connection);
      result = statement.executeQuery(sql);
      readColumns(result.getMetaData());
    } catch (SQLException | RuntimeException e) {
      close();
      throw failure(e);
    }
  }

  private Statement readOnlyStream(Connection connection) throws SQLException {
    DatabaseMetaData database = connection.getMetaData();
    try (Statement setup = connection.createStatement()) {
      switch (database.getDatabaseProductName()) {
        case "PostgreSQL" -> setup.execute("set session characteristics as transaction read only");
        case "MySQL", "MariaDB" -> {
          setup.execute("set session transaction read only");
          // A TIMESTAMP comes without an offset, and the server must wait while rows are loaded.
          setup.execute("set time_zone = '+00:00', net_write_timeout = 3600");
          // The server's default may limit every result, and gives no warning when it does.
          setup.execute("set sql_select_limit = 18446744073709551615, sql_notes = 0");
          warnsOfLoss = true;
        }
        default -> requestReadOnly(connection);
      }
    }
    // PostgreSQL's driver streams only within a transaction, and MySQL's only at this odd size.
    connection.setAutoCommit(false);
    Statement statement = connection.createStatement();
    boolean isMySqls = database.getDriverName().startsWith("MySQL Connector");
    statement.setFetchSize(isMySqls ? Integer.MIN_VALUE : FETCH_SIZE);
    return statement;
  }

  private static void requestReadOnly(Connection connection) {
    try {
      connection.setReadOnly(true);
    } catch (SQLException unsupported) {
      // SQLite's driver refuses this on an open connection. The rollback undoes any write.
    }
  }

  private void readColumns(ResultSetMetaData columns) throws SQLException {
    for (int column = 1; column <= columns.getColumnCount(); column++) {
      names.add(columns.getColumnLabel(column));
      allPlain.put(column - 1, CellKind.PLAIN);
      String type = columns.getColumnTypeName(column);
      if (BINARY_TYPES.contains(columns.getColumnType(column)) && !type.equalsIgnoreCase("uuid")) {
        binary.put(column, type.equalsIgnoreCase("binary") && columns.getPrecision(column) == 16);
      }
    }
  }

  /** The query's labels. */
  public List<String> names() {
    return names;
  }

  @Override
  public Stream<TableRow> open(long firstLine) {
    return RowSource.streamOf(this::next);
  }

  private @Nullable TableRow next() {
    try {
      isExhausted = !result.next();
      if (isExhausted) {
        refuseIfWarned();
        // The source need not keep its snapshot while a sync writes.
        close();
        return null;
      }
      TableRow.Builder cells = new TableRow.Builder(NAME, ++row);
      for (int column = 1; column <= names.size(); column++) {
        String text = binary.containsKey(column) ? uuid(column) : result.getString(column);
        cells.set(column - 1, text, CellKind.PLAIN);
      }
      TableRow built = cells.build(names.size());
      return new TableRow(row, built.cells(), built.written(), allPlain);
    } catch (SQLException | RuntimeException e) {
      throw failure(e);
    }
  }

  /**
   * MySQL and MariaDB end a result early, or cut a value short, with only a warning. Any warning
   * counts, because they keep so few that a harmless one may stand in the place of another.
   */
  private void refuseIfWarned() throws SQLException {
    SQLWarning warning = warnsOfLoss ? result.getStatement().getWarnings() : null;
    if (warning != null) {
      throw new SQLException("its result may be incomplete. " + warning.getMessage());
    }
  }

  private @Nullable String uuid(int column) throws SQLException {
    byte[] bytes = result.getBytes(column);
    if (bytes == null) {
      return null;
    } else if (!binary.getOrDefault(column, false)) {
      throw Failure.badInput(
          "The query's column %s holds bytes. Convert it to text in the query, or leave it out."
              .formatted(Wording.quote(names.get(column - 1))));
    }
    ByteBuffer halves = ByteBuffer.wrap(bytes);
    return new UUID(halves.getLong(), halves.getLong()).toString();
  }

  /** The cause is dropped, since a driver may quote the URL in it. */
  private Failure failure(Exception cause) {
    if (cause instanceof Failure ours) {
      return ours;
    }
    String message = passwords.hide(requireNonNullElse(cause.getMessage(), cause.toString()));
    if (connection == null) {
      return Failure.database(
          "Cannot connect to --source, whose login is CANONID_SOURCE_USER and CANONID_SOURCE_PASSWORD: "
              + message);
    }
    return Failure.database(
        "The query failed%s: %s"
            .formatted(row == 0 ? "" : " after " + Wording.count(row, "row"), message));
  }

  @Override
  public void close() {
    try (Connection closing = connection) {
      if (closing != null && statement != null && !closing.isClosed()) {
        if (!isExhausted) {
          // MySQL's and MariaDB's drivers would first read the rest of the result.
          statement.cancel();
        }
        statement.close();
        closing.rollback();
      }
    } catch (SQLException ignored) {
      // Nothing was written, so nothing is lost with a connection that is broken.
    }
  }
}
