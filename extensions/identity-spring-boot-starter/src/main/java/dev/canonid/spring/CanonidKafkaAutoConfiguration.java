package dev.canonid.spring;

import dev.canonid.kafka.KafkaInbox;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnSingleCandidate;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;
import org.springframework.kafka.core.ProducerFactory;

/**
 * Starts and stops every {@link KafkaInbox} bean, unless {@code canonid.kafka.enabled} is false.
 * The health component {@code canonidKafka} is down while one of them cannot consume.
 *
 * <p>With Spring Kafka, it also offers a {@code Producer<String, byte[]>} for a {@code
 * KafkaTransport}, on the {@code spring.kafka} settings. A {@link Producer} bean of the
 * application's own takes its place.
 */
@AutoConfiguration(
    after = CanonidAutoConfiguration.class,
    afterName = {
      "org.springframework.boot.autoconfigure.kafka.KafkaAutoConfiguration",
      "org.springframework.boot.kafka.autoconfigure.KafkaAutoConfiguration"
    })
@ConditionalOnClass(KafkaInbox.class)
@EnableConfigurationProperties(CanonidProperties.class)
public final class CanonidKafkaAutoConfiguration {
  private static final String ENABLED = "canonid.kafka.enabled";

  CanonidKafkaAutoConfiguration() {}

  @Bean
  @ConditionalOnBooleanProperty(name = ENABLED, matchIfMissing = true)
  KafkaInboxLifecycle canonidKafkaInboxes(
      ObjectProvider<KafkaInbox> consumers, CanonidProperties properties) {
    return new KafkaInboxLifecycle(consumers, properties.worker().shutdownTimeout());
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(ProducerFactory.class)
  static final class Producers {
    // The factory's own producer may be transactional, and the factory closes it when it sees fit.
    @Bean
    @Lazy
    @ConditionalOnSingleCandidate(ProducerFactory.class)
    @ConditionalOnMissingBean
    Producer<String, byte[]> canonidKafkaProducer(ProducerFactory<?, ?> factory) {
      Map<String, Object> config = new HashMap<>(factory.getConfigurationProperties());
      config.remove(ProducerConfig.TRANSACTIONAL_ID_CONFIG);
      config.put(ProducerConfig.ACKS_CONFIG, "all");
      return new KafkaProducer<>(config, new StringSerializer(), new ByteArraySerializer());
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnBean(KafkaInbox.class)
  @ConditionalOnBooleanProperty(name = ENABLED, matchIfMissing = true)
  @ConditionalOnClass(
      name =
          "org.springframework.boot.actuate.autoconfigure.health.ConditionalOnEnabledHealthIndicator")
  static final class Boot3Health {
    @Bean
    @org.springframework.boot.actuate.autoconfigure.health.ConditionalOnEnabledHealthIndicator(
        "canonid")
    org.springframework.boot.actuate.health.HealthIndicator canonidKafkaHealthIndicator(
        ObjectProvider<KafkaInbox> consumers) {
      return () ->
          org.springframework.boot.actuate.health.Health.status(status(consumers))
              .withDetails(details(consumers))
              .build();
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnBean(KafkaInbox.class)
  @ConditionalOnBooleanProperty(name = ENABLED, matchIfMissing = true)
  @ConditionalOnClass(HealthIndicator.class)
  static final class Boot4Health {
    @Bean
    @ConditionalOnEnabledHealthIndicator("canonid")
    HealthIndicator canonidKafkaHealthIndicator(ObjectProvider<KafkaInbox> consumers) {
      return () -> Health.status(status(consumers)).withDetails(details(consumers)).build();
    }
  }

  private static String status(ObjectProvider<KafkaInbox> consumers) {
    return consumers.stream().allMatch(each -> each.isRunning() && each.failure().isEmpty())
        ? "UP"
        : "DOWN";
  }

  private static Map<String, Object> details(ObjectProvider<KafkaInbox> consumers) {
    return Map.of(
        "consumers", consumers.stream().map(CanonidKafkaAutoConfiguration::details).toList());
  }

  private static Map<String, Object> details(KafkaInbox consumer) {
    Map<String, Object> details = new LinkedHashMap<>();
    details.put("group", consumer.group());
    details.put("running", consumer.isRunning());
    details.put(
        "partitions", consumer.partitions().stream().map(Object::toString).sorted().toList());
    consumer.failure().ifPresent(failure -> details.put("failure", failure.toString()));
    return details;
  }
}
