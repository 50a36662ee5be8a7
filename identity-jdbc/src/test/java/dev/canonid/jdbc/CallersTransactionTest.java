package dev.canonid.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canonid.AliasConflictException;
import dev.canonid.CanonicalId;
import dev.canonid.Change;
import dev.canonid.EntityIdentity;
import dev.canonid.EntityStatus;
import dev.canonid.EraseResult;
import dev.canonid.Identities;
import dev.canonid.LoadOptions;
import dev.canonid.LoadReport;
import dev.canonid.LoadRow;
import dev.canonid.Rules;
import dev.canonid.StoreException;
import dev.canonid.StoreException.Retry;
import dev.canonid.contract.Race;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The map inside a transaction that the application owns. */
final class CallersTransactionTest extends OnEachDatabase {
  @BeforeEach
  void createTheApplicationsTable() {
    MapTables.execute(pool, "create table if not exists invoice (n integer); delete from invoice");
  }

  @AfterEach
  void mapIsSound() {
    assertSound();
  }

  @Test
  void afterAConflictTheCallersOtherWritesCommit() throws SQLException {
    entity("crm:1");
    CanonicalId minted = CanonicalId.generate();
    try (Connection connection = begin()) {
      JdbcIdentities view = map.on(connection);
      MapTables.execute(connection, "insert into invoice values (1)");
      view.register(a("crm:2"));

      assertThatThrownBy(() -> view.alias(minted, a("crm:1")))
          .isInstanceOf(AliasConflictException.class);

      MapTables.execute(connection, "insert into invoice values (2)");
      connection.commit();
    }
    assertThat(invoices()).containsExactly("1", "2");
    assertThat(map.resolve(a("crm:2"))).isPresent();
    assertThat(steward.status(minted)).isEqualTo(EntityStatus.UNKNOWN);
  }

  /** A large batch is inserted in another way than a small one. */
  @ParameterizedTest
  @ValueSource(ints = {1, 150})
  void afterALoadLosesARaceTheCallersOtherWritesCommit(int rows) throws Exception {
    try (Connection winner = begin();
        Connection loser = beginReadCommitted()) {
      CanonicalId won = map.on(winner).register(a("crm:1"));
      MapTables.execute(loser, "insert into invoice values (1)");
      Stream<LoadRow> table =
          IntStream.rangeClosed(1, rows)
              .mapToObj(i -> LoadRow.of(i, "customer").with("crm", "" + i));
      Future<LoadReport> load =
          blocked(() -> map.on(loser).steward().load(table, LoadOptions.joining()));

      winner.commit();

      assertThat(load.get().entitiesCreated()).isEqualTo(rows - 1);
      loser.commit();
      assertThat(map.resolve(a("crm:1"))).contains(won);
    }
    assertThat(invoices()).containsExactly("1");
    assertThat(steward.stats().entities()).isEqualTo(rows);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void registerWaitsForARivalAndTakesItsIdOnlyIfThatCommits(boolean commits) throws Exception {
    try (Connection rival = begin();
        Connection waiter = begin()) {
      CanonicalId rivals = map.on(rival).register(a("crm:1"));
      MapTables.execute(waiter, "insert into invoice values (1)");
      Future<CanonicalId> registered = blocked(() -> map.on(waiter).register(a("crm:1")));

      if (commits) {
        rival.commit();
      } else {
        rival.rollback();
      }

      assertThat(registered.get().equals(rivals)).isEqualTo(commits);
      waiter.commit();
    }
    assertThat(invoices()).containsExactly("1");
    assertThat(steward.stats().entities()).isEqualTo(1);
  }

  @Test
  void aliasThatWaitedForAMergeGoesToTheNewSurvivor() throws Exception {
    CanonicalId a = entity("crm:a");
    CanonicalId b = entity("crm:b");
    try (Connection merger = begin()) {
      map.on(merger).merge(a, b);
      Future<EntityIdentity> added = blocked(() -> map.alias(b, a("web:w")));

      merger.commit();

      assertThat(added.get().canonicalId()).isEqualTo(a);
    }
  }

  @Test
  void aliasThatWaitedForAnUnmergeGoesToTheRestoredEntity() throws Exception {
    CanonicalId a = entity("crm:a");
    CanonicalId b = entity("crm:b");
    map.merge(a, b);
    try (Connection unmerger = begin();
        Connection waiter = beginReadCommitted()) {
      map.on(unmerger).steward().unmerge(b);
      Future<EntityIdentity> added = blocked(() -> map.on(waiter).alias(b, a("web:w")));

      unmerger.commit();

      assertThat(added.get().canonicalId()).isEqualTo(b);
      // The waiter holds the restored one. InnoDB lets go of no row before the transaction ends.
      if (!database.isInnoDb()) {
        map.alias(a, a("sap:s"));
      }
      Future<EraseResult> erasure = blocked(() -> steward.previewErase(b));
      waiter.commit();
      assertThat(erasure.get().aliases()).contains(a("web:w"));
    }
  }

  @Test
  void othersSeeNothingBeforeTheCommitAndRollbackTakesAllBack() throws SQLException {
    CanonicalId kept = entity("crm:kept");
    try (Connection connection = begin()) {
      JdbcIdentities view = map.on(connection).as("ann").because("why");
      CanonicalId created = view.register(a("crm:1"));
      view.merge(created, kept);
      view.steward().applyRules(Rules.parse("customer.web.matching = ignore-case"));
      assertThat(view.resolve(kept)).contains(created);
      assertThat(map.resolve(kept)).contains(kept);

      view.close();
      connection.rollback();

      assertThat(connection.getAutoCommit()).isFalse();
      assertThat(steward.status(created)).isEqualTo(EntityStatus.UNKNOWN);
    }
    assertThat(steward.changes(0, 10)).hasSize(1);
    assertThat(entity("web:Ann")).isNotEqualTo(entity("web:ann"));
  }

  @Test
  void previewUndoesItselfAndNothingOfTheCallers() throws SQLException {
    try (Connection connection = begin()) {
      JdbcIdentities view = map.on(connection);
      CanonicalId id = view.register(a("crm:1"));

      assertThat(view.steward().previewErase(id).changed()).isTrue();

      connection.commit();
      assertThat(map.resolve(a("crm:1"))).contains(id);
    }
  }

  @Test
  void onAnAutoCommitConnectionEachCallCommitsAndLeavesItAsItWas() throws SQLException {
    try (Connection connection = pool.getConnection()) {
      int level = connection.getTransactionIsolation();
      JdbcIdentities view = map.on(connection);
      CanonicalId id = view.register(a("crm:1"));
      view.alias(id, a("web:w"));
      view.steward().verify();

      assertThat(map.resolve(a("web:w"))).contains(id);
      assertThat(connection.getAutoCommit()).isTrue();
      assertThat(connection.getTransactionIsolation()).isEqualTo(level);
    }
  }

  @Test
  void sharedMapJoinsTheHostsTransactionWhileThereIsOne() throws SQLException {
    AtomicReference<Connection> current = new AtomicReference<>();
    Identities shared =
        JdbcIdentities.builder(pool)
            .hostTransactions(() -> Optional.ofNullable(current.get()))
            .build()
            .as("app");
    try (Connection connection = begin()) {
      current.set(connection);
      CanonicalId id = shared.register(a("crm:rolled-back"));
      shared.steward().split(id, Set.of(a("crm:rolled-back")));
      assertThat(shared.resolve(id)).contains(id);
      current.set(null);
      shared.register(a("crm:own"));
      connection.rollback();
    }

    assertThat(MapTables.cells(pool, "select external_id from canonid.entity_identity"))
        .containsExactly("own");
  }

  @Test
  void ofTwoCallersInADeadlockOneIsToldToRetryItsTransaction() {
    List<CanonicalId> ids = List.of(entity("crm:0"), entity("crm:1"));
    CyclicBarrier bothHoldOne = new CyclicBarrier(2);

    List<Object> outcomes =
        Race.run(
            2,
            i ->
                () -> {
                  try (Connection connection = begin()) {
                    map.on(connection).alias(ids.get(i), a("web:" + i));
                    bothHoldOne.await();
                    map.on(connection).alias(ids.get(1 - i), a("sap:" + i));
                    connection.commit();
                    return "committed";
                  } catch (StoreException e) {
                    assertThat(e).hasMessageContaining("retry the whole transaction");
                    return e.retry();
                  }
                });

    assertThat(outcomes).contains(Retry.TRANSACTION).isSubsetOf(Retry.TRANSACTION, "committed");
    assertThat(steward.stats().aliases()).isEqualTo(outcomes.contains("committed") ? 4 : 2);
  }

  @Test
  void feedDoesNotSkipAnEntryThatCommitsLate() throws SQLException {
    try (Connection slow = begin()) {
      CanonicalId late = map.on(slow).register(a("crm:late"));
      entity("crm:early");
      List<Change> first = steward.changes(0, 10);
      assertThat(first).hasSize(1);

      slow.commit();

      assertThat(steward.changes(first.get(0).position(), 10))
          .extracting(Change::entity)
          .containsExactly(Optional.of(late));
    }
  }

  @Test
  void writeWhoseJournalEntryFailsIsUndoneAndItsErrorQuotesNoValue() throws SQLException {
    MapTables.execute(
        pool, "alter table canonid.journal add constraint not_bo check (actor <> 'bo')");
    try (Connection connection = begin()) {
      MapTables.execute(connection, "insert into invoice values (1)");
      for (Identities view :
          List.of(map.as("bo").because("secret"), map.on(connection).as("bo").because("secret"))) {
        assertThat(failure(Retry.NEVER, () -> view.register(a("crm:secret"))))
            .hasMessageNotContaining("secret");
        assertThat(failure(Retry.NEVER, () -> view.alias(CanonicalId.generate(), a("crm:secret"))))
            .hasMessageNotContaining("secret");
      }
      connection.commit();
    } finally {
      MapTables.execute(pool, "alter table canonid.journal drop constraint not_bo");
    }
    assertThat(invoices()).containsExactly("1");
    assertThat(steward.stats().entities()).isZero();
  }

  private List<String> invoices() {
    return MapTables.cells(pool, "select n from invoice order by n");
  }
}
