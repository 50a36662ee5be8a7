package dev.canonid.spring;

import dev.canonid.console.Console;
import dev.canonid.console.ConsoleRequest;
import dev.canonid.console.ConsoleResponse;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.springframework.security.web.csrf.CsrfToken;
import org.springframework.util.function.SingletonSupplier;

/** Hands a servlet container's requests to the console. */
final class ConsoleServlet extends HttpServlet {
  private static final long serialVersionUID = 1;

  /** By name, since Spring Security is optional. */
  private static final String CSRF_TOKEN = "org.springframework.security.web.csrf.CsrfToken";

  private final transient SingletonSupplier<Console> console;
  private final transient ConsoleAccess access;

  ConsoleServlet(Supplier<Console> console, ConsoleAccess access) {
    this.console = SingletonSupplier.of(console);
    this.access = access;
  }

  @Override
  protected void service(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    ConsoleRequest asked;
    try {
      asked =
          ConsoleRequest.of(
              request.getMethod(),
              request.getContextPath() + request.getServletPath(),
              Objects.toString(request.getPathInfo(), ""));
    } catch (IllegalArgumentException e) {
      // The context path is as the client spelled it, and would go into every link.
      response.sendError(HttpServletResponse.SC_BAD_REQUEST, e.getMessage());
      return;
    }
    request.setCharacterEncoding("UTF-8");
    Map<String, List<String>> parameters = new HashMap<>();
    request.getParameterMap().forEach((name, values) -> parameters.put(name, List.of(values)));
    asked
        .parameters(parameters)
        .headers(request::getHeader)
        .secure(request.isSecure())
        .formFields(() -> securityFields(request));
    access.userOf(request).ifPresent(asked::user);
    send(console.obtain().handle(asked), response);
  }

  private static Map<String, String> securityFields(HttpServletRequest request) {
    Object found = request.getAttribute(CSRF_TOKEN);
    return found != null && found instanceof CsrfToken token
        ? Map.of(token.getParameterName(), token.getToken())
        : Map.of();
  }

  private static void send(ConsoleResponse answer, HttpServletResponse response)
      throws IOException {
    response.setStatus(answer.status());
    // Added, not set: a filter may have set a session's cookie.
    answer.headers().forEach(response::addHeader);
    response.getOutputStream().write(answer.body());
  }
}
