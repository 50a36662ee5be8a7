package dev.canonid;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * When two spellings are the same ID in a system. An alias is matched by its key, and handed back
 * as it was first spelled.
 *
 * @param name {@code exact}, {@code ignore-case}, {@code ignore-leading-zeros}, or {@code
 *     function:NAME} for a function given to {@link Rules#withFunction}
 */
public record Matching(String name) {
  private static final String FUNCTION = "function:";
  private static final Pattern NAMES =
      Pattern.compile("exact|ignore-case|ignore-leading-zeros|function:[\\w.-]{1,50}");

  /** Every character counts. This is the default. */
  public static final Matching EXACT = new Matching("exact");

  /** Letters are compared as {@link String#equalsIgnoreCase} does, whatever the locale. */
  public static final Matching IGNORE_CASE = new Matching("ignore-case");

  /** {@code 00123} is {@code 123}, and {@code 000} is {@code 0}. */
  public static final Matching IGNORE_LEADING_ZEROS = new Matching("ignore-leading-zeros");

  public Matching {
    if (!NAMES.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "matching "
              + Text.quote(name)
              + " is not exact, ignore-case, ignore-leading-zeros or function:NAME,"
              + " where NAME has up to 50 letters, digits, dots, dashes and underscores");
    }
  }

  /** IDs match when the function of this name gives them the same key. */
  public static Matching function(String name) {
    return new Matching(FUNCTION + name);
  }

  /** Returns null for a named function, which only {@link Rules} can apply. */
  @Nullable String builtInKey(String id) {
    return switch (name) {
      case "exact" -> id;
      case "ignore-case" -> foldCase(id);
      case "ignore-leading-zeros" -> dropLeadingZeros(id);
      default -> null;
    };
  }

  private static String foldCase(String id) {
    StringBuilder key = new StringBuilder(id.length());
    id.codePoints()
        .forEach(c -> key.appendCodePoint(Character.toLowerCase(Character.toUpperCase(c))));
    return key.toString();
  }

  private static String dropLeadingZeros(String id) {
    int start = 0;
    while (start < id.length() - 1 && id.charAt(start) == '0') {
      start++;
    }
    return id.substring(start);
  }

  @Override
  public String toString() {
    return name;
  }
}
