package dev.canonid.jdbc.internal;

import static java.util.Objects.requireNonNull;

import dev.canonid.CanonicalId;
import dev.canonid.Rules;
import dev.canonid.internal.EngineIdentities;
import dev.canonid.jdbc.internal.cache.CacheBounds;
import dev.canonid.jdbc.internal.cache.LookupCache;
import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.jdbc.internal.db.DependencyVersions;
import dev.canonid.jdbc.internal.db.FailFastDataSource;
import dev.canonid.jdbc.internal.db.HostTransactionContext;
import dev.canonid.jdbc.internal.db.ManagedPool;
import dev.canonid.jdbc.internal.dialect.Dialects;
import dev.canonid.jdbc.internal.dialect.PoolSupervisor;
import dev.canonid.jdbc.internal.dialect.Schema;
import dev.canonid.jdbc.internal.schema.Migrations;
import dev.canonid.jdbc.internal.schema.SchemaPart;
import dev.canonid.jdbc.internal.store.ExtensionRegistry;
import dev.canonid.jdbc.internal.store.JdbcStore;
import dev.canonid.jdbc.internal.store.MapStatements;
import dev.canonid.spi.SuppressionKey;
import java.time.Clock;
import java.time.Duration;
import java.util.ServiceConfigurationError;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Holds the settings that a builder collects, and opens a map with them. Not thread-safe. */
public final class MapOpener {
  public @Nullable String user;
  public @Nullable String password;
  public @Nullable String actor;
  public @Nullable SuppressionKey suppressionKey;
  public @Nullable CacheBounds cache;
  public Schema schema = new Schema(Schema.DEFAULT);
  public Rules rules = Rules.defaults();
  public Clock clock = Clock.systemUTC();
  public Duration lockTimeout = Duration.ofSeconds(15);
  public HostTransactionContext host = HostTransactionContext.NONE;
  public LongSupplier nanoTime = System::nanoTime;
  public Migrations.Mode migrations = Migrations.Mode.CREATE_OR_UPGRADE;
  public ExtensionRegistry extensions = ExtensionRegistry.fromClassPath();
  public boolean installExtension = true;
  public boolean combineLookups;
  public boolean enrolKey = true;
  public boolean checkEncoding = true;

  private final Dialects dialects;
  private final @Nullable DataSource dataSource;
  private final @Nullable String url;

  /** Takes either the application's pool or the URL for one of the map's own. */
  public MapOpener(Dialects dialects, @Nullable DataSource dataSource, @Nullable String url) {
    this.dialects = dialects;
    this.dataSource = dataSource;
    this.url = url;
    this.combineLookups = url != null;
  }

  public boolean hasUrl() {
    return url != null;
  }

  public OpenMap open() {
    try {
      return url == null
          ? open(requireNonNull(dataSource), PoolSupervisor.NONE)
          : openOnOwnPool(url);
    } catch (LinkageError | ServiceConfigurationError e) {
      throw DependencyVersions.mismatch(e, dialects.all());
    }
  }

  private OpenMap openOnOwnPool(String url) {
    ManagedPool pool = ManagedPool.open(dialects, url, user, password, lockTimeout);
    try {
      return open(pool.dataSource(), pool);
    } catch (RuntimeException | Error e) {
      pool.close();
      throw e;
    }
  }

  private OpenMap open(DataSource source, PoolSupervisor guard) {
    Database database = connect(source, guard);
    UsageCounters usage = new UsageCounters();
    JdbcStore plain = new JdbcStore(database, extensions);
    JdbcStore detached = withCache(combineLookups ? plain.combining() : plain, usage);
    JdbcStore store = detached.on(database.joining(host::current));
    EngineIdentities engine =
        EngineIdentities.open(detached, rules, clock, actor, suppressionKey, enrolKey);
    store.cache().ifPresent(LookupCache::start);
    return new OpenMap(
        engine.on(store, store.lookups()),
        store,
        host,
        true,
        usage,
        clock,
        new ConcurrentHashMap<>());
  }

  private Database connect(DataSource source, PoolSupervisor guard) {
    boolean gated = cache != null && !cache.outageGrace().isZero();
    Database database =
        Database.open(
            dialects,
            gated ? FailFastDataSource.around(source, dialects.failures(), nanoTime) : source,
            guard,
            schema,
            lockTimeout);
    // Before any upgrade, so that the nodes of the earlier release can go on after a refusal.
    if (checkEncoding) {
      Migrations.checkEncoding(database);
    }
    new Migrations(database, SchemaPart.MAP).prepare(migrations);
    extensions.prepare(
        database, migrations, installExtension && migrations != Migrations.Mode.CHECK);
    if (!DependencyVersions.jdbiFits()) {
      // Better to fail now, with the cure, than at the first erasure.
      database.read(
          handle -> handle.attach(MapStatements.class).effects(CanonicalId.generate(), 0));
    }
    return database;
  }

  private JdbcStore withCache(JdbcStore store, UsageCounters usage) {
    CacheBounds bounds = cache;

    return bounds == null
        ? store
        : store.cached(
            source ->
                LookupCache.of(
                    new LookupCache.Setup(
                        bounds, source, nanoTime, usage.cacheHits, usage.cacheMisses)));
  }
}
