package dev.canonid.jdbc;

import static dev.canonid.jdbc.OnEachDatabase.a;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.Alias;
import dev.canonid.AliasConflictException;
import dev.canonid.CanonicalId;
import dev.canonid.Rules;
import dev.canonid.Steward;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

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

  @Test
  void writersGoOnWhileAChangeOfMatchingWaitsForAnOpenTransaction() throws Exception {
    JdbcIdentities patient =
        JdbcIdentities.builder(pool).lockTimeout(Duration.ofMinutes(2)).build();
    Rules rules = Rules.parse("customer.unused.matching = ignore-case");
    try (Connection open = pool.getConnection();
        Connection steward = pool.getConnection()) {
      open.setAutoCommit(false);
      map.on(open).register(a("crm:open"));
      steward.setAutoCommit(false);
      MapTables.execute(steward, "set local lock_timeout = '7s'");
      FutureTask<Void> change =
          new FutureTask<>(() -> patient.on(steward).steward().applyRules(rules), null);
      new Thread(change).start();
      String waiters =
          "select 1 from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";
      while (MapTables.cells(pool, waiters).isEmpty()) {
        assertThat(change).isNotDone();
      }

      for (int i = 0; i < 20; i++) {
        map.register(a("crm:" + i));
      }

      assertThat(change).isNotDone();
      open.commit();
      change.get();
      assertThat(MapTables.cells(steward, "show lock_timeout")).containsExactly("7s");
      steward.commit();
    }
    assertThat(map.steward().rules()).isEqualTo(rules);
  }

  @Test
  void knownAliasAfterARunOfNewOnesWaitsForNoLock() throws SQLException {
    JdbcIdentities impatient =
        JdbcIdentities.builder(pool).lockTimeout(Duration.ofSeconds(1)).build();
    CanonicalId known = impatient.register(a("crm:known"));
    for (int i = 0; i < 10; i++) {
      impatient.register(a("crm:" + i));
    }

    try (Connection writer = pool.getConnection()) {
      writer.setAutoCommit(false);
      map.on(writer).merge(map.register(a("web:survivor")), known);

      assertThat(impatient.register(a("crm:known"))).isEqualTo(known);
    }
  }

  @Test
  void changeOfMatchingDoesNotOverlookAnUncommittedAlias() throws SQLException {
    Steward impatient =
        JdbcIdentities.builder(pool).lockTimeout(Duration.ofSeconds(1)).build().steward();
    try (Connection writer = pool.getConnection()) {
      writer.setAutoCommit(false);
      map.on(writer).register(a("crm:Ann"));

      assertThatThrownBy(
              () -> impatient.applyRules(Rules.parse("customer.crm.matching = ignore-case")))
          .hasMessageContaining("waiting for a lock");
    }
  }
}
