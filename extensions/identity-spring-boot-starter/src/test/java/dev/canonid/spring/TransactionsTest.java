package dev.canonid.spring;

import static dev.canonid.spring.Applications.ORDER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canonid.Identities;
import dev.canonid.jdbc.HostTransactions;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.TestDatabase;
import java.io.IOException;
import java.sql.Connection;
import java.util.Optional;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Which manager the map follows. The application in src/it tests what it does in a transaction. */
final class TransactionsTest {
  private final DataSource ours = new DriverManagerDataSource(TestDatabase.H2.newUrl());
  private final DataSource other = new DriverManagerDataSource(TestDatabase.H2.newUrl());
  private final JdbcTransactionManager manager = new JdbcTransactionManager(ours);
  private final ApplicationContextRunner application =
      Applications.withoutDatabase().withBean(DataSource.class, () -> ours);

  @Test
  void handlersRunOnTheMapsDataSourceThoughAnotherManagerIsPrimary() {
    withPrimary(() -> new JdbcTransactionManager(other))
        .withBean("ours", PlatformTransactionManager.class, () -> manager)
        .run(
            context -> {
              Identities map = context.getBean(Identities.class);
              IOException failure = new IOException();
              HostTransactions.Work<Object> work =
                  connection -> {
                    map.register(ORDER);
                    throw failure;
                  };

              assertThatThrownBy(() -> context.getBean(HostTransactions.class).runInNew(work))
                  .isSameAs(failure);
              assertThat(map.resolve(ORDER)).isEmpty();
            });
  }

  @Test
  void withNoManagerOnItsDataSourceTheStartFails() {
    withPrimary(() -> new JdbcTransactionManager(other))
        .run(
            context ->
                assertThat(context)
                    .getFailure()
                    .hasMessageContaining("no JDBC or JPA transaction"));
  }

  @Test
  void ofSeveralManagersOneMustBePrimary() {
    application
        .withBean("one", PlatformTransactionManager.class, () -> manager)
        .withBean("two", PlatformTransactionManager.class, () -> new JdbcTransactionManager(ours))
        .run(context -> assertThat(context).getFailure().hasMessageContaining("@Primary"));
    withPrimary(() -> new JdbcTransactionManager(ours))
        .withBean("two", PlatformTransactionManager.class, () -> new JdbcTransactionManager(ours))
        .run(context -> assertThat(context).hasNotFailed());
  }

  @Test
  void anApplicationsOwnMapNeedsNoManager() {
    application
        .withBean(JdbcIdentities.class, () -> JdbcIdentities.create(ours))
        .run(context -> assertThat(context).hasSingleBean(Identities.class));
  }

  @Test
  void anApplicationsOwnHostTransactionsAreUsed() throws Exception {
    try (Connection lent = ours.getConnection()) {
      lent.setAutoCommit(false);
      HostTransactions own =
          new HostTransactions() {
            @Override
            public Optional<Connection> current() {
              return Optional.of(lent);
            }

            @Override
            public <T> T runInNew(Work<T> work) {
              throw new UnsupportedOperationException();
            }
          };
      application
          .withBean(HostTransactions.class, () -> own)
          .run(
              context -> {
                context.getBean(Identities.class).register(ORDER);
                lent.rollback();
                assertThat(context.getBean(Identities.class).resolve(ORDER)).isEmpty();
              });
    }
  }

  @Test
  void mapJoinsAManagerThatIsNoBean() {
    withPrimary(() -> new JdbcTransactionManager(ours))
        .run(context -> assertRollsBack(context.getBean(Identities.class)));
  }

  @Test
  void mapSeesThroughATransactionAwareProxy() {
    Applications.withoutDatabase()
        .withBean(DataSource.class, () -> new TransactionAwareDataSourceProxy(ours))
        .withBean(PlatformTransactionManager.class, () -> manager)
        .run(context -> assertRollsBack(context.getBean(Identities.class)));
  }

  private void assertRollsBack(Identities map) {
    new TransactionTemplate(manager)
        .executeWithoutResult(
            transaction -> {
              map.register(ORDER);
              transaction.setRollbackOnly();
            });
    assertThat(map.resolve(ORDER)).isEmpty();
  }

  private ApplicationContextRunner withPrimary(Supplier<PlatformTransactionManager> primary) {
    return application.withBean(
        "primary", PlatformTransactionManager.class, primary, bean -> bean.setPrimary(true));
  }
}
