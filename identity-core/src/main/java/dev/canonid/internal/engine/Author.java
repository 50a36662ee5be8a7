package dev.canonid.internal.engine;

import static java.util.Objects.requireNonNull;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Who writes, and why. */
public record Author(String actor, @Nullable String reason) {
  public static final Author ANONYMOUS = new Author("anonymous", null);

  private static final int MAX_ACTOR_LENGTH = 100;
  private static final int MAX_REASON_LENGTH = 1_000;
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cs}]");
  private static final Pattern UNPRINTABLE_IN_PROSE =
      Pattern.compile("[\\p{Cc}\\p{Cs}&&[^\\t\\r\\n]]");

  public Author as(String actor) {
    return new Author(checked("actor", actor, MAX_ACTOR_LENGTH, UNPRINTABLE), reason);
  }

  public Author because(String reason) {
    return new Author(actor, checked("reason", reason, MAX_REASON_LENGTH, UNPRINTABLE_IN_PROSE));
  }

  private static String checked(String what, String text, int maxLength, Pattern refused) {
    String value = requireNonNull(text, what).strip();
    int length = value.codePointCount(0, value.length());
    if (length == 0) {
      throw new IllegalArgumentException(what + " is blank");
    }
    if (length > maxLength) {
      throw new IllegalArgumentException(
          "%s has %s characters; the limit is %s".formatted(what, length, maxLength));
    }
    Matcher found = refused.matcher(value);
    if (found.find()) {
      throw new IllegalArgumentException(
          "%s contains the unprintable character U+%04X"
              .formatted(what, value.codePointAt(found.start())));
    }
    return value;
  }
}
