package dev.canonid.spring;

import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.core.PriorityOrdered;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.transaction.ConfigurableTransactionManager;
import org.springframework.transaction.TransactionExecution;
import org.springframework.transaction.TransactionExecutionListener;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Knows which transactions have committed or rolled back. Thread-safe.
 *
 * <p>During {@code afterCommit} and {@code afterCompletion}, Spring still shows the connection as
 * the thread's, though nothing will commit it again. Only a callback that runs before all others
 * can tell, so each manager bean is made to register one as it begins a transaction. A listener's
 * own {@code beforeCommit} would be too early: JPA flushes after it, and entity callbacks write.
 */
final class EndedTransactions implements BeanPostProcessor {
  private final Set<ConnectionHolder> ended =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  boolean contains(ConnectionHolder transaction) {
    return ended.contains(transaction);
  }

  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    if (bean instanceof ConfigurableTransactionManager manager) {
      DataSources.of(manager).ifPresent(dataSource -> manager.addListener(new Start(dataSource)));
    }
    return bean;
  }

  private final class Start implements TransactionExecutionListener {
    private final DataSource dataSource;

    Start(DataSource dataSource) {
      this.dataSource = dataSource;
    }

    @Override
    public void afterBegin(TransactionExecution transaction, @Nullable Throwable failure) {
      if (failure == null
          && transaction.isNewTransaction()
          && TransactionSynchronizationManager.isSynchronizationActive()
          && TransactionSynchronizationManager.getResource(dataSource)
              instanceof ConnectionHolder holder) {
        ended.remove(holder);
        TransactionSynchronizationManager.registerSynchronization(new End(holder));
      }
    }
  }

  private final class End implements TransactionSynchronization, PriorityOrdered {
    private final ConnectionHolder holder;

    End(ConnectionHolder holder) {
      this.holder = holder;
    }

    @Override
    public int getOrder() {
      return HIGHEST_PRECEDENCE;
    }

    @Override
    public void afterCommit() {
      ended.add(holder);
    }

    @Override
    public void afterCompletion(int status) {
      ended.add(holder);
    }
  }
}
