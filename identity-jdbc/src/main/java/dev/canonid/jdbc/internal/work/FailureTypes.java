package dev.canonid.jdbc.internal.work;

import static java.util.stream.Collectors.toSet;

import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Names a failure's types, so that a retry policy can judge one that another process met. */
public final class FailureTypes {
  private static final int MAX_CAUSES = 20;

  private FailureTypes() {}

  /** Returns the names of the classes and superclasses of the failure and of its causes. */
  public static Set<String> of(Throwable failure) {
    return causes(failure)
        .flatMap(
            cause ->
                Stream.<Class<?>>iterate(cause.getClass(), Objects::nonNull, Class::getSuperclass))
        .map(Class::getName)
        .collect(toSet());
  }

  /** The failure, and then its causes. */
  public static Stream<Throwable> causes(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(MAX_CAUSES);
  }

  public static byte[] pack(Throwable failure) {
    return Fields.pack(String.join(" ", of(failure)));
  }

  public static Set<String> unpack(byte @Nullable [] packed) {
    return packed == null ? Set.of() : Set.of(Fields.of(packed).text().split(" ", -1));
  }
}
