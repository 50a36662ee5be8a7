package dev.canonid.spring;

import static dev.canonid.spring.Applications.patiently;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.Alias;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.calls.Endpoint;
import dev.canonid.jdbc.calls.Outcome;
import dev.canonid.jdbc.feed.ChangeHandler;
import dev.canonid.jdbc.feed.Subscription;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Inbox;
import dev.canonid.jdbc.messaging.Outbox;
import dev.canonid.jdbc.messaging.Receipt;
import dev.canonid.jdbc.messaging.Transport;
import dev.canonid.jdbc.saga.SagaDefinition;
import dev.canonid.jdbc.saga.Sagas;
import dev.canonid.jdbc.saga.Step;
import dev.canonid.jdbc.work.RetryPolicy;
import dev.canonid.jdbc.work.WorkHandler;
import dev.canonid.jdbc.work.Worker;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.boot.actuate.autoconfigure.metrics.MetricsAutoConfiguration;
import org.springframework.boot.actuate.autoconfigure.metrics.export.simple.SimpleMetricsExportAutoConfiguration;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.boot.actuate.health.Status;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

final class WorkerTest {
  private final BlockingQueue<String> sent = new LinkedBlockingQueue<>();

  static final class Publishing {
    @Bean
    WorkHandler publishing(JdbcIdentities map, Transport transport) {
      return Outbox.of(map, "events")
          .sendingTo(transport)
          .withRetries(RetryPolicy.defaults().abortOn(IOException.class));
    }
  }

  static final class Lists {
    @Bean
    List<WorkHandler> checkout(JdbcIdentities map, SagaDefinition checkout) {
      return Sagas.of(map).handlers(checkout);
    }

    @Bean
    List<WorkHandler> again(WorkHandler publishing) {
      return List.of(publishing);
    }

    @Bean
    List<String> unrelated() {
      return List.of("no handler");
    }
  }

  static final class Following {
    @Bean
    WorkHandler following(JdbcIdentities map) {
      ChangeHandler failing =
          (change, connection) -> {
            throw new IOException(
                "in Spring's transaction: "
                    + TransactionSynchronizationManager.isActualTransactionActive());
          };
      return Subscription.of(map, "search", failing).following();
    }
  }

  static final class OwnWorker {
    @Bean
    Worker worker(JdbcIdentities map, WorkHandler handler) {
      return Worker.builder(map).handle(handler).build();
    }
  }

  @Test
  void workerFollowsTheContextThroughAStopAndAStart() {
    sendingTo(message -> sent.add(message.type()))
        .run(
            context -> {
              publish(context, "first");
              assertThat(sent.poll(60, SECONDS)).isEqualTo("first");

              context.stop();
              patiently().until(() -> !Applications.runsThread("canonid-worker"));
              publish(context, "second");

              context.start();
              assertThat(sent.poll(60, SECONDS)).isEqualTo("second");
            });
    patiently().until(() -> !Applications.runsThread("canonid-worker"));
  }

  @Test
  void commitOfSpringsTransactionWakesTheWorker() {
    sendingTo(message -> sent.add(message.type()))
        .withPropertyValues("canonid.worker.poll-interval=1h")
        .run(
            context -> {
              TransactionTemplate transactions =
                  new TransactionTemplate(context.getBean(PlatformTransactionManager.class));
              // The worker's first poll may find the first message, but not the second.
              for (String type : List.of("first", "second")) {
                transactions.executeWithoutResult(open -> publish(context, type));
                assertThat(sent.poll(60, SECONDS)).isEqualTo(type);
              }
            });
  }

  @Test
  void listOfHandlersRunsBesideTheSingleOnes() {
    Endpoint pay =
        Endpoint.of(
            call -> {
              sent.add("pay");
              return Outcome.done();
            });
    SagaDefinition checkout = SagaDefinition.builder("checkout").step(Step.of("pay", pay)).build();
    sendingTo(message -> sent.add(message.type()))
        .withBean(SagaDefinition.class, () -> checkout)
        .withUserConfiguration(Lists.class)
        .run(
            context -> {
              JdbcIdentities map = context.getBean(JdbcIdentities.class);
              Sagas.of(map).start(checkout, "1", map.register(Applications.ORDER), "");
              assertThat(sent.poll(60, SECONDS)).isEqualTo("pay");
              publish(context, "event");
              assertThat(sent.poll(60, SECONDS)).isEqualTo("event");
            });
  }

  @Test
  void stopInterruptsAnAttemptAtTheLimit() {
    Transport hanging =
        message -> {
          sent.add("begun");
          try {
            new CountDownLatch(1).await();
          } finally {
            sent.add("interrupted");
          }
        };
    // The worker's own limit is the lease, which would outlast the test's time-out.
    sendingTo(hanging)
        .withPropertyValues("canonid.worker.shutdown-timeout=50ms", "canonid.worker.lease=1h")
        .run(
            context -> {
              publish(context, "any");
              assertThat(sent.poll(60, SECONDS)).isEqualTo("begun");
              context.stop();
              assertThat(sent.poll(60, SECONDS)).isEqualTo("interrupted");
            });
  }

  @Test
  void workerCanBeLeftToTheApplication() {
    ApplicationContextRunner application = sendingTo(message -> sent.add(message.type()));
    application
        .withPropertyValues("canonid.worker.enabled=false")
        .run(context -> assertThat(context).doesNotHaveBean(WorkerLifecycle.class));
    application
        .withUserConfiguration(OwnWorker.class)
        .run(context -> assertThat(context).doesNotHaveBean(WorkerLifecycle.class));
  }

  @Test
  void withNoHandlerThereIsNoWorker() {
    Applications.onNewDatabase()
        .run(context -> assertThat(context.getBean(WorkerLifecycle.class).isRunning()).isFalse());
  }

  @Test
  void thePurgePropertyHasTheWorkerDeleteOldWork() {
    Applications.onNewDatabase()
        .withPropertyValues("canonid.worker.purge-older-than=1ms")
        .run(
            context -> {
              context.stop();
              Inbox inbox =
                  Inbox.of(
                      context.getBean(JdbcIdentities.class), "in", (message, connection) -> {});
              Envelope message = Envelope.builder("T").build();
              inbox.receive(message);

              patiently()
                  .until(
                      () -> {
                        context.stop();
                        context.start();
                        return inbox.receive(message) == Receipt.APPLIED;
                      });
            });
  }

  @Test
  void deadWorkShowsInActuatorAndOnlyALostDatabaseIsDown() {
    sendingTo(
            message -> {
              throw new IOException("refused");
            })
        .withConfiguration(
            AutoConfigurations.of(
                MetricsAutoConfiguration.class, SimpleMetricsExportAutoConfiguration.class))
        .run(
            context -> {
              HealthIndicator indicator = context.getBean(HealthIndicator.class);
              publish(context, "any");
              patiently().until(() -> indicator.health().getDetails().get("dead").equals(1L));
              Health health = indicator.health();
              assertThat(health.getStatus()).isEqualTo(Status.UP);
              assertThat(health.getDetails().get("kinds")).asString().contains("outbox:", "dead=1");
              MeterRegistry meters = context.getBean(MeterRegistry.class);
              assertThat(meters.get("canonid.work.dead").gauge().value()).isEqualTo(1);
              assertThat(meters.get("canonid.reviews.open").gauge().value()).isZero();
              assertThat(meters.get("canonid.lookups").functionCounter().count()).isZero();

              context.stop();
              ((AutoCloseable) context.getBean(DataSource.class)).close();
              assertThat(indicator.health().getStatus()).isEqualTo(Status.DOWN);
            });
  }

  @Test
  void aStuckSubscriptionShowsItsLagAndCauseInActuator() {
    Applications.onNewDatabase()
        .withUserConfiguration(Following.class)
        .withConfiguration(
            AutoConfigurations.of(
                MetricsAutoConfiguration.class, SimpleMetricsExportAutoConfiguration.class))
        .run(
            context -> {
              context.getBean(JdbcIdentities.class).register(Alias.of("order", "portal", "A-1"));
              HealthIndicator indicator = context.getBean(HealthIndicator.class);
              patiently().until(() -> indicator.health().toString().contains("cause"));
              assertThat(indicator.health().getStatus()).isEqualTo(Status.UP);
              assertThat(indicator.health().getDetails().get("subscriptions"))
                  .asString()
                  .contains("search={lag=1", "in Spring's transaction: true");
              MeterRegistry meters = context.getBean(MeterRegistry.class);
              assertThat(meters.get("canonid.subscriptions").gauge().value()).isEqualTo(1);
              assertThat(meters.get("canonid.subscription.lag").gauge().value()).isEqualTo(1);
            });
  }

  @Test
  void healthCanBeTurnedOffOrReplacedAndNeedsNoActuator() {
    ApplicationContextRunner application = Applications.onNewDatabase();
    application
        .withPropertyValues("management.health.canonid.enabled=false")
        .run(context -> assertThat(context).doesNotHaveBean(HealthIndicator.class));
    HealthIndicator own = () -> Health.unknown().build();
    application
        .withBean("canonidHealthIndicator", HealthIndicator.class, () -> own)
        .run(context -> assertThat(context).getBean(HealthIndicator.class).isSameAs(own));
    application
        .withClassLoader(
            new FilteredClassLoader("org.springframework.boot.actuate", "io.micrometer.core"))
        .run(
            context ->
                assertThat(context)
                    .doesNotHaveBean("canonidHealthIndicator")
                    .doesNotHaveBean("canonidWorkMetrics"));
  }

  private static ApplicationContextRunner sendingTo(Transport transport) {
    return Applications.onNewDatabase()
        .withPropertyValues("canonid.worker.poll-interval=20ms")
        .withBean(Transport.class, () -> transport)
        .withUserConfiguration(Publishing.class);
  }

  private static void publish(ApplicationContext context, String type) {
    Outbox.of(context.getBean(JdbcIdentities.class), "events").add(Envelope.builder(type).build());
  }
}
