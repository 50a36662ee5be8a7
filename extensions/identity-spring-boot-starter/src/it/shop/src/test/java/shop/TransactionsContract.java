package shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.springframework.transaction.TransactionDefinition.PROPAGATION_NOT_SUPPORTED;
import static org.springframework.transaction.TransactionDefinition.PROPAGATION_REQUIRES_NEW;
import static org.springframework.transaction.support.TransactionSynchronizationManager.registerSynchronization;

import dev.canonid.Alias;
import dev.canonid.AliasConflictException;
import dev.canonid.CanonicalId;
import dev.canonid.StoreException;
import dev.canonid.jdbc.TestDatabase;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionTemplate;
import shop.RunningShop.AutoCommit;
import shop.RunningShop.Manager;

/** Which transaction a call of the map joins. It shares its shop with the tests of handlers. */
abstract class TransactionsContract extends HandlersContract {
  private final TransactionTemplate elsewhere =
      new TransactionTemplate(
          new JdbcTransactionManager(new DriverManagerDataSource(TestDatabase.H2.newUrl())));

  TransactionsContract(TestDatabase database, Manager manager, AutoCommit autoCommit) {
    super(database, manager, autoCommit);
  }

  @Test
  void hibernateMakesUuidColumns() {
    String schema = shop.database.isInnoDb() ? " and table_schema = database()" : "";
    String type = shop.database == TestDatabase.MYSQL ? "binary" : "uuid";
    assertThat(
            shop.jdbc.queryForList(
                "select lower(data_type) from information_schema.columns"
                    + " where lower(table_name) = 'purchase' and lower(column_name) <> 'quantity'"
                    + schema,
                String.class))
        .containsExactly(type, type);
  }

  @Test
  void outsideATransactionEachCallCommits() {
    write();
    assertWritten(true);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void writesStandOrFallWithTheApplications(boolean commits) {
    in(
        shop.transactions(),
        commits,
        () -> {
          shop.save(name);
          write();
        });
    assertWritten(commits);
    assertThat(shop.rows(name)).isEqualTo(commits ? 1 : 0);
  }

  /** JPA saves the first row and runs its callback within the commit, and then meets the second. */
  @Test
  void failureDuringTheCommitUndoesEverything() {
    Runnable work =
        () -> {
          write();
          shop.save(name);
          shop.save(TOO_LONG);
        };
    assertThatThrownBy(() -> in(shop.transactions(), true, work))
        .isInstanceOf(DataAccessException.class);
    assertWritten(false);
    assertThat(shop.audits(name)).isZero();
  }

  @Test
  void refusalThatIsCaughtLeavesTheTransactionUsable() {
    in(
        shop.transactions(),
        true,
        () -> {
          write();
          CanonicalId other = shop.map.register(alias("other " + name));
          assertThatThrownBy(() -> shop.map.alias(other, alias(name)))
              .isInstanceOf(AliasConflictException.class);
          shop.save(name);
        });
    assertWritten(true);
    assertThat(shop.rows(name)).isEqualTo(1);
  }

  /** MySQL and MariaDB are at REPEATABLE READ, where the first read takes a snapshot. */
  @Test
  void writeToWhatARivalMergedMeanwhileReachesTheSurvivorOrAsksForARetry() {
    CanonicalId survivor = shop.map.register(Alias.of("order", "portal", name));
    CanonicalId duplicate = shop.map.register(Alias.of("order", "crm", name));
    Runnable work =
        () -> {
          shop.save(name);
          shop.map.resolve(alias(name));
          CompletableFuture.runAsync(() -> shop.map.merge(survivor, duplicate)).join();
          shop.map.alias(duplicate, alias(name));
        };

    if (shop.database.isInnoDb()) {
      assertThatThrownBy(() -> in(shop.transactions(), true, work))
          .isInstanceOfSatisfying(StoreException.class, e -> assertThat(e.isRetryable()).isTrue());
      in(shop.transactions(), true, () -> shop.map.alias(duplicate, alias(name)));
    } else {
      in(shop.transactions(), true, work);
    }
    assertThat(shop.map.resolve(alias(name))).contains(survivor);
    assertThat(shop.rows(name)).isEqualTo(shop.database.isInnoDb() ? 0 : 1);
  }

  @ParameterizedTest
  @ValueSource(ints = {PROPAGATION_REQUIRES_NEW, PROPAGATION_NOT_SUPPORTED})
  void suspendedTransactionIsNotJoined(int propagation) {
    TransactionTemplate inner = shop.transactions();
    inner.setPropagationBehavior(propagation);
    in(
        shop.transactions(),
        false,
        () -> {
          in(inner, true, this::write);
          shop.map.register(alias("outer " + name));
        });
    assertWritten(true);
    assertThat(shop.map.resolve(alias("outer " + name))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void underAnotherDataSourcesTransactionEachCallCommits(boolean commits) {
    in(
        elsewhere,
        commits,
        () -> {
          shop.rows(name); // Spring now keeps a connection of the map's pool on this thread.
          write();
        });
    assertWritten(true);
  }

  @Test
  void anotherDataSourcesTransactionDoesNotHideOurs() {
    in(
        shop.transactions(),
        false,
        () -> {
          in(elsewhere, true, this::write);
          write();
        });
    assertWritten(false);
  }

  @Test
  void writeInAfterCommitCommitsByItself() {
    in(
        shop.transactions(),
        true,
        () ->
            registerSynchronization(
                new TransactionSynchronization() {
                  @Override
                  public int getOrder() {
                    return HIGHEST_PRECEDENCE;
                  }

                  @Override
                  public void afterCommit() {
                    write();
                    // Asked here, since restoring auto-commit would commit a joined write too.
                    assertThat(isSeenByAnotherThread()).isTrue();
                  }
                }));
    assertWritten(true);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void writeInAfterCompletionCommitsByItself(boolean commits) {
    in(
        shop.transactions(),
        commits,
        () ->
            registerSynchronization(
                new TransactionSynchronization() {
                  @Override
                  public void afterCompletion(int status) {
                    in(shop.transactions(), true, TransactionsContract.this::write);
                  }
                }));
    assertWritten(true);
  }

  @Test
  void writeInBeforeCommitJoins() {
    in(
        shop.transactions(),
        true,
        () ->
            registerSynchronization(
                new TransactionSynchronization() {
                  @Override
                  public void beforeCommit(boolean readOnly) {
                    write();
                    assertThat(isSeenByAnotherThread()).isFalse();
                  }
                }));
    assertWritten(true);
  }

  /** H2 ignores the read-only flag, and so may MariaDB's driver. */
  @Test
  void readOnlyTransactionLooksUpAndLosesNoWrite() {
    CanonicalId known = shop.map.register(alias("known " + name));
    TransactionTemplate readOnly = shop.transactions();
    readOnly.setReadOnly(true);

    in(readOnly, true, () -> assertThat(shop.map.resolve(alias("known " + name))).contains(known));
    Throwable refusal = catchThrowable(() -> in(readOnly, true, this::write));

    if (shop.database == TestDatabase.H2) {
      assertThat(refusal).isNull();
    } else if (shop.database != TestDatabase.MARIADB || refusal != null) {
      assertThat(refusal).isInstanceOf(StoreException.class).hasMessageContaining("read-only");
    }
    assertWritten(refusal == null);
  }

  private void write() {
    shop.map.register(alias(name));
    shop.publish(name);
  }

  private boolean isSeenByAnotherThread() {
    return CompletableFuture.supplyAsync(() -> shop.map.resolve(alias(name)).isPresent()).join();
  }

  private void assertWritten(boolean written) {
    assertThat(shop.map.resolve(alias(name)).isPresent()).isEqualTo(written);
    assertThat(shop.events(name)).isEqualTo(written ? 1 : 0);
  }
}
