package dev.canonid.jdbc.sync;

import static java.util.Objects.requireNonNull;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.ExternalId;
import dev.canonid.Identities;
import dev.canonid.RuleViolationException;
import dev.canonid.TypeMismatchException;
import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.adapter.UnmappedException;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.calls.Calls;
import dev.canonid.jdbc.internal.DatabaseAccess;
import dev.canonid.jdbc.internal.calls.OpenCalls;
import dev.canonid.jdbc.internal.calls.Target;
import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.jdbc.internal.sync.Ledger;
import dev.canonid.jdbc.internal.sync.SyncSql;
import dev.canonid.jdbc.internal.work.Limits;
import dev.canonid.jdbc.internal.work.Stragglers;
import dev.canonid.jdbc.internal.work.Unsettled;
import dev.canonid.jdbc.internal.work.WorkRows;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import org.jdbi.v3.core.Handle;

/**
 * Tells a system's own edits from its reports of our writes. Tell it of each write with {@link
 * #sending}, make those {@linkplain Calls#oneAtATime one at a time}, and pass each report through
 * {@link #incoming}. Immutable and thread-safe.
 *
 * <p>A state is compared byte for byte, so give both methods the same form: the fields that you
 * keep in step, in a fixed order, without those that the system sets. Only a digest is stored.
 *
 * <p>Both methods lock the entity until the transaction ends, and a rollback undoes them.
 */
public final class TwoWaySync {
  private static final Duration DEFAULT_EXPIRY = Duration.ofDays(1);

  /** How often an entity may be merged away between a look-up and its lock. */
  private static final int MAX_TRIES = 20;

  private final JdbcIdentities identities;
  private final LegacyAdapter adapter;
  private final Target creates;
  private final Duration expiry;

  private TwoWaySync(
      JdbcIdentities identities, LegacyAdapter adapter, Target creates, Duration expiry) {
    this.identities = identities;
    this.adapter = adapter;
    this.creates = creates;
    this.expiry = expiry;
  }

  /**
   * Returns the sync with one system, in the map's schema. It joins the same transactions as that
   * view of the map, and registers as its actor.
   *
   * @param adapter names the entity type and the system
   * @param createCalls the calls that create records there, and bind their IDs
   */
  public static TwoWaySync of(JdbcIdentities identities, LegacyAdapter adapter, Calls createCalls) {
    return new TwoWaySync(
        requireNonNull(identities, "identities"),
        requireNonNull(adapter, "adapter"),
        Target.of(requireNonNull(createCalls, "createCalls")),
        DEFAULT_EXPIRY);
  }

  /**
   * Returns this sync expecting an echo for this long on the map's clock, by default a day. A later
   * one passes as an edit, so allow for a call's retries and the webhook's delay.
   */
  public TwoWaySync withExpiry(Duration after) {
    return new TwoWaySync(identities, adapter, creates, Limits.positive("expiry", after));
  }

  /** Returns a view inside the connection's transaction; see {@link JdbcIdentities#on}. */
  public TwoWaySync on(Connection connection) {
    return new TwoWaySync(identities.on(connection), adapter, creates, expiry);
  }

  /**
   * Records that we write this state to the system. Call it in the transaction that starts the
   * call, before {@link Calls#start}, once for each write. Nothing is kept for an erased entity.
   *
   * @throws TypeMismatchException if the entity is of another type than the adapter's
   */
  public void sending(CanonicalId id, byte[] state) {
    requireNonNull(id, "id");
    UUID digest = Ledger.digest(requireNonNull(state, "state"));
    database().write(handle -> record(handle, id, digest));
  }

  /**
   * Judges a state that the system reports. Call it in an inbox's handler, and forward the state
   * only if it gives an entity.
   *
   * <p>An echo uses up its record and the entity's older ones, since a system may report several
   * writes as one. A real edit clears the entity's records. A write that was under way then comes
   * back as an edit, which is how both systems end alike. Only where that has crossed further
   * writes of ours is a report of one dropped in favour of the last, so that the traffic stops.
   *
   * <p>At REPEATABLE READ, begin the transaction after the report has arrived. An older snapshot
   * hides a create that was started since, and its record would be registered as a new entity.
   *
   * @return the entity, registered if the ID is new; empty for an echo
   * @throws UnmappedException if the ID is unknown, and a create that may have made it has not
   *     settled. An inbox parks the message until those that were under way at its arrival have.
   * @throws RuleViolationException if the ID is new and cannot be registered, or is suppressed
   */
  public Optional<CanonicalId> incoming(ExternalId id, byte[] state) {
    return incoming(id, state, OptionalLong.empty());
  }

  /**
   * Like {@link #incoming(ExternalId, byte[])}, and also empty if the version is lower than one
   * seen for that external ID. An equal version passes. The count starts anew when the ID is
   * retired and given out again.
   *
   * @param version the system's own, such as a counter or the time of the change
   */
  public Optional<CanonicalId> incoming(ExternalId id, byte[] state, long version) {
    return incoming(id, state, OptionalLong.of(version));
  }

  private Optional<CanonicalId> incoming(ExternalId id, byte[] state, OptionalLong version) {
    Alias alias = adapter.aliasOf(requireNonNull(id, "id"));
    UUID digest = Ledger.digest(requireNonNull(state, "state"));
    return database().write(handle -> judge(handle, alias, digest, version));
  }

  private boolean record(Handle handle, CanonicalId id, UUID digest) {
    Ledger ledger = ledger(handle);
    Alias scope = scope();
    for (int tries = 0; tries < MAX_TRIES; tries++) {
      // An ID that the map has not seen has no row to lock. Its create's reply will adopt it.
      SyncSql.Entity entity = ledger.sql().entity(id).orElse(null);
      if (entity != null && entity.erased()) {
        return false;
      }
      if (entity != null && !entity.type().equals(scope.entityType())) {
        throw new TypeMismatchException(id, entity.type(), scope.entityType());
      }
      if (entity == null || ledger.takeTurn(entity.survivorId())) {
        ledger.add(id, entity == null ? id : new CanonicalId(entity.survivorId()), digest, expiry);
        return true;
      }
    }
    throw Ledger.overtaken();
  }

  private Optional<CanonicalId> judge(
      Handle handle, Alias alias, UUID digest, OptionalLong version) {
    Identities map = identities.on(handle.getConnection());
    Ledger ledger = ledger(handle);
    for (int tries = 0; tries < MAX_TRIES; tries++) {
      CanonicalId entity = map.resolve(alias).orElseGet(() -> register(handle, map, alias));
      Optional<UUID> tenure =
          ledger.takeTurn(entity.value())
              ? ledger
                  .sql()
                  .tenure(entity, alias.systemName().value(), map.steward().rules().matchKey(alias))
              : Optional.empty();
      if (tenure.isPresent()) {
        boolean stops =
            version.isPresent()
                ? ledger.absorbs(entity, digest, tenure.get(), version.getAsLong())
                : ledger.absorbs(entity, digest);
        return stops ? Optional.empty() : Optional.of(entity);
      }
    }
    throw Ledger.overtaken();
  }

  /** A create binds its ID as it settles, so {@code register} finds that of one which just has. */
  private CanonicalId register(Handle handle, Identities map, Alias alias) {
    Optional<Unsettled> create = OpenCalls.atArrival(new WorkRows(handle, database()), creates);
    // A suppressed ID has nothing to wait for, and is left to be refused.
    if (create.isPresent() && Stragglers.suppressedAmong(map, List.of(alias)).isEmpty()) {
      UnmappedException missing = new UnmappedException(alias);
      missing.initCause(create.get());
      throw missing;
    }
    return map.register(alias);
  }

  private Ledger ledger(Handle handle) {
    Instant now = DatabaseAccess.partsOf(identities).clock().instant();
    return new Ledger(
        handle,
        handle.attach(SyncSql.class),
        database().dialect(),
        scope().systemName().value(),
        now);
  }

  /** An adapter shows its type and system only in an alias. */
  private Alias scope() {
    return adapter.aliasOf(ExternalId.of("any"));
  }

  private Database database() {
    return DatabaseAccess.of(identities);
  }
}
