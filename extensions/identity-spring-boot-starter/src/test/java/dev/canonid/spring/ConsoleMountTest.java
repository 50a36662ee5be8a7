package dev.canonid.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.CanonicalId;
import dev.canonid.Identities;
import dev.canonid.console.ConsoleUser;
import dev.canonid.jdbc.TestDatabase;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.jdbc.DataSourceAutoConfiguration;
import org.springframework.boot.autoconfigure.jdbc.DataSourceTransactionManagerAutoConfiguration;
import org.springframework.boot.test.context.runner.WebApplicationContextRunner;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.mock.web.MockHttpServletResponse;
import org.springframework.security.web.csrf.CsrfToken;
import org.springframework.security.web.csrf.DefaultCsrfToken;
import org.springframework.web.HttpRequestHandler;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.util.ServletRequestPathUtils;

final class ConsoleMountTest {
  private static final ConsoleAccess BY_NAME =
      request ->
          Optional.ofNullable(request.getRemoteUser()).map(name -> ConsoleUser.of(name, true));

  private final WebApplicationContextRunner application =
      new WebApplicationContextRunner()
          .withConfiguration(
              AutoConfigurations.of(
                  DataSourceAutoConfiguration.class,
                  DataSourceTransactionManagerAutoConfiguration.class,
                  CanonidAutoConfiguration.class,
                  CanonidConsoleAutoConfiguration.class))
          .withPropertyValues("spring.datasource.url=" + TestDatabase.H2.newUrl());

  @Test
  void itTakesBothThePropertyAndTheBean() {
    application
        .withBean(ConsoleAccess.class, () -> BY_NAME)
        .run(beans -> assertThat(beans).hasNotFailed().doesNotHaveBean("canonidConsole"));
    application
        .withPropertyValues("canonid.console.enabled=true")
        .run(beans -> assertThat(beans).getFailure().hasMessageContaining("ConsoleAccess"));
  }

  @Test
  void aPathThatWouldTakeOverTheApplicationIsRefused() {
    application
        .withPropertyValues("canonid.console.path=/")
        .run(
            beans ->
                assertThat(beans).getFailure().rootCause().hasMessageContaining("console.path"));
  }

  @Test
  void itServesWhomTheBeanNamesBelowTheContextPathWithTheHostsCsrfToken() {
    application
        .withBean(ConsoleAccess.class, () -> BY_NAME)
        .withPropertyValues("canonid.console.enabled=true", "canonid.console.path=/admin/ids")
        .run(
            beans -> {
              HandlerMapping mount = beans.getBean("canonidConsole", HandlerMapping.class);
              CanonicalId id = beans.getBean(Identities.class).register(Applications.ORDER);
              MockHttpServletRequest request =
                  new MockHttpServletRequest("GET", "/shop/admin/ids/entities/" + id + "/erase");
              request.setContextPath("/shop");
              request.setServletPath("/admin/ids/entities/" + id + "/erase");
              assertThat(answer(mount, request).getStatus()).isEqualTo(403);

              request.setRemoteUser("steward");
              request.setSecure(true);
              request.setAttribute(
                  CsrfToken.class.getName(),
                  new DefaultCsrfToken("X-CSRF", "_csrf", "of-the-host"));
              MockHttpServletResponse page = answer(mount, request);
              assertThat(page.getContentAsString())
                  .contains("action=\"/shop/admin/ids/entities/" + id + "/erase\"")
                  .contains("name=\"_csrf\" value=\"of-the-host\"");
              assertThat(page.getHeader("Set-Cookie")).contains("__Host-", "Secure", "HttpOnly");
            });
  }

  private static MockHttpServletResponse answer(
      HandlerMapping mount, MockHttpServletRequest request) throws Exception {
    MockHttpServletResponse response = new MockHttpServletResponse();
    ServletRequestPathUtils.parseAndCache(request);
    ((HttpRequestHandler) mount.getHandler(request).getHandler()).handleRequest(request, response);
    return response;
  }
}
