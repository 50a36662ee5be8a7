package dev.canonid.spring;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.canonid.Alias;
import java.net.URLDecoder;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.format.Formatter;

/**
 * An alias as one string, {@code order billing:B-7791}. It is what {@link Alias#toString} gives,
 * with a space, colon or percent sign in either name escaped, so that it splits in only one way.
 */
final class AliasFormatter implements Formatter<Alias> {
  private static final Pattern PARTS = Pattern.compile("(?s)([^ :]+) ([^ :]+):(.+)");

  static Alias read(String text) {
    Matcher parts = PARTS.matcher(text);
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "an alias is written as TYPE SYSTEM:ID, such as 'order billing:B-7791'");
    }
    return Alias.of(unescape(parts.group(1)), unescape(parts.group(2)), parts.group(3));
  }

  static String write(Alias alias) {
    return "%s %s:%s"
        .formatted(
            escape(alias.entityType().value()),
            escape(alias.systemName().value()),
            alias.externalId());
  }

  @Override
  public Alias parse(String text, Locale locale) {
    return read(text);
  }

  @Override
  public String print(Alias alias, Locale locale) {
    return write(alias);
  }

  private static String escape(String name) {
    return name.replace("%", "%25").replace(" ", "%20").replace(":", "%3A");
  }

  private static String unescape(String name) {
    return URLDecoder.decode(name.replace("+", "%2B"), UTF_8);
  }
}
