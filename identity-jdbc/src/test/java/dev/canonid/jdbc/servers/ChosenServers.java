package dev.canonid.jdbc.servers;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.extension.ConditionEvaluationResult.disabled;
import static org.junit.jupiter.api.extension.ConditionEvaluationResult.enabled;

import dev.canonid.jdbc.servers.Server.Make;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Runs the cases of MySQL and MariaDB only under their profiles, and then no others. JUnit applies
 * it to every test.
 *
 * <p>A case is a server's if its display name, or one above it, has the server's {@code
 * TestDatabase} constant: as an argument does, or a class named like {@code OnMariaDb}.
 */
public final class ChosenServers implements ExecutionCondition {
  private static final Pattern EMBEDDED = Pattern.compile("H2|POSTGRES|Postgres");
  private static final AtomicBoolean TOLD = new AtomicBoolean();

  static boolean includes(Make make) {
    return Boolean.getBoolean("canonid." + make);
  }

  @Override
  public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
    String path =
        Stream.iterate(context, Objects::nonNull, it -> it.getParent().orElse(null))
            .filter(it -> it.getTestClass().isPresent())
            .map(ExtensionContext::getDisplayName)
            .collect(joining("/"));
    List<Make> named = Stream.of(Make.values()).filter(make -> names(path, make)).toList();
    if (!named.isEmpty()) {
      return named.stream().allMatch(ChosenServers::includes) ? enabled("chosen") : leftOut();
    }
    boolean anyChosen = Stream.of(Make.values()).anyMatch(ChosenServers::includes);
    return anyChosen && (isCase(context) || isEmbeddedClass(context))
        ? disabled("runs without a profile")
        : enabled("needs no server");
  }

  private static boolean names(String path, Make make) {
    return path.contains(make.name())
        || path.toLowerCase(Locale.ROOT).matches(".*\\bon" + make + "\\b.*");
  }

  private static boolean isCase(ExtensionContext context) {
    return context.getUniqueId().matches(".*/\\[(method|test-template-invocation):[^/]*");
  }

  /** Leaving out such a class as a whole saves its set-up. */
  private static boolean isEmbeddedClass(ExtensionContext context) {
    return context.getTestMethod().isEmpty() && EMBEDDED.matcher(context.getDisplayName()).find();
  }

  private static ConditionEvaluationResult leftOut() {
    if (Stream.of(Make.values()).noneMatch(ChosenServers::includes) && !TOLD.getAndSet(true)) {
      System.out.println(
          "Left out: the tests on MySQL and MariaDB. The profiles mysql and mariadb run them.");
    }
    return disabled("needs the profile of its server");
  }
}
