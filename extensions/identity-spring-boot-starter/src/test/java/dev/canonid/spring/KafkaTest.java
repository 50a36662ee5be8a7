package dev.canonid.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.messaging.Inbox;
import dev.canonid.kafka.KafkaInbox;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.boot.actuate.health.Status;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.Bean;

/** The wiring, against a port that never answers. The application in src/it has a real broker. */
final class KafkaTest {
  private static final String HEALTH = "canonidKafkaHealthIndicator";

  @AutoClose
  private final ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());

  private final ApplicationContextRunner bare =
      Applications.onNewDatabase()
          .withConfiguration(AutoConfigurations.of(CanonidKafkaAutoConfiguration.class));
  private final ApplicationContextRunner consuming =
      bare.withBean(ServerSocket.class, () -> silent).withUserConfiguration(Consuming.class);

  KafkaTest() throws IOException {}

  @Test
  void aConsumerRunsWhileTheContextDoes() {
    consuming.run(
        context -> {
          KafkaInbox consumer = context.getBean(KafkaInbox.class);
          assertThat(consumer.isRunning()).isTrue();

          context.stop();
          assertThat(consumer.isRunning()).isFalse();
          assertThat(context.getBean(HEALTH, HealthIndicator.class).health().getStatus())
              .isEqualTo(Status.DOWN);

          context.start();
          assertThat(consumer.isRunning()).isTrue();
        });
    Applications.patiently().until(() -> !Applications.runsThread("canonid-kafka"));
  }

  @Test
  void aPropertyLeavesItToTheApplication() {
    consuming
        .withPropertyValues("canonid.kafka.enabled=false")
        .run(
            context -> {
              assertThat(context.getBean(KafkaInbox.class).isRunning()).isFalse();
              assertThat(context).doesNotHaveBean(HEALTH);
            });
  }

  @Test
  void anApplicationWithoutAConsumerOrWithoutTheJarHasNoSuchHealth() {
    bare.run(context -> assertThat(context).hasNotFailed().doesNotHaveBean(HEALTH));
    bare.withClassLoader(new FilteredClassLoader(KafkaInbox.class))
        .run(context -> assertThat(context).hasNotFailed().doesNotHaveBean("canonidKafkaInboxes"));
  }

  static final class Consuming {
    @Bean
    KafkaInbox orders(JdbcIdentities map, ServerSocket broker) {
      Map<String, Object> config =
          Map.of("group.id", "billing", "bootstrap.servers", "127.0.0.1:" + broker.getLocalPort());
      Inbox inbox = Inbox.of(map, "orders", (message, connection) -> {});
      return KafkaInbox.builder(config, inbox).topics("orders").build();
    }
  }
}
