package dev.canonid.spring;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.ExternalId;
import java.util.Locale;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.data.jpa.repository.support.JpaRepositoryFactoryBean;
import org.springframework.format.Parser;

/**
 * Makes IDs plain strings in JSON, lets repositories return them, and reads them and an {@link
 * Alias} from a request's parameter. A bean of the same name takes the place of each bean here.
 */
@AutoConfiguration
public final class CanonidBindingsAutoConfiguration {
  CanonidBindingsAutoConfiguration() {}

  @Bean
  @ConditionalOnMissingBean(name = "canonidAliasFormatter")
  AliasFormatter canonidAliasFormatter() {
    return new AliasFormatter();
  }

  // Spring would find of(String) by itself, but would pass it the empty field of a form.
  @Bean
  @ConditionalOnMissingBean(name = "canonidCanonicalIdParser")
  Parser<CanonicalId> canonidCanonicalIdParser() {
    return new CanonicalIdParser();
  }

  @Bean
  @ConditionalOnMissingBean(name = "canonidExternalIdParser")
  Parser<ExternalId> canonidExternalIdParser() {
    return new ExternalIdParser();
  }

  // Not lambdas: a registry that is given only the instance reads the type from its class.
  private static final class CanonicalIdParser implements Parser<CanonicalId> {
    @Override
    public CanonicalId parse(String text, Locale locale) {
      return CanonicalId.of(text);
    }
  }

  private static final class ExternalIdParser implements Parser<ExternalId> {
    @Override
    public ExternalId parse(String text, Locale locale) {
      return ExternalId.of(text);
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(JpaRepositoryFactoryBean.class)
  static final class Repositories {
    private Repositories() {}

    @Bean
    @ConditionalOnMissingBean(name = "canonidIdQueries")
    static IdQueries canonidIdQueries(BeanFactory beans) {
      return new IdQueries(beans);
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(com.fasterxml.jackson.databind.Module.class)
  static final class Jackson2 {
    @Bean
    @ConditionalOnMissingBean(name = "canonidJackson2Module")
    com.fasterxml.jackson.databind.Module canonidJackson2Module() {
      return Jackson2Bindings.module();
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(tools.jackson.databind.JacksonModule.class)
  static final class Jackson3 {
    @Bean
    @ConditionalOnMissingBean(name = "canonidJackson3Module")
    tools.jackson.databind.JacksonModule canonidJackson3Module() {
      return Jackson3Bindings.module();
    }
  }
}
