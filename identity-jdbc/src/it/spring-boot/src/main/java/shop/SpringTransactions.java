package shop;

import static org.springframework.transaction.TransactionDefinition.PROPAGATION_REQUIRES_NEW;
import static org.springframework.transaction.support.TransactionSynchronizationManager.getResource;
import static org.springframework.transaction.support.TransactionSynchronizationManager.registerSynchronization;

import dev.canonid.jdbc.HostTransactions;
import java.sql.Connection;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.ConfigurableTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionExecution;
import org.springframework.transaction.TransactionExecutionListener;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.support.DefaultTransactionDefinition;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionTemplate;

final class SpringTransactions implements HostTransactions, TransactionExecutionListener {
  private final Set<ConnectionHolder> open = ConcurrentHashMap.newKeySet();
  private final DataSource dataSource;
  private final PlatformTransactionManager manager;

  SpringTransactions(DataSource dataSource, PlatformTransactionManager manager) {
    this.dataSource = dataSource;
    this.manager = manager;
    ((ConfigurableTransactionManager) manager).addListener(this);
  }

  @Override
  public Optional<Connection> current() {
    return Optional.ofNullable((ConnectionHolder) getResource(dataSource))
        .filter(open::contains)
        .map(ConnectionHolder::getConnection);
  }

  @Override
  public <T> T runInNew(Work<T> work) throws Exception {
    TransactionStatus transaction =
        manager.getTransaction(new DefaultTransactionDefinition(PROPAGATION_REQUIRES_NEW));
    T result;
    try {
      result = work.run(current().orElseThrow());
    } catch (Throwable failure) {
      try {
        manager.rollback(transaction);
      } catch (RuntimeException e) {
        failure.addSuppressed(e);
      }
      throw failure;
    }
    // PostgreSQL rolls back in silence if a callback has caught an error, so ask it last.
    registerSynchronization(
        new TransactionSynchronization() {
          @Override
          public void beforeCommit(boolean readOnly) {
            transaction.flush();
            new JdbcTemplate(dataSource).execute("select 1");
          }
        });
    manager.commit(transaction);
    return result;
  }

  @Override
  public boolean buffersWrites() {
    return !(manager instanceof DataSourceTransactionManager) && current().isPresent();
  }

  @Override
  public void flush() {
    new TransactionTemplate(manager).executeWithoutResult(TransactionStatus::flush);
  }

  // Spring shows the connection as the thread's even after its commit, so note when that comes.
  @Override
  public void afterBegin(TransactionExecution transaction, Throwable failure) {
    if (failure != null || !transaction.isNewTransaction()) {
      return;
    }
    ConnectionHolder holder = (ConnectionHolder) getResource(dataSource);
    open.add(holder);
    registerSynchronization(
        new TransactionSynchronization() {
          @Override
          public int getOrder() {
            return HIGHEST_PRECEDENCE;
          }

          @Override
          public void afterCommit() {
            open.remove(holder);
          }

          @Override
          public void afterCompletion(int status) {
            open.remove(holder);
          }
        });
  }
}
