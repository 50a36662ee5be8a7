package dev.canonid.spring;

import dev.canonid.console.Console;
import dev.canonid.jdbc.JdbcIdentities;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.web.servlet.ServletRegistrationBean;
import org.springframework.context.annotation.Bean;

/**
 * Mounts the console at {@code canonid.console.path}, if {@code canonid.console.enabled} is set.
 * The application then fails to start without a {@link ConsoleAccess} bean.
 */
@AutoConfiguration(after = CanonidAutoConfiguration.class)
@ConditionalOnBooleanProperty("canonid.console.enabled")
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
public final class CanonidConsoleAutoConfiguration {
  CanonidConsoleAutoConfiguration() {}

  // A servlet of its own, so that the application's interceptors and advice do not touch its pages.
  @Bean
  ServletRegistrationBean<ConsoleServlet> canonidConsole(
      ObjectProvider<JdbcIdentities> map,
      ObjectProvider<ConsoleAccess> access,
      CanonidProperties properties) {
    ConsoleAccess door = access.getIfAvailable();
    if (door == null) {
      throw new IllegalStateException(
          "canonid.console.enabled is set, but no bean says who may use the console."
              + " Define a dev.canonid.spring.ConsoleAccess.");
    }
    // Servlets are made before the other beans, and the map must wait for its DataSource's turn.
    ConsoleServlet servlet = new ConsoleServlet(() -> Console.of(map.getObject()), door);
    return new ServletRegistrationBean<>(servlet, properties.console().path() + "/*");
  }
}
