package dev.canonid.spring;

import dev.canonid.console.ConsoleUser;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Optional;

/** Says who may use the console. {@code canonid.console.enabled} needs one bean of this type. */
@FunctionalInterface
public interface ConsoleAccess {
  /**
   * Returns who sent the request, or empty to refuse it. It is asked for every request, on that
   * request's thread, after the application's filters.
   */
  Optional<ConsoleUser> userOf(HttpServletRequest request);
}
