package shop;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.TestDatabase;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Outbox;
import dev.canonid.jdbc.work.RetryPolicy;
import dev.canonid.jdbc.work.WorkHandler;
import dev.canonid.jdbc.work.Worker;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import javax.sql.DataSource;
import org.springframework.boot.WebApplicationType;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** A shop with no web server and no worker, and the ways to write to it and see what it kept. */
final class RunningShop implements AutoCloseable {
  enum Manager {
    JPA,
    JDBC
  }

  enum AutoCommit {
    ON,
    OFF
  }

  static final RetryPolicy AT_ONCE =
      RetryPolicy.forever(Duration.ofMillis(1), Duration.ofMillis(1));

  final TestDatabase database;
  final Manager manager;
  final JdbcIdentities map;
  final JdbcTemplate jdbc;
  final HikariDataSource pool;
  private final ConfigurableApplicationContext context;
  private final List<Envelope> sent = new ArrayList<>();

  RunningShop(TestDatabase database, Manager manager, AutoCommit autoCommit, String... properties) {
    this.database = database;
    this.manager = manager;
    context =
        Shops.on(database.newUrl())
            .web(WebApplicationType.NONE)
            .properties(
                "canonid.worker.enabled=false",
                "spring.datasource.hikari.auto-commit=" + (autoCommit == AutoCommit.ON))
            .properties(properties)
            .initializers(
                (GenericApplicationContext beans) -> {
                  if (manager == Manager.JDBC) {
                    beans.registerBean(
                        "transactionManager",
                        JdbcTransactionManager.class,
                        () -> new JdbcTransactionManager(beans.getBean(DataSource.class)));
                  }
                })
            .run();
    map = context.getBean(JdbcIdentities.class);
    jdbc = context.getBean(JdbcTemplate.class);
    pool = context.getBean(HikariDataSource.class);
    assertThat(context.getBean(PlatformTransactionManager.class))
        .isInstanceOf(
            manager == Manager.JPA ? JpaTransactionManager.class : JdbcTransactionManager.class);
  }

  TransactionTemplate transactions() {
    return new TransactionTemplate(context.getBean(PlatformTransactionManager.class));
  }

  /** Saves a row in the way that suits the manager. JPA sends it only as it commits. */
  void save(String name) {
    if (manager == Manager.JPA) {
      context.getBean(PaymentRepository.class).save(new Payment(name));
    } else {
      String key = database == TestDatabase.MYSQL ? "uuid_to_bin(?)" : "?";
      jdbc.update(
          "insert into payment (id, invoice) values (" + key + ", ?)",
          database.isInnoDb() ? UUID.randomUUID().toString() : UUID.randomUUID(),
          name);
    }
  }

  void publish(String name) {
    context.getBean(Outbox.class).add(Envelope.builder("event").payload(name).build());
  }

  int rows(String name) {
    return jdbc.queryForObject(
        "select count(*) from payment where invoice = ?", Integer.class, name);
  }

  long events(String name) {
    return sent("events", "event", name);
  }

  /** Counts what {@link PaymentAudit} has published. */
  long audits(String name) {
    return sent("audit", "payment.saved", name);
  }

  void drain(WorkHandler handler) {
    try (Worker worker = Worker.builder(map).handle(handler.withRetries(AT_ONCE)).build()) {
      worker.drain();
    }
  }

  private long sent(String outbox, String type, String name) {
    drain(Outbox.of(map, outbox).sendingTo(sent::add));
    return sent.stream()
        .filter(event -> event.type().equals(type) && event.payloadText().equals(name))
        .count();
  }

  @Override
  public void close() {
    context.close();
  }
}
