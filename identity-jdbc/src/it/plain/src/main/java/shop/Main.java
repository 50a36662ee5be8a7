package shop;

import dev.canonid.*;
import dev.canonid.jdbc.*;
import java.util.Optional;

public final class Main {
  private static int checks;

  /** Stands in for AssertJ, so that the project has no third dependency. */
  private record Found(Optional<?> actual) {
    void contains(Object expected) {
      if (!actual.equals(Optional.of(expected))) {
        throw new AssertionError("expected " + expected + ", but found " + actual);
      }
      checks++;
    }
  }

  private Main() {}

  public static void main(String[] args) {
    // prebuild.groovy puts the README's example here.
    if (checks == 0) {
      throw new AssertionError("the README's example checked nothing");
    }
    System.out.printf(
        "%s checks passed in %s on Java %s%n", checks, Main.class.getModule(), Runtime.version());
  }

  private static Found assertThat(Optional<?> actual) {
    return new Found(actual);
  }
}
