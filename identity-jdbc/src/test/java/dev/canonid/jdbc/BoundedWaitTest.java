package dev.canonid.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.CanonicalId;
import dev.canonid.EntityIdentity;
import dev.canonid.LoadOptions;
import dev.canonid.LoadRow;
import dev.canonid.Rules;
import dev.canonid.StoreException.Retry;
import dev.canonid.contract.FeedCopy;
import dev.canonid.contract.Race;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** No call waits for ever. The suite's own time limit is what fails a test here that hangs. */
final class BoundedWaitTest extends OnEachDatabase {
  @Test
  void poolOfOneServesEveryOperationAndWhenExhaustedSaysSo() throws SQLException {
    try (HikariDataSource single =
        database.newPool(
            config -> {
              config.setMaximumPoolSize(1);
              config.setConnectionTimeout(500);
            })) {
      JdbcIdentities alone = JdbcIdentities.create(single);
      CanonicalId first = alone.register(a("crm:1"));
      CanonicalId second = alone.register(a("crm:2"));
      alone.steward().previewMerge(first, second);
      alone.merge(first, second);
      alone
          .steward()
          .load(
              Stream.of(LoadRow.of(1, "customer").with("crm", "3")),
              LoadOptions.joining().withDryRun(true));
      alone.steward().rekey(Rules.parse("customer.crm.matching = ignore-case"));
      assertThat(alone.steward().repair().isClean()).isTrue();
      new FeedCopy().assertCatchesUpWith(alone);

      try (Connection onlyOne = single.getConnection()) {

        assertThat(alone.on(onlyOne).register(a("crm:2"))).isEqualTo(first);
        assertThat(failure(Retry.CALL, () -> alone.resolve(first)))
            .hasMessageContainingAll("unavailable", "total=1, active=1");
      }
      assertThat(alone.resolve(second)).contains(first);
    }
  }

  @Test
  void lockThatIsNeverReleasedEndsEachKindOfWriteAndBlocksNoRead() throws SQLException {
    CanonicalId id = entity("crm:1");
    JdbcIdentities impatient =
        JdbcIdentities.builder(pool).lockTimeout(Duration.ofMillis(100)).build();
    try (Connection holder = begin();
        Connection caller = begin()) {
      map.on(holder).alias(id, a("web:w"));

      List<Object> failures =
          Race.run(
              () -> failure(Retry.CALL, () -> impatient.alias(id, a("sap:s"))),
              () -> failure(Retry.CALL, () -> impatient.register(a("web:w"))),
              () -> failure(Retry.CALL, () -> impatient.steward().previewErase(id)),
              () -> failure(Retry.TRANSACTION, () -> impatient.on(caller).steward().erase(id)));

      assertThat(failures).allMatch(failure -> failure.toString().contains("waiting for a lock"));
      assertThat(impatient.identitiesOf(id)).hasSize(1);
      assertThat(impatient.steward().changes(0, 10)).hasSize(1);
      assertThat(impatient.steward().verify().isClean()).isTrue();
    }
    assertSound();
  }

  /** H2 by itself gives up after its {@code LOCK_TIMEOUT}. */
  @Test
  void writeOutwaitsTheDatabasesShortLockTimeout() throws Exception {
    CanonicalId id = entity("crm:1");
    try (Connection holder = begin();
        Connection waiter = pool.getConnection()) {
      if (database == TestDatabase.H2) {
        MapTables.execute(waiter, "set lock_timeout 20");
      }
      map.on(holder).alias(id, a("web:w"));
      Future<EntityIdentity> added = blocked(() -> map.on(waiter).alias(id, a("sap:s")));
      Thread.sleep(200);

      holder.commit();

      assertThat(added.get().canonicalId()).isEqualTo(id);
      pool.evictConnection(waiter);
    }
  }
}
