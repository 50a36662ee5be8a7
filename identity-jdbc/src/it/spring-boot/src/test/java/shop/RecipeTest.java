package shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.transaction.support.TransactionSynchronizationManager.getResourceMap;
import static org.springframework.transaction.support.TransactionSynchronizationManager.registerSynchronization;

import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.Alias;
import dev.canonid.ExternalId;
import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.TestDatabase;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Inbox;
import dev.canonid.jdbc.messaging.Receipt;
import dev.canonid.jdbc.work.Worker;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionTemplate;

/** Auto-commit is off, so that a write on a connection that nobody commits is lost. */
class RecipeTest {
  @Nested
  class H2 extends Contract {
    H2() {
      super(TestDatabase.H2);
    }
  }

  @Nested
  class Postgresql extends Contract {
    Postgresql() {
      super(TestDatabase.POSTGRESQL);
    }
  }

  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  abstract static class Contract {
    private final ConfigurableApplicationContext shop;
    private final JdbcIdentities map;
    private final TransactionTemplate transactions;

    Contract(TestDatabase database) {
      shop =
          new SpringApplicationBuilder(Shop.class)
              .properties(
                  "spring.datasource.url=" + database.newUrl(),
                  "spring.datasource.hikari.auto-commit=false",
                  "logging.level.root=warn")
              .run();
      map = shop.getBean(JdbcIdentities.class);
      transactions = shop.getBean(TransactionTemplate.class);
    }

    @AfterEach
    void nothingLeaks() {
      assertThat(shop.getBean(HikariDataSource.class).getHikariPoolMXBean().getActiveConnections())
          .isZero();
      assertThat(getResourceMap()).isEmpty();
    }

    @AfterAll
    void stop() {
      shop.close();
    }

    @Test
    void writeUnderAnotherDataSourcesTransactionIsKept() {
      new TransactionTemplate(
              new JdbcTransactionManager(new DriverManagerDataSource(TestDatabase.H2.newUrl())))
          .executeWithoutResult(
              transaction -> {
                orders(); // Spring now keeps a connection of the map's pool on this thread.
                map.register(billing("elsewhere"));
              });
      assertThat(map.resolve(billing("elsewhere"))).isPresent();
    }

    @Test
    void writesAfterTheCommitAreKept() {
      transactions.executeWithoutResult(
          transaction ->
              registerSynchronization(
                  new TransactionSynchronization() {
                    @Override
                    public void afterCommit() {
                      map.register(billing("after commit"));
                    }

                    @Override
                    public void afterCompletion(int status) {
                      map.register(billing("after completion"));
                    }
                  }));
      assertThat(map.resolve(billing("after commit"))).isPresent();
      assertThat(map.resolve(billing("after completion"))).isPresent();
    }

    @Test
    void writeAfterARollbackIsKept() {
      transactions.executeWithoutResult(
          transaction -> {
            transaction.setRollbackOnly();
            registerSynchronization(
                new TransactionSynchronization() {
                  @Override
                  public void afterCompletion(int status) {
                    map.register(billing("after rollback"));
                  }
                });
          });
      assertThat(map.resolve(billing("after rollback"))).isPresent();
    }

    @Test
    void handlerThatWritesAndParksLeavesOneRow() {
      Inbox inbox =
          Inbox.of(
              map,
              "orders",
              (message, connection) -> {
                shop.getBean(Orders.class).place("P-1", "B-1", 1);
                shop.getBean(LegacyAdapter.class).toCanonical(ExternalId.of("late"));
              });

      assertThat(inbox.receive(Envelope.builder("order").build())).isEqualTo(Receipt.PARKED);
      assertThat(orders()).isZero();
      map.register(billing("late"));
      try (Worker worker = Worker.builder(map).handle(inbox.retrying()).build()) {
        worker.drain();
      }
      assertThat(orders()).isEqualTo(1);
    }

    private int orders() {
      return shop.getBean(JdbcTemplate.class)
          .queryForObject("select count(*) from orders", Integer.class);
    }

    private static Alias billing(String id) {
      return Alias.of("order", "billing", id);
    }
  }
}
