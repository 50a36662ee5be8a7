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
import dev.canonid.internal.EngineIdentities;
import dev.canonid.jdbc.internal.MapHolder;
import dev.canonid.jdbc.internal.MapOpener;
import dev.canonid.jdbc.internal.OpenMap;
import dev.canonid.jdbc.internal.UsageCounters;
import dev.canonid.jdbc.internal.cache.LookupCache;
import dev.canonid.jdbc.internal.db.HostTransactionContext;
import dev.canonid.jdbc.internal.dialect.Schema;
import dev.canonid.jdbc.internal.schema.Migrations;
import dev.canonid.spi.SuppressionKey;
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
 * The ID map on PostgreSQL, MySQL, MariaDB or H2. Thread-safe: make one, and share it. Give it your
 * pool with {@link #create}, or let it make a pool of its own:
 * <!-- snippet: setup-url -->
 *
 * <pre>{@code
 * JdbcIdentities identities =
 *     JdbcIdentities.builder(url).credentials(user, password).actor("shop").build();
 * }</pre>
 *
 * <p>By default each call takes a connection from the pool, commits a READ COMMITTED transaction of
 * its own, and retries deadlocks. Through {@link #on} or {@link Builder#hostTransactions} a call
 * joins the caller's transaction instead.
 */
@SuppressWarnings("exports") // The base class has no public member.
public final class JdbcIdentities extends MapHolder implements Identities, AutoCloseable {

  private final OpenMap map;
  private final EngineIdentities engine;
  private final UsageCounters usage;
  private final boolean isView;

  private JdbcIdentities(OpenMap map, boolean isView) {
    super(map);
    this.map = map;
    this.engine = map.engine();
    this.usage = map.usage();
    this.isView = isView;
  }

  /**
   * Opens the map with all defaults, and creates or upgrades its tables in schema {@code canonid}.
   *
   * @throws StoreException if the database is unreachable, is not one of the four, or has a setting
   *     that would give wrong answers
   */
  public static JdbcIdentities create(DataSource dataSource) {
    return builder(dataSource).build();
  }

  /**
   * Like {@link #create}, with a pool of ten connections that {@link #close} ends. At most eight
   * threads write at once, so that look-ups go on while writers wait for a lock.
   */
  public static JdbcIdentities open(String jdbcUrl) {
    return builder(jdbcUrl).build();
  }

  /** Starts a map on the application's own pool. */
  public static Builder builder(DataSource dataSource) {
    return new Builder(requireNonNull(dataSource, "dataSource"), null);
  }

  /** Starts a map with a pool of its own. */
  public static Builder builder(String jdbcUrl) {
    return new Builder(null, requireNonNull(jdbcUrl, "jdbcUrl"));
  }

  /**
   * Returns a view inside the connection's transaction, which it never commits, rolls back or
   * closes. Its writes stand or fall with the caller's, and their locks are held until the caller
   * ends the transaction. After a deadlock or serialization failure, {@link StoreException#retry}
   * says to retry the whole transaction. If the connection is in auto-commit mode, each call is a
   * transaction. The view is only as thread-safe as the connection, and closing it does nothing.
   * <!-- snippet: transaction -->
   *
   * <pre>{@code
   * try (Connection connection = dataSource.getConnection()) {
   *   connection.setAutoCommit(false);
   *   identities.on(connection).as("billing-adapter").alias(order, inBilling);
   *   connection.rollback(); // or commit, with the application's own writes
   * }
   * }</pre>
   *
   * <p>Each write takes a savepoint, so that a failure which the caller catches undoes nothing
   * else. PostgreSQL caches 64 of them, and more in one transaction can slow every session's reads
   * until it ends. {@link #aliasAll} takes one, as does {@link #registerAll} unless a rival takes
   * some of its IDs, and a load takes one for each batch. A look-up takes none, and neither does a
   * {@link #register} of a known alias.
   *
   * <p>At REPEATABLE READ or above, a write is told to retry the transaction if the rules or its
   * entities have changed since the snapshot, or an ID that it adds has been suppressed. On H2 at
   * REPEATABLE READ, that check reads the entity's whole history with each write.
   */
  public JdbcIdentities on(Connection connection) {
    return new JdbcIdentities(
        map.on(map.database().on(requireNonNull(connection, "connection"))), true);
  }

  /**
   * {@inheritDoc}
   *
   * <p>Closing the view does nothing, so keep the map itself to close. To give a whole map an
   * actor, use {@link Builder#actor}.
   */
  @Override
  public JdbcIdentities as(String actor) {
    return new JdbcIdentities(map.with(engine.as(actor)), true);
  }

  /**
   * {@inheritDoc}
   *
   * <p>Closing the view does nothing, so keep the map itself to close. It has the actor of {@link
   * #as} or {@link Builder#actor}.
   */
  @Override
  public JdbcIdentities because(String reason) {
    return new JdbcIdentities(map.with(engine.because(reason)), true);
  }

  @Override
  public CanonicalId register(Alias alias) {
    CanonicalId id = engine.register(alias);
    map.database().confirmEarlierWrites();
    return id;
  }

  @Override
  public Map<Alias, CanonicalId> registerAll(Collection<Alias> aliases) {
    Map<Alias, CanonicalId> ids = engine.registerAll(aliases);
    map.database().confirmEarlierWrites();
    return ids;
  }

  @Override
  public Optional<CanonicalId> resolve(Alias alias) {
    usage.lookups.increment();
    return engine.resolve(alias);
  }

  @Override
  public Optional<CanonicalId> resolve(CanonicalId id) {
    usage.lookups.increment();
    return engine.resolve(id);
  }

  @Override
  public Map<Alias, CanonicalId> resolveAll(Collection<Alias> aliases) {
    usage.lookups.add(aliases.size());
    return engine.resolveAll(aliases);
  }

  @Override
  public Map<CanonicalId, CanonicalId> survivorsOf(Collection<CanonicalId> ids) {
    usage.lookups.add(ids.size());
    return engine.survivorsOf(ids);
  }

  @Override
  public EntityIdentity alias(CanonicalId id, Alias alias) {
    return countingConflicts(() -> engine.alias(id, alias));
  }

  @Override
  public List<EntityIdentity> aliasAll(Map<Alias, CanonicalId> holders) {
    return countingConflicts(() -> engine.aliasAll(holders));
  }

  private <T> T countingConflicts(Supplier<T> write) {
    try {
      return write.get();
    } catch (AliasConflictException e) {
      usage.conflicts.increment();
      throw e;
    }
  }

  @Override
  public Optional<ExternalId> externalId(CanonicalId id, SystemName system) {
    usage.lookups.increment();
    return engine.externalId(id, system);
  }

  @Override
  public Map<CanonicalId, ExternalId> externalIds(Collection<CanonicalId> ids, SystemName system) {
    usage.lookups.add(ids.size());
    return engine.externalIds(ids, system);
  }

  @Override
  public Optional<ExternalId> translate(Alias from, SystemName to) {
    usage.lookups.increment();
    return engine.translate(from, to);
  }

  @Override
  public Map<Alias, ExternalId> translateAll(Collection<Alias> from, SystemName to) {
    usage.lookups.add(from.size());
    return engine.translateAll(from, to);
  }

  @Override
  public Map<CanonicalId, EntityIdentity> identitiesIn(
      Collection<CanonicalId> ids, SystemName system) {
    usage.lookups.add(ids.size());
    return engine.identitiesIn(ids, system);
  }

  @Override
  public Optional<EntityIdentity> identityOf(CanonicalId id, SystemName system) {
    usage.lookups.increment();
    return engine.identityOf(id, system);
  }

  @Override
  public List<EntityIdentity> identitiesOf(CanonicalId id) {
    usage.lookups.increment();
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
   * reached. It never joins the caller's transaction. Concurrent calls take turns. If the database
   * was restored to a state before the last call, it empties the cache.
   *
   * <p>With {@link CacheOptions#wholeMap} nothing needs to call it, and it needs no write access.
   * It returns once the map in memory is filled, and has every write that committed before the
   * call.
   *
   * @throws IllegalStateException if the map has no cache
   * @throws StoreException if the database fails, or the whole map does not fit its share of the
   *     heap
   */
  public void syncCache() {
    map.store()
        .cache()
        .orElseThrow(() -> new IllegalStateException("this map was built without a cache"))
        .sync();
  }

  /**
   * Stops the thread of a {@link CacheOptions#wholeMap whole map in memory}. Ends the pool of a map
   * that was opened by URL, and leaves the application's own pool open. An H2 file that has erased
   * IDs or is mostly waste is rewritten when its last connection ends, so close the map before your
   * pool. On a view this does nothing.
   */
  @Override
  public void close() {
    if (!isView) {
      map.store().cache().ifPresent(LookupCache::close);
      map.database().close();
    }
  }

  /** The settings of a map. Not thread-safe. */
  public static final class Builder {
    private static final Duration MAX_LOCK_TIMEOUT = Duration.ofDays(1);

    /** The command line's {@code ToolOptions} reach this field by its name. */
    private final MapOpener opener;

    private Builder(@Nullable DataSource dataSource, @Nullable String url) {
      this.opener = new MapOpener(JdbcAdmin.Product.dialects(), dataSource, url);
    }

    /**
     * Sets who connects to the URL. Null leaves either to the URL or the driver.
     *
     * @throws IllegalStateException if the builder was given a {@code DataSource}
     */
    public Builder credentials(@Nullable String user, @Nullable String password) {
      if (!opener.hasUrl()) {
        throw new IllegalStateException("a DataSource has its own credentials");
      }
      opener.user = user;
      opener.password = password;
      return this;
    }

    /**
     * Sets the schema that holds the tables, by default {@code canonid}. Maps in two schemas see
     * nothing of each other.
     *
     * @param name up to 63 letters, digits and underscores; case-blind
     */
    public Builder schema(String name) {
      opener.schema = new Schema(name);
      return this;
    }

    /**
     * Declares rules. Each type and system named in them replaces the stored rules for it, for
     * every node; the others stay as stored. {@link #build} refuses to change the matching of a
     * system that has aliases.
     */
    public Builder rules(Rules rules) {
      opener.rules = requireNonNull(rules, "rules");
      return this;
    }

    /**
     * Sets whom the journal names for this map's writes and its {@link #rules}, unless a view from
     * {@link JdbcIdentities#as} names another. {@link #build} refuses a name that {@code as} would.
     */
    public Builder actor(String actor) {
      opener.actor = requireNonNull(actor, "actor");
      return this;
    }

    /**
     * Sets where tenures, the journal and business numbers get their times, by default the system's
     * clock.
     */
    public Builder clock(Clock clock) {
      opener.clock = requireNonNull(clock, "clock");
      return this;
    }

    /**
     * Sets how long a write waits for a lock, by default 15 seconds. On a server it limits each
     * statement of a write, rounded up to seconds; on the map's own pool, a write or look-up that
     * the server leaves unanswered for five seconds more fails too. On H2 a wait may run over by
     * the database's own {@code LOCK_TIMEOUT}.
     */
    public Builder lockTimeout(Duration timeout) {
      if (timeout.isNegative() || timeout.isZero() || timeout.compareTo(MAX_LOCK_TIMEOUT) > 0) {
        throw new IllegalArgumentException(
            "lock timeout must be positive and at most a day, was " + timeout);
      }
      opener.lockTimeout = timeout;
      return this;
    }

    /**
     * Lets one shared map join a framework's transactions. The hook is asked on the calling thread,
     * possibly several times in a call. Where it gives a connection, the call runs as under {@link
     * JdbcIdentities#on}; otherwise it uses the pool. Inside a handler, this map's calls join that
     * handler's transaction. What a handler writes through the framework does not; for that, give
     * the other form.
     */
    public Builder hostTransactions(Supplier<Optional<Connection>> current) {
      opener.host = HostTransactionContext.of(requireNonNull(current, "current"), null);
      return this;
    }

    /**
     * Lets one shared map join a framework's transactions, and has the framework run those of the
     * kit's handlers.
     */
    public Builder hostTransactions(HostTransactions transactions) {
      requireNonNull(transactions, "transactions");
      opener.host = HostTransactionContext.of(transactions::current, transactions);
      return this;
    }

    /**
     * Sets the secret that {@link Steward#eraseAndSuppress} takes. It is never stored. {@link
     * #build} enrols it if the map has none, and refuses it if the map has another. Give it to
     * every node: one without it cannot add an ID to a system that has suppressions.
     *
     * @param key at least 32 random bytes, which are copied
     * @throws IllegalArgumentException if it is shorter
     */
    public Builder suppressionKey(byte[] key) {
      opener.suppressionKey = SuppressionKey.of(key);
      return this;
    }

    /** Turns on the look-up cache. By default there is none. */
    public Builder cache(CacheOptions options) {
      opener.cache = requireNonNull(options, "options").bounds();
      return this;
    }

    /**
     * Sets whether look-ups of one alias, or of one ID in a system, share a statement when more
     * than eight callers ask at once. That starts no thread, never involves a caller's transaction,
     * and never answers from a statement that began before the call.
     *
     * <p>It is on for a map that is opened by URL, and otherwise off. It turns itself off once the
     * {@code DataSource} has led a caller to a second database, as one that routes by tenant does.
     */
    public Builder combineLookups(boolean combine) {
      opener.combineLookups = combine;
      return this;
    }

    /** Sets what the cache measures age by. The clock will not do, since it can be set back. */
    Builder nanoTime(LongSupplier nanoTime) {
      opener.nanoTime = nanoTime;
      return this;
    }

    /** Sends no DDL and loads no Flyway: {@link #build} refuses tables that are missing or old. */
    public Builder checkOnly() {
      opener.migrations = Migrations.Mode.CHECK;
      return this;
    }

    /**
     * Connects, and creates or upgrades the tables. Several nodes may do so at once.
     *
     * @throws StoreException if the database is unreachable or unsupported, a later release wrote
     *     its tables, its encoding is not UTF8, or a library is missing or of a version that does
     *     not fit
     * @throws RuleViolationException if the rules change the matching of a system that has aliases,
     *     or the map has enrolled another suppression key
     */
    public JdbcIdentities build() {
      return new JdbcIdentities(opener.open(), false);
    }
  }
}
