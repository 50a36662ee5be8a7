package dev.canonid.console;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP request, as the host hands it to {@link Console#handle}. Each method sets a part and
 * returns this request. For one thread.
 */
public final class ConsoleRequest {
  final String method;
  final String mount;
  final String path;
  Map<String, List<String>> parameters = Map.of();
  Function<String, @Nullable String> headers = name -> null;
  Supplier<Map<String, String>> formFields = Map::of;
  @Nullable ConsoleUser user;
  boolean secure;

  private ConsoleRequest(String method, String mount, String path) {
    this.method = requireNonNull(method, "method");
    this.path = requireNonNull(path, "path");
    if (!requireNonNull(mount, "mount").matches("(/[\\w.~%@+-]+)*")) {
      throw new IllegalArgumentException(
          "mount must be empty or a path such as /shop/canonid, with no slash at its end");
    }
    this.mount = mount;
  }

  /**
   * Starts a request that has no user, and so is refused until {@link #user} names one.
   *
   * @param mount where browsers see the console, such as {@code /shop/canonid}; empty for the root
   * @param path the rest of the URL's path, such as {@code /reviews}
   */
  public static ConsoleRequest of(String method, String mount, String path) {
    return new ConsoleRequest(method, mount, path);
  }

  /** Sets who asks. The host has made sure of that. */
  public ConsoleRequest user(ConsoleUser user) {
    this.user = requireNonNull(user, "user");
    return this;
  }

  /** Sets the decoded parameters of the query and of a posted form. */
  public ConsoleRequest parameters(Map<String, List<String>> parameters) {
    this.parameters = Map.copyOf(parameters);
    return this;
  }

  /** Sets how to read a header, whatever its letter case. The function gives null for none. */
  public ConsoleRequest headers(Function<String, @Nullable String> headers) {
    this.headers = requireNonNull(headers, "headers");
    return this;
  }

  /** Sets whether the browser uses HTTPS, so that the console's cookie is kept to that. */
  public ConsoleRequest secure(boolean secure) {
    this.secure = secure;
    return this;
  }

  /**
   * Adds hidden fields to each form that posts, such as the host's own CSRF token. They are asked
   * for only if the page has such a form.
   */
  public ConsoleRequest formFields(Supplier<Map<String, String>> fields) {
    this.formFields = requireNonNull(fields, "fields");
    return this;
  }
}
