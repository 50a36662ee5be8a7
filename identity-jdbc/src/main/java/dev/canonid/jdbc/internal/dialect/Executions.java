package dev.canonid.jdbc.internal.dialect;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.PreparedStatement;
import org.jspecify.annotations.Nullable;

/** Puts code of ours in place of a statement's {@code execute} methods. */
public final class Executions {
  /** A call of one of the statement's methods. */
  public static final class Call {
    private final PreparedStatement statement;
    private final Method method;
    private final Object[] arguments;

    private Call(PreparedStatement statement, Method method, Object[] arguments) {
      this.statement = statement;
      this.method = method;
      this.arguments = arguments;
    }

    public Method method() {
      return method;
    }

    @Nullable Object proceed() throws Throwable {
      try {
        return method.invoke(statement, arguments);
      } catch (InvocationTargetException e) {
        throw e.getTargetException();
      }
    }
  }

  public interface Handler {
    @Nullable Object handle(Call execution) throws Throwable;
  }

  private Executions() {}

  public static PreparedStatement of(PreparedStatement statement, Handler handler) {
    return (PreparedStatement)
        Proxy.newProxyInstance(
            Executions.class.getClassLoader(),
            new Class<?>[] {PreparedStatement.class},
            (self, method, arguments) -> {
              Call call = new Call(statement, method, arguments);
              return method.getName().startsWith("execute") ? handler.handle(call) : call.proceed();
            });
  }
}
