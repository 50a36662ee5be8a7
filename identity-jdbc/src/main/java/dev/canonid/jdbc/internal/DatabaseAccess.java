package dev.canonid.jdbc.internal;

import static java.util.Objects.requireNonNull;

import dev.canonid.Alias;
import dev.canonid.ExternalId;
import dev.canonid.Identities;
import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.jdbc.internal.db.HandlerTransactions;
import java.time.Clock;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;

/** Lets the library's other packages reach the parts of a map that its public API does not show. */
public final class DatabaseAccess {
  /**
   * The parts of one view of a map.
   *
   * @param detached makes a view that always uses the pool, whatever transaction the caller is in
   * @param bindings by target, the alias that this process's endpoint makes of a new record's ID
   */
  public record Parts(
      Database database,
      HandlerTransactions handlers,
      Clock clock,
      Supplier<Identities> detached,
      Map<String, Function<ExternalId, Alias>> bindings) {}

  private static final AtomicReference<Function<Identities, Parts>> ACCESSOR =
      new AtomicReference<>();

  private DatabaseAccess() {}

  /** Called once, as {@code JdbcIdentities} is loaded. */
  public static void install(Function<Identities, Parts> accessor) {
    ACCESSOR.compareAndSet(null, accessor);
  }

  /** Returns the database of a {@code JdbcIdentities}, in the same transaction as that view. */
  public static Database of(Identities identities) {
    return partsOf(identities).database();
  }

  public static Parts partsOf(Identities identities) {
    return requireNonNull(ACCESSOR.get()).apply(identities);
  }
}
