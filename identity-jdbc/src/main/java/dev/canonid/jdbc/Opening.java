package dev.canonid.jdbc;

import static java.util.Objects.requireNonNull;

import dev.canonid.Rules;
import dev.canonid.jdbc.internal.Usage;
import dev.canonid.jdbc.internal.cache.AnswerCache;
import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.jdbc.internal.db.Libraries;
import dev.canonid.jdbc.internal.db.OutageGate;
import dev.canonid.jdbc.internal.db.OwnPool;
import dev.canonid.jdbc.internal.dialect.PoolGuard;
import dev.canonid.jdbc.internal.dialect.Schema;
import dev.canonid.jdbc.internal.schema.Migrations;
import dev.canonid.jdbc.internal.store.JdbcLookups;
import dev.canonid.jdbc.internal.store.JdbcStore;
import dev.canonid.jdbc.internal.store.Statements;
import dev.canonid.spi.Engine;
import java.sql.Connection;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Opens a map with the settings that a {@link JdbcIdentities.Builder} has collected here. */
final class Opening {
  private final @Nullable DataSource dataSource;
  final @Nullable String url;
  @Nullable String user;
  @Nullable String password;
  @Nullable String actor;
  @Nullable CacheOptions cache;
  Schema schema = new Schema(Schema.DEFAULT);
  Rules rules = Rules.defaults();
  Clock clock = Clock.systemUTC();
  Duration lockTimeout = Duration.ofSeconds(15);
  Supplier<Optional<Connection>> host = Optional::empty;
  LongSupplier nanoTime = System::nanoTime;
  boolean checkOnly;

  /** Takes either the host's pool or a URL. */
  Opening(@Nullable DataSource dataSource, @Nullable String url) {
    this.dataSource = dataSource;
    this.url = url;
  }

  JdbcIdentities open() {
    try {
      return url == null ? openOn(requireNonNull(dataSource), null) : openOnOwnPool(url);
    } catch (LinkageError | ServiceConfigurationError e) {
      throw Libraries.mismatch(e);
    }
  }

  private JdbcIdentities openOnOwnPool(String url) {
    OwnPool pool = OwnPool.open(url, user, password, lockTimeout);
    try {
      return openOn(pool.dataSource(), pool);
    } catch (RuntimeException | Error e) {
      pool.close();
      throw e;
    }
  }

  private JdbcIdentities openOn(DataSource source, @Nullable OwnPool pool) {
    boolean gated = cache != null && !cache.bounds().outageGrace().isZero();
    Database database =
        Database.open(
            gated ? OutageGate.around(source, nanoTime) : source,
            pool == null ? PoolGuard.NONE : pool,
            schema,
            lockTimeout,
            pool != null && pool.isH2File());
    if (checkOnly) {
      Migrations.check(database);
    } else {
      Migrations.migrate(database);
    }
    if (Libraries.jdbiModulesDiffer()) {
      // Better to fail now, with the cure, than at the first erasure.
      database.read(handle -> handle.attach(Statements.class).isInUse("", ""));
    }
    Usage usage = new Usage();
    JdbcStore detached =
        new JdbcStore(
            database,
            cache == null
                ? null
                : new AnswerCache(
                    cache.bounds(),
                    nanoTime,
                    usage.cacheHits,
                    usage.cacheMisses,
                    JdbcLookups.feedHead(database)));
    JdbcStore store = detached.on(database.joining(host));
    Engine engine = Engine.open(detached, rules, clock).on(store, store.lookups());
    return new JdbcIdentities(actor == null ? engine : engine.as(actor), store, usage, clock, pool);
  }
}
