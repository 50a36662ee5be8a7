package dev.canonid.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.Steward;
import dev.canonid.StoreException;
import dev.canonid.contract.FeedCopy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs a class's tests on H2 and on PostgreSQL, each on an empty map. */
@ParameterizedClass
@EnumSource(TestDatabase.class)
abstract class OnEachDatabase {
  private static final Map<TestDatabase, HikariDataSource> POOLS = new ConcurrentHashMap<>();

  @Parameter TestDatabase database;
  HikariDataSource pool;
  JdbcIdentities map;
  Steward steward;

  @BeforeEach
  void startEmpty() {
    pool = POOLS.computeIfAbsent(database, TestDatabase::newPool);
    JdbcIdentities.create(pool);
    MapTables.empty(pool);
    map = JdbcIdentities.create(pool);
    steward = map.steward();
  }

  /** Reads {@code crm:1} as a customer's alias. */
  static Alias a(String text) {
    String[] parts = text.split(":", 2);
    return Alias.of("customer", parts[0], parts[1]);
  }

  /** Makes a customer with the aliases. */
  CanonicalId entity(String first, String... more) {
    CanonicalId id = map.register(a(first));
    Stream.of(more).forEach(alias -> map.alias(id, a(alias)));
    return id;
  }

  /** Opens a transaction, which closing the connection rolls back. */
  Connection begin() throws SQLException {
    Connection connection = pool.getConnection();
    connection.setAutoCommit(false);
    return connection;
  }

  /** Starts a call on another thread, and returns once it waits for a lock. */
  <T> Future<T> blocked(Callable<T> call) throws InterruptedException {
    FutureTask<T> task = new FutureTask<>(call);
    new Thread(task).start();
    // H2 names no blocker for an insert that waits for a key.
    String waiters =
        database == TestDatabase.H2
            ? "select 1 from information_schema.sessions where blocker_id is not null or executing_statement like 'insert into %.alias %' or executing_statement like 'update %.alias set%'"
            : "select 1 from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";
    while (MapTables.cells(pool, waiters).isEmpty()) {
      assertThat(task).as("a call that should wait for a lock").isNotDone();
      Thread.sleep(5);
    }
    return task;
  }

  static StoreException failure(StoreException.Retry retry, Runnable call) {
    Throwable thrown = catchThrowable(call::run);
    assertThat(thrown).isInstanceOf(StoreException.class);
    assertThat(((StoreException) thrown).retry()).as(thrown.getMessage()).isEqualTo(retry);
    return (StoreException) thrown;
  }

  void assertSound() {
    assertThat(steward.verify().violations()).isEmpty();
    new FeedCopy().assertCatchesUpWith(map);
  }
}
