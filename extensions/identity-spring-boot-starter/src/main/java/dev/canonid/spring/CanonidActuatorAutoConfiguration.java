package dev.canonid.spring;

import dev.canonid.jdbc.IdentityMetrics;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.feed.SubscriptionStatus;
import dev.canonid.jdbc.feed.Subscriptions;
import dev.canonid.jdbc.review.ReviewMetrics;
import dev.canonid.jdbc.work.Kit;
import dev.canonid.jdbc.work.WorkCounts;
import dev.canonid.jdbc.work.WorkMetrics;
import dev.canonid.jdbc.work.WorkQueue;
import dev.canonid.jdbc.work.WorkTracing;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.observation.ObservationRegistry;
import java.util.LinkedHashMap;
import java.util.Map;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnSingleCandidate;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.health.contributor.AbstractHealthIndicator;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * Shows the map and its work in Actuator's health, metrics and traces. Work that needs a person
 * leaves the status up, since a restart would not mend it. Only a failure to read the counts is
 * down.
 */
@AutoConfiguration(after = CanonidAutoConfiguration.class)
@ConditionalOnSingleCandidate(JdbcIdentities.class)
public final class CanonidActuatorAutoConfiguration {
  CanonidActuatorAutoConfiguration() {}

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(MeterBinder.class)
  static final class Metrics {
    @Bean
    @ConditionalOnMissingBean
    IdentityMetrics canonidIdentityMetrics(JdbcIdentities map) {
      return IdentityMetrics.of(map);
    }

    @Bean
    @ConditionalOnMissingBean
    WorkMetrics canonidWorkMetrics(JdbcIdentities map) {
      return WorkMetrics.of(map);
    }

    @Bean
    @ConditionalOnMissingBean
    ReviewMetrics canonidReviewMetrics(JdbcIdentities map) {
      return ReviewMetrics.of(map);
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(ObservationRegistry.class)
  static final class Traces {
    // This runs before any worker or listener starts, also where beans are lazy.
    @Bean
    SmartInitializingSingleton canonidTracing(
        ObjectProvider<JdbcIdentities> map, ObjectProvider<ObservationRegistry> registries) {
      return () -> registries.ifUnique(registry -> WorkTracing.enable(map.getObject(), registry));
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(
      name =
          "org.springframework.boot.actuate.autoconfigure.health.ConditionalOnEnabledHealthIndicator")
  static final class Boot3Health {
    @Bean
    @ConditionalOnMissingBean(name = {"canonidHealthIndicator", "canonidHealthContributor"})
    @org.springframework.boot.actuate.autoconfigure.health.ConditionalOnEnabledHealthIndicator(
        "canonid")
    org.springframework.boot.actuate.health.HealthIndicator canonidHealthIndicator(
        JdbcIdentities map) {
      return new org.springframework.boot.actuate.health.AbstractHealthIndicator() {
        @Override
        protected void doHealthCheck(
            org.springframework.boot.actuate.health.Health.Builder health) {
          health.withDetails(details(map)).up();
        }
      };
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(HealthIndicator.class)
  static final class Boot4Health {
    @Bean
    @ConditionalOnMissingBean(name = {"canonidHealthIndicator", "canonidHealthContributor"})
    @ConditionalOnEnabledHealthIndicator("canonid")
    HealthIndicator canonidHealthIndicator(JdbcIdentities map) {
      return new AbstractHealthIndicator() {
        @Override
        protected void doHealthCheck(Health.Builder health) {
          health.withDetails(details(map)).up();
        }
      };
    }
  }

  private static Map<String, Object> details(JdbcIdentities map) {
    if (!Kit.isInstalled(map)) {
      return Map.of();
    }
    WorkCounts counts = WorkQueue.of(map).counts();
    Map<String, Object> details = details(counts);
    Map<String, Object> kinds = new LinkedHashMap<>();
    counts.byKind().forEach((kind, ofKind) -> kinds.put(kind, details(ofKind)));
    details.put("kinds", kinds);
    Map<String, Object> subscriptions = new LinkedHashMap<>();
    Subscriptions.of(map)
        .list()
        .forEach(status -> subscriptions.put(status.name(), details(status)));
    details.put("subscriptions", subscriptions);
    return details;
  }

  private static Map<String, Object> details(WorkCounts counts) {
    Map<String, Object> details = new LinkedHashMap<>();
    details.put("backlog", counts.backlog());
    details.put("running", counts.running());
    details.put("abandoned", counts.abandoned());
    details.put("parked", counts.parked());
    details.put("waiting", counts.waiting());
    details.put("dead", counts.dead());
    details.put("unknown", counts.unknown());
    details.put("late", counts.late());
    details.put("oldestDueSeconds", counts.oldestDue().toSeconds());
    return details;
  }

  private static Map<String, Object> details(SubscriptionStatus status) {
    Map<String, Object> details = new LinkedHashMap<>();
    details.put("lag", status.lag());
    details.put("delaySeconds", status.delay().toSeconds());
    status.cause().ifPresent(cause -> details.put("cause", cause));
    return details;
  }
}
