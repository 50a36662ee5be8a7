package dev.canonid.spring;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.canonid.Identities;
import dev.canonid.Rules;
import dev.canonid.jdbc.HostTransactions;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.work.WorkHandler;
import dev.canonid.jdbc.work.Worker;
import java.util.Collection;
import javax.sql.DataSource;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnSingleCandidate;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggerConfiguration;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.Environment;
import org.springframework.core.io.ResourceLoader;
import org.springframework.transaction.PlatformTransactionManager;

/**
 * Opens the map on the application's {@code DataSource} and transaction manager, and runs every
 * {@link WorkHandler} bean in a worker, and every bean that is a collection of them, as a saga's
 * are. An {@link Identities}, {@link HostTransactions} or {@link Worker} bean of the application's
 * own takes the place of the one here.
 *
 * <p>So does an {@code IdentityMetrics}, {@code WorkMetrics} or {@code ReviewMetrics} bean, and a
 * bean with one of these names: {@code canonidHealthIndicator}, {@code canonidJackson2Module},
 * {@code canonidJackson3Module}, {@code canonidAliasFormatter}, {@code canonidCanonicalIdParser},
 * {@code canonidExternalIdParser} or {@code canonidIdQueries}.
 *
 * <p>The map joins a transaction up to and including {@code beforeCommit} and JPA's last flush. A
 * failure there counts as a handler's own. One in {@code afterCommit} is logged, and the message
 * stays applied. In a read-only transaction, PostgreSQL and MySQL refuse the map's writes, while H2
 * and MariaDB's driver may ignore the flag.
 *
 * <p>The map also follows a transaction manager that is not a bean. If a callback of such a manager
 * runs a {@code TransactionTemplate}, give that {@code PROPAGATION_REQUIRES_NEW}, as Spring asks.
 *
 * <p>With {@code spring.jpa.defer-datasource-initialization=true} alone, the map does not wait for
 * the application's migrations. It opens when a bean first needs it.
 */
@AutoConfiguration(
    afterName = {
      "org.springframework.boot.autoconfigure.jdbc.DataSourceAutoConfiguration",
      "org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration"
    })
@EnableConfigurationProperties(CanonidProperties.class)
public final class CanonidAutoConfiguration {
  private static final String MARIADB_ERRORS = "org.mariadb.jdbc.message.server.ErrorPacket";

  CanonidAutoConfiguration() {}

  @Bean
  @ConditionalOnMissingBean
  static IdleFlywayRemover canonidIdleFlywayRemover(
      Environment environment, ResourceLoader resources) {
    return new IdleFlywayRemover(environment, resources);
  }

  @Bean
  static EndedTransactions canonidEndedTransactions() {
    return new EndedTransactions();
  }

  // The driver would log each duplicate key that the map expects, and no erasure reaches a log.
  @Bean
  @ConditionalOnClass(name = MARIADB_ERRORS)
  @ConditionalOnBean(LoggingSystem.class)
  InitializingBean canonidMariaDbLogLevel(LoggingSystem logging) {
    return () -> {
      LoggerConfiguration logger = logging.getLoggerConfiguration(MARIADB_ERRORS);
      if (logger == null || logger.getConfiguredLevel() == null) {
        logging.setLogLevel(MARIADB_ERRORS, LogLevel.ERROR);
      }
    };
  }

  // Lazy, so that an application whose own map does not use it need not have a manager that fits.
  @Bean
  @Lazy
  @ConditionalOnSingleCandidate(DataSource.class)
  @ConditionalOnMissingBean(HostTransactions.class)
  SpringTransactions canonidHostTransactions(
      DataSource dataSource,
      ObjectProvider<PlatformTransactionManager> managers,
      EndedTransactions ended) {
    return new SpringTransactions(DataSources.target(dataSource), managers, ended);
  }

  @Bean(OpeningOrder.MAP)
  @ConditionalOnSingleCandidate(DataSource.class)
  @ConditionalOnMissingBean(Identities.class)
  JdbcIdentities canonidIdentities(
      DataSource dataSource,
      HostTransactions transactions,
      ObjectProvider<Rules> rules,
      CanonidProperties properties,
      ConfigurableEnvironment environment) {
    JdbcIdentities.Builder map =
        JdbcIdentities.builder(DataSources.target(dataSource))
            .hostTransactions(transactions)
            .schema(properties.schema())
            .lockTimeout(properties.lockTimeout())
            .rules(
                rules
                    .orderedStream()
                    .reduce(Rules.defaults(), Rules::with)
                    .with(RuleProperties.parse(properties.rules(), environment)));
    if (properties.actor() != null) {
      map.actor(properties.actor());
    }
    if (properties.suppressionKey() != null) {
      map.suppressionKey(properties.suppressionKey().getBytes(UTF_8));
    }
    if (properties.checkOnly()) {
      map.checkOnly();
    }
    if (properties.cache().isOn()) {
      if (DataSources.routes(dataSource)) {
        throw new IllegalStateException(
            "The cache is on, but the DataSource routes between databases, and a cache holds the"
                + " answers of one. Set canonid.cache.enabled to false, or define a JdbcIdentities"
                + " bean with a cache on each database's own DataSource.");
      }
      map.cache(properties.cache().options());
    }
    return map.build();
  }

  @Bean
  @ConditionalOnBean(name = OpeningOrder.MAP)
  @ConditionalOnBooleanProperty("canonid.cache.enabled")
  @ConditionalOnBooleanProperty(
      name = "canonid.cache.whole-map",
      havingValue = false,
      matchIfMissing = true)
  CacheSync canonidCacheSync(JdbcIdentities canonidIdentities, CanonidProperties properties) {
    return new CacheSync(canonidIdentities, properties.cache().syncInterval());
  }

  @Bean
  @ConditionalOnMissingBean(Worker.class)
  @ConditionalOnBooleanProperty(name = "canonid.worker.enabled", matchIfMissing = true)
  WorkerLifecycle canonidWorker(
      ObjectProvider<JdbcIdentities> map,
      ObjectProvider<WorkHandler> handlers,
      ObjectProvider<Collection<WorkHandler>> groups,
      CanonidProperties properties) {
    return new WorkerLifecycle(map, handlers, groups, properties.worker());
  }
}
