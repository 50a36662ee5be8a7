package dev.canonid.console.internal;

import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The two cookie headers. */
public final class Cookies {
  private Cookies() {}

  /** A browser sends one value for each path that has set the name. */
  public static Stream<String> read(Function<String, @Nullable String> headers, String name) {
    return Stream.of(Objects.toString(headers.apply("Cookie"), "").split(";", -1))
        .map(String::strip)
        .filter(cookie -> cookie.startsWith(name + "="))
        .map(cookie -> cookie.substring(name.length() + 1));
  }

  /** Lax, so that a link in a ticket or an alert still opens its page. */
  public static String set(String name, String value, String mount, boolean secure) {
    return "%s=%s; Path=%s; HttpOnly; SameSite=Lax%s"
        .formatted(name, value, mount.isEmpty() ? "/" : mount, secure ? "; Secure" : "");
  }
}
