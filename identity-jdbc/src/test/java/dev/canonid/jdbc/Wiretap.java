package dev.canonid.jdbc;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLTransientConnectionException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.sql.DataSource;

/** Passes everything on to a real database, and notes what was sent. For one thread at a time. */
final class Wiretap {
  /**
   * One round trip.
   *
   * @param bindings the setter calls that came before it
   */
  record Sent(String sql, List<Binding> bindings) {}

  record Binding(Method setter, List<Object> arguments) {}

  private interface Call {
    Object invoke(Method method, Object[] arguments) throws Throwable;
  }

  private final DataSource real;
  private final List<Sent> sent = new ArrayList<>();
  private Runnable afterNext = () -> {};
  private boolean cut;
  private int refused;

  Wiretap(DataSource real) {
    this.real = real;
  }

  DataSource dataSource() {
    return proxy(
        DataSource.class,
        (method, arguments) -> {
          if (cut) {
            refused++;
            throw new SQLTransientConnectionException("no route to the database");
          }
          Object result = method.invoke(real, arguments);
          return result instanceof Connection connection ? tapped(connection) : result;
        });
  }

  List<Sent> statementsOf(Runnable work) {
    sent.clear();
    work.run();
    return List.copyOf(sent);
  }

  /** Runs a rival once the next statement has its result, and before its caller sees that. */
  void afterNextStatement(Runnable rival) {
    afterNext = rival;
  }

  /** Refuses new connections, as a pool does when the database is down. */
  void cut() {
    cut = true;
  }

  void mend() {
    cut = false;
  }

  int refusedConnections() {
    return refused;
  }

  private Connection tapped(Connection connection) {
    return proxy(
        Connection.class,
        (method, arguments) -> {
          Object result = method.invoke(connection, arguments);
          return result instanceof PreparedStatement statement
              ? tapped(statement, (String) arguments[0])
              : result;
        });
  }

  private PreparedStatement tapped(PreparedStatement statement, String sql) {
    List<Binding> bindings = new ArrayList<>();
    return proxy(
        PreparedStatement.class,
        (method, arguments) -> {
          Object result = method.invoke(statement, arguments);
          if (method.getName().startsWith("set") && arguments.length > 1) {
            bindings.add(new Binding(method, Arrays.asList(arguments)));
          } else if (method.getName().startsWith("execute")) {
            sent.add(new Sent(sql, List.copyOf(bindings)));
            Runnable rival = afterNext;
            afterNext = () -> {};
            rival.run();
          }
          return result;
        });
  }

  private static <T> T proxy(Class<T> type, Call call) {
    return type.cast(
        Proxy.newProxyInstance(
            Wiretap.class.getClassLoader(),
            new Class<?>[] {type},
            (self, method, arguments) -> {
              try {
                return call.invoke(method, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            }));
  }
}
