package dev.canonid.jdbc;

import static dev.canonid.jdbc.OnEachDatabase.a;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.Alias;
import dev.canonid.AliasConflictException;
import dev.canonid.CanonicalId;
import dev.canonid.EntityIdentity;
import dev.canonid.MergeResult;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only PostgreSQL has: memory for each savepoint, and table locks. */
final class PostgresLocksTest {
  private final HikariDataSource pool = TestDatabase.POSTGRESQL.newPool();
  private final JdbcIdentities map = JdbcIdentities.create(pool);

  @AfterEach
  void closePool() {
    pool.close();
  }

  /** Each savepoint that is left open keeps a lock, and some thousands exhaust shared memory. */
  @Test
  void longTransactionKeepsNoSavepointOpen() throws SQLException {
    try (Connection connection = pool.getConnection()) {
      connection.setAutoCommit(false);
      JdbcIdentities view = map.on(connection);
      for (int i = 0; i < 20; i++) {
        CanonicalId id = view.register(a("crm:" + i));
        view.steward().previewErase(id);
        assertThatThrownBy(() -> view.alias(id, a("crm:second")))
            .isInstanceOf(AliasConflictException.class);
      }

      assertThat(
              MapTables.cells(
                  connection,
                  "select 1 from pg_locks where pid = pg_backend_pid() and locktype = 'transactionid'"))
          .hasSize(1);
    }
  }

  /** Each subtransaction that writes takes a transaction ID, and a session caches only 64. */
  @Test
  void bulkCallIsOneSubtransaction() throws SQLException {
    List<Alias> aliases = IntStream.range(0, 100).mapToObj(i -> a("crm:" + i)).toList();
    try (Connection connection = pool.getConnection()) {
      connection.setAutoCommit(false);
      JdbcIdentities view = map.on(connection);
      view.registerAll(aliases);

      assertThat(
              MapTables.cells(
                  connection,
                  "select xmin::text from canonid.alias union select xmin::text from canonid.journal"))
          .hasSize(1);
    }
  }

  /** The ID was a survivor when the statement began, so it waits for that row. */
  @ParameterizedTest
  @ValueSource(strings = {"sap:refused", "crm:held"})
  void aliasThatWaitedForAMergeLetsGoOfTheMergedAwayRow(String alias) throws Exception {
    CanonicalId survivor = map.register(a("sap:1"));
    CanonicalId duplicate = map.register(a("crm:held"));
    try (Connection merger = begin();
        Connection waiter = begin()) {
      map.on(merger).merge(survivor, duplicate);
      Future<EntityIdentity> added = waiting(() -> map.on(waiter).alias(duplicate, a(alias)));
      merger.commit();

      if (alias.equals("crm:held")) {
        assertThat(added.get().canonicalId()).isEqualTo(survivor);
      } else {
        assertThatThrownBy(added::get).hasCauseInstanceOf(AliasConflictException.class);
      }
      assertThat(unlockedIds()).contains(duplicate.toString());
    }
  }

  @Test
  void mergeLocksNothingElseWhileItWaitsForItsFirstRow() throws Exception {
    CanonicalId first = map.register(a("crm:1"));
    CanonicalId second = map.register(a("crm:2"));
    CanonicalId third = map.register(a("crm:3"));
    try (Connection merger = begin();
        Connection waiter = begin()) {
      map.on(merger).merge(third, first);
      Future<MergeResult> merged = waiting(() -> map.on(waiter).merge(second, first));
      assertThat(unlockedIds()).containsExactly(second.toString());
      merger.commit();
      merged.get();
      waiter.commit();
    }
    assertThat(map.resolve(a("crm:3"))).contains(second);
  }

  private Connection begin() throws SQLException {
    Connection connection = pool.getConnection();
    connection.setAutoCommit(false);
    return connection;
  }

  private <T> Future<T> waiting(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    new Thread(task).start();
    String waiters =
        "select 1 from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";
    while (MapTables.cells(pool, waiters).isEmpty()) {
      assertThat(task).isNotDone();
    }
    return task;
  }

  private List<String> unlockedIds() {
    return MapTables.cells(pool, "select id from canonid.entity for update skip locked");
  }
}
