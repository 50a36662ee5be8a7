package dev.canonid.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canonid.AliasConflictException;
import dev.canonid.CanonicalId;
import dev.canonid.EntityIdentity;
import dev.canonid.RuleViolationException;
import dev.canonid.Rules;
import dev.canonid.Steward;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Who waits for whom, on the databases that can keep writers out of a table. */
@ParameterizedClass
@EnumSource(
    names = {"POSTGRESQL", "MYSQL", "MARIADB"},
    value = TestDatabase.class)
final class ServerLocksTest extends OnADatabase {
  @Test
  void writersGoOnWhileAChangeOfMatchingWaitsForAnOpenTransaction() throws Exception {
    JdbcIdentities patient =
        JdbcIdentities.builder(pool).lockTimeout(Duration.ofMinutes(2)).build();
    Rules rules = Rules.parse("customer.unused.matching = ignore-case");
    try (Connection open = pool.getConnection();
        Connection changer = pool.getConnection()) {
      open.setAutoCommit(false);
      map.on(open).register(a("crm:open"));
      changer.setAutoCommit(false);
      changer.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
      if (database == TestDatabase.POSTGRESQL) {
        MapTables.execute(changer, "set local lock_timeout = '7s'");
      }
      Future<?> change =
          blocked(Executors.callable(() -> patient.on(changer).steward().applyRules(rules)));

      for (int i = 0; i < 20; i++) {
        map.register(a("crm:" + i));
      }

      assertThat(change).isNotDone();
      open.commit();
      change.get();
      if (database == TestDatabase.POSTGRESQL) {
        assertThat(MapTables.cells(changer, "show lock_timeout")).containsExactly("7s");
      }
      changer.commit();
    }
    assertThat(map.steward().rules()).isEqualTo(rules);
  }

  @Test
  void knownAliasAfterARunOfNewOnesWaitsForNoLock() throws SQLException {
    CanonicalId known = map.register(a("crm:known"));
    for (int i = 0; i < 10; i++) {
      map.register(a("crm:" + i));
    }

    try (Connection writer = pool.getConnection()) {
      writer.setAutoCommit(false);
      map.on(writer).merge(map.register(a("web:survivor")), known);

      assertThat(map.register(a("crm:known"))).isEqualTo(known);
    }
  }

  /** The rival leaves the entity with as many members as it had. */
  @Test
  void aliasThatWaitedForAMergeCountsAsAddedAfterIt() throws Exception {
    CanonicalId id = map.register(a("crm:1"));
    CanonicalId former = map.register(a("crm:2"));
    CanonicalId latter = map.register(a("crm:3"));
    map.merge(id, former);
    try (Connection rival = begin()) {
      map.on(rival).steward().unmerge(former);
      Future<EntityIdentity> added = blocked(() -> map.alias(id, a("web:w")));
      map.on(rival).merge(id, latter);
      rival.commit();
      added.get();
    }

    assertThat(map.steward().unmerge(latter).toReview()).containsExactly(a("web:w"));
  }

  @Test
  void aliasThatWaitedForAWriterObeysTheRulesThatItLeft() throws Exception {
    CanonicalId id = map.register(a("crm:1"));
    try (Connection rival = begin()) {
      map.on(rival).alias(id, a("sap:1"));
      Future<EntityIdentity> added = blocked(() -> map.alias(id, a("web:w")));
      map.on(rival).steward().applyRules(Rules.parse("customer.web.pattern = [0-9]+"));
      rival.commit();

      assertThatThrownBy(added::get).hasCauseInstanceOf(RuleViolationException.class);
    }
  }

  /** The rival takes the alias, or the entity's one place in the system, while the waiter waits. */
  @ParameterizedTest
  @CsvSource({"true, true", "false, true", "true, false"})
  void aliasThatLosesARaceIsRefusedAndKeepsNothing(boolean known, boolean forTheKey)
      throws Exception {
    CanonicalId id = known ? map.register(a("crm:1")) : CanonicalId.generate();
    try (Connection rival = begin();
        Connection waiter = beginReadCommitted()) {
      CanonicalId winner = forTheKey ? CanonicalId.generate() : id;
      map.on(rival).alias(winner, a(forTheKey ? "web:w" : "web:other"));
      Future<EntityIdentity> added = blocked(() -> map.on(waiter).alias(id, a("web:w")));
      rival.commit();

      assertThatThrownBy(added::get).hasCauseInstanceOf(AliasConflictException.class);
      // InnoDB keeps the locks of what it rolls back to a savepoint.
      if (!database.isInnoDb()) {
        assertThat(MapTables.cells(pool, "select id from canonid.entity for update skip locked"))
            .hasSize(known && forTheKey ? 2 : 1);
      }
      map.on(waiter).register(a("sap:goes-on"));
      waiter.commit();
    }
    assertThat(map.resolve(id).isPresent()).isEqualTo(known);
    assertSound();
  }

  @Test
  void aliasThatTimesOutLeavesTheCallersTransactionUsable() throws SQLException {
    JdbcIdentities impatient =
        JdbcIdentities.builder(pool).lockTimeout(Duration.ofSeconds(1)).build();
    CanonicalId id = map.register(a("crm:1"));
    try (Connection holder = begin();
        Connection waiter = begin()) {
      map.on(holder).alias(id, a("web:w"));
      map.on(waiter).register(a("crm:before"));
      assertThatThrownBy(() -> impatient.on(waiter).alias(id, a("sap:s")))
          .hasMessageContaining("waiting for a lock");
      waiter.commit();
    }
    assertThat(map.resolve(a("crm:before"))).isPresent();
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
