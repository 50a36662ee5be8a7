package shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canonid.Alias;
import dev.canonid.AliasConflictException;
import dev.canonid.CanonicalId;
import dev.canonid.ExternalId;
import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.TestDatabase;
import dev.canonid.jdbc.messaging.Outbox;
import dev.canonid.jdbc.work.Worker;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

class ShopTest {
  /** The application's own script, run by Boot's plain SQL initialisation instead of Flyway. */
  private static final String[] PLAIN_SQL = {
    "spring.flyway.enabled=false",
    "spring.sql.init.mode=always",
    "spring.sql.init.schema-locations=classpath:db/migration/V1__orders.sql"
  };

  @ParameterizedTest
  @EnumSource
  void withFlywayMigrationsOfItsOwn(TestDatabase database) {
    String url = database.newUrl();
    try (ConfigurableApplicationContext shop = start(url)) {
      assertJoinsTransactions(shop);
    }
    try (ConfigurableApplicationContext restarted = start(url)) {
      assertThat(restarted.getBean(Flyway.class).info().applied())
          .extracting(migration -> migration.getScript())
          .containsExactly("V1__orders.sql");
      assertThat(restarted.getBean(JdbcIdentities.class).resolve(portal("1"))).isPresent();
    }
  }

  @ParameterizedTest
  @EnumSource
  void withoutFlywayMigrationsOfItsOwn(TestDatabase database) {
    try (ConfigurableApplicationContext shop = start(database.newUrl(), PLAIN_SQL)) {
      assertJoinsTransactions(shop);
    }
  }

  @ParameterizedTest
  @EnumSource
  void bootsFlywayRefusesExistingTablesUntilItIsTurnedOff(TestDatabase database) {
    String url = database.newUrl();
    start(url, PLAIN_SQL).close();

    assertThatThrownBy(() -> start(url, "spring.flyway.locations=classpath:none"))
        .hasStackTraceContaining("non-empty schema");
    try (ConfigurableApplicationContext shop = start(url, "spring.flyway.enabled=false")) {
      assertJoinsTransactions(shop);
    }
  }

  @Test
  void runsOnTheVersionsThatBootPins() {
    assertThat(Flyway.class.getResource("Flyway.class").toString()).contains("flyway-core-11.7.2");
    assertThat(org.h2.Driver.class.getPackage().getImplementationVersion()).isEqualTo("2.3.232");
  }

  private static void assertJoinsTransactions(ConfigurableApplicationContext shop) {
    Orders orders = shop.getBean(Orders.class);
    JdbcIdentities identities = shop.getBean(JdbcIdentities.class);
    LegacyAdapter billing = shop.getBean(LegacyAdapter.class);
    PlatformTransactionManager manager = shop.getBean(PlatformTransactionManager.class);

    CanonicalId committed = orders.place("1", "B-1", 1);
    assertThat(billing.toLegacy(committed)).isEqualTo(ExternalId.of("B-1"));

    // The application's own insert fails, after the library's three writes.
    assertThatThrownBy(() -> orders.place("2", "B-2", 0))
        .isInstanceOf(DataIntegrityViolationException.class);
    assertThat(identities.resolve(portal("2"))).isEmpty();
    assertThat(billing.findCanonical(ExternalId.of("B-2"))).isEmpty();

    // A refusal that is caught leaves the transaction usable.
    CanonicalId afterRefusal =
        new TransactionTemplate(manager)
            .execute(
                status -> {
                  CanonicalId order = identities.register(portal("3"));
                  assertThatThrownBy(() -> billing.bind(order, ExternalId.of("B-1")))
                      .isInstanceOf(AliasConflictException.class);
                  return orders.place("3", "B-3", 1);
                });

    // An inner transaction of its own outlives the outer one's rollback.
    TransactionTemplate inner = new TransactionTemplate(manager);
    inner.setPropagationBehavior(TransactionDefinition.PROPAGATION_REQUIRES_NEW);
    CanonicalId independent =
        new TransactionTemplate(manager)
            .execute(
                status -> {
                  status.setRollbackOnly();
                  orders.place("4", "B-4", 1);
                  return inner.execute(innerStatus -> orders.place("5", "B-5", 1));
                });
    assertThat(identities.resolve(portal("4"))).isEmpty();

    // Outside a transaction, a call commits by itself.
    CanonicalId alone = identities.register(portal("6"));
    assertThat(identities.resolve(portal("6"))).contains(alone);

    assertThat(sentMessages(shop)).containsExactlyInAnyOrder(committed, afterRefusal, independent);
    assertThat(
            shop.getBean(JdbcTemplate.class)
                .queryForList("select canonical_id from orders", UUID.class))
        .containsExactlyInAnyOrder(committed.value(), afterRefusal.value(), independent.value());
    assertThat(identities.steward().verify().isClean()).isTrue();
  }

  private static List<CanonicalId> sentMessages(ConfigurableApplicationContext shop) {
    List<CanonicalId> sent = new ArrayList<>();
    Outbox events = shop.getBean(Outbox.class);
    try (Worker worker =
        Worker.builder(shop.getBean(JdbcIdentities.class))
            .handle(events.sendingTo(message -> sent.add(message.entityId().orElseThrow())))
            .build()) {
      worker.drain();
    }
    return sent;
  }

  private static ConfigurableApplicationContext start(String url, String... properties) {
    return new SpringApplicationBuilder(Shop.class)
        .properties("spring.datasource.url=" + url, "logging.level.root=warn")
        .properties(properties)
        .run();
  }

  private static Alias portal(String id) {
    return Alias.of("order", "portal", id);
  }
}
