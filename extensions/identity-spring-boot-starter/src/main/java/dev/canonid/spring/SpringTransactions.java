package dev.canonid.spring;

import dev.canonid.jdbc.HostTransactions;
import java.sql.Connection;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.support.DefaultTransactionDefinition;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.util.function.SingletonSupplier;

/** Spring's transactions on one {@code DataSource}. Thread-safe. */
final class SpringTransactions implements HostTransactions, SmartInitializingSingleton {
  private static final TransactionDefinition NEW =
      new DefaultTransactionDefinition(TransactionDefinition.PROPAGATION_REQUIRES_NEW);
  private static final TransactionDefinition CURRENT =
      new DefaultTransactionDefinition(TransactionDefinition.PROPAGATION_MANDATORY);

  private final DataSource dataSource;
  private final EndedTransactions ended;
  private final JdbcProbe jdbc;

  // Found late: JPA's manager needs the entity listeners, which may need the map.
  private final SingletonSupplier<PlatformTransactionManager> manager;

  SpringTransactions(
      DataSource dataSource,
      ObjectProvider<PlatformTransactionManager> managers,
      EndedTransactions ended) {
    this.dataSource = dataSource;
    this.ended = ended;
    this.jdbc = new JdbcProbe(dataSource);
    this.manager = SingletonSupplier.of(() -> choose(managers, dataSource));
  }

  /** Fails the start, rather than the first message, if no manager fits. */
  @Override
  public void afterSingletonsInstantiated() {
    manager.obtain();
  }

  @Override
  public Optional<Connection> current() {
    return TransactionSynchronizationManager.getResource(dataSource)
                instanceof ConnectionHolder holder
            && isTransaction(holder)
            && !ended.contains(holder)
        ? Optional.of(holder.getConnection())
        : Optional.empty();
  }

  // A TransactionTemplate would wrap a checked exception, and lose it if the rollback failed.
  @Override
  public <T> T runInNew(Work<T> work) throws Exception {
    PlatformTransactionManager transactions = manager.obtain();
    TransactionStatus transaction = transactions.getTransaction(NEW);
    T result;
    try {
      result = work.run(current().orElseThrow(() -> exposesNoConnection(transactions)));
    } catch (Throwable failure) {
      try {
        transactions.rollback(transaction);
      } catch (RuntimeException e) {
        failure.addSuppressed(e);
      }
      throw failure;
    }
    HandlerCommit.run(transactions, transaction, dataSource);
    return result;
  }

  @Override
  public boolean buffersWrites() {
    return current().isPresent() && !jdbc.seesTransaction();
  }

  @Override
  public void flush() {
    new TransactionTemplate(manager.obtain(), CURRENT)
        .executeWithoutResult(TransactionStatus::flush);
  }

  /**
   * Under another {@code DataSource}'s transaction, a {@code JdbcTemplate} binds a connection of
   * ours that nobody commits. It is marked as synchronized, as the JDBC manager's is and JPA's is
   * not.
   */
  private boolean isTransaction(ConnectionHolder holder) {
    return !holder.isSynchronizedWithTransaction() || jdbc.seesTransaction();
  }

  private static PlatformTransactionManager choose(
      ObjectProvider<PlatformTransactionManager> managers, DataSource dataSource) {
    List<PlatformTransactionManager> fitting =
        managers.stream()
            .filter(manager -> DataSources.of(manager).filter(dataSource::equals).isPresent())
            .toList();
    if (fitting.size() == 1) {
      return fitting.get(0);
    }
    PlatformTransactionManager primary = managers.getIfUnique();
    if (primary != null && fitting.contains(primary)) {
      return primary;
    }
    throw new IllegalStateException(
        fitting.isEmpty()
            ? "Canonid found no JDBC or JPA transaction manager on its DataSource."
                + " Define one, or a HostTransactions bean."
            : "Canonid found several transaction managers on its DataSource."
                + " Mark the one that should run its handlers as @Primary.");
  }

  private static IllegalStateException exposesNoConnection(PlatformTransactionManager manager) {
    return new IllegalStateException(
        manager.getClass().getName() + " does not expose its transaction's JDBC connection");
  }

  /** Begins no transaction. Only a JDBC manager may ask a holder whether it belongs to one. */
  private static final class JdbcProbe extends DataSourceTransactionManager {
    private static final long serialVersionUID = 1;

    JdbcProbe(DataSource dataSource) {
      super(dataSource);
    }

    boolean seesTransaction() {
      return isExistingTransaction(doGetTransaction());
    }
  }
}
