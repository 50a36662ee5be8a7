package dev.canonid.jdbc;

import static java.util.Objects.requireNonNull;

import dev.canonid.Alias;
import dev.canonid.AliasConflictException;
import dev.canonid.CanonicalId;
import dev.canonid.EntityIdentity;
import dev.canonid.ExternalId;
import dev.canonid.Identities;
import dev.canonid.MergeResult;
import dev.canonid.RuleViolationException;
import dev.canonid.Rules;
import dev.canonid.Steward;
import dev.canonid.StoreException;
import dev.canonid.SystemName;
import dev.canonid.jdbc.internal.Database;
import dev.canonid.jdbc.internal.DatabaseAccess;
import dev.canonid.jdbc.internal.Migrations;
import dev.canonid.jdbc.internal.Schema;
import dev.canonid.spi.Engine;
import java.sql.Connection;
import java.time.Clock;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * The ID map on H2 or PostgreSQL. Thread-safe: make one, and share it.
 *
 * <p>By default each call takes a connection from the pool, commits a READ COMMITTED transaction of
 * its own, and retries deadlocks. Through {@link #on} or {@link Builder#hostTransactions} a call
 * joins the caller's transaction instead.
 */
public final class JdbcIdentities implements Identities, AutoCloseable {
  static {
    DatabaseAccess.install(identities -> ((JdbcIdentities) identities).parts());
  }

  private final Engine engine;
  private final JdbcStore store;
  private final Counters counters;
  private final @Nullable OwnPool pool;

  private JdbcIdentities(
      Engine engine, JdbcStore store, Counters counters, @Nullable OwnPool pool) {
    this.engine = engine;
    this.store = store;
    this.counters = counters;
    this.pool = pool;
  }

  /**
   * Opens the map with all defaults, and creates or upgrades its tables in schema {@code canonid}.
   *
   * @throws StoreException if the database is unreachable, or is neither H2 nor PostgreSQL
   */
  public static JdbcIdentities create(DataSource dataSource) {
    return builder(dataSource).build();
  }

  /** Like {@link #create}, with a pool of ten connections that {@link #close} ends. */
  public static JdbcIdentities open(String jdbcUrl) {
    return builder(jdbcUrl).build();
  }

  /** Starts a map on the application's own pool. */
  public static Builder builder(DataSource dataSource) {
    return new Builder(requireNonNull(dataSource, "dataSource"), null);
  }

  /**
   * Starts a map with a pool of its own. An H2 file is opened with the settings that keep its
   * commits through a crash: {@code WRITE_DELAY=0} and, from H2 2.5, {@code REUSE_SPACE=false}.
   * With the second, the file grows until {@link #close} compacts it. Its writes take turns, since
   * a crash can tear an H2 transaction that overlaps another's commit.
   */
  public static Builder builder(String jdbcUrl) {
    return new Builder(null, requireNonNull(jdbcUrl, "jdbcUrl"));
  }

  /**
   * Returns a view inside the connection's transaction, which it never commits, rolls back or
   * closes. Its writes stand or fall with the caller's, and their locks are held until the caller
   * ends the transaction. After a deadlock or serialization failure, {@link StoreException#retry}
   * says to retry the whole transaction. If the connection is in auto-commit mode, each call is a
   * transaction. The view is only as thread-safe as the connection.
   */
  public JdbcIdentities on(Connection connection) {
    JdbcStore view = store.on(store.database.on(requireNonNull(connection, "connection")));
    return new JdbcIdentities(engine.on(view, view), view, counters, null);
  }

  @Override
  public JdbcIdentities as(String actor) {
    return new JdbcIdentities(engine.as(actor), store, counters, null);
  }

  @Override
  public JdbcIdentities because(String reason) {
    return new JdbcIdentities(engine.because(reason), store, counters, null);
  }

  @Override
  public CanonicalId register(Alias alias) {
    return engine.register(alias);
  }

  @Override
  public Map<Alias, CanonicalId> registerAll(Collection<Alias> aliases) {
    return engine.registerAll(aliases);
  }

  @Override
  public Optional<CanonicalId> resolve(Alias alias) {
    counters.lookups.increment();
    return engine.resolve(alias);
  }

  @Override
  public Optional<CanonicalId> resolve(CanonicalId id) {
    counters.lookups.increment();
    return engine.resolve(id);
  }

  @Override
  public Map<Alias, CanonicalId> resolveAll(Collection<Alias> aliases) {
    counters.lookups.add(aliases.size());
    return engine.resolveAll(aliases);
  }

  @Override
  public EntityIdentity alias(CanonicalId id, Alias alias) {
    try {
      return engine.alias(id, alias);
    } catch (AliasConflictException e) {
      counters.conflicts.increment();
      throw e;
    }
  }

  @Override
  public Optional<ExternalId> externalId(CanonicalId id, SystemName system) {
    counters.lookups.increment();
    return engine.externalId(id, system);
  }

  @Override
  public Map<CanonicalId, ExternalId> externalIds(Collection<CanonicalId> ids, SystemName system) {
    counters.lookups.add(ids.size());
    return engine.externalIds(ids, system);
  }

  @Override
  public Optional<ExternalId> translate(Alias from, SystemName to) {
    counters.lookups.increment();
    return engine.translate(from, to);
  }

  @Override
  public Optional<EntityIdentity> identityOf(CanonicalId id, SystemName system) {
    counters.lookups.increment();
    return engine.identityOf(id, system);
  }

  @Override
  public List<EntityIdentity> identitiesOf(CanonicalId id) {
    counters.lookups.increment();
    return engine.identitiesOf(id);
  }

  @Override
  public MergeResult merge(CanonicalId survivor, CanonicalId duplicate) {
    return engine.merge(survivor, duplicate);
  }

  @Override
  public Steward steward() {
    return engine.steward();
  }

  /**
   * Reads the feed to its end, and drops the cached answers that other nodes have overtaken. Call
   * it from a scheduler to see their merges and erasures sooner than the cache's staleness. Like
   * {@link Steward#changes} it needs write access, and it stamps every entry that no reader has yet
   * reached. It never joins the caller's transaction. Concurrent calls take turns.
   *
   * @throws IllegalStateException if the map has no cache
   */
  public void syncCache() {
    store.syncCache();
  }

  private DatabaseAccess.Parts parts() {
    return new DatabaseAccess.Parts(store.database, engine);
  }

  Counters counters() {
    return counters;
  }

  /**
   * Ends the pool of a map that was opened by URL, and compacts its H2 file if that is mostly
   * waste. On a view, or a map on the application's own pool, it does nothing.
   */
  @Override
  public void close() {
    if (pool != null) {
      pool.close();
    }
  }

  /** The settings of a map. Not thread-safe. */
  public static final class Builder {
    private static final Duration DEFAULT_LOCK_TIMEOUT = Duration.ofSeconds(15);
    private static final Duration MAX_LOCK_TIMEOUT = Duration.ofDays(1);

    private final @Nullable DataSource dataSource;
    private final @Nullable String url;
    private @Nullable String user;
    private @Nullable String password;
    private Schema schema = new Schema(Schema.DEFAULT);
    private Rules rules = Rules.defaults();
    private Clock clock = Clock.systemUTC();
    private Duration lockTimeout = DEFAULT_LOCK_TIMEOUT;
    private Supplier<Optional<Connection>> host = Optional::empty;
    private @Nullable CacheOptions cache;
    private LongSupplier nanoTime = System::nanoTime;
    private boolean checkOnly;

    private Builder(@Nullable DataSource dataSource, @Nullable String url) {
      this.dataSource = dataSource;
      this.url = url;
    }

    /**
     * Sets who connects to the URL. Null leaves either to the URL or the driver.
     *
     * @throws IllegalStateException if the builder was given a {@code DataSource}
     */
    public Builder credentials(@Nullable String user, @Nullable String password) {
      if (url == null) {
        throw new IllegalStateException("a DataSource has its own credentials");
      }
      this.user = user;
      this.password = password;
      return this;
    }

    /**
     * Sets the schema that holds the tables, by default {@code canonid}. Maps in two schemas see
     * nothing of each other.
     *
     * @param name up to 63 letters, digits and underscores; case-blind
     */
    public Builder schema(String name) {
      this.schema = new Schema(name);
      return this;
    }

    /**
     * Declares rules. Each type and system named in them replaces the stored rules for it, for
     * every node; the others stay as stored. {@link #build} refuses to change the matching of a
     * system that has aliases.
     */
    public Builder rules(Rules rules) {
      this.rules = requireNonNull(rules, "rules");
      return this;
    }

    /** Sets where tenures and the journal get their times, by default the system's clock. */
    public Builder clock(Clock clock) {
      this.clock = requireNonNull(clock, "clock");
      return this;
    }

    /**
     * Sets how long a write waits for a lock, by default 15 seconds. On PostgreSQL it limits each
     * statement of a write, rounded up to seconds. On H2 a wait may run over by the database's own
     * {@code LOCK_TIMEOUT}.
     */
    public Builder lockTimeout(Duration timeout) {
      if (timeout.isNegative() || timeout.isZero() || timeout.compareTo(MAX_LOCK_TIMEOUT) > 0) {
        throw new IllegalArgumentException(
            "lock timeout must be positive and at most a day, was " + timeout);
      }
      this.lockTimeout = timeout;
      return this;
    }

    /**
     * Lets one shared map join a framework's transactions. The hook is asked on the calling thread,
     * possibly several times in a call. Where it gives a connection, the call runs as under {@link
     * JdbcIdentities#on}; otherwise it uses the pool.
     */
    public Builder hostTransactions(Supplier<Optional<Connection>> current) {
      this.host = requireNonNull(current, "current");
      return this;
    }

    /** Turns on the look-up cache. By default there is none. */
    public Builder cache(CacheOptions options) {
      this.cache = requireNonNull(options, "options");
      return this;
    }

    /** Sets what the cache measures age by. The clock will not do, since it can be set back. */
    Builder nanoTime(LongSupplier nanoTime) {
      this.nanoTime = nanoTime;
      return this;
    }

    /** Sends no DDL and loads no Flyway: {@link #build} refuses tables that are missing or old. */
    public Builder checkOnly() {
      this.checkOnly = true;
      return this;
    }

    /**
     * Connects, and creates or upgrades the tables. Several nodes may do so at once.
     *
     * @throws StoreException if the database is unreachable or unsupported, or a later release
     *     wrote its tables
     * @throws RuleViolationException if the rules change the matching of a system that has aliases
     */
    public JdbcIdentities build() {
      if (url == null) {
        return build(requireNonNull(dataSource), null);
      }
      OwnPool pool = OwnPool.open(url, user, password);
      try {
        return build(pool.dataSource(), pool);
      } catch (RuntimeException e) {
        pool.close();
        throw e;
      }
    }

    private JdbcIdentities build(DataSource source, @Nullable OwnPool pool) {
      boolean gated = cache != null && !cache.outageGrace().isZero();
      Database database =
          Database.open(
              gated ? OutageGate.around(source, nanoTime) : source,
              schema,
              lockTimeout,
              pool != null && pool.isH2File());
      if (checkOnly) {
        Migrations.check(database);
      } else {
        Migrations.migrate(database);
      }
      Counters counters = new Counters();
      JdbcStore detached =
          new JdbcStore(
              database,
              cache == null
                  ? null
                  : new AnswerCache(cache, nanoTime, counters, JdbcLookups.feedHead(database)));
      JdbcStore store = detached.on(database.joining(host));
      return new JdbcIdentities(
          Engine.open(detached, rules, clock).on(store, store.lookups()), store, counters, pool);
    }
  }
}
