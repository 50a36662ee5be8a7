package dev.canonid.testing;

import dev.canonid.Identities;
import dev.canonid.Rules;
import dev.canonid.spi.Engine;
import dev.canonid.spi.IdentityStore;
import dev.canonid.spi.RowWriter;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** The in-memory store, with a note of what the engine asks of its rows. */
final class WatchedStore {
  private record Call(String method, List<Object> arguments) {}

  private final List<Call> calls = new ArrayList<>();

  @SuppressWarnings("unchecked") // Both methods take a function of the rows.
  Identities open() {
    IdentityStore real = new InMemoryStore();
    InvocationHandler watching =
        (self, method, arguments) -> {
          if (!List.of("write", "snapshot").contains(method.getName())) {
            return invoke(real, method, arguments);
          }
          Function<RowWriter, Object> work = (Function<RowWriter, Object>) arguments[0];
          return real.write(rows -> work.apply(watched(rows)));
        };
    return Engine.open(proxy(IdentityStore.class, watching), Rules.defaults(), Clock.systemUTC());
  }

  /** The arguments of each call of the method that the work causes. */
  List<List<Object>> callsOf(String method, Runnable work) {
    calls.clear();
    work.run();
    return calls.stream()
        .filter(call -> call.method().equals(method))
        .map(Call::arguments)
        .toList();
  }

  private RowWriter watched(RowWriter rows) {
    return proxy(
        RowWriter.class,
        (self, method, arguments) -> {
          calls.add(
              new Call(method.getName(), arguments == null ? List.of() : Arrays.asList(arguments)));
          return invoke(rows, method, arguments);
        });
  }

  private static Object invoke(Object target, Method method, Object[] arguments) throws Throwable {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
