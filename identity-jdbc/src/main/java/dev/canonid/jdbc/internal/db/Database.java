package dev.canonid.jdbc.internal.db;

import dev.canonid.StoreException;
import dev.canonid.jdbc.internal.dialect.BoundSql;
import dev.canonid.jdbc.internal.dialect.CommitProtocol;
import dev.canonid.jdbc.internal.dialect.Dialect;
import dev.canonid.jdbc.internal.dialect.Dialects;
import dev.canonid.jdbc.internal.dialect.Interrupts;
import dev.canonid.jdbc.internal.dialect.MapWrites;
import dev.canonid.jdbc.internal.dialect.PoolSupervisor;
import dev.canonid.jdbc.internal.dialect.Schema;
import dev.canonid.jdbc.internal.dialect.SessionControl;
import dev.canonid.jdbc.internal.dialect.SqlErrors;
import dev.canonid.jdbc.internal.dialect.SqlWork;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;

/**
 * Runs SQL in the right transaction: the caller's if there is one, else one of its own. Immutable
 * and thread-safe. In SQL, {@code ${schema}} stands for the schema. JDBC and Jdbi errors leave as
 * {@link StoreException}; any other exception from the work passes through.
 */
public final class Database implements MapWrites.Transactor {
  /** What all views of one database share. */
  private record Setup(
      DataSource dataSource,
      DataSourceRouting routing,
      PoolSupervisor guard,
      Dialect dialect,
      Schema schema,
      Duration lockTimeout,
      LazyJdbi readers,
      LazyJdbi writers,
      ManagedTransactions own) {
    /** Leaves out the {@code DataSource}, which may print a URL with a password. */
    @Override
    public String toString() {
      return "Setup[schema=" + schema.name() + "]";
    }
  }

  /** Work that needs to know whether a transaction that it does not own is open. */
  private interface Routed<T> {
    T apply(Connection connection, boolean callers) throws SQLException;
  }

  private final Setup setup;
  private final Supplier<Optional<Connection>> lent;
  private final @Nullable DryRunTransaction dryRun;
  private final boolean queued;

  private Database(
      Setup setup,
      Supplier<Optional<Connection>> lent,
      @Nullable DryRunTransaction dryRun,
      boolean queued) {
    this.setup = setup;
    this.lent = lent;
    this.dryRun = dryRun;
    this.queued = queued;
  }

  /** Connects once, to learn which database this is and to check its settings. */
  public static Database open(
      Dialects dialects,
      DataSource dataSource,
      PoolSupervisor guard,
      Schema schema,
      Duration lockTimeout) {
    SqlWork<Setup> examine =
        c -> {
          guard.expectPromptAnswers(c, true);
          Dialect dialect = dialects.of(c.getMetaData());
          SessionControl sessions = dialect.sessions();
          sessions.checkSettings(c);
          Schema folded = schema.foldedFor(c.getMetaData());
          CommitProtocol commits = sessions.commits(c, folded, guard, lockTimeout);
          return new Setup(
              dataSource,
              new DataSourceRouting(dataSource, dialect),
              guard,
              dialect,
              folded,
              lockTimeout,
              new LazyJdbi(dialects, () -> new JdbiHandles(folded, dialect.codec(), readers -> {})),
              new LazyJdbi(
                  dialects, () -> new JdbiHandles(folded, dialect.codec(), commits::limitWaits)),
              new ManagedTransactions(
                  IsolationLevel.readCommitted(sessions, c), guard, commits, dialect.failures()));
        };
    try (Connection connection = dataSource.getConnection()) {
      Setup setup = guard.watch(connection, c -> Transactions.autoCommitted(c, examine));
      return new Database(setup, Optional::empty, null, true);
    } catch (SQLException e) {
      throw dialects.failures().translate(e, false);
    }
  }

  /** Returns a view on a connection that it never closes. It joins any transaction open there. */
  public Database on(Connection connection) {
    Optional<Connection> given = Optional.of(connection);
    return joining(() -> given);
  }

  /**
   * Returns a view that asks for a connection before each piece of work, and else uses the pool.
   */
  public Database joining(Supplier<Optional<Connection>> host) {
    return new Database(setup, host, null, queued);
  }

  /** Returns a view that always uses the pool, whatever transaction the caller is in. */
  public Database detached() {
    return joining(Optional::empty);
  }

  /**
   * Returns a view whose writes do not queue behind the pool's other writers, for short ones that
   * those may be waiting for.
   */
  public Database unqueued() {
    return new Database(setup, lent, dryRun, false);
  }

  /** Whether work would now run on a connection of the caller's. */
  public boolean isOnCallersConnection() {
    return lent.get().isPresent();
  }

  /** Whether work would now join a transaction that the caller ends. */
  public boolean isInCallersTransaction() {
    return isOnCallersConnection() && route((connection, callers) -> callers);
  }

  /**
   * Whether a look-up may now take an answer that was read for another caller.
   *
   * @throws StoreException as {@link DataSourceRouting#hasOneDatabase} does
   */
  public boolean mayShareAnswers() {
    return !isOnCallersConnection() && routing().hasOneDatabase();
  }

  public DataSourceRouting routing() {
    return setup.routing();
  }

  public Dialect dialect() {
    return setup.dialect();
  }

  public Schema schema() {
    return setup.schema();
  }

  /**
   * Runs queries, each of which sees the latest commits unless the caller's transaction hides them.
   */
  public <T> T read(Function<Handle, T> work) {
    return readPlainly(connection -> setup.readers().with(connection, work));
  }

  /** Does {@link #read} without Jdbi, whose start would cost more than all the rest of opening. */
  public <T> T readPlainly(SqlWork<T> work) {
    return route(reading(work));
  }

  /** Runs one query by {@link #readPlainly}, and reads every row. */
  public <T> List<T> list(String query, BoundSql.Reader<T> reader, Object... arguments) {
    BoundSql bound = new BoundSql(schema().render(query), List.of(arguments));
    return readPlainly(connection -> bound.list(connection, dialect().codec(), reader));
  }

  /**
   * Does {@link #read} without Jdbi, for the look-ups on the path of every message. They must be
   * quick: on the library's own pool, one that outlasts the lock time-out loses its connection.
   */
  public <T> T readDirectly(SqlWork<T> work) {
    Routed<T> read = reading(work);
    return route(
        (connection, callers) -> {
          if (!callers) {
            setup.guard().expectPromptAnswers(connection, true);
          }
          return read.apply(connection, callers);
        });
  }

  /** Does {@link #read} under the time limit of {@link #readDirectly}. */
  public <T> T readPromptly(Function<Handle, T> work) {
    return readDirectly(connection -> setup.readers().with(connection, work));
  }

  /** Runs queries on one snapshot, or at the isolation level of the caller's transaction. */
  public <T> T snapshot(Function<Handle, T> work) {
    SqlWork<T> reads = connection -> setup.readers().with(connection, work);
    return route(
        (connection, callers) ->
            callers
                ? reads.apply(connection)
                : IsolationLevel.snapshot(dialect().sessions())
                    .transaction(connection, Connection::commit, reads));
  }

  /**
   * Runs work atomically: under a savepoint of the caller's transaction, else in a READ COMMITTED
   * transaction that is retried on a deadlock. The work may therefore run more than once.
   */
  @Override
  public <T> T write(Function<Handle, T> work) {
    return writeDirectly(connection -> setup.writers().with(connection, work));
  }

  /** Does {@link #write} without Jdbi. Statements should come from {@link #prepareWrite}. */
  public <T> T writeDirectly(SqlWork<T> work) {
    return asWriter(() -> retries().run(() -> route(writing(work))));
  }

  /**
   * Does {@link #writeDirectly} for one statement, in one round trip: it commits by itself, or
   * leaves the caller's transaction usable if it fails.
   */
  @Override
  public <T> T writeOneStatement(MapWrites.OneStatement<T> work) {
    CommitProtocol commits = commits();
    Routed<T> write =
        (connection, callers) ->
            callers
                ? joined(connection, c -> work.run(c, sql -> commits.prepareUndoable(c, sql)))
                : setup
                    .own()
                    .commitStatement(
                        connection,
                        !isOnCallersConnection(),
                        c -> work.run(c, sql -> commits.prepare(c, sql)));
    return asWriter(() -> retries().run(() -> route(write)));
  }

  /** Prepares rendered SQL that may wait for a lock, and bounds that wait. */
  public PreparedStatement prepareWrite(Connection connection, String sql) throws SQLException {
    return commits().prepare(connection, sql);
  }

  /**
   * Fails unless every write that this map has committed is confirmed. Writes do so by themselves;
   * this is for a call that may have answered by reading what an unconfirmed one wrote. The
   * caller's transaction is left to its own commit.
   */
  public void confirmEarlierWrites() {
    if (commits().isInDoubt() && !isInCallersTransaction()) {
      writeOneStatement((connection, preparer) -> true);
    }
  }

  /**
   * Runs work once, on a view whose writes are all undone afterwards. Outside the caller's
   * transaction, its first write is retried on a deadlock.
   */
  public <T> T rehearse(Function<Database, T> work) {
    Routed<T> trial =
        (connection, callers) -> {
          if (callers) {
            return Transactions.nested(connection, false, c -> work.apply(on(c)));
          }
          DryRunTransaction blank = new DryRunTransaction(setup.own().isolation(), failures());
          Database view = new Database(setup, () -> Optional.of(connection), blank, queued);
          try {
            return setup.own().rollBack(connection, c -> work.apply(view));
          } catch (StoreException e) {
            throw failures().outsideAnyTransaction(e);
          }
        };
    return asWriter(() -> route(trial));
  }

  /** Runs work once, on a view whose writes are kept only if the work returns. It may be large. */
  public <T> T atomically(Function<Database, T> work) {
    SqlWork<T> all = connection -> work.apply(on(connection));
    return asWriter(
        () ->
            route(
                (connection, callers) ->
                    callers
                        ? Transactions.nested(connection, true, all)
                        : setup.own().commit(connection, !isOnCallersConnection(), all)));
  }

  /** Tidies the database, and ends the pool if it is the library's own. */
  @SuppressWarnings("try") // The resource is there to be closed.
  public void close() {
    // A service that is told to stop often closes its map on an interrupted thread.
    Interrupts.deferDuring(
        () -> {
          try (PoolSupervisor ownPool = setup.guard()) {
            commits().close(setup.dataSource());
          }
        });
  }

  private <T> Routed<T> reading(SqlWork<T> work) {
    return (connection, callers) ->
        callers ? work.apply(connection) : setup.own().isolation().statements(connection, work);
  }

  private <T> Routed<T> writing(SqlWork<T> work) {
    SqlWork<T> endingPromptly = setup.own().endingPromptly(work);
    return (connection, callers) ->
        callers
            ? joined(connection, c -> Transactions.nested(c, true, work))
            : setup.own().commit(connection, !isOnCallersConnection(), endingPromptly);
  }

  private <T> T joined(Connection connection, SqlWork<T> write) throws SQLException {
    commits().beforeCallersWrite(connection);
    return dryRun == null ? write.apply(connection) : dryRun.write(connection, write);
  }

  private <T> T asWriter(Supplier<T> write) {
    return !queued || isOnCallersConnection() ? write.get() : setup.guard().admitWriter(write);
  }

  private SqlErrors failures() {
    return setup.own().failures();
  }

  public CommitProtocol commits() {
    return setup.own().commits();
  }

  public PoolSupervisor guard() {
    return setup.guard();
  }

  public Duration lockTimeout() {
    return setup.lockTimeout();
  }

  public WriteRetries retries() {
    return new WriteRetries(
        failures(),
        setup.lockTimeout(),
        () -> dryRun != null ? dryRun.isBlank() : !isInCallersTransaction(),
        () -> lent.get().map(Database::isOpen).orElse(true));
  }

  // A host's HikariCP 5 closes a connection on which the database has given up a lock.
  private static boolean isOpen(Connection connection) {
    try {
      return !connection.isClosed();
    } catch (SQLException e) {
      return false;
    }
  }

  private <T> T route(Routed<T> work) {
    Optional<Connection> given = lent.get();
    boolean callers = false;
    try {
      if (given.isPresent()) {
        callers = !given.get().getAutoCommit();
        commits().beforeUse(given.get());
        return work.apply(given.get(), callers);
      }
      try (Connection pooled = setup.dataSource().getConnection()) {
        commits().beforeUse(pooled);
        return setup.guard().watch(pooled, connection -> work.apply(connection, false));
      }
    } catch (SQLException | JdbiException e) {
      if (callers
          && failures().isReadOnly(e)
          && !dialect().sessions().isFenced(given.orElseThrow())) {
        throw SqlErrors.inReadOnlyTransaction(e);
      }
      throw failures().translate(e, callers);
    }
  }
}
