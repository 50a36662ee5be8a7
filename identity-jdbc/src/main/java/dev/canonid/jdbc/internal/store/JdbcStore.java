package dev.canonid.jdbc.internal.store;

import dev.canonid.ExternalId;
import dev.canonid.StoreException;
import dev.canonid.Violation;
import dev.canonid.internal.shortcuts.OptimisticAliasWrite;
import dev.canonid.internal.shortcuts.StoreShortcuts;
import dev.canonid.jdbc.internal.cache.CacheSource;
import dev.canonid.jdbc.internal.cache.CachedLookups;
import dev.canonid.jdbc.internal.cache.LookupCache;
import dev.canonid.jdbc.internal.cache.TouchedKeys;
import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.jdbc.internal.db.Lazy;
import dev.canonid.jdbc.internal.db.WriteSignals;
import dev.canonid.jdbc.internal.dialect.MapWrites;
import dev.canonid.jdbc.internal.schema.SchemaPart;
import dev.canonid.jdbc.internal.schema.SequenceCheck;
import dev.canonid.spi.AliasKey;
import dev.canonid.spi.Batch;
import dev.canonid.spi.IdentityStore;
import dev.canonid.spi.JournalMark;
import dev.canonid.spi.JournalRow;
import dev.canonid.spi.Lookups;
import dev.canonid.spi.Lookups.Holder;
import dev.canonid.spi.RowReader;
import dev.canonid.spi.RowWriter;
import dev.canonid.spi.SuppressionReader;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The store on one view of a database. It tells the cache, if there is one, what it reads and
 * writes.
 */
public final class JdbcStore extends JdbcLookups implements IdentityStore, StoreShortcuts {
  private final Database database;
  private final JdbcLookups lookups;

  /** Its statements take long to build, and a first look-up need not wait for them. */
  private final Lazy<MapWrites> writes;

  private final ExtensionRegistry extensions;
  private final @Nullable LookupCache cache;

  public JdbcStore(Database database, ExtensionRegistry extensions) {
    this(
        database,
        new JdbcLookups(database),
        new Lazy<>(() -> database.dialect().mapWrites(database.schema())),
        extensions,
        null);
  }

  private JdbcStore(
      Database database,
      JdbcLookups lookups,
      Lazy<MapWrites> writes,
      ExtensionRegistry extensions,
      @Nullable LookupCache cache) {
    super(lookups);
    this.database = database;
    this.lookups = lookups;
    this.writes = writes;
    this.extensions = extensions;
    this.cache = cache;
  }

  /** Returns this store with a cache. */
  public JdbcStore cached(Function<CacheSource, LookupCache> cacheFrom) {
    return new JdbcStore(
        database,
        lookups,
        writes,
        extensions,
        cacheFrom.apply(new JdbcCacheSource(database.detached())));
  }

  /** Returns this store sending look-ups that arrive together as one statement. */
  @Override
  public JdbcStore combining() {
    return new JdbcStore(database, lookups.combining(), writes, extensions, cache);
  }

  @Override
  public JdbcStore on(Database view) {
    return new JdbcStore(view, lookups.on(view), writes, extensions, cache);
  }

  public Database database() {
    return database;
  }

  public ExtensionRegistry extensions() {
    return extensions;
  }

  /** This store's look-ups, behind the cache if there is one. */
  public Lookups lookups() {
    LookupCache answers = cache;
    return answers == null ? lookups : new CachedLookups(lookups, answers, () -> bypasses(answers));
  }

  private boolean bypasses(LookupCache answers) {
    try {
      return !database.mayShareAnswers();
    } catch (StoreException e) {
      // In an outage no connection can name its database, but every one so far named the same.
      if (e.isRetryable() && answers.hasOutageGrace()) {
        return false;
      }
      throw e;
    }
  }

  public Optional<LookupCache> cache() {
    return Optional.ofNullable(cache);
  }

  // A write that finds its alias known reads past the cache, which must not contradict it
  // afterwards.
  @Override
  public Optional<Holder> holder(AliasKey key) {
    Optional<Holder> found = lookups.holder(key);
    if (cache != null && found.isPresent()) {
      cache.saw(key, found.get());
    }
    return found;
  }

  @Override
  public Map<AliasKey, Holder> holders(Collection<AliasKey> keys) {
    Map<AliasKey, Holder> found = lookups.holders(keys);
    if (cache != null) {
      found.forEach(cache::saw);
    }
    return found;
  }

  @Override
  public <T> T snapshot(Function<RowReader, T> work) {
    return database.snapshot(handle -> work.apply(new JdbcSnapshot(handle, database)));
  }

  @Override
  public <T> T write(Function<RowWriter, T> work) {
    boolean pending = cache != null && database.isInCallersTransaction();
    TouchedKeys written = new TouchedKeys();
    try {
      return signalled(
          database.write(
              handle ->
                  new JdbcWriter(handle, database, writes.get(), extensions, written).run(work)));
    } finally {
      // A commit whose answer was lost may have taken effect, so a failure counts too.
      if (cache != null) {
        cache.written(written, pending);
      }
    }
  }

  @Override
  public <T> T rehearse(Function<IdentityStore, T> work) {
    return database.rehearse(
        view -> work.apply(new JdbcStore(view, lookups.on(view), writes, extensions, null)));
  }

  @Override
  public boolean createIfAbsent(Batch batch) {
    try {
      return signalled(writes.get().createIfAbsent(database, batch));
    } finally {
      // No answer is about an entity that is new, so none turns wrong at a later commit.
      mayHaveAdded(batch, false);
    }
  }

  @Override
  public Optional<IdentityStore> forOtherThreads() {
    return database.dialect().loadsOnTwoConnections()
            && database.routing().ignoresThreads()
            && !database.isOnCallersConnection()
        ? Optional.of(on(database.detached()))
        : Optional.empty();
  }

  @Override
  public Optional<Holder> winner(AliasKey key) {
    return database.isInCallersTransaction()
        ? writes.get().winner(database, key)
        : Optional.empty();
  }

  @Override
  public Optional<ExternalId> attach(OptimisticAliasWrite write) {
    boolean pending = cache != null && database.isInCallersTransaction();
    try {
      return signalled(writes.get().attach(database, write));
    } finally {
      mayHaveAdded(write.creation(), pending);
    }
  }

  // A caller's transaction may be read-only, and a write in it needs a savepoint.
  @Override
  public boolean createsWithoutLookUp() {
    return writes.get().createsWithoutLookUp() && !database.isOnCallersConnection();
  }

  @Override
  public List<JournalRow> feed(long after, int limit) {
    return ChangeFeed.read(database, after, limit);
  }

  @Override
  public Optional<JournalMark> markJournal() {
    return Optional.of(CommittedEntries.mark(database));
  }

  @Override
  public void verifyOwnRows(Consumer<Violation> sink) {
    extensions.of(database).ifPresent(extension -> extension.verify(database, sink));
    SequenceCheck.violations(database, SchemaPart.MAP).forEach(sink);
  }

  @Override
  public boolean isInCallersTransaction() {
    return database.isInCallersTransaction();
  }

  @Override
  public Optional<SuppressionReader> suppressions() {
    return Optional.of(new JdbcSuppressions(database, writes, null));
  }

  /** Tells a worker in this process, whose parked work or subscriptions may need the write. */
  private <T> T signalled(T result) {
    WriteSignals.after(database, WriteSignals.MAP);
    return result;
  }

  private void mayHaveAdded(Batch batch, boolean pending) {
    if (cache != null) {
      TouchedKeys written = new TouchedKeys();
      written.wrote(batch);
      batch.newEntities().forEach(entity -> written.read(entity.id()));
      cache.written(written, pending);
    }
  }
}
