package dev.canonid.jdbc.internal;

import static java.util.stream.Collectors.joining;

import dev.canonid.StoreException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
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
public final class Database {
  private static final int MAX_CONFLICT_RETRIES = 20;
  private static final long PAUSE_STEP_NANOS = Duration.ofMillis(2).toNanos();

  /** What all views of one database share. */
  private record Setup(
      DataSource dataSource,
      Dialect dialect,
      Schema schema,
      Duration lockTimeout,
      Isolation readCommitted,
      Handles readers,
      Handles writers,
      @Nullable WriteTurn turn) {}

  /** Work that needs to know whether a transaction that it does not own is open. */
  private interface Routed<T> {
    T apply(Connection connection, boolean callers) throws SQLException;
  }

  private final Setup setup;
  private final Supplier<Optional<Connection>> lent;

  private Database(Setup setup, Supplier<Optional<Connection>> lent) {
    this.setup = setup;
    this.lent = lent;
  }

  /**
   * Connects once, to learn which database this is and to check its settings.
   *
   * @param oneWriter whether this is an H2 file on which the library's own writes take turns
   */
  public static Database open(
      DataSource dataSource, Schema schema, Duration lockTimeout, boolean oneWriter) {
    try (Connection connection = dataSource.getConnection()) {
      return Transactions.autoCommitted(
          connection,
          c -> {
            Dialect dialect = Dialect.of(c.getMetaData());
            dialect.checkSettings(c);
            Schema folded = schema.foldedFor(c.getMetaData());
            Isolation isolation = Isolation.readCommitted(dialect, c);
            WriteTurn turn = oneWriter ? WriteTurn.onFileOf(c, lockTimeout) : null;
            Handles readers = new Handles(folded, null);
            Handles writers =
                dialect.boundsLockWaits() ? readers : new Handles(folded, seconds(lockTimeout));
            return new Database(
                new Setup(
                    dataSource, dialect, folded, lockTimeout, isolation, readers, writers, turn),
                Optional::empty);
          });
    } catch (SQLException e) {
      throw Failures.translate(e, false);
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
    return new Database(setup, host);
  }

  /** Returns a view that always uses the pool, whatever transaction the caller is in. */
  public Database detached() {
    return joining(Optional::empty);
  }

  /** Whether work would now run on a connection of the caller's. */
  public boolean isOnCallersConnection() {
    return lent.get().isPresent();
  }

  /** Whether work would now join a transaction that the caller ends. */
  public boolean isInCallersTransaction() {
    return isOnCallersConnection() && route((connection, callers) -> callers);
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
    return readDirectly(connection -> setup.readers().with(connection, work));
  }

  /** Does {@link #read} without Jdbi, for the look-ups on the path of every message. */
  public <T> T readDirectly(SqlWork<T> work) {
    return route(
        (connection, callers) ->
            callers ? work.apply(connection) : setup.readCommitted().statements(connection, work));
  }

  /** Runs queries on one snapshot, or at the isolation level of the caller's transaction. */
  public <T> T snapshot(Function<Handle, T> work) {
    SqlWork<T> reads = connection -> setup.readers().with(connection, work);
    return route(
        (connection, callers) ->
            callers
                ? reads.apply(connection)
                : Isolation.snapshot(dialect()).transaction(connection, true, reads));
  }

  /**
   * Runs work atomically: under a savepoint of the caller's transaction, else in a READ COMMITTED
   * transaction that is retried on a deadlock. The work may therefore run more than once.
   */
  public <T> T write(Function<Handle, T> work) {
    return writeDirectly(connection -> setup.writers().with(connection, work));
  }

  /** Does {@link #write} without Jdbi. Statements should come from {@link #prepareWrite}. */
  public <T> T writeDirectly(SqlWork<T> work) {
    return retrying((connection, callers) -> bracket(connection, callers, true, work));
  }

  /**
   * Does {@link #writeDirectly} for work of one statement, which saves the round trip of a separate
   * commit.
   */
  public <T> T writeOneStatement(SqlWork<T> work) {
    return retrying(
        (connection, callers) ->
            callers
                ? Transactions.nested(connection, true, work)
                : inTurn(connection, c -> setup.readCommitted().statements(c, work)));
  }

  /** Prepares rendered SQL that may wait for a lock, and bounds that wait. */
  public PreparedStatement prepareWrite(Connection connection, String sql) throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql);
    if (!dialect().boundsLockWaits()) {
      statement.setQueryTimeout(seconds(setup.lockTimeout()));
    }
    return statement;
  }

  /** Runs work once, on a view whose writes are all undone afterwards. */
  public <T> T rehearse(Function<Database, T> work) {
    return route(
        (connection, callers) -> {
          try {
            return bracket(connection, callers, false, c -> work.apply(on(c)));
          } catch (StoreException e) {
            throw callers ? e : Failures.outsideAnyTransaction(e);
          }
        });
  }

  /** Runs work once, on a view whose writes are kept only if the work returns. */
  public <T> T atomically(Function<Database, T> work) {
    return route(
        (connection, callers) -> bracket(connection, callers, true, c -> work.apply(on(c))));
  }

  private <T> T bracket(Connection connection, boolean callers, boolean keep, SqlWork<T> work)
      throws SQLException {
    return callers
        ? Transactions.nested(connection, keep, work)
        : inTurn(connection, c -> setup.readCommitted().transaction(c, keep, work));
  }

  private <T> T inTurn(Connection connection, SqlWork<T> work) throws SQLException {
    WriteTurn turn = setup.turn();
    return turn == null ? work.apply(connection) : turn.take(connection, work);
  }

  private <T> T retrying(Routed<T> work) {
    return route(
        (connection, callers) -> {
          long start = System.nanoTime();
          for (int attempt = 1; ; attempt++) {
            try {
              return work.apply(connection, callers);
            } catch (SQLException | JdbiException | StoreException e) {
              boolean lostConflict =
                  !callers && Failures.isConflict(e) && attempt <= MAX_CONFLICT_RETRIES;
              boolean mayWaitOn =
                  Failures.isShortLockWait(e)
                      && System.nanoTime() - start < setup.lockTimeout().toNanos();
              if (!lostConflict && !mayWaitOn) {
                throw e;
              }
              LockSupport.parkNanos(
                  ThreadLocalRandom.current().nextLong(attempt * PAUSE_STEP_NANOS));
            }
          }
        });
  }

  private <T> T route(Routed<T> work) {
    Optional<Connection> given = lent.get();
    boolean callers = false;
    try {
      if (given.isPresent()) {
        callers = !given.get().getAutoCommit();
        return work.apply(given.get(), callers);
      }
      try (Connection pooled = setup.dataSource().getConnection()) {
        return work.apply(pooled, false);
      }
    } catch (SQLException | JdbiException e) {
      throw Failures.translate(e, callers);
    }
  }

  private static int seconds(Duration timeout) {
    return Math.toIntExact(timeout.plusNanos(999_999_999).toSeconds());
  }
}
