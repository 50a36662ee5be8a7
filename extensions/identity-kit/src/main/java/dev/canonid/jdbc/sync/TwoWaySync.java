package dev.canonid.jdbc.sync;

import static java.util.Objects.requireNonNull;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.EntityType;
import dev.canonid.ExternalId;
import dev.canonid.RuleViolationException;
import dev.canonid.TypeMismatchException;
import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.adapter.UnmappedException;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.calls.Calls;
import dev.canonid.jdbc.internal.calls.CallTarget;
import dev.canonid.jdbc.internal.calls.PendingCreateFinder;
import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.jdbc.internal.kit.HandlerTransactions;
import dev.canonid.jdbc.internal.kit.KitAccess;
import dev.canonid.jdbc.internal.sync.SyncSql;
import dev.canonid.jdbc.internal.sync.SyncTables;
import dev.canonid.jdbc.internal.work.InputLimits;
import dev.canonid.jdbc.internal.work.MappingPendingException;
import dev.canonid.jdbc.internal.work.NewWork;
import dev.canonid.jdbc.internal.work.SuppressedWorkSweeper;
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
 * Tells a system's own edits from its <i>echoes</i>, which are its reports of our writes. Tell it
 * of each write with {@link #sending}, make those {@linkplain Calls#oneAtATime one at a time}, and
 * pass each report through {@link #incoming}. Immutable and thread-safe.
 * <!-- snippet: javadoc-sync -->
 *
 * <pre>{@code
 * TwoWaySync erp = TwoWaySync.of(identities, customers, creates);
 *
 * // When you write to the system:
 * erp.sending(customer, oslo);
 * writes.start(CallRequest.of("edit-1", customer).withPayload(oslo));
 *
 * // When its webhooks come:
 * Optional<CanonicalId> echo = erp.incoming(record, oslo, 1); // empty
 * Optional<CanonicalId> edit = erp.incoming(record, bergen, 2); // the customer
 * }</pre>
 *
 * <p>Use {@link #on} so that each of those two steps commits as a whole: {@code sending} with its
 * call, and {@code incoming} with what you forward.
 *
 * <p>If reports have versions, two systems that are kept in step in this way end in the same state,
 * in whatever order the reports come, and the traffic stops. If a system may leave a report out,
 * also read the {@link #overdue} records again.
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
  private final CallTarget creates;
  private final Duration expiry;

  private TwoWaySync(
      JdbcIdentities identities, LegacyAdapter adapter, CallTarget creates, Duration expiry) {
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
        KitAccess.checked(identities),
        requireNonNull(adapter, "adapter"),
        new CallTarget(requireNonNull(createCalls, "createCalls").target()),
        DEFAULT_EXPIRY);
  }

  /**
   * Returns this sync expecting a report to be at most this late on the map's clock, by default a
   * day. Allow for a call's retries and the webhook's delay. A later echo is forwarded like an
   * edit, and an ID that was retired longer ago counts as new.
   */
  public TwoWaySync withExpiry(Duration after) {
    return new TwoWaySync(identities, adapter, creates, InputLimits.positive("expiry", after));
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
    UUID digest = NewWork.digest(requireNonNull(state, "state"));
    database().write(handle -> record(handle, id, digest));
  }

  /**
   * Judges a state that a system without versions reports. Call it in an inbox's handler, and
   * forward the state only if it gives an entity. Each report counts as the newest, so they must
   * come in order.
   *
   * @return the entity, registered if the ID is new; empty for an echo, and for a muted record
   * @throws UnmappedException if the ID is unknown, and a create that may have made it has not
   *     settled. An inbox parks the message until those that were under way at its arrival have. In
   *     a transaction of yours above READ COMMITTED, whose snapshot may hide that create, the look
   *     for it takes a second connection from the pool for a moment.
   * @throws RuleViolationException if the ID is new and cannot be registered, or is suppressed
   */
  public Optional<CanonicalId> incoming(ExternalId id, byte[] state) {
    return incoming(id, state, OptionalLong.empty());
  }

  /**
   * Judges a state that the system reports with a version. Call it in an inbox's handler, and
   * forward the state only if it gives an entity. Reports may come in any order, and more than
   * once.
   *
   * <p>Only the record's newest state is ever forwarded. A report with a lower version gives the
   * entity if it holds that same state, and shows that an edit was taken for an echo. An echo may
   * give the entity if an edit from this system was forwarded after its write. Of two states with
   * one version, the one that comes later counts as the newer.
   *
   * <p>{@code Long.MAX_VALUE} <i>mutes</i> a record that is being merged away: all reports about it
   * are dropped for as long as its ID is not primary. The state is ignored.
   *
   * <p>Until the {@linkplain #withExpiry expiry} after an ID's retirement, a report about it is
   * dropped if the ID had already reached that version, if it echoes a write, or if the record is
   * muted. Any other report counts as a new record that has been given the ID.
   *
   * @param version the system's own, such as a counter or the time of the change. The count starts
   *     anew when the ID is bound or registered again.
   * @return the entity, registered if the ID is new. It is empty for an echo, for an old version,
   *     for a state that the other side already has, and for a late report about a retired ID.
   * @throws UnmappedException if the ID is unknown, and a create that may have made it has not
   *     settled; see {@link #incoming(ExternalId, byte[])}
   * @throws RuleViolationException if the ID is new and cannot be registered, or is suppressed
   */
  public Optional<CanonicalId> incoming(ExternalId id, byte[] state, long version) {
    return incoming(id, state, OptionalLong.of(version));
  }

  /**
   * Returns the records whose newest state may be an edit that was not forwarded. Read each from
   * the system, and handle its state and version as you would a report. It stays listed until that
   * commits, or you retire its ID. This method changes nothing and takes no lock.
   *
   * <p>A record is listed if its newest state was taken for the echo of one write, and a later
   * write has expired without an echo. That happens if the system reports several changes as one,
   * or loses a report. A muted record is listed as soon as its ID is primary again.
   *
   * <p>Such a report cannot simply be forwarded. If it was an echo after all, that would write your
   * own older state back whenever two of your writes follow each other closely.
   */
  public List<ExternalId> overdue() {
    return database().read(handle -> tables(handle).overdue());
  }

  private Optional<CanonicalId> incoming(ExternalId id, byte[] state, OptionalLong version) {
    Alias alias = adapter.aliasOf(requireNonNull(id, "id"));
    UUID digest = NewWork.digest(requireNonNull(state, "state"));
    return database().write(handle -> judge(handle, alias, digest, version));
  }

  private boolean record(Handle handle, CanonicalId id, UUID digest) {
    SyncTables tables = tables(handle);
    EntityType type = scope().entityType();
    for (int tries = 0; tries < MAX_TRIES; tries++) {
      // An ID that the map has not seen has no row to lock. Its create's reply will adopt it.
      SyncSql.Entity entity = tables.entity(id).orElse(null);
      if (entity != null && entity.erased()) {
        return false;
      }
      if (entity != null && !entity.type().equals(type)) {
        throw new TypeMismatchException(id, entity.type(), type);
      }
      if (entity == null || tables.lock(entity.survivorId())) {
        UUID survivor = entity == null ? id.value() : entity.survivorId();
        tables.addWrite(id, survivor, digest, now().plus(expiry));
        return true;
      }
    }
    throw SyncTables.lostRace();
  }

  private Optional<CanonicalId> judge(
      Handle handle, Alias alias, UUID digest, OptionalLong version) {
    JdbcIdentities map = identities.on(handle.getConnection());
    SyncTables tables = tables(handle);
    for (int tries = 0; tries < MAX_TRIES; tries++) {
      CanonicalId entity = map.resolve(alias).orElse(null);
      String key = map.steward().rules().matchKey(alias);
      if (entity == null) {
        requireNoOpenCreate(handle, map, alias);
        // A create binds its ID as it settles, and one may have done so since the look-up.
        if (tables.predatesRetirement(key, digest, version, now().minus(expiry))
            && map.resolve(alias).isEmpty()) {
          return Optional.empty();
        }
        entity = map.register(alias);
      }
      Optional<Boolean> forwards = tables.judge(entity.value(), key, digest, version);
      if (forwards.isPresent()) {
        return forwards.get() ? Optional.of(entity) : Optional.empty();
      }
    }
    throw SyncTables.lostRace();
  }

  private void requireNoOpenCreate(Handle handle, JdbcIdentities map, Alias alias) {
    Optional<MappingPendingException> create = openCreate(handle);
    if (create.isEmpty() && snapshotMayPredateReport(handle)) {
      create = database().detached().read(this::openCreate);
    }
    // A suppressed ID has nothing to wait for, and is left to be refused.
    if (create.isPresent()
        && SuppressedWorkSweeper.suppressedAmong(map, List.of(alias)).isEmpty()) {
      UnmappedException missing = new UnmappedException(alias);
      missing.initCause(create.get());
      throw missing;
    }
  }

  private Optional<MappingPendingException> openCreate(Handle handle) {
    return PendingCreateFinder.atArrival(new WorkRows(handle, database()), creates);
  }

  /**
   * A create commits before its echo exists, so only a snapshot that is older than the report can
   * hide it. No lock reveals a new row to such a snapshot on every database. A counter that each
   * create raised would, but all creates would then queue for its row.
   */
  private boolean snapshotMayPredateReport(Handle handle) {
    return database().isInCallersTransaction()
        && !HandlerTransactions.isBegunForHandler()
        && handle.getTransactionIsolationLevel().intValue() > Connection.TRANSACTION_READ_COMMITTED;
  }

  private SyncTables tables(Handle handle) {
    Alias scope = scope();
    return new SyncTables(
        handle, database().dialect(), scope.entityType(), scope.systemName().value(), now());
  }

  private Instant now() {
    return KitAccess.parts(identities).clock().instant();
  }

  /** An adapter shows its type and system only in an alias. */
  private Alias scope() {
    return adapter.aliasOf(ExternalId.of("any"));
  }

  private Database database() {
    return KitAccess.database(identities);
  }
}
