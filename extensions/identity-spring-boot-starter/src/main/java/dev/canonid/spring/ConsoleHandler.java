package dev.canonid.spring;

import dev.canonid.console.Console;
import dev.canonid.console.ConsoleRequest;
import dev.canonid.console.ConsoleResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.springframework.security.web.csrf.CsrfToken;
import org.springframework.web.HttpRequestHandler;

/** Hands Spring MVC's requests to the console. */
final class ConsoleHandler implements HttpRequestHandler {
  /** By name, since Spring Security is optional. */
  private static final String CSRF_TOKEN = "org.springframework.security.web.csrf.CsrfToken";

  private final Console console;
  private final String path;
  private final ConsoleAccess access;

  ConsoleHandler(Console console, String path, ConsoleAccess access) {
    this.console = console;
    this.path = path;
    this.access = access;
  }

  @Override
  public void handleRequest(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    // There is path info only if spring.mvc.servlet.path gives the dispatcher a prefix.
    String prefix = request.getPathInfo() == null ? "" : request.getServletPath();
    String below = Objects.requireNonNullElse(request.getPathInfo(), request.getServletPath());
    if (!below.startsWith(path)) {
      response.sendError(HttpServletResponse.SC_NOT_FOUND);
      return;
    }
    ConsoleRequest asked;
    try {
      asked =
          ConsoleRequest.of(
              request.getMethod(),
              request.getContextPath() + prefix + path,
              below.substring(path.length()));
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
    send(console.handle(asked), response);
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
