package dev.canonid.spring;

import dev.canonid.Alias;
import dev.canonid.jdbc.TestDatabase;
import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.jdbc.DataSourceAutoConfiguration;
import org.springframework.boot.autoconfigure.jdbc.DataSourceTransactionManagerAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

/** Small applications with the starter, on H2. */
final class Applications {
  static final Alias ORDER = Alias.of("order", "portal", "P-1");

  private Applications() {}

  /** Every run of the result is on the same new database. */
  static ApplicationContextRunner onNewDatabase() {
    return withoutDatabase()
        .withConfiguration(
            AutoConfigurations.of(
                DataSourceAutoConfiguration.class,
                DataSourceTransactionManagerAutoConfiguration.class))
        .withPropertyValues("spring.datasource.url=" + TestDatabase.H2.newUrl());
  }

  static ApplicationContextRunner withoutDatabase() {
    return new ApplicationContextRunner()
        .withConfiguration(
            AutoConfigurations.of(
                CanonidAutoConfiguration.class,
                CanonidActuatorAutoConfiguration.class,
                CanonidBindingsAutoConfiguration.class));
  }

  static ConditionFactory patiently() {
    return Awaitility.await().atMost(Duration.ofMinutes(1));
  }

  static boolean runsThread(String prefix) {
    return Thread.getAllStackTraces().keySet().stream()
        .anyMatch(thread -> thread.getName().startsWith(prefix));
  }
}
