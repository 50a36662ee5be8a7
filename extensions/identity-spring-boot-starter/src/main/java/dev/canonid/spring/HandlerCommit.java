package dev.canonid.spring;

import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Commits a handler's transaction, and returns exactly if it did commit. Spring's own commit runs
 * the application's callbacks, so it may return after a rollback, or throw after a commit.
 */
final class HandlerCommit implements TransactionSynchronization {
  private static final Logger LOG = LoggerFactory.getLogger(HandlerCommit.class);

  private final TransactionStatus transaction;
  private final DataSource dataSource;
  private boolean committed;

  private HandlerCommit(TransactionStatus transaction, DataSource dataSource) {
    this.transaction = transaction;
    this.dataSource = dataSource;
  }

  static void run(
      PlatformTransactionManager manager, TransactionStatus transaction, DataSource dataSource) {
    HandlerCommit commit = new HandlerCommit(transaction, dataSource);
    // It has the lowest precedence and is registered last, so it follows the handler's callbacks.
    if (TransactionSynchronizationManager.isSynchronizationActive()) {
      TransactionSynchronizationManager.registerSynchronization(commit);
    }
    try {
      manager.commit(transaction);
    } catch (RuntimeException | Error e) {
      if (!commit.committed) {
        throw e;
      }
      LOG.error("A callback failed after a handler had committed. Neither will run again", e);
    }
  }

  /**
   * If a callback or an entity listener has caught a statement's failure, PostgreSQL answers the
   * commit with a rollback and no error. It does refuse any other statement.
   */
  @Override
  public void beforeCommit(boolean readOnly) {
    transaction.flush();
    new JdbcTemplate(dataSource).execute("select 1");
  }

  @Override
  public void afterCompletion(int status) {
    committed = status == STATUS_COMMITTED;
  }
}
