package dev.canonid.jdbc.internal.dialect.mysql;

import dev.canonid.jdbc.internal.dialect.PlainSql;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.net.Socket;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What JDBC cannot ask of the two drivers. Their licences keep them off our compile path, so the
 * little that needs their classes goes by reflection.
 */
final class MySqlDrivers {
  private static final Logger LOG = LoggerFactory.getLogger(MySqlDrivers.class);
  private static final Pattern SEVERAL = Pattern.compile("[?&]allowMultiQueries=true");
  private static final Pattern NO_BULK = Pattern.compile("[?&]useBulkStmts(ForInserts)?=false");

  private MySqlDrivers() {}

  /** Whether the driver is MySQL's, which says nothing of the server. */
  static boolean isMySqls(Connection connection) throws SQLException {
    return unwrapped(connection).getMetaData().getDriverName().startsWith("MySQL");
  }

  static boolean takesSeveralStatements(Connection connection) throws SQLException {
    return SEVERAL.matcher(connection.getMetaData().getURL()).find();
  }

  /** MariaDB's driver does so since its version 3, unless it is told not to. */
  static boolean sendsInsertsInBulk(Connection connection) throws SQLException {
    DatabaseMetaData driver = connection.getMetaData();
    return driver.getDriverName().startsWith("MariaDB")
        && driver.getDriverMajorVersion() >= 3
        && !NO_BULK.matcher(driver.getURL()).find();
  }

  /** Whether an option is on. MariaDB's driver lists all in its URL, wherever they were given. */
  static boolean isOn(Connection connection, String option) throws SQLException {
    Pattern on = Pattern.compile("(?i)[?&]" + option + "(=(true|yes|1))?(&|$)");
    String given;
    try {
      Properties all = (Properties) get(unwrapped(connection), "getProperties");
      given = "&" + option + "=" + all.getProperty(option);
    } catch (ReflectiveOperationException anotherDriver) {
      given = "";
    }
    return on.matcher(connection.getMetaData().getURL()).find() || on.matcher(given).find();
  }

  /**
   * Ends the connection's session on its own server, through a second one. MySQL's driver only
   * closes the socket when it aborts, which a running statement does not notice.
   */
  static void kill(Connection connection) throws SQLException, ReflectiveOperationException {
    Connection own = unwrapped(connection);
    Object host = get(get(own, "getSession"), "getHostInfo");
    Class<?> plain = Class.forName("com.mysql.cj.jdbc.ConnectionImpl", true, loaderOf(host));
    Class<?> hostInfo = Class.forName("com.mysql.cj.conf.HostInfo", true, loaderOf(host));
    try (Connection second =
        (Connection) plain.getMethod("getInstance", hostInfo).invoke(null, host)) {
      PlainSql.execute(second, "kill " + get(own, "getId"));
    }
  }

  /**
   * Ends a connection to a silent server. MariaDB's driver reads from the socket as it aborts, and
   * so queues behind the very read that was to be ended. Its socket is closed under it instead.
   */
  static void cutOff(Connection connection) throws SQLException {
    try {
      if (!isMySqls(connection)) {
        Object client = get(unwrapped(connection), "getClient");
        // With several hosts in the URL, one client wraps that of the host in use.
        Object single = field(client, "currentClient").orElse(client);
        ((Socket) field(single, "socket").orElseThrow(NoSuchFieldException::new)).close();
        return;
      }
    } catch (ReflectiveOperationException | InaccessibleObjectException | IOException e) {
      LOG.warn("Could not close the driver's socket, so its wait may last until socketTimeout.", e);
    }
    connection.abort(Runnable::run);
  }

  /** Returns the driver's own connection, under a pool's and a wrapping driver's such as AWS's. */
  private static Connection unwrapped(Connection connection) throws SQLException {
    Connection inner = connection.unwrap(Connection.class);
    return inner.getClass() == connection.getClass() ? inner : unwrapped(inner);
  }

  private static Optional<Object> field(Object of, String name) throws IllegalAccessException {
    for (Class<?> type = of.getClass(); type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (field.getName().equals(name)) {
          field.setAccessible(true);
          return Optional.ofNullable(field.get(of));
        }
      }
    }
    return Optional.empty();
  }

  private static ClassLoader loaderOf(Object object) {
    return object.getClass().getClassLoader();
  }

  private static Object get(Object from, String getter) throws ReflectiveOperationException {
    return from.getClass().getMethod(getter).invoke(from);
  }
}
