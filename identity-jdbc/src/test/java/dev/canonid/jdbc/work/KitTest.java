package dev.canonid.jdbc.work;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.TestDatabase;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.MessageId;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The base of the kit's tests: each runs on both databases, and starts with no work and an empty
 * ledger.
 */
@ParameterizedClass
@EnumSource(TestDatabase.class)
public abstract class KitTest {
  /** Three attempts without a pause, so that {@link Worker#drain} takes work to its end. */
  public static final RetryPolicy THRICE = RetryPolicy.of(3, Duration.ZERO, Duration.ZERO);

  /** Stands for the death of the process: no code of the kit's records anything after it. */
  public static final class Crash extends Error {
    private static final long serialVersionUID = 1;
  }

  private record Store(HikariDataSource pool, JdbcIdentities identities) {}

  private static final Map<TestDatabase, Store> STORES = new ConcurrentHashMap<>();

  @Parameter protected TestDatabase database;
  protected DataSource pool;
  protected JdbcIdentities identities;
  protected WorkQueue queue;
  protected Jdbi sql;

  @BeforeEach
  final void emptyTheQueue() {
    Store store = STORES.computeIfAbsent(database, KitTest::open);
    pool = store.pool();
    identities = store.identities();
    queue = WorkQueue.of(identities);
    sql = Jdbi.create(pool);
    Stream.of("canonid.work", "canonid.work_kind", "ledger")
        .forEach(table -> execute("truncate table " + table));
  }

  private static Store open(TestDatabase database) {
    HikariDataSource pool = database.newPool();
    Jdbi.create(pool)
        .useHandle(
            handle -> handle.execute("create table ledger (entry varchar(300) primary key)"));
    return new Store(pool, JdbcIdentities.create(pool));
  }

  protected final Worker worker(WorkHandler... handlers) {
    Worker.Builder builder = Worker.builder(identities);
    Stream.of(handlers).forEach(handler -> builder.handle(handler.withRetries(THRICE)));
    return builder.build();
  }

  /** Moves every lease, backoff and time limit into the past. */
  protected final void letTimePass() {
    execute("update canonid.work set due_at = created_at where due_at is not null");
    execute("update canonid.work set expires_at = created_at where expires_at is not null");
  }

  protected final void execute(String statement) {
    sql.useHandle(handle -> handle.execute(statement));
  }

  protected final Connection transaction() throws SQLException {
    Connection connection = pool.getConnection();
    connection.setAutoCommit(false);
    return connection;
  }

  /** The application's own write. A second entry with the same text fails. */
  protected static void book(Connection connection, Object entry) throws SQLException {
    try (PreparedStatement insert = connection.prepareStatement("insert into ledger values (?)")) {
      insert.setString(1, entry.toString());
      insert.execute();
    }
  }

  protected final List<String> ledger() {
    return sql.withHandle(
        handle -> handle.createQuery("select entry from ledger").mapTo(String.class).list());
  }

  protected final List<WorkItem> items(WorkState state) {
    return queue.list(Set.of(state), 10_000);
  }

  protected final WorkItem only(WorkState state) {
    assertThat(items(state))
        .as("%s among %s", state, queue.list(EnumSet.allOf(WorkState.class), 20))
        .hasSize(1);
    return items(state).get(0);
  }

  protected static Alias newAlias(String system) {
    return Alias.of("order", system, "X-" + UUID.randomUUID());
  }

  protected static Envelope message(String id, CanonicalId entity) {
    return Envelope.builder("Changed")
        .messageId(MessageId.of(id))
        .entityId(entity)
        .payload(id)
        .build();
  }

  protected static void await(CountDownLatch latch) throws InterruptedException {
    assertThat(latch.await(2, TimeUnit.MINUTES)).isTrue();
  }

  /** Runs tasks on a thread each, and returns their results. */
  protected static <T> List<T> together(int threads, Callable<T> task) throws Exception {
    ExecutorService executor = Executors.newFixedThreadPool(threads);
    try {
      List<T> results = new ArrayList<>();
      for (Future<T> result : executor.invokeAll(Collections.nCopies(threads, task))) {
        results.add(result.get());
      }
      return results;
    } finally {
      executor.shutdownNow();
    }
  }
}
