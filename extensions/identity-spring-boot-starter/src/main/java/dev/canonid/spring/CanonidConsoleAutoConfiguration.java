package dev.canonid.spring;

import dev.canonid.console.Console;
import dev.canonid.jdbc.JdbcIdentities;
import java.util.Map;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.web.servlet.handler.SimpleUrlHandlerMapping;

/**
 * Mounts the console at {@code canonid.console.path}, if {@code canonid.console.enabled} is set.
 * The application then fails to start without a {@link ConsoleAccess} bean.
 */
@AutoConfiguration(after = CanonidAutoConfiguration.class)
@ConditionalOnBooleanProperty("canonid.console.enabled")
@ConditionalOnClass(SimpleUrlHandlerMapping.class)
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
public final class CanonidConsoleAutoConfiguration {
  private static final int BEFORE_CONTROLLERS = -1;

  CanonidConsoleAutoConfiguration() {}

  // Not a servlet of its own: Spring Security 6 would match "/canonid/**" below that servlet's
  // path,
  // and so leave the console out of the application's rules.
  @Bean
  SimpleUrlHandlerMapping canonidConsole(
      JdbcIdentities map, ObjectProvider<ConsoleAccess> access, CanonidProperties properties) {
    ConsoleAccess door = access.getIfAvailable();
    if (door == null) {
      throw new IllegalStateException(
          "canonid.console.enabled is set, but no bean says who may use the console."
              + " Define a dev.canonid.spring.ConsoleAccess.");
    }
    String path = properties.console().path();
    return new SimpleUrlHandlerMapping(
        Map.of(path + "/**", new ConsoleHandler(Console.of(map), path, door)), BEFORE_CONTROLLERS);
  }
}
